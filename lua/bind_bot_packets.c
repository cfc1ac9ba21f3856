/* Packets by name, in and out. */
#include "bind_bot.h"
#include "json_writer.h"
#include "minecraft/wire/codec.h"
#include "minecraft/wire/nbt.h"

#include <math.h>

static void push_json(lua_State *L, const Value *value, Arena *arena);

static void push_hex(lua_State *L, const Value *bytes) {
    static const char digits[] = "0123456789abcdef";
    lua_newtable(L);
    luaL_Buffer hex;
    luaL_buffinit(L, &hex);
    for (size_t i = 0; i < bytes->count; i++) {
        luaL_addchar(&hex, digits[bytes->bytes[i] >> 4]);
        luaL_addchar(&hex, digits[bytes->bytes[i] & 15]);
    }
    luaL_pushresult(&hex);
    lua_setfield(L, -2, "hex");
}

static void set_json_fields(lua_State *L, const Value *record, Arena *arena) {
    for (size_t i = 0; record->kind == VALUE_RECORD && i < record->count; i++) {
        const Value *field = &record->items[i];
        if (!field->name) {
            set_json_fields(L, field, arena);
        } else if (field->kind != VALUE_ABSENT) {
            push_json(L, field, arena);
            lua_setfield(L, -2, field->name);
        }
    }
}

/* As push_value, but in what JSON can carry. */
static void push_json(lua_State *L, const Value *value, Arena *arena) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (value->kind == VALUE_ABSENT || (value->kind == VALUE_REAL && !isfinite(value->real))) {
        lua_pushlightuserdata(L, NULL);
    } else if (value->kind == VALUE_BYTES) {
        push_hex(L, value);
    } else if (value->kind == VALUE_NBT || value->kind == VALUE_NAMED_NBT) {
        Value tree = nbt_expand(arena, value);
        push_json(L, &tree, arena);
    } else if (value->kind == VALUE_RECORD) {
        lua_newtable(L);
        set_json_fields(L, value, arena);
    } else if (value->kind == VALUE_LIST) {
        lua_createtable(L, (int)value->count, 0);
        luaL_setmetatable(L, JSON_ARRAY_CLASS);
        for (size_t i = 0; i < value->count; i++) {
            push_json(L, &value->items[i], arena);
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
    } else {
        push_value(L, value);
    }
}

/* From the arguments release and state. */
static const PacketTable *check_table(lua_State *L, bool is_to_server) {
    static const char *const states[] = {"login", "configuration", "play", NULL};
    Version *version = version_by_release(luaL_checkstring(L, 1));
    luaL_argcheck(L, version, 1, "unknown release");
    int state = STATE_LOGIN + luaL_checkoption(L, 2, NULL, states);
    const Protocol *protocol = version_protocol(version);
    return is_to_server ? &protocol->to_server[state] : &protocol->to_client[state];
}

int decode_packet(lua_State *L) {
    const PacketTable *table = check_table(L, false);
    size_t length;
    const char *bytes = luaL_checklstring(L, 3, &length);
    Reader body = reader_of(bytes, length);
    const PacketType *type = packet_by_id(table, read_varint(&body));
    Arena *arena = push_arena(L);
    Value fields = type ? codec_decode_whole(type->layout, &body, arena) : value_absent;
    if (!type || body.error) {
        luaL_pushfail(L);
        lua_pushstring(L, type ? body.error : "this version has no packet with that id");
        return 2;
    }
    lua_pushstring(L, type->name);
    lua_newtable(L);
    set_json_fields(L, &fields, arena);
    return 2;
}

int list_packet_names(lua_State *L) {
    const PacketTable *table = check_table(L, lua_toboolean(L, 3));
    lua_newtable(L);
    for (size_t i = 0; i < table->count; i++) {
        set_boolean(L, table->types[i].name, true);
    }
    return 1;
}

static int player_can_send(lua_State *L) {
    lua_pushboolean(L, packets_can_send(check_bot(L), luaL_checkstring(L, 2)));
    return 1;
}

static int player_send_packet(lua_State *L) {
    Bot *bot = check_bot(L);
    const char *name = luaL_checkstring(L, 2);
    luaL_checktype(L, 3, LUA_TTABLE);
    if (!packets_can_send(bot, name)) {
        luaL_pushfail(L);
        return 1;
    }
    Value fields = check_value(L, 3, push_arena(L));
    const char *failed_field = bot_send_packet(bot, name, &fields);
    lua_pushboolean(L, !failed_field);
    lua_pushstring(L, failed_field);
    return 2;
}

static int player_watch_packet(lua_State *L) {
    bot_watch_packet(check_bot(L), luaL_checkstring(L, 2));
    return 0;
}

const luaL_Reg PACKETS_METHODS[] = {
    {"can_send", player_can_send},
    {"send_packet", player_send_packet},
    {"watch_packet", player_watch_packet},
    {NULL, NULL},
};
