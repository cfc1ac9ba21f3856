#include "minecraft/data/entity_kinds.h"

#include "base/memory.h"
#include "minecraft/wire/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Table {
    const Version *version;
    Arena arena;
    Value content;
    struct Table *next;
} Table;

static const Value *table_of(const Version *version) {
    static Table *tables;
    Table *table = tables;
    while (table && table->version != version) {
        table = table->next;
    }
    if (!table) {
        Reader entry = version_load(version, "entities");
        table = memory_new(sizeof *table);
        *table = (Table){.version = version, .next = tables};
        table->content = json_expand(&table->arena, (const char *)entry.at);
        free((void *)entry.at);
        tables = table;
    }
    return &table->content;
}

EntityKind entity_kind_by_name(const Version *version, const char *name) {
    const Value *kind = value_get(value_get(table_of(version), "kinds"), name);
    return (EntityKind){name, value_real(kind, "width"), value_real(kind, "height"),
                        value_get(kind, "keys")};
}

EntityKind entity_kind_by_id(const Version *version, int64_t id, bool may_be_object) {
    const Value *objects = value_get(table_of(version), "objects");
    const Value *names =
        may_be_object && objects->count > 0 ? objects : value_get(table_of(version), "types");
    char key[24];
    snprintf(key, sizeof key, "%" PRId64, id);
    return entity_kind_by_name(version, value_text(names, key));
}

int entity_kind_key(const EntityKind *kind, const char *name) {
    for (size_t i = 0; i < value_length(kind->keys); i++) {
        if (strcmp(value_as_text(&kind->keys->items[i]), name) == 0) {
            return (int)i;
        }
    }
    return -1;
}
