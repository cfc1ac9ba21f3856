/* What a player needs from the registries that a server sends: dimension types and chat types.
 * A zeroed Registries is empty. */
#ifndef MCRUN_MINECRAFT_BOT_REGISTRY_H
#define MCRUN_MINECRAFT_BOT_REGISTRY_H

#include "minecraft/wire/value.h"
#include "minecraft/world/world.h"

enum {
    MOST_CHAT_PARAMETERS = 4,
    CLASSIC_HEIGHT = 256 /* of every world before 1.17 */
};

/* How a chat line is put together: a translation and what fills its gaps. */
typedef struct {
    char key[128];
    enum {
        CHAT_SENDER,
        CHAT_TARGET,
        CHAT_CONTENT
    } parameters[MOST_CHAT_PARAMETERS];
    size_t parameter_count;
} ChatType;

typedef struct {
    struct RegistryEntry *dimension_types;
    struct RegistryEntry *chat_types;
} Registries;

/* From one `registry_data` packet of 1.20.5 or later. */
void registries_read_entries(Registries *registries, Arena *arena, const Value *packet);
/* From the single NBT in which earlier versions send them all. */
void registries_read_codec(Registries *registries, Arena *arena, const Value *nbt);
void registries_clear(Registries *registries);

/* `key` is an id or a name. NULL when the server sent no such entry, or one that makes no sense. */
const DimensionType *registries_dimension_type(const Registries *registries, const Value *key);
const ChatType *registries_chat_type(const Registries *registries, const Value *key);

/* From an entry of the registry, or from a type that a packet spells out. */
bool dimension_type_read(DimensionType *type, const Value *entry);
bool chat_type_read(ChatType *type, const Value *entry);

#endif
