/* The headless player. stdlib/meta/bot.lua documents what Lua sees. */
#include "base/memory.h"
#include "binding.h"
#include "embedded.h"
#include "minecraft/bot/bot.h"
#include "minecraft/data/pack.h"
#include "minecraft/render/render.h"
#include "modules.h"

#include <math.h>
#include <stdlib.h>

#define PLAYER_CLASS "mcrun.bot"

enum {
    LARGEST_PICTURE = 4096,
    LARGEST_VIEW_DISTANCE = 32
};

typedef struct {
    Bot *bot; /* NULL once it is closed */
    Callback notify;
} Player;

typedef struct {
    uv_work_t work;
    Scene *scene;
    Image image;
    Buffer png;
    Callback done;
} Picture;

static const char *const AXES[] = {"x", "y", "z"};

/* These four set a field of the table on top of the stack. */
static void set_string(lua_State *L, const char *name, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, name);
}

static void set_integer(lua_State *L, const char *name, int64_t integer) {
    lua_pushinteger(L, integer);
    lua_setfield(L, -2, name);
}

static void set_number(lua_State *L, const char *name, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

static void set_boolean(lua_State *L, const char *name, bool truth) {
    lua_pushboolean(L, truth);
    lua_setfield(L, -2, name);
}

/* The fields of an event are flat. */
static void set_fields(lua_State *L, const Value *record) {
    for (const Value *field = record->items; field && field < record->items + record->count;
         field++) {
        if (field->kind == VALUE_RECORD) {
            set_fields(L, field);
        } else if (field->kind == VALUE_STRING) {
            set_string(L, field->name, field->text);
        } else if (field->kind == VALUE_INTEGER) {
            set_integer(L, field->name, field->integer);
        } else if (field->kind == VALUE_REAL) {
            set_number(L, field->name, field->real);
        } else if (field->kind == VALUE_BOOLEAN) {
            set_boolean(L, field->name, field->integer);
        }
    }
}

static void on_event(void *context, const char *event, const Value *fields) {
    lua_State *L = callback_begin(((Player *)context)->notify);
    lua_pushstring(L, event);
    lua_newtable(L);
    set_fields(L, fields);
    callback_call(L, 2);
}

static int check_range(lua_State *L, int index, int low, int high) {
    lua_Integer number = luaL_checkinteger(L, index);
    luaL_argcheck(L, number >= low && number <= high, index, "out of range");
    return (int)number;
}

static int check_coordinate(lua_State *L, int index) {
    return check_range(L, index, -WORLD_BORDER, WORLD_BORDER);
}

static double check_finite(lua_State *L, int index) {
    double number = luaL_checknumber(L, index);
    luaL_argcheck(L, isfinite((float)number), index, "not a finite number");
    return number;
}

static Bot *check_bot(lua_State *L) {
    Player *player = luaL_checkudata(L, 1, PLAYER_CLASS);
    luaL_argcheck(L, player->bot, 1, "the player is closed");
    return player->bot;
}

static Bot *check_ready_bot(lua_State *L) {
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

static int player_look(lua_State *L) {
    bot_look(check_ready_bot(L), (float)check_finite(L, 2), (float)check_finite(L, 3));
    return 0;
}

static int player_walk(lua_State *L) {
    Bot *bot = check_ready_bot(L);
    Walk walk = {.tick_limit = check_range(L, 2, 1, INT32_MAX), .has_target = lua_gettop(L) > 2};
    if (walk.has_target) {
        for (int axis = 0; axis < 3; axis++) {
            walk.target[axis] = check_finite(L, 3 + axis);
        }
        walk.reach = check_finite(L, 6);
        walk.stays = lua_toboolean(L, 7);
    }
    bot_walk(bot, &walk);
    return 0;
}

static int player_walk_progress(lua_State *L) {
    static const char *const outcomes[] = {
        [WALK_GOING] = "going",
        [WALK_ARRIVED] = "arrived",
        [WALK_STUCK] = "stuck",
        [WALK_OUT_OF_TIME] = "out of time",
        [WALK_INTERRUPTED] = "interrupted",
    };
    const Bot *bot = check_bot(L);
    lua_pushstring(L, outcomes[bot->walk_outcome]);
    lua_pushinteger(L, bot->walk.ticks);
    lua_pushboolean(L, walk_has_arrived(&bot->walk, &bot->body));
    return 3;
}

static int player_stop_walking(lua_State *L) {
    bot_stop_walking(check_bot(L));
    return 0;
}

static int player_use_block(lua_State *L) {
    static const char *const faces[] = {"down", "up", "north", "south", "west", "east", NULL};
    Bot *bot = check_ready_bot(L);
    int position[] = {check_coordinate(L, 2), check_coordinate(L, 3), check_coordinate(L, 4)};
    int face = luaL_checkoption(L, 5, NULL, faces);
    lua_pushinteger(L, bot_use_block(bot, position, face, lua_toboolean(L, 6)));
    return 1;
}

static int player_respawn(lua_State *L) {
    bot_respawn(check_ready_bot(L));
    return 0;
}

static int player_block(lua_State *L) {
    const World *world = &check_bot(L)->world;
    StateId state;
    if (!world_get(world, check_coordinate(L, 2), check_coordinate(L, 3), check_coordinate(L, 4),
                   &state)) {
        luaL_pushfail(L);
        return 1;
    }
    Property properties[MOST_PROPERTIES];
    size_t count = blocks_properties(world->blocks, state, properties);
    lua_pushinteger(L, state);
    lua_pushstring(L, blocks_block(world->blocks, state)->name);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        set_string(L, properties[i].name, properties[i].value);
    }
    return 3;
}

static void draw_picture(uv_work_t *work) {
    Picture *picture = work->data;
    render_scene(picture->scene, &picture->image);
    image_write_png(&picture->image, &picture->png);
}

static void on_picture_drawn(uv_work_t *work, int status) {
    (void)status;
    Picture *picture = work->data;
    lua_State *L = callback_begin(picture->done);
    lua_pushlstring(L, picture->png.data, picture->png.length);
    callback_release(&picture->done);
    scene_free(picture->scene);
    image_free(&picture->image);
    buffer_free(&picture->png);
    free(picture);
    callback_call(L, 1);
}

static int player_render(lua_State *L) {
    const Bot *bot = check_ready_bot(L);
    int width = check_range(L, 2, 1, LARGEST_PICTURE);
    int height = check_range(L, 3, 1, LARGEST_PICTURE);
    int radius = check_range(L, 4, 1, LARGEST_VIEW_DISTANCE);
    Callback done = callback_keep(L, 5);
    Picture *picture = memory_new(sizeof *picture);
    picture->scene = scene_capture(&bot->world, &bot->body, radius);
    picture->image = image_new(width, height);
    picture->done = done;
    picture->work.data = picture;
    uv_queue_work(uv_default_loop(), &picture->work, draw_picture, on_picture_drawn);
    return 0;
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
        {"look", player_look},
        {"walk", player_walk},
        {"walk_progress", player_walk_progress},
        {"stop_walking", player_stop_walking},
        {"use_block", player_use_block},
        {"respawn", player_respawn},
        {"block", player_block},
        {"render", player_render},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"open", open_player},
        {"releases", list_releases},
        {NULL, NULL},
    };
    const EmbeddedFile *pack = embedded_find("data/game.pack");
    pack_use(pack->bytes, pack->length);
    binding_new_class(L, PLAYER_CLASS, methods, player_close);
    luaL_newlib(L, functions);
    return 1;
}
