#include "minecraft/data/items.h"

#include "base/memory.h"
#include "minecraft/data/pack.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int id;
    const char *name;
} Enchantment;

struct Items {
    const Version *version;
    Item *items; /* by id, then by metadata */
    size_t item_count;
    Enchantment *enchantments;
    size_t enchantment_count;
    Menu *menus;
    size_t menu_count;
    const Items *next;
};

static void read_items(Items *items, Reader *entry) {
    items->item_count = read_count(entry);
    items->items = memory_new(items->item_count * sizeof(Item));
    int id = 0;
    for (Item *item = items->items; item < items->items + items->item_count; item++) {
        id += read_varint(entry);
        item->id = id;
        item->metadata = read_varint(entry);
        item->name = read_text(entry);
        item->display_name = read_text(entry);
        item->stack_size = read_varint(entry);
        item->durability = read_varint(entry);
        item->armor_slot = read_varint(entry);
        item->is_consumable = read_varint(entry);
        item->needs_hunger = read_varint(entry);
    }
}

static void read_enchantments(Items *items, Reader *entry) {
    items->enchantment_count = read_count(entry);
    items->enchantments = memory_new(items->enchantment_count * sizeof(Enchantment));
    for (size_t i = 0; i < items->enchantment_count; i++) {
        items->enchantments[i].id = read_varint(entry);
        items->enchantments[i].name = read_text(entry);
    }
}

static void read_menus(Items *items, Reader *entry) {
    items->menu_count = read_count(entry);
    items->menus = memory_new(items->menu_count * sizeof(Menu));
    for (size_t i = 0; i < items->menu_count; i++) {
        items->menus[i].name = read_text(entry);
        items->menus[i].legacy_name = read_text(entry);
        items->menus[i].size = read_varint(entry);
        items->menus[i].slot_count = read_varint(entry);
    }
}

const Items *items_of(const Version *version) {
    static const Items *loaded;
    for (const Items *items = loaded; items; items = items->next) {
        if (items->version == version) {
            return items;
        }
    }
    Reader entry = version_load(version, "items");
    Items *items = memory_new(sizeof *items);
    read_items(items, &entry);
    read_enchantments(items, &entry);
    read_menus(items, &entry);
    pack_finish(&entry);
    items->version = version;
    items->next = loaded;
    loaded = items;
    return items;
}

static int compare_items(const void *left, const void *right) {
    const Item *a = left;
    const Item *b = right;
    return a->id != b->id ? a->id - b->id : a->metadata - b->metadata;
}

const Item *items_by_id(const Items *items, int64_t id, int metadata) {
    if (id < 0 || id > INT32_MAX) {
        return NULL;
    }
    Item key = {.id = (int)id, .metadata = metadata};
    const Item *item = bsearch(&key, items->items, items->item_count, sizeof key, compare_items);
    /* Metadata that is no variant is wear, or a kind of potion. */
    return item || metadata == 0 ? item : items_by_id(items, id, 0);
}

const Item *items_by_name(const Items *items, const char *name) {
    for (size_t i = 0; i < items->item_count; i++) {
        if (strcmp(items->items[i].name, name) == 0) {
            return &items->items[i];
        }
    }
    return NULL;
}

const char *items_enchantment(const Items *items, int64_t id) {
    for (size_t i = 0; i < items->enchantment_count; i++) {
        if (items->enchantments[i].id == id) {
            return items->enchantments[i].name;
        }
    }
    return NULL;
}

const Menu *items_menu(const Items *items, const Value *type) {
    for (size_t i = 0; i < items->menu_count; i++) {
        const Menu *menu = &items->menus[i];
        if (type->kind == VALUE_STRING ? *type->text && strcmp(menu->legacy_name, type->text) == 0
                                       : type->integer == (int64_t)i) {
            return menu;
        }
    }
    return NULL;
}
