/* What the headless player is shown and hears. stdlib/meta/bot_senses.lua documents it. */
#include "bind_bot.h"
#include "minecraft/bot/display.h"
#include "minecraft/bot/entities.h"
#include "minecraft/bot/inventory.h"

#include <stdlib.h>

static const char *const LEDGER_NAMES[] = {
    [LEDGER_OBJECTIVES] = "objectives", [LEDGER_SCORES] = "scores",   [LEDGER_SLOTS] = "slots",
    [LEDGER_TEAMS] = "teams",           [LEDGER_MEMBERS] = "members", [LEDGER_PLAYERS] = "players",
    [LEDGER_BOSS_BARS] = "boss_bars",   [LEDGER_COUNT] = NULL,
};

static const char *const JOURNAL_NAMES[] = {
    [JOURNAL_TITLES] = "title",
    [JOURNAL_SUBTITLES] = "subtitle",
    [JOURNAL_ACTION_BARS] = "actionbar",
    [JOURNAL_SOUNDS] = "sound",
    [JOURNAL_PARTICLES] = "particle",
    [JOURNAL_PAYLOADS] = "plugin",
    [JOURNAL_BOOKS] = "book",
    [JOURNAL_COUNT] = NULL,
};

static void push_note(lua_State *L, const Note *note, Arena *arena) {
    Value fields = note_read(note, arena);
    if (fields.kind == VALUE_ABSENT) {
        luaL_error(L, "what the server sent is too large to read");
    }
    push_value(L, &fields);
    arena_free(arena);
}

