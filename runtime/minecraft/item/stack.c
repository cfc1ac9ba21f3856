#include "minecraft/item/stack.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool has_items(const Value *value) {
    return value->kind == VALUE_LIST || value->kind == VALUE_RECORD;
}

/* With a string's closing zero. The names of fields and of enum members live in the pack. */
static size_t byte_count(const Value *value) {
    switch (value->kind) {
    case VALUE_STRING:
        return value->count + 1;
    case VALUE_BYTES:
    case VALUE_NBT:
    case VALUE_NAMED_NBT:
        return value->count;
    default:
        return 0;
    }
}

static void measure(const Value *value, size_t *values, size_t *bytes) {
    *bytes += byte_count(value);
    for (size_t i = 0; has_items(value) && i < value->count; i++) {
        ++*values;
        measure(&value->items[i], values, bytes);
    }
}

/* Moves all that `value` points to into the space at `values` and `bytes`, and advances them. */
static void adopt(Value *value, Value **values, uint8_t **bytes) {
    size_t size = byte_count(value);
    if (size > 0) {
        value->bytes = memcpy(*bytes, value->bytes, size);
        *bytes += size;
    } else if (has_items(value) && value->count > 0) {
        value->items = memcpy(*values, value->items, value->count * sizeof(Value));
        *values += value->count;
        for (size_t i = 0; i < value->count; i++) {
            adopt(&value->items[i], values, bytes);
        }
    }
}

Value *decoded_copy(const Value *value) {
    size_t value_count = 1;
    size_t size = 0;
    measure(value, &value_count, &size);
    Value *copy = memory_new(value_count * sizeof(Value) + size);
    Value *values = copy + 1;
    uint8_t *bytes = (uint8_t *)(copy + value_count);
    *copy = *value;
    adopt(copy, &values, &bytes);
    return copy;
}

void stack_clear(Stack *stack, const char *lost_in) {
    free(stack->slot);
    *stack = (Stack){.lost_in = lost_in};
}

void stack_set(Stack *stack, const Value *slot) {
    stack_clear(stack, NULL);
    if (slot_count(slot) > 0) {
        stack->slot = decoded_copy(slot);
    }
}

void stack_shrink(Stack *stack, int count) {
    if (slot_count(stack_slot(stack)) > count) {
        ((Value *)value_get(stack->slot, "itemCount"))->integer -= count;
    } else {
        stack_clear(stack, stack->lost_in);
    }
}

const Value *stack_slot(const Stack *stack) {
    return stack->slot ? stack->slot : &value_absent;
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
