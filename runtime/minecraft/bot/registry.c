#include "minecraft/bot/registry.h"

#include "base/memory.h"
#include "minecraft/data/pack.h"
#include "minecraft/wire/json.h"
#include "minecraft/wire/nbt.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FURTHEST_Y = 2032 /* the game's limit, both ways */
};

typedef struct RegistryEntry {
    struct RegistryEntry *next;
    int64_t id;
    char *name;
    union {
        DimensionType dimension_type;
        ChatType chat_type;
    };
} RegistryEntry;

static const char DIMENSION_TYPES[] = "minecraft:dimension_type";
static const char CHAT_TYPES[] = "minecraft:chat_type";

/* The game's own entries, which a server sends by name alone. */
static const Value *core_entry(const char *registry, const char *name) {
    static Arena arena;
    static Value registries;
    if (registries.kind == VALUE_ABSENT) {
        Reader entry = pack_load("registries");
        registries = json_expand(&arena, (const char *)entry.at);
        free((void *)entry.at);
    }
    return value_get(value_get(&registries, registry), name);
}

bool dimension_type_read(DimensionType *type, const Value *entry) {
    int64_t min_y = value_integer(entry, "min_y");
    int64_t height = value_has(entry, "height") || value_has(entry, "min_y")
                         ? value_integer(entry, "height")
                         : CLASSIC_HEIGHT;
    if (entry->kind != VALUE_RECORD || min_y < -FURTHEST_Y || min_y > FURTHEST_Y || height <= 0 ||
        height > FURTHEST_Y - min_y || min_y % SECTION_EDGE != 0 || height % SECTION_EDGE != 0) {
        return false;
    }
    *type = (DimensionType){.min_y = (int)min_y, .height = (int)height};
    const char *sky = value_as_text(value_get_either(entry, "skybox", "effects"));
    if (strcmp(sky, "none") == 0 || strcmp(sky, "minecraft:the_nether") == 0) {
        type->sky = SKY_NETHER;
    } else if (strcmp(sky, "end") == 0 || strcmp(sky, "minecraft:the_end") == 0) {
        type->sky = SKY_END;
    }
    return true;
}

bool chat_type_read(ChatType *type, const Value *entry) {
    const Value *decoration = value_get(entry, "chat");
    const char *key =
        value_as_text(value_get_either(decoration, "translation_key", "translationKey"));
    const Value *parameters = value_get(decoration, "parameters");
    type->parameter_count = value_length(parameters);
    if (!*key || strlen(key) >= sizeof type->key || type->parameter_count > MOST_CHAT_PARAMETERS) {
        return false;
    }
    snprintf(type->key, sizeof type->key, "%s", key);
    for (size_t i = 0; i < type->parameter_count; i++) {
        const char *name = value_as_text(&parameters->items[i]);
        type->parameters[i] = strcmp(name, "sender") == 0   ? CHAT_SENDER
                              : strcmp(name, "target") == 0 ? CHAT_TARGET
                                                            : CHAT_CONTENT;
    }
    return true;
}

static RegistryEntry **list_of(Registries *registries, const char *registry) {
    if (strcmp(registry, DIMENSION_TYPES) == 0) {
        return &registries->dimension_types;
    }
    return strcmp(registry, CHAT_TYPES) == 0 ? &registries->chat_types : NULL;
}

static void clear_list(RegistryEntry **list) {
    while (*list) {
        RegistryEntry *entry = *list;
        *list = entry->next;
        free(entry->name);
        free(entry);
    }
}

static void add_entry(Registries *registries, const char *registry, int64_t id, const char *name,
                      const Value *data) {
    RegistryEntry **list = list_of(registries, registry);
    RegistryEntry entry = {.next = *list, .id = id};
    if (list == &registries->chat_types ? chat_type_read(&entry.chat_type, data)
                                        : dimension_type_read(&entry.dimension_type, data)) {
        entry.name = memory_copy_text(name);
        *list = memory_new(sizeof entry);
        **list = entry;
    }
}

void registries_read_entries(Registries *registries, Arena *arena, const Value *packet) {
    const char *registry = value_text(packet, "id");
    RegistryEntry **list = list_of(registries, registry);
    if (!list) {
        return;
    }
    clear_list(list);
    const Value *entries = value_get(packet, "entries");
    for (size_t id = 0; id < value_length(entries); id++) {
        const char *name = value_text(&entries->items[id], "key");
        Value sent = nbt_expand(arena, value_get(&entries->items[id], "value"));
        const Value *data = sent.kind != VALUE_ABSENT ? &sent : core_entry(registry, name);
        add_entry(registries, registry, (int64_t)id, name, data);
    }
}

void registries_read_codec(Registries *registries, Arena *arena, const Value *nbt) {
    const char *const wanted[] = {DIMENSION_TYPES, CHAT_TYPES};
    Value codec = nbt_expand(arena, nbt);
    registries_clear(registries);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const Value *entries = value_get(value_get(&codec, wanted[i]), "value");
        for (size_t k = 0; k < value_length(entries); k++) {
            const Value *entry = &entries->items[k];
            add_entry(registries, wanted[i], value_integer(entry, "id"), value_text(entry, "name"),
                      value_get(entry, "element"));
        }
    }
}

void registries_clear(Registries *registries) {
    clear_list(&registries->dimension_types);
    clear_list(&registries->chat_types);
}

static const RegistryEntry *find_entry(const RegistryEntry *entry, const Value *key) {
    for (; entry && key->kind != VALUE_ABSENT; entry = entry->next) {
        if (key->kind == VALUE_STRING ? strcmp(entry->name, key->text) == 0
                                      : entry->id == key->integer) {
            return entry;
        }
    }
    return NULL;
}

const DimensionType *registries_dimension_type(const Registries *registries, const Value *key) {
    const RegistryEntry *entry = find_entry(registries->dimension_types, key);
    return entry ? &entry->dimension_type : NULL;
}

const ChatType *registries_chat_type(const Registries *registries, const Value *key) {
    const RegistryEntry *entry = find_entry(registries->chat_types, key);
    return entry ? &entry->chat_type : NULL;
}
