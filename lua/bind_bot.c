/* The headless player. stdlib/meta/bot.lua documents what Lua sees. */
#include "bind_bot.h"
#include "embedded.h"
#include "minecraft/data/pack.h"
#include "modules.h"

#define PLAYER_CLASS "mcrun.bot"

typedef struct {
    Bot *bot; /* NULL once it is closed */
    Callback notify;
} Player;

static const char *const AXES[] = {"x", "y", "z"};

static void on_event(void *context, const char *event, const Value *fields) {
    lua_State *L = callback_begin(((Player *)context)->notify);
    lua_pushstring(L, event);
    push_value(L, fields);
    callback_call(L, 2);
}

Bot *check_bot(lua_State *L) {
    Player *player = luaL_checkudata(L, 1, PLAYER_CLASS);
    luaL_argcheck(L, player->bot, 1, "the player is closed");
    return player->bot;
}

Bot *check_ready_bot(lua_State *L) {
    Bot *bot = check_bot(L);
    luaL_argcheck(L, bot->is_ready, 1, "the player is not in a world");
    return bot;
}

static int list_releases(lua_State *L) {
    size_t count;
    const Version *versions = version_list(&count);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < versions[i].releases.count; k++) {
            lua_pushstring(L, versions[i].releases.names[k]);
            lua_rawseti(L, -2, luaL_len(L, -2) + 1);
        }
    }
    return 1;
}

static int open_player(lua_State *L) {
    BotOptions options = {
        .host = luaL_checkstring(L, 1),
        .port = check_range(L, 2, 1, UINT16_MAX),
        .name = luaL_checkstring(L, 3),
        .release = luaL_optstring(L, 4, NULL),
        .view_distance = check_range(L, 5, 2, LARGEST_VIEW_DISTANCE),
        .listener = on_event,
    };
    luaL_argcheck(L, !options.release || version_by_release(options.release), 4, "unknown release");
    Player *player = binding_new_object(L, PLAYER_CLASS, sizeof(Player));
    player->notify = callback_keep(L, 6);
    options.context = player;
    player->bot = bot_open(&options);
    if (!player->bot) {
        callback_release(&player->notify);
        return binding_fail(L, UV_EAI_NONAME);
    }
    return 1;
}

static int player_close(lua_State *L) {
    Player *player = luaL_checkudata(L, 1, PLAYER_CLASS);
    if (player->bot) {
        bot_close(player->bot);
        player->bot = NULL;
    }
    callback_release(&player->notify);
    return 0;
}

static int player_quit(lua_State *L) {
    bot_quit(check_bot(L));
    return 0;
}

static int player_link(lua_State *L) {
    const Bot *bot = check_bot(L);
    lua_newtable(L);
    set_string(L, "state", protocol_state_name(bot->state));
    if (bot->version) {
        set_string(L, "release", bot->release);
        set_integer(L, "protocol", bot->version->number);
    }
    lua_newtable(L);
    size_t first = bot->packet_count > RECENT_PACKETS ? bot->packet_count - RECENT_PACKETS : 0;
    for (size_t i = first; i < bot->packet_count; i++) {
        lua_pushstring(L, bot->recent_packets[i % RECENT_PACKETS]);
        lua_rawseti(L, -2, (lua_Integer)(i - first) + 1);
    }
    lua_setfield(L, -2, "recent_packets");
    set_boolean(L, "has_position", bot->has_position);
    return 1;
}

static int player_is_ready(lua_State *L) {
    lua_pushboolean(L, check_bot(L)->is_ready);
    return 1;
}