static void append(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int push_ledger(lua_State *L, const Ledger *ledger) {
    Arena *arena = push_arena(L);
    lua_newtable(L);
    for (const Entry *entry = ledger->oldest; entry; entry = entry->newer) {
        push_note(L, &entry->note, arena);
        append(L);
    }
    return 1;
}

static int player_ledger(lua_State *L) {
    const Display *display = display_of(check_bot(L));
    return push_ledger(L, &display->ledgers[luaL_checkoption(L, 2, NULL, LEDGER_NAMES)]);
}

static int player_effects(lua_State *L) {
    return push_ledger(L, &surroundings_of(check_bot(L))->effects);
}

static int player_entity_ids(lua_State *L) {
    const Surroundings *surroundings = surroundings_of(check_bot(L));
    lua_newtable(L);
    for (const Entry *entry = surroundings->entities.oldest; entry; entry = entry->newer) {
        int64_t id = note_get(&entry->note, "id").integer;
        if (id != surroundings->own_id) {
            lua_pushinteger(L, id);
            append(L);
        }
    }
    return 1;
}

static int player_entity(lua_State *L) {
    const Surroundings *surroundings = surroundings_of(check_bot(L));
    int id = lua_isnoneornil(L, 2) ? surroundings->own_id : check_range(L, 2, INT32_MIN, INT32_MAX);
    const Entity *entity = surroundings_entity(surroundings, id);
    if (!entity) {
        return 0;
    }
    push_note(L, &entity->entry.note, push_arena(L));
    set_number(L, "x", entity->position[AXIS_X]);
    set_number(L, "y", entity->position[AXIS_Y]);
    set_number(L, "z", entity->position[AXIS_Z]);
    if (entity->has_velocity) {
        lua_newtable(L);
        set_number(L, "x", entity->velocity[AXIS_X]);
        set_number(L, "y", entity->velocity[AXIS_Y]);
        set_number(L, "z", entity->velocity[AXIS_Z]);
        lua_setfield(L, -2, "velocity");
    }
    set_number(L, "yaw", entity->yaw);
    set_number(L, "pitch", entity->pitch);
    set_boolean(L, "is_own", id == surroundings->own_id);
    return 1;
}

static int player_entity_stack(lua_State *L) {
    const Bot *bot = check_bot(L);
    const Entity *entity =
        surroundings_entity(surroundings_of(bot), check_range(L, 2, INT32_MIN, INT32_MAX));
    const char *name = luaL_checkstring(L, 3);
    Arena *arena = push_arena(L);
    Value fields = entity ? note_read(&entity->entry.note, arena) : value_absent;
    const Value *field = value_get(&fields, name);
    const Value *slot = value_length(field) == 2 ? &field->items[1] : field;
    if (slot_count(slot) == 0) {
        return 0;
    }
    ItemNames names = bot_item_names(bot);
    Value stack = slot_describe(arena, &names, slot);
    luaL_argcheck(L, stack.kind != VALUE_ABSENT, 3, "the item is too large to read");
    push_value(L, &stack);
    return 1;
}

static int player_is_flying(lua_State *L) {
    lua_pushboolean(L, check_bot(L)->body.is_flying);
    return 1;
}

static int player_is_sneaking(lua_State *L) {
    lua_pushboolean(L, check_bot(L)->movement.keeps_sneaking);
    return 1;
}

static int player_fly(lua_State *L) {
    bot_fly(check_ready_bot(L), lua_toboolean(L, 2));
    return 0;
}

static int player_block_entity(lua_State *L) {
    const Entry *entry = surroundings_block_entity(check_bot(L), check_coordinate(L, 2),
                                                   check_coordinate(L, 3), check_coordinate(L, 4));
    if (entry) {
        push_note(L, &entry->note, push_arena(L));
    }
    return entry != NULL;
}

static int player_latest(lua_State *L) {
    const Bot *bot = check_bot(L);
    const char *packet = luaL_checkstring(L, 2);
    int64_t serial = 0;
    Value fields = display_latest(bot, packet, push_arena(L), &serial);
    push_value(L, &fields);
    lua_pushinteger(L, serial);
    return 2;
}

static int player_titles(lua_State *L) {
    Titles *titles = &display_of(check_bot(L))->titles;
    titles_expire(titles);
    push_note(L, &titles->text, push_arena(L));
    set_integer(L, "fade_in", titles->fade_in);
    set_integer(L, "stay", titles->stay);
    set_integer(L, "fade_out", titles->fade_out);
    return 1;
}

static int player_journal(lua_State *L) {
    const Display *display = display_of(check_bot(L));
    const Journal *journal = &display->journals[luaL_checkoption(L, 2, NULL, JOURNAL_NAMES)];
    Reader records = journal_after(journal, luaL_optinteger(L, 3, journal->last));
    Arena *arena = push_arena(L);
    lua_newtable(L);
    while (reader_left(&records) > 0) {
        Value record = value_unpack(&records, arena);
        luaL_argcheck(L, !records.error, 2, "a record is too large to read");
        push_value(L, &record);
        append(L);
        arena_free(arena);
    }
    lua_pushinteger(L, journal->last);
    return 2;
}

static int player_forget_heard(lua_State *L) {
    Display *display = display_of(check_bot(L));
    for (JournalName name = 0; name < JOURNAL_COUNT; name++) {
        journal_clear(&display->journals[name]);
    }
    return 0;
}

static int player_missed(lua_State *L) {
    const Bot *bot = check_bot(L);
    const char *packet = luaL_checkstring(L, 2);
    Value reason = note_get(&surroundings_of(bot)->missed, packet);
    if (reason.kind == VALUE_ABSENT) {
        reason = note_get(&display_of(bot)->missed, packet);
    }
    push_value(L, &reason);
    return 1;
}

static int player_game_data(lua_State *L) {
    check_bot(L);
    const char *subject = luaL_checkstring(L, 2);
    const Version *version = version_by_number(luaL_checkinteger(L, 3));
    luaL_argcheck(L, version, 3, "unknown protocol");
    Reader entry = version_load(version, subject);
    lua_pushlstring(L, (const char *)entry.at, reader_left(&entry));
    free((void *)entry.at);
    return 1;
}

const luaL_Reg SENSES_METHODS[] = {
    {"ledger", player_ledger},
    {"effects", player_effects},
    {"entity_ids", player_entity_ids},
    {"entity", player_entity},
    {"entity_stack", player_entity_stack},
    {"is_flying", player_is_flying},
    {"is_sneaking", player_is_sneaking},
    {"fly", player_fly},
    {"block_entity", player_block_entity},
    {"latest", player_latest},
    {"titles", player_titles},
    {"journal", player_journal},
    {"forget_heard", player_forget_heard},
    {"missed", player_missed},
    {"game_data", player_game_data},
    {NULL, NULL},
};
