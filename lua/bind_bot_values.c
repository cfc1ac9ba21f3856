/* Values on their way between Lua and the headless player. */
#include "bind_bot.h"
#include "minecraft/text.h"
#include "minecraft/wire/codec.h"
#include "minecraft/wire/nbt.h"

#include <math.h>

#define ARENA_CLASS "mcrun.arena"

enum {
    STACK_PER_LEVEL = 4
};

int check_range(lua_State *L, int index, int low, int high) {
    lua_Integer number = luaL_checkinteger(L, index);
    luaL_argcheck(L, number >= low && number <= high, index, "out of range");
    return (int)number;
}

int check_coordinate(lua_State *L, int index) {
    return check_range(L, index, -WORLD_BORDER, WORLD_BORDER);
}

double check_finite(lua_State *L, int index) {
    double number = luaL_checknumber(L, index);
    luaL_argcheck(L, isfinite((float)number), index, "not a finite number");
    return number;
}

void set_string(lua_State *L, const char *name, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, name);
}

void set_integer(lua_State *L, const char *name, int64_t integer) {
    lua_pushinteger(L, integer);
    lua_setfield(L, -2, name);
}

void set_number(lua_State *L, const char *name, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

void set_boolean(lua_State *L, const char *name, bool truth) {
    lua_pushboolean(L, truth);
    lua_setfield(L, -2, name);
}

void set_value(lua_State *L, const char *name, const Value *value) {
    push_value(L, value);
    lua_setfield(L, -2, name);
}

static void set_fields(lua_State *L, const Value *record) {
    for (size_t i = 0; record->kind == VALUE_RECORD && i < record->count; i++) {
        const Value *field = &record->items[i];
        if (field->name) {
            set_value(L, field->name, field);
        } else {
            set_fields(L, field);
        }
    }
}

static void push_list(lua_State *L, const Value *list) {
    lua_createtable(L, (int)list->count, 0);
    for (size_t i = 0; i < list->count; i++) {
        push_value(L, &list->items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void push_nbt(lua_State *L, const Value *nbt) {
    Arena arena = {0};
    Value tree = nbt_expand(&arena, nbt);
    push_value(L, &tree);
    arena_free(&arena);
}

void push_value(lua_State *L, const Value *value) {
    luaL_checkstack(L, STACK_PER_LEVEL, NULL);
    switch (value->kind) {
    case VALUE_ABSENT:
        lua_pushnil(L);
        break;
    case VALUE_BOOLEAN:
        lua_pushboolean(L, value->integer != 0);
        break;
    case VALUE_INTEGER:
        if (*value_as_text(value)) {
            lua_pushstring(L, value->text);
        } else {
            lua_pushinteger(L, value->integer);
        }
        break;
    case VALUE_REAL:
        lua_pushnumber(L, value->real);
        break;
    case VALUE_STRING:
    case VALUE_BYTES:
        lua_pushlstring(L, value->text, value->count);
        break;
    case VALUE_NBT:
    case VALUE_NAMED_NBT:
        push_nbt(L, value);
        break;
    case VALUE_LIST:
        push_list(L, value);
        break;
    case VALUE_RECORD:
        lua_newtable(L);
        set_fields(L, value);
        break;
    }
}

void push_text(lua_State *L, const Value *field) {
    Arena arena = {0};
    bool is_tree = field->kind == VALUE_RECORD || field->kind == VALUE_LIST;
    Value component = is_tree ? *field : text_component(&arena, field);
    lua_pushstring(L, component.kind == VALUE_ABSENT ? NULL : text_plain(&arena, &component));
    arena_free(&arena);
}

static int close_arena(lua_State *L) {
    arena_free(lua_touserdata(L, 1));
    return 0;
}

Arena *push_arena(lua_State *L) {
    if (luaL_newmetatable(L, ARENA_CLASS)) {
        lua_pushcfunction(L, close_arena);
        lua_setfield(L, -2, "__close");
    }
    lua_pop(L, 1);
    Arena *arena = binding_new_object(L, ARENA_CLASS, sizeof(Arena));
    lua_toclose(L, -1);
    return arena;
}

static Value read_value(lua_State *L, int index, Arena *arena, int depth);

/* Moves the top of the stack into `parent`. */
static void pop_item(lua_State *L, Value *parent, const char *name, Arena *arena, int depth) {
    Value value = read_value(L, lua_gettop(L), arena, depth + 1);
    Value *item = value_append(arena, parent);
    if (item) {
        *item = renamed_field(name, &value);
    } else {
        luaL_error(L, "the value is too large");
    }
    lua_pop(L, 1);
}

static Value read_table(lua_State *L, int index, Arena *arena, int depth) {
    if (depth == CODEC_DEEPEST) {
        luaL_error(L, "the value is nested too deeply");
    }
    luaL_checkstack(L, STACK_PER_LEVEL, NULL);
    lua_Integer length = (lua_Integer)lua_rawlen(L, index);
    Value table = {.kind = length > 0 ? VALUE_LIST : VALUE_RECORD};
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(L, index, i);
        pop_item(L, &table, NULL, arena, depth);
    }
    if (length > 0) {
        return table;
    }
    for (lua_pushnil(L); lua_next(L, index);) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            luaL_error(L, "the name of a field must be a string");
        }
        pop_item(L, &table, lua_tostring(L, -2), arena, depth);
    }
    return table;
}

static Value read_value(lua_State *L, int index, Arena *arena, int depth) {
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
        return boolean_field(NULL, lua_toboolean(L, index));
    case LUA_TNUMBER: {
        int is_whole = 0;
        lua_Integer whole = lua_tointegerx(L, index, &is_whole);
        return is_whole ? integer_field(NULL, whole) : real_field(NULL, lua_tonumber(L, index));
    }
    case LUA_TSTRING:
        return (Value){.kind = VALUE_STRING,
                       .count = (uint32_t)lua_rawlen(L, index),
                       .text = lua_tostring(L, index)};
    case LUA_TTABLE:
        return read_table(L, index, arena, depth);
    default:
        return value_absent;
    }
}

Value check_value(lua_State *L, int index, Arena *arena) {
    return read_value(L, lua_absindex(L, index), arena, 0);
}
