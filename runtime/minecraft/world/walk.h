/* Steers a body along a straight line, jumping up the ledges in its way and swimming. */
#ifndef MCRUN_MINECRAFT_WORLD_WALK_H
#define MCRUN_MINECRAFT_WORLD_WALK_H

#include "minecraft/world/physics.h"

typedef enum {
    WALK_GOING,
    WALK_ARRIVED,
    WALK_STUCK,
    WALK_NO_WAY,
    WALK_OUT_OF_TIME,
    WALK_INTERRUPTED
} WalkOutcome;

/* Notices when a distance stops shrinking. Zeroed, it starts afresh. */
typedef struct {
    double nearest;
    int idle_ticks;
} Progress;

/* Takes one tick's distance, and gives for how many ticks it has not got less. */
int progress_note(Progress *progress, double distance);

/* The caller sets the first group of fields and zeroes the rest. */
typedef struct {
    int tick_limit;
    bool has_target; /* without one, the walk goes where the body faces */
    double target[3];
    double reach;
    bool stays;     /* goes right up to the target and waits there until the time is up */
    bool finds_way; /* it is a journey */
    bool sprints;
    bool sneaks;

    Controls controls; /* those of the last tick */
    int ticks;
    Progress progress;
} Walk;

/* Moves the body for one tick. */
WalkOutcome walk_tick(Walk *walk, Body *body, const World *world);
/* The same, for a caller that steers. It never finds the walk stuck. */
WalkOutcome walk_tick_with(Walk *walk, Controls controls, Body *body, const World *world);
/* Within reach on the map, and on the target's level rather than far above or below it. */
bool walk_has_arrived(const Walk *walk, const Body *body);
/* Ends the slide that would follow, so that the body stays where the walk says that it ended. */
void walk_halt(Body *body);

#endif
