/* Puts a stack into the words of the probe API. Each fact is looked for among the components and
 * in the NBT, and a version has only one of the two. */
#include "minecraft/item/stack.h"
#include "minecraft/text.h"
#include "minecraft/wire/nbt.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 128,
    DEEPEST = 100 /* JSON is read to twice that, and NBT may go further */
};

typedef struct {
    Arena *arena;
    const ItemNames *names;
    const Value *slot;
    Value nbt;
    bool is_full; /* the arena */
} Describer;

static const Value EMPTY_RECORD = {.kind = VALUE_RECORD};
static const Value EMPTY_LIST = {.kind = VALUE_LIST};

/* Leaves out what is absent. */
static void put(Describer *describer, Value *parent, const char *name, Value value) {
    if (value.kind == VALUE_ABSENT) {
        return;
    }
    Value *item = value_append(describer->arena, parent);
    if (item) {
        *item = renamed_field(name, &value);
    } else {
        describer->is_full = true;
    }
}

static Value copy_text(Describer *describer, const char *text) {
    Value copy = value_absent;
    describer->is_full |= !value_set_string(describer->arena, &copy, text, strlen(text));
    return copy;
}

/* What only a mod has is known by its number. */
static Value name_or_number(Describer *describer, const char *name, int64_t id) {
    char number[LONGEST_NAME];
    snprintf(number, sizeof number, "unknown:%" PRId64, id);
    return copy_text(describer, name ? name : number);
}

static Value without_codes(Describer *describer, const Value *component) {
    if (component->kind == VALUE_ABSENT) {
        return value_absent;
    }
    const char *text = text_plain(describer->arena, component);
    describer->is_full |= !text;
    return string_field(NULL, text);
}

static Value from_component(Describer *describer, const Value *field) {
    Value component = text_component(describer->arena, field);
    return without_codes(describer, &component);
}

/* Before 1.13 names and lore are bare strings, even where they look like JSON. */
static Value from_label(Describer *describer, const Value *field) {
    return value_has(describer->slot, "blockId") ? without_codes(describer, field)
                                                 : from_component(describer, field);
}

/* NBT may hold anything where a number belongs, which the game reads as zero. */
static Value whole_number(const Value *value) {
    return integer_field(NULL, value->kind == VALUE_INTEGER ? value->integer : 0);
}

static const Value *either(const Value *first, const Value *second) {
    return first->kind != VALUE_ABSENT ? first : second;
}

static const Value *fact(const Describer *describer, const char *component, const Value *in_nbt) {
    return either(slot_component(describer->slot, component), in_nbt);
}

static const Value *display(const Describer *describer, const char *key) {
    return value_get(value_get(&describer->nbt, "display"), key);
}

static Value default_name(Describer *describer, const Item *item) {
    if (*item->display_name) {
        return string_field(NULL, item->display_name);
    }
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%s", item->name + strlen("minecraft:"));
    for (char *at = name; *at; at++) {
        if (*at == '_') {
            *at = ' ';
        } else if (at == name || at[-1] == ' ') {
            *at = (char)toupper((unsigned char)*at);
        }
    }
    return copy_text(describer, name);
}

static Value describe_lore(Describer *describer) {
    const Value *lines = fact(describer, "lore", display(describer, "Lore"));
    Value lore = EMPTY_LIST;
    for (size_t i = 0; i < value_length(lines); i++) {
        put(describer, &lore, NULL, from_label(describer, &lines->items[i]));
    }
    return lore;
}

static void put_enchantments(Describer *describer, Value *levels, const Value *field) {
    const Value *list = either(value_get(field, "enchantments"), field);
    for (size_t i = 0; i < value_length(list); i++) {
        const Value *id = value_get(&list->items[i], "id");
        const char *name = id->kind == VALUE_STRING
                               ? id->text
                               : item_names_enchantment(describer->names, id->integer);
        char qualified[LONGEST_NAME];
        if (name && !strchr(name, ':')) {
            snprintf(qualified, sizeof qualified, "minecraft:%s", name);
            name = qualified;
        }
        put(describer, levels, name_or_number(describer, name, id->integer).text,
            whole_number(value_get_either(&list->items[i], "level", "lvl")));
    }
}

