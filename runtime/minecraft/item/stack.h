/* What a slot holds, in whichever of the three forms its version sends: an id with metadata, an
 * id with NBT, or an id with components. */
#ifndef MCRUN_MINECRAFT_ITEM_STACK_H
#define MCRUN_MINECRAFT_ITEM_STACK_H

#include "minecraft/data/items.h"
#include "minecraft/senses/note.h"

/* A zeroed Stack is empty. */
typedef struct {
    Note note; /* holds the slot as decoded, which is only made sense of when someone asks */
    const char *lost_in; /* the undecodable packet that set it; nothing else is then known */
} Stack;

/* What gives the numbers in a stack their names. */
typedef struct {
    const Items *items;
    char **enchantments; /* by id, when the server has numbered them */
    size_t enchantment_count;
} ItemNames;

/* Copies a packet's slot. */
void stack_set(Stack *stack, const Value *slot);
/* Empties it. With a packet's name, which must stay in place, its content is unknown instead. */
void stack_clear(Stack *stack, const char *lost_in);
/* Takes up to this many items off it. */
void stack_shrink(Stack *stack, int count);
/* Absent when the stack is empty or unknown. It is good until the stack changes. */
Value stack_slot(const Stack *stack, Arena *arena);

/* These take a slot as decoded. */
int slot_count(const Value *slot);
int64_t slot_item_id(const Value *slot);
/* NULL for an item that the unmodded game lacks. */
const Item *slot_item(const Items *items, const Value *slot);
/* Absent unless the server gave this stack that component. */
const Value *slot_component(const Value *slot, const char *name);

/* NULL when no enchantment has that id. */
const char *item_names_enchantment(const ItemNames *names, int64_t id);

/* A slot that is not empty, in the same words for every version; docs/items.md lists them.
 * Absent when the arena is full. */
Value slot_describe(Arena *arena, const ItemNames *names, const Value *slot);

#endif
