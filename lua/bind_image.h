/* What the bindings that draw share. */
#ifndef MCRUN_BIND_IMAGE_H
#define MCRUN_BIND_IMAGE_H

#include "binding.h"
#include "image/paint.h"

/* These read the table on top of the stack, and borrow from it. */
double number_field(lua_State *L, const char *name, double limit);
/* A list of `count` numbers, none of them enormous. */
void vector_field(lua_State *L, const char *name, float *vector, int count);
/* Also gives the mean colour of the texture. */
Pixel read_paint(lua_State *L, Paint *paint);

/* Reads each table of the list in a field of the table at `index` into a scratch block, which it
 * pushes. A missing list is empty. */
void *list_of_tables(lua_State *L, int index, const char *name, size_t size,
                     void (*read)(lua_State *L, void *item), size_t *count);
void read_mark(lua_State *L, void *item);

#endif
