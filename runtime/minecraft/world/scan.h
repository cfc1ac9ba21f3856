/* Finds the blocks around a place that a player could get at: those with an uncovered face. */
#ifndef MCRUN_MINECRAFT_WORLD_SCAN_H
#define MCRUN_MINECRAFT_WORLD_SCAN_H

#include "minecraft/world/world.h"

enum {
    SCAN_LONGEST_RADIUS = 32,
    SCAN_MOST_SIGHTINGS = 256
};

typedef struct {
    const Block *block;
    int position[3];
    int squared_distance;
} Sighting;

typedef struct {
    int centre[3];
    int radius;
    const Block *wanted; /* NULL for the nearest of each kind */
    size_t limit;
    size_t count;
    Sighting sightings[SCAN_MOST_SIGHTINGS]; /* nearest first */
} Scan;

/* Fills in `count` and `sightings`. */
void scan_run(Scan *scan, const World *world);

#endif
