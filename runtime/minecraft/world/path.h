/* Finds the cheapest chain of moves to a place, by A*. */
#ifndef MCRUN_MINECRAFT_WORLD_PATH_H
#define MCRUN_MINECRAFT_WORLD_PATH_H

#include "minecraft/world/moves.h"

#define SAME_LEVEL 1.01 /* a target may name the block underfoot */

typedef enum {
    PATH_FOUND,
    PATH_PARTIAL, /* the target's chunk is not loaded; it leads to the edge of those that are */
    PATH_NONE,
    PATH_TOO_HARD /* the search gave up */
} PathOutcome;

typedef struct {
    PathOutcome outcome;
    Spot start;
    Move *moves; /* without a way, those to the spot that is nearest to the target */
    size_t count;
    size_t spots_searched;
    bool has_met_edge; /* of the loaded chunks */
} Path;

/* The path ends on the target's level: in its column, or within `reach` of it on the map. It leads
 * through none of the `locked` doors. */
Path path_find(const World *world, const Doors *locked, Spot start, const double target[3],
               double reach);
void path_free(Path *path);
/* Where the first `count` moves lead. */
Spot path_spot(const Path *path, size_t count);
/* Whether the moves from that one on are all still as they were found. */
bool path_is_open(const Path *path, size_t first, const World *world);

#endif