static Value describe_enchantments(Describer *describer, const char *component,
                                   const Value *in_nbt) {
    Value levels = EMPTY_RECORD;
    put_enchantments(describer, &levels, fact(describer, component, in_nbt));
    return levels;
}

static Value describe_book(Describer *describer) {
    const Value *written = slot_component(describer->slot, "written_book_content");
    const Value *book = either(written, fact(describer, "writable_book_content", &describer->nbt));
    const Value *pages = value_get(book, "pages");
    if (pages->kind != VALUE_LIST) {
        return value_absent;
    }
    bool is_signed = value_has(book, "author");
    Value texts = EMPTY_LIST;
    for (size_t i = 0; i < pages->count; i++) {
        const Value *page = either(value_get(&pages->items[i], "content"), &pages->items[i]);
        put(describer, &texts, NULL,
            is_signed ? from_component(describer, page) : without_codes(describer, page));
    }
    Value record = EMPTY_RECORD;
    put(describer, &record, "title",
        without_codes(describer, value_get_either(book, "rawTitle", "title")));
    put(describer, &record, "author", without_codes(describer, value_get(book, "author")));
    put(describer, &record, "pages", texts);
    return record;
}

static Value in_hex(Describer *describer, const Value *bytes) {
    char *digits = arena_take(describer->arena, 2 * (size_t)bytes->count + 1);
    if (!digits) {
        describer->is_full = true;
        return value_absent;
    }
    *digits = '\0';
    for (size_t i = 0; i < bytes->count; i++) {
        snprintf(digits + 2 * i, 3, "%02x", bytes->bytes[i]);
    }
    return string_field(NULL, digits);
}

/* With nothing left in it that JSON could not hold. */
static Value printable(Describer *describer, const Value *value, int depth) {
    if (depth == DEEPEST) {
        return string_field(NULL, "(nested too deeply)");
    }
    switch (value->kind) {
    case VALUE_NBT:
    case VALUE_NAMED_NBT: {
        Value tree = nbt_expand(describer->arena, value);
        return printable(describer, &tree, depth);
    }
    case VALUE_BYTES:
        return in_hex(describer, value);
    case VALUE_REAL:
        if (isnan(value->real)) {
            return string_field(NULL, "NaN");
        }
        return isinf(value->real) ? string_field(NULL, value->real > 0 ? "Infinity" : "-Infinity")
                                  : *value;
    case VALUE_LIST:
    case VALUE_RECORD: {
        Value copy = {.kind = value->kind};
        for (const Value *item = value->items; item && item < value->items + value->count; item++) {
            put(describer, &copy, item->name, printable(describer, item, depth + 1));
        }
        return copy;
    }
    default:
        return *value;
    }
}

/* One without data is true, and one that was taken off the item is false. */
static Value describe_components(Describer *describer) {
    const Value *added = value_get(describer->slot, "components");
    const Value *removed = value_get(describer->slot, "removeComponents");
    Value components = EMPTY_RECORD;
    for (size_t i = 0; i < value_length(added); i++) {
        Value data = printable(describer, value_get(&added->items[i], "data"), 0);
        put(describer, &components, value_text(&added->items[i], "type"),
            data.kind != VALUE_ABSENT ? data : boolean_field(NULL, true));
    }
    for (size_t i = 0; i < value_length(removed); i++) {
        put(describer, &components, value_text(&removed->items[i], "type"),
            boolean_field(NULL, false));
    }
    return components.count > 0 ? components : value_absent;
}

static void put_content(Describer *describer, Value *contents, const Value *slot, int64_t place) {
    if (slot_count(slot) > 0) {
        Value stack = slot_describe(describer->arena, describer->names, slot);
        describer->is_full |= stack.kind == VALUE_ABSENT;
        if (!describer->is_full) {
            put(describer, &stack, "slot", integer_field(NULL, place));
            put(describer, contents, NULL, stack);
        }
    }
}

