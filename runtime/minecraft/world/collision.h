/* Boxes among the shapes of blocks. A chunk that is not loaded is a wall. */
#ifndef MCRUN_MINECRAFT_WORLD_COLLISION_H
#define MCRUN_MINECRAFT_WORLD_COLLISION_H

#include "minecraft/world/world.h"

#define TOUCHING 1e-7

/* Scaffolding and powder snow bear some bodies and not others. */
enum {
    TREAD_DESCENDS = 1,
    TREAD_ON_SNOW = 2,
    TREAD_PLUMMETS = 4
};

typedef struct {
    double min[3];
    double max[3];
    unsigned tread;
} Box;

Box box_moved(Box box, double x, double y, double z);
/* Takes in all that the box would pass on such a move. */
void box_stretch(Box *box, int axis, double distance);

/* for (Cells cells = cells_of(...); cells_next(&cells);) visits each of them as `cells.at`. */
typedef struct {
    int at[3];
    int low[3];
    int high[3];
} Cells;

/* Those that the box reaches into by more than `margin`. */
Cells cells_of(const Box *box, double margin);
bool cells_next(Cells *cells);

/* Moves the box along one axis as far as it gets, and gives how far that was. */
double collision_sweep(const World *world, Box *box, int axis, double distance);
/* The same for x and z. From 1.14 the longer of the two moves goes first. */
void collision_sweep_sideways(const World *world, Box *box, const double wanted[3],
                              double moved[3]);
bool collision_is_free(const World *world, Box box);

#endif
