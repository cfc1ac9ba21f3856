/* The game's own crafting recipes. One that takes any of several items is listed for each. */
#ifndef MCRUN_MINECRAFT_DATA_RECIPES_H
#define MCRUN_MINECRAFT_DATA_RECIPES_H

#include "minecraft/data/version.h"

enum {
    MOST_CELLS = 9
};

typedef struct {
    int count;                     /* of the result */
    int width;                     /* 0 when the shape does not matter */
    const char *cells[MOST_CELLS]; /* row by row; a gap is "" */
    size_t cell_count;
} Recipe;

/* Calls `visit` with each recipe for the item of that name. */
void recipes_for(const Version *version, const char *result,
                 void (*visit)(void *context, const Recipe *recipe), void *context);

#endif
