/* How the headless player moves, and what it sees of the blocks around it. */
#include "base/memory.h"
#include "bind_bot.h"
#include "minecraft/bot/contact.h"
#include "minecraft/world/scan.h"

#include <math.h>
#include <stdlib.h>

static int player_look(lua_State *L) {
    bot_look(check_ready_bot(L), (float)check_finite(L, 2), (float)check_finite(L, 3));
    return 0;
}

static void check_point(lua_State *L, int first, double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = luaL_checknumber(L, first + axis);
        luaL_argcheck(L, fabs(point[axis]) <= WORLD_BORDER, first + axis, "outside any world");
    }
}

static int player_look_at(lua_State *L) {
    Bot *bot = check_ready_bot(L);
    double point[3];
    check_point(L, 2, point);
    Body aim = bot->body;
    physics_look_at(&aim, point);
    bot_look(bot, aim.yaw, aim.pitch);
    return 0;
}

static int player_sneak(lua_State *L) {
    bot_sneak(check_ready_bot(L), lua_toboolean(L, 2));
    return 0;
}

static int player_jump(lua_State *L) {
    bot_jump(check_ready_bot(L));
    return 0;
}

static int player_claim_position(lua_State *L) {
    double point[3];
    check_point(L, 2, point);
    bot_claim_position(check_ready_bot(L), point);
    return 0;
}

static int player_walk(lua_State *L) {
    Bot *bot = check_ready_bot(L);
    luaL_checktype(L, 3, LUA_TTABLE);
    Walk walk = {
        .tick_limit = check_range(L, 2, 1, INT32_MAX),
        .has_target = lua_gettop(L) > 3,
        .sprints = binding_flag_field(L, 3, "sprint"),
        .sneaks = binding_flag_field(L, 3, "sneak"),
    };
    if (walk.has_target) {
        check_point(L, 4, walk.target);
        walk.reach = check_finite(L, 7);
        walk.stays = binding_flag_field(L, 3, "until_teleported");
        walk.finds_way = binding_flag_field(L, 3, "find_path");
    }
    bot_walk(bot, &walk);
    return 0;
}

static int player_search(lua_State *L) {
    static const char *const outcomes[] = {
        [PATH_FOUND] = "found",
        [PATH_PARTIAL] = "partial",
        [PATH_NONE] = "none",
        [PATH_TOO_HARD] = "too hard",
    };
    const Journey *journey = &check_bot(L)->movement.journey;
    double end[3];
    spot_position(path_spot(&journey->path, journey->path.count), end);
    lua_newtable(L);
    set_integer(L, "searches", journey->searches);
    set_string(L, "outcome", outcomes[journey->path.outcome]);
    set_value(L, "nearest",
              RECORD(real_field("x", end[AXIS_X]), real_field("y", end[AXIS_Y]),
                     real_field("z", end[AXIS_Z])));
    if (journey->locked.count > 0) {
        const int *door = journey->locked.cells[journey->locked.count - 1];
        set_value(L, "locked",
                  RECORD(integer_field("x", door[AXIS_X]), integer_field("y", door[AXIS_Y]),
                         integer_field("z", door[AXIS_Z])));
    }
    return 1;
}

static int player_walk_progress(lua_State *L) {
    static const char *const outcomes[] = {
        [WALK_GOING] = "going",
        [WALK_ARRIVED] = "arrived",
        [WALK_STUCK] = "stuck",
        [WALK_NO_WAY] = "no way",
        [WALK_OUT_OF_TIME] = "out of time",
        [WALK_INTERRUPTED] = "interrupted",
    };
    const Bot *bot = check_bot(L);
    lua_pushstring(L, outcomes[bot->movement.walk_outcome]);
    lua_pushinteger(L, bot->movement.walk.ticks);
    lua_pushboolean(L, walk_has_arrived(&bot->movement.walk, &bot->body));
    return 3;
}

static int player_stop_walking(lua_State *L) {
    bot_stop_walking(check_bot(L));
    return 0;
}

static int player_vehicle(lua_State *L) {
    const Entity *vehicle = contact_vehicle(check_bot(L));
    if (vehicle) {
        lua_pushinteger(L, note_get(&vehicle->entry.note, "id").integer);
    } else {
        luaL_pushfail(L);
    }
    return 1;
}

/* What in a block would keep a path from ending there. */
static int player_hindrance(lua_State *L) {
    const World *world = &check_bot(L)->world;
    StateId state;
    world_get(world, check_coordinate(L, 2), check_coordinate(L, 3), check_coordinate(L, 4),
              &state);
    if (blocks_material(world->blocks, state).kind == MATERIAL_HARMFUL) {
        lua_pushliteral(L, "harmful");
    } else if (blocks_collision(world->blocks, state)->count > 0) {
        lua_pushliteral(L, "solid");
    } else {
        lua_pushstring(L, blocks_material(world->blocks, state).fluid ? "water" : NULL);
    }
    return 1;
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

static int player_scan(lua_State *L) {
    const Bot *bot = check_ready_bot(L);
    Scan scan = {
        .radius = check_range(L, 2, 1, SCAN_LONGEST_RADIUS),
        .limit = (size_t)check_range(L, 3, 1, SCAN_MOST_SIGHTINGS),
    };
    const char *name = luaL_optstring(L, 4, NULL);
    scan.wanted = name ? blocks_by_name(bot->world.blocks, name) : NULL;
    if (name && !scan.wanted) {
        luaL_pushfail(L);
        return 1;
    }
    for (int axis = 0; axis < 3; axis++) {
        scan.centre[axis] =
            (int)floor(fmax(fmin(bot->body.position[axis], WORLD_BORDER), -WORLD_BORDER));
    }
    scan_run(&scan, &bot->world);
    lua_createtable(L, (int)scan.count, 0);
    for (size_t i = 0; i < scan.count; i++) {
        const Sighting *sighting = &scan.sightings[i];
        lua_newtable(L);
        set_string(L, "name", sighting->block->name);
        set_integer(L, "x", sighting->position[AXIS_X]);
        set_integer(L, "y", sighting->position[AXIS_Y]);
        set_integer(L, "z", sighting->position[AXIS_Z]);
        set_number(L, "distance", sqrt(sighting->squared_distance));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

const luaL_Reg MOVEMENT_METHODS[] = {
    {"look", player_look},
    {"look_at", player_look_at},
    {"sneak", player_sneak},
    {"jump", player_jump},
    {"claim_position", player_claim_position},
    {"walk", player_walk},
    {"search", player_search},
    {"walk_progress", player_walk_progress},
    {"stop_walking", player_stop_walking},
    {"vehicle", player_vehicle},
    {"hindrance", player_hindrance},
    {"block", player_block},
    {"scan", player_scan},
    {NULL, NULL},
};