/* What a shulker box or a bundle holds. Before 1.13 the NBT has names that the pack lacks. */
static Value describe_contents(Describer *describer) {
    const Value *slot = describer->slot;
    const Value *component =
        either(slot_component(slot, "container"), slot_component(slot, "bundle_contents"));
    const Value *slots = value_get(component, "contents");
    Value contents = EMPTY_LIST;
    for (size_t i = 0; i < value_length(slots); i++) {
        put_content(describer, &contents, &slots->items[i], (int64_t)i);
    }
    const Value *holder = either(value_get(&describer->nbt, "BlockEntityTag"), &describer->nbt);
    const Value *saved = value_has(slot, "blockId") ? &value_absent : value_get(holder, "Items");
    for (size_t i = 0; i < value_length(saved); i++) {
        const Value *entry = &saved->items[i];
        const Item *item = items_by_name(describer->names->items, value_text(entry, "id"));
        put_content(describer, &contents,
                    RECORD(integer_field("itemId", item ? item->id : 0),
                           integer_field("itemCount", value_integer(entry, "Count")),
                           renamed_field("tag", value_get(entry, "tag"))),
                    value_has(entry, "Slot") ? value_integer(entry, "Slot") : (int64_t)i);
    }
    return either(slots, saved)->kind == VALUE_LIST ? contents : value_absent;
}

static void put_names(Describer *describer, Value *record, const Item *item, const Value *book) {
    const Value *slot = describer->slot;
    Value custom =
        from_label(describer, fact(describer, "custom_name", display(describer, "Name")));
    Value given = from_component(describer, slot_component(slot, "item_name"));
    Value id = name_or_number(describer, item ? item->name : NULL, slot_item_id(slot));
    Value usual = item ? default_name(describer, item) : id;
    put(describer, record, "id", id);
    put(describer, record, "name",
        *either(either(&custom, value_get(book, "title")), either(&given, &usual)));
    put(describer, record, "customName", custom);
}

static void put_limits(Describer *describer, Value *record, const Item *item) {
    const Value *slot = describer->slot;
    Value usual_size = item ? integer_field(NULL, item->stack_size) : value_absent;
    Value usual_durability = integer_field(NULL, item ? item->durability : 0);
    const Value *durability = fact(describer, "max_damage", &usual_durability);
    const Value *damage = fact(describer, "damage", value_get(&describer->nbt, "Damage"));
    const Value *metadata = value_get(slot, "itemDamage");
    put(describer, record, "maxCount", *fact(describer, "max_stack_size", &usual_size));
    if (durability->integer > 0) {
        put(describer, record, "damage", whole_number(either(metadata, damage)));
        put(describer, record, "maxDamage", *durability);
    } else {
        put(describer, record, "metadata", *metadata);
    }
}

Value slot_describe(Arena *arena, const ItemNames *names, const Value *slot) {
    Describer *describer = &(Describer){.arena = arena, .names = names, .slot = slot};
    const Value *nbt = &describer->nbt;
    /* The tag of a stack inside another's NBT is expanded already. */
    describer->nbt = value_has(slot, "tag") ? *value_get(slot, "tag")
                                            : nbt_expand(arena, value_get(slot, "nbtData"));
    describer->is_full = value_has(slot, "nbtData") && nbt->kind == VALUE_ABSENT;
    const Item *item = slot_item(names->items, slot);
    Value book = describe_book(describer);
    Value stored = describe_enchantments(describer, "stored_enchantments",
                                         value_get(nbt, "StoredEnchantments"));

    Value record = EMPTY_RECORD;
    put_names(describer, &record, item, &book);
    put(describer, &record, "count", integer_field(NULL, slot_count(slot)));
    put_limits(describer, &record, item);
    put(describer, &record, "lore", describe_lore(describer));
    put(describer, &record, "enchantments",
        describe_enchantments(describer, "enchantments",
                              value_get_either(nbt, "Enchantments", "ench")));
    put(describer, &record, "storedEnchantments", stored.count > 0 ? stored : value_absent);
    put(describer, &record, "book", book);
    put(describer, &record, "contents", describe_contents(describer));
    put(describer, &record, "components", describe_components(describer));
    put(describer, &record, "nbt", printable(describer, nbt, 0));
    return describer->is_full ? value_absent : record;
}
