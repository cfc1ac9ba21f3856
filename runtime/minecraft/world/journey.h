/* A walk that finds its way: it searches on the default loop's thread pool, steers the body along
 * the path, opens the doors on it, and searches again when the path closes or the body is put off
 * it. */
#ifndef MCRUN_MINECRAFT_WORLD_JOURNEY_H
#define MCRUN_MINECRAFT_WORLD_JOURNEY_H

#include "minecraft/world/path.h"
#include "minecraft/world/walk.h"

/* The use of a door, gate or trapdoor. The journey's owner does the talking. */
typedef struct {
    int cell[3];
    bool was_open;
    int ticks;       /* since it began; zero when there is none */
    bool is_due;     /* the owner is to use the block now, and to clear this */
    int ticks_heard; /* the owner counts those since the server has dealt with that */
} Knock;

/* Starts out zeroed, and must stay in its place until journey_clear. */
typedef struct {
    struct Errand *errand; /* the search under way */
    Path path;             /* the last one found; it tells why there is no way */
    bool is_on_path;
    size_t next_move;
    unsigned revision; /* of the world, when the path was last known to be open */
    unsigned arrivals; /* of its chunks, when the last search began */
    int ticks_waited;  /* for more chunks, after a search that led nowhere */
    Progress progress;
    int stalls; /* near `stall_place` */
    double stall_place[3];
    int searches;
    Knock knock;
    Doors locked; /* those that the server did not open */
} Journey;

/* Moves the body for one tick towards the target that the walk must have. */
WalkOutcome journey_tick(Journey *journey, Walk *walk, Body *body, const World *world);
/* Zeroes it, and disowns a search that is under way. */
void journey_clear(Journey *journey);

#endif
