/* How fast a block breaks, by the game's own formula. */
#ifndef MCRUN_MINECRAFT_ITEM_DIGGING_H
#define MCRUN_MINECRAFT_ITEM_DIGGING_H

#include "minecraft/item/stack.h"

typedef struct {
    ItemNames names;
    Version *version;
    const Value *tags; /* the server's block tags, as records of tagName and entries */
    Value tool;        /* these two are slots, and may be absent */
    Value helmet;
    int haste; /* the levels of these effects; 0 without them */
    int fatigue;
    Value break_speed; /* these three are attributes, absent until the server sends them */
    Value efficiency;
    Value submerged_speed;
    bool on_ground;
    bool is_submerged; /* its eyes are */
} Digger;

/* The part of the block that one tick breaks: 0 if it cannot be broken, and negative if its
 * hardness is not known. */
float digging_rate(const Digger *digger, const Block *block);

#endif
