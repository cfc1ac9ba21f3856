/* A walk that finds its way: it searches on the default loop's thread pool, steers the body along
 * the path, and searches again when the path closes or the body is put off it. */
#ifndef MCRUN_MINECRAFT_WORLD_JOURNEY_H
#define MCRUN_MINECRAFT_WORLD_JOURNEY_H

#include "minecraft/world/path.h"
#include "minecraft/world/walk.h"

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
} Journey;

/* Moves the body for one tick towards the target that the walk must have. */
WalkOutcome journey_tick(Journey *journey, Walk *walk, Body *body, const World *world);
/* Zeroes it, and disowns a search that is under way. */
void journey_clear(Journey *journey);

#endif