static int player_state(lua_State *L) {
    static const char *const game_modes[] = {"survival", "creative", "adventure", "spectator"};
    const Bot *bot = check_bot(L);
    lua_newtable(L);
    lua_newtable(L);
    for (int axis = 0; axis < 3; axis++) {
        set_number(L, AXES[axis], bot->body.position[axis]);
    }
    lua_setfield(L, -2, "position");
    set_number(L, "yaw", bot->body.yaw);
    set_number(L, "pitch", bot->body.pitch);
    set_boolean(L, "on_ground", bot->body.on_ground);
    set_boolean(L, "is_dead", bot->is_dead);
    set_string(L, "dimension", bot->dimension);
    set_string(L, "game_mode", game_modes[bot->game_mode]);
    set_integer(L, "view_distance",
                bot->view_distance < bot->wanted_view_distance ? bot->view_distance
                                                               : bot->wanted_view_distance);
    set_integer(L, "displacements", bot->displacements);
    if (bot->has_health) {
        set_number(L, "health", bot->health);
    }
    return 1;
}

static const char *const TICKET_KINDS[] = {
    [BARRIER_NETWORK] = "network", [BARRIER_GAME] = "game", [BARRIER_KINDS] = "action", NULL};

static int player_ask(lua_State *L) {
    Bot *bot = check_bot(L);
    BarrierKind kind = (BarrierKind)luaL_checkoption(L, 2, NULL, TICKET_KINDS);
    if (kind == BARRIER_KINDS || !bot_has_barrier(bot, kind)) {
        luaL_pushfail(L);
    } else {
        lua_pushinteger(L, bot_ask_barrier(bot, kind));
    }
    return 1;
}

static int player_answered(lua_State *L) {
    const Bot *bot = check_bot(L);
    int kind = luaL_checkoption(L, 2, NULL, TICKET_KINDS);
    lua_pushinteger(L, (kind == BARRIER_KINDS ? bot->actions : bot->barriers[kind]).answered);
    return 1;
}

static int player_chat(lua_State *L) {
    bot_chat(check_ready_bot(L), luaL_checkstring(L, 2));
    return 0;
}

static int player_command(lua_State *L) {
    bot_command(check_ready_bot(L), luaL_checkstring(L, 2));
    return 0;
}

static int player_respawn(lua_State *L) {
    bot_respawn(check_ready_bot(L));
    return 0;
}

static int player_decline_packs(lua_State *L) {
    bot_decline_packs(check_bot(L), lua_toboolean(L, 2));
    return 0;
}

static int player_hold_packets(lua_State *L) {
    bot_hold_packets(check_bot(L), lua_toboolean(L, 2));
    return 0;
}

static int player_has_trait(lua_State *L) {
    const Version *version = check_bot(L)->version;
    lua_pushboolean(L, version && version_has_trait(version, luaL_checkstring(L, 2)));
    return 1;
}

static int plain_text(lua_State *L) {
    luaL_checkany(L, 1);
    Value field = check_value(L, 1, push_arena(L));
    push_text(L, &field);
    return 1;
}

int open_bot(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"quit", player_quit},
        {"link", player_link},
        {"is_ready", player_is_ready},
        {"state", player_state},
        {"ask", player_ask},
        {"answered", player_answered},
        {"chat", player_chat},
        {"command", player_command},
        {"respawn", player_respawn},
        {"decline_packs", player_decline_packs},
        {"hold_packets", player_hold_packets},
        {"has_trait", player_has_trait},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"open", open_player},
        {"releases", list_releases},
        {"plain_text", plain_text},
        {"decode_packet", decode_packet},
        {"packet_names", list_packet_names},
        {NULL, NULL},
    };
    const EmbeddedFile *pack = embedded_find("data/game.pack");
    pack_use(pack->bytes, pack->length);
    binding_new_class(L, PLAYER_CLASS, methods, player_close);
    luaL_getmetatable(L, PLAYER_CLASS);
    luaL_setfuncs(L, PACKETS_METHODS, 0);
    luaL_setfuncs(L, MOVEMENT_METHODS, 0);
    luaL_setfuncs(L, ITEMS_METHODS, 0);
    luaL_setfuncs(L, SENSES_METHODS, 0);
    luaL_newlib(L, functions);
    return 1;
}
