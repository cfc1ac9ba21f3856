#include "minecraft/item/slots.h"

#include "base/memory.h"

#include <stdlib.h>
#include <uv.h>

enum {
    ENTRY_OFF_HAND = 40
};

void inventory_clear(Inventory *inventory) {
    inventory_close(inventory);
    for (size_t i = 0; i < OWN_SLOTS; i++) {
        stack_clear(&inventory->own[i], NULL);
    }
    *inventory = (Inventory){0};
}

Window *inventory_open(Inventory *inventory, int64_t id, const char *type, const char *title) {
    inventory_close(inventory);
    Window *window = memory_new(sizeof *window);
    window->id = id;
    window->type = memory_copy_text(type);
    window->title = memory_copy_text(title);
    window->opened_at = uv_hrtime();
    inventory->window = window;
    return window;
}

/* The cursor belongs to the window. The server puts back or drops what was on it. */
void inventory_close(Inventory *inventory) {
    Window *window = inventory->window;
    stack_clear(&inventory->cursor, NULL);
    inventory->is_window_lost = false;
    inventory->window = NULL;
    if (!window) {
        return;
    }
    for (int i = 0; i < window->slot_count; i++) {
        stack_clear(&window->stacks[i], NULL);
    }
    free(window->stacks);
    note_clear(&window->trades);
    free(window->title);
    free(window->type);
    free(window);
}

void window_lay_out(Window *window, int size, int slot_count) {
    if (window->slot_count == 0 && slot_count > 0 && slot_count <= MOST_WINDOW_SLOTS) {
        window->size = size;
        window->slot_count = slot_count;
        window->stacks = memory_new((size_t)slot_count * sizeof(Stack));
    }
}

Window *inventory_window(const Inventory *inventory, int64_t id) {
    return inventory->window && inventory->window->id == id ? inventory->window : NULL;
}

Stack *inventory_slot(Inventory *inventory, int64_t window_id, int64_t slot) {
    if (window_id == 0) {
        return slot >= 0 && slot < OWN_SLOTS ? &inventory->own[slot] : NULL;
    }
    Window *window = inventory_window(inventory, window_id);
    if (!window || slot < 0 || slot >= window->slot_count) {
        return NULL;
    }
    int64_t in_storage = slot - window->size;
    bool is_players = in_storage >= 0 && in_storage < STORAGE_SLOTS;
    return is_players ? &inventory->own[SLOT_STORAGE + in_storage] : &window->stacks[slot];
}

Stack *inventory_entry(Inventory *inventory, int64_t index) {
    if (index < 0 || index > ENTRY_OFF_HAND) {
        return NULL;
    }
    if (index < STORAGE_SLOTS) {
        return &inventory->own[index < HOTBAR_SLOTS ? SLOT_HOTBAR + index : index];
    }
    return &inventory->own[index == ENTRY_OFF_HAND ? SLOT_OFF_HAND
                                                   : SLOT_FEET - (index - STORAGE_SLOTS)];
}

Stack *inventory_hand(Inventory *inventory, bool is_off_hand) {
    return &inventory->own[is_off_hand ? SLOT_OFF_HAND : SLOT_HOTBAR + inventory->selected];
}
