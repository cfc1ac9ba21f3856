/* A player's own slots, its cursor and the window that it has open, as the server last told them.
 * A zeroed Inventory is empty. */
#ifndef MCRUN_MINECRAFT_ITEM_SLOTS_H
#define MCRUN_MINECRAFT_ITEM_SLOTS_H

#include "minecraft/item/stack.h"

/* The slots of window 0, the player's own. Other windows show the storage, hotbar included. */
enum {
    SLOT_HEAD = 5,
    SLOT_FEET = 8,
    SLOT_STORAGE = 9,
    SLOT_HOTBAR = 36,
    SLOT_OFF_HAND = 45,
    OWN_SLOTS = 46,
    STORAGE_SLOTS = 36,
    HOTBAR_SLOTS = 9
};

enum {
    MOST_WINDOW_SLOTS = 1024,
    MOST_WINDOW_PROPERTIES = 16
};

typedef struct {
    int64_t id;
    int64_t state_id;
    char *type;
    char *title;
    uint64_t opened_at; /* by uv_hrtime */
    int size;           /* how many slots come before the player's */
    int slot_count;     /* 0 until it is known */
    Stack *stacks;      /* for each slot, though the player's stay unused */
    bool has_contents;
    int properties[MOST_WINDOW_PROPERTIES];
    int property_count;
    Note trades;          /* the field of that name, once they have arrived */
    bool are_trades_lost; /* they could not be decoded */
} Window;

typedef struct {
    Stack own[OWN_SLOTS];
    Stack cursor;
    int64_t state_id;
    int selected;        /* of the hotbar */
    Window *window;      /* NULL when only its own is open */
    bool is_window_lost; /* the opening of one could not be decoded */
} Inventory;

void inventory_clear(Inventory *inventory);

/* Replaces the open window, and gives the new one, which has no slots yet. */
Window *inventory_open(Inventory *inventory, int64_t id, const char *type, const char *title);
void inventory_close(Inventory *inventory);
void window_lay_out(Window *window, int size, int slot_count);

/* NULL unless that window is open. */
Window *inventory_window(const Inventory *inventory, int64_t id);
/* NULL unless the window is 0 or open, and has that slot. */
Stack *inventory_slot(Inventory *inventory, int64_t window_id, int64_t slot);
/* By the game's other numbering: hotbar, storage, armour from the feet up, off hand. */
Stack *inventory_entry(Inventory *inventory, int64_t index);
Stack *inventory_hand(Inventory *inventory, bool is_off_hand);

#endif
