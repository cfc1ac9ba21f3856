#include "minecraft/data/protocol.h"

#include "base/memory.h"

#include <string.h>

static const char *const KIND_NAMES[] = {
    [LAYOUT_VOID] = "void",
    [LAYOUT_BOOLEAN] = "boolean",
    [LAYOUT_SIGNED] = "signed",
    [LAYOUT_UNSIGNED] = "unsigned",
    [LAYOUT_VARINT] = "varint",
    [LAYOUT_VARLONG] = "varlong",
    [LAYOUT_REAL] = "real",
    [LAYOUT_STRING] = "string",
    [LAYOUT_BYTES] = "bytes",
    [LAYOUT_REST] = "rest",
    [LAYOUT_NBT] = "nbt",
    [LAYOUT_NAMED_NBT] = "named_nbt",
    [LAYOUT_VECTOR] = "vector",
    [LAYOUT_ENUM] = "enum",
    [LAYOUT_BITS] = "bits",
    [LAYOUT_RECORD] = "record",
    [LAYOUT_OPTION] = "option",
    [LAYOUT_SWITCH] = "switch",
    [LAYOUT_LIST] = "list",
    [LAYOUT_LIST_UNTIL_BYTE] = "list_until_byte",
    [LAYOUT_LIST_WHILE_TOP_BIT] = "list_while_top_bit",
    [LAYOUT_LAST] = "last",
    [LAYOUT_STEPS] = "steps",
    [LAYOUT_RENUMBERED] = "renumbered",
    [LAYOUT_DISPUTED] = "disputed",
    [LAYOUT_HOLDER] = "holder",
    [LAYOUT_HOLDER_SET] = "holder_set",
};

static LayoutKind read_kind(Reader *entry) {
    const char *name = read_text(entry);
    for (size_t kind = 0; kind < COUNT_OF(KIND_NAMES); kind++) {
        if (strcmp(KIND_NAMES[kind], name) == 0) {
            return (LayoutKind)kind;
        }
    }
    reader_fail(entry, "unknown kind of layout");
    return LAYOUT_VOID;
}

static const char *read_optional_name(Reader *entry) {
    const char *name = read_text(entry);
    return *name ? name : NULL;
}

static void read_layouts(Reader *entry, Protocol *protocol) {
    Member *member = protocol->members = memory_new(read_count(entry) * sizeof(Member));
    size_t count = read_count(entry);
    Layout *layouts = protocol->layouts = memory_new(count * sizeof(Layout));
    for (Layout *layout = layouts; layout < layouts + count; layout++) {
        layout->kind = read_kind(entry);
        layout->size = (uint32_t)read_varint(entry);
        layout->count_size = (uint32_t)read_varint(entry);
        layout->element = &layouts[read_varint(entry)];
        layout->subject = read_optional_name(entry);
        layout->part = read_optional_name(entry);
        layout->members = member;
        layout->member_count = read_count(entry);
        for (size_t i = 0; i < layout->member_count; i++, member++) {
            member->name = read_optional_name(entry);
            member->number = read_varint(entry);
            member->layout = &layouts[read_varint(entry)];
        }
    }
}

static PacketTable read_packets(Reader *entry, const Layout *layouts) {
    PacketTable table = {.count = read_count(entry)};
    table.types = memory_new(table.count * sizeof(PacketType));
    for (size_t id = 0; id < table.count; id++) {
        table.types[id].id = (int32_t)id;
        table.types[id].name = read_text(entry);
        table.types[id].layout = &layouts[read_varint(entry)];
    }
    return table;
}

Protocol *protocol_read(Reader *entry) {
    Protocol *protocol = memory_new(sizeof *protocol);
    read_layouts(entry, protocol);
    for (size_t state = 0; state < STATE_COUNT; state++) {
        protocol->to_client[state] = read_packets(entry, protocol->layouts);
        protocol->to_server[state] = read_packets(entry, protocol->layouts);
    }
    return protocol;
}

const PacketType *packet_by_name(const PacketTable *table, const char *name) {
    for (size_t id = 0; id < table->count; id++) {
        if (strcmp(table->types[id].name, name) == 0) {
            return &table->types[id];
        }
    }
    return NULL;
}

const PacketType *packet_by_id(const PacketTable *table, int32_t id) {
    return id >= 0 && (size_t)id < table->count ? &table->types[id] : NULL;
}

const char *protocol_state_name(ProtocolState state) {
    static const char *const names[] = {"handshake", "status", "login", "configuration", "play"};
    return names[state];
}
