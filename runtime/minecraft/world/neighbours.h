/* Before 1.13 a block is sent in four bits, and the client works the rest out from the blocks
 * around it. That is done as each is read, so chunks stay as they came and can be shared. */
#ifndef MCRUN_MINECRAFT_WORLD_NEIGHBOURS_H
#define MCRUN_MINECRAFT_WORLD_NEIGHBOURS_H

#include "minecraft/world/world.h"

/* The whole state of the block that was sent for a cell. */
StateId neighbours_complete(const World *world, const int cell[3], StateId sent);

#endif
