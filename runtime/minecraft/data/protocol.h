/* The packets of one version, under the names that minecraft-data gives them. */
#ifndef MCRUN_MINECRAFT_DATA_PROTOCOL_H
#define MCRUN_MINECRAFT_DATA_PROTOCOL_H

#include "minecraft/wire/layout.h"
#include "minecraft/wire/reader.h"

typedef enum {
    STATE_HANDSHAKE,
    STATE_STATUS,
    STATE_LOGIN,
    STATE_CONFIGURATION,
    STATE_PLAY,
    STATE_COUNT
} ProtocolState;

typedef struct {
    const char *name;
    int32_t id;
    const Layout *layout;
} PacketType;

/* Indexed by packet id. */
typedef struct {
    PacketType *types;
    size_t count;
} PacketTable;

typedef struct {
    PacketTable to_client[STATE_COUNT];
    PacketTable to_server[STATE_COUNT];
    Layout *layouts;
    Member *members;
} Protocol;

/* The result points into the entry. */
Protocol *protocol_read(Reader *entry);
/* NULL when this version has no such packet. */
const PacketType *packet_by_name(const PacketTable *table, const char *name);
const PacketType *packet_by_id(const PacketTable *table, int32_t id);
const char *protocol_state_name(ProtocolState state);

#endif
