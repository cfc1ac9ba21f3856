#include "minecraft/item/stack.h"

#include <string.h>

void stack_clear(Stack *stack, const char *lost_in) {
    note_clear(&stack->note);
    stack->lost_in = lost_in;
}

void stack_set(Stack *stack, const Value *slot) {
    if (slot_count(slot) > 0) {
        note_update(&stack->note, RECORD(renamed_field("slot", slot)));
        stack->lost_in = NULL;
    } else {
        stack_clear(stack, NULL);
    }
}

void stack_shrink(Stack *stack, int count) {
    Arena arena = {0};
    Value slot = stack_slot(stack, &arena);
    if (slot_count(&slot) > 0) {
        ((Value *)value_get(&slot, "itemCount"))->integer -= count;
        stack_set(stack, &slot);
    }
    arena_free(&arena);
}

Value stack_slot(const Stack *stack, Arena *arena) {
    Value fields = note_read(&stack->note, arena);
    return *value_get(&fields, "slot");
}

int64_t slot_item_id(const Value *slot) {
    return value_get_either(slot, "itemId", "blockId")->integer;
}

/* Item 0 is air. */
int slot_count(const Value *slot) {
    int64_t count = value_integer(slot, "itemCount");
    return count > 0 && slot_item_id(slot) > 0 ? (int)count : 0;
}

const Item *slot_item(const Items *items, const Value *slot) {
    return items_by_id(items, slot_item_id(slot), (int)value_integer(slot, "itemDamage"));
}

const Value *slot_component(const Value *slot, const char *name) {
    const Value *components = value_get(slot, "components");
    for (size_t i = 0; i < value_length(components); i++) {
        if (strcmp(value_text(&components->items[i], "type"), name) == 0) {
            return value_get(&components->items[i], "data");
        }
    }
    return &value_absent;
}

const char *item_names_enchantment(const ItemNames *names, int64_t id) {
    if (!names->enchantments) {
        return items_enchantment(names->items, id);
    }
    return id >= 0 && (size_t)id < names->enchantment_count ? names->enchantments[id] : NULL;
}
