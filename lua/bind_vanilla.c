/* What it takes to talk to a server's console: the game's wording, its blocks, and NBT. */
#include "bind_bot.h"
#include "embedded.h"
#include "minecraft/data/pack.h"
#include "minecraft/data/version.h"
#include "minecraft/wire/snbt.h"
#include "minecraft/wire/structure.h"
#include "modules.h"

#include <stdlib.h>
#include <string.h>

static int list_wordings(lua_State *L) {
    static const char *const names_of_things[] = {"block.", "entity.", "item.", "tile.", NULL};
    Reader entry = pack_load("language");
    void *memory = (void *)entry.at;
    lua_newtable(L);
    for (size_t left = read_count(&entry); left > 0; left--) {
        const char *key = read_text(&entry);
        const char *pattern = read_text(&entry);
        const char *const *prefix = names_of_things;
        while (*prefix && strncmp(key, *prefix, strlen(*prefix)) != 0) {
            prefix++;
        }
        if (!*prefix) {
            set_string(L, key, pattern);
        }
    }
    free(memory);
    return 1;
}

static int list_entity_names(lua_State *L) {
    static const char prefix[] = "entity.minecraft.";
    Reader entry = pack_load("language");
    void *memory = (void *)entry.at;
    lua_newtable(L);
    for (size_t left = read_count(&entry); left > 0; left--) {
        const char *key = read_text(&entry);
        const char *name = read_text(&entry);
        if (strncmp(key, prefix, strlen(prefix)) == 0 && !strpbrk(key + strlen(prefix), ".#")) {
            set_string(L, key + strlen(prefix), name);
        }
    }
    free(memory);
    return 1;
}

/* Of the release in the first argument, or of the newest if the pack lacks that. */
static const Blocks *check_blocks(lua_State *L) {
    Version *version = version_by_release(luaL_optstring(L, 1, ""));
    return version_blocks(version ? version : version_newest());
}

static int list_blocks(lua_State *L) {
    const Blocks *blocks = check_blocks(L);
    lua_newtable(L);
    lua_Integer count = 0;
    for (const Block *block = blocks_block(blocks, 0); block->name;
         block = blocks_block(blocks, (StateId)(block->first_state + block->state_count))) {
        lua_pushstring(L, block->name);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int list_properties(lua_State *L) {
    const Blocks *blocks = check_blocks(L);
    const Block *block = blocks_by_name(blocks, luaL_checkstring(L, 2));
    if (!block) {
        return 0;
    }
    lua_newtable(L);
    for (uint32_t state = 0; state < block->state_count; state++) {
        Property properties[MOST_PROPERTIES];
        size_t count = blocks_properties(blocks, (StateId)(block->first_state + state), properties);
        for (size_t i = 0; i < count; i++) {
            luaL_getsubtable(L, -1, properties[i].name);
            set_boolean(L, properties[i].value, true);
            lua_pop(L, 1);
        }
    }
    return 1;
}

/* Lists are marked as JSON's are, so that an empty one stays a list. */
static void push_tag(lua_State *L, const Value *tag) {
    if (tag->kind != VALUE_LIST && tag->kind != VALUE_RECORD) {
        push_value(L, tag);
        return;
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    for (size_t i = 0; i < tag->count; i++) {
        push_tag(L, &tag->items[i]);
        if (tag->kind == VALUE_LIST) {
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        } else {
            lua_setfield(L, -2, tag->items[i].name);
        }
    }
    if (tag->kind == VALUE_LIST) {
        luaL_setmetatable(L, "json.array");
    }
}

static int parse_snbt(lua_State *L) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    SnbtError error;
    Value tag = snbt_parse(push_arena(L), text, length, &error);
    if (error.problem) {
        luaL_pushfail(L);
        lua_pushfstring(L, "%s at byte %I", error.problem, (lua_Integer)error.offset + 1);
        return 2;
    }
    push_tag(L, &tag);
    return 1;
}

static int read_structure(lua_State *L) {
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    const char *problem = NULL;
    Value root = structure_read(push_arena(L), (const uint8_t *)bytes, length, &problem);
    if (problem) {
        luaL_pushfail(L);
        lua_pushstring(L, problem);
        return 2;
    }
    push_tag(L, &root);
    return 1;
}

int open_vanilla(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"wordings", list_wordings},
        {"blocks", list_blocks},
        {"properties", list_properties},
        {"parse_snbt", parse_snbt},
        {"read_structure", read_structure},
        {"entity_names", list_entity_names},
        {NULL, NULL},
    };
    const EmbeddedFile *pack = embedded_find("data/game.pack");
    pack_use(pack->bytes, pack->length);
    luaL_newlib(L, functions);
    return 1;
}
