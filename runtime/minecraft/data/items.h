/* The items of one version, and the enchantments and menus that it numbers. */
#ifndef MCRUN_MINECRAFT_DATA_ITEMS_H
#define MCRUN_MINECRAFT_DATA_ITEMS_H

#include "minecraft/data/version.h"

typedef struct {
    int id;
    int metadata;             /* tells the variants of one id apart, before 1.13 */
    const char *name;         /* with its namespace */
    const char *display_name; /* empty when it is the name in title case */
    int stack_size;
    int durability;
    int armor_slot; /* in the player's own window; 0 if it is not worn */
    bool is_consumable;
    bool needs_hunger;
} Item;

typedef struct {
    const char *name;
    const char *legacy_name;
    int size;       /* how many slots come before the player's */
    int slot_count; /* all of them */
} Menu;

typedef struct Items Items;

const Items *items_of(const Version *version);

/* All give NULL for what the version lacks, as it would a mod's. */
const Item *items_by_id(const Items *items, int64_t id, int metadata);
const Item *items_by_name(const Items *items, const char *name);
/* From 1.21 the server numbers the enchantments, and this knows only the default order. */
const char *items_enchantment(const Items *items, int64_t id);
/* `type` is a number or, before 1.14, a name. */
const Menu *items_menu(const Items *items, const Value *type);

#endif
