/* How the headless player moves, and what it sees of the blocks around it. */
#include "base/memory.h"
#include "bind_bot.h"
#include "minecraft/render/render.h"

#include <stdlib.h>

enum {
    LARGEST_PICTURE = 4096
};

typedef struct {
    uv_work_t work;
    Scene *scene;
    Image image;
    Buffer png;
    Callback done;
} Picture;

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
    lua_pushstring(L, outcomes[bot->movement.walk_outcome]);
    lua_pushinteger(L, bot->movement.walk.ticks);
    lua_pushboolean(L, walk_has_arrived(&bot->movement.walk, &bot->body));
    return 3;
}

static int player_stop_walking(lua_State *L) {
    bot_stop_walking(check_bot(L));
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

const luaL_Reg MOVEMENT_METHODS[] = {
    {"look", player_look},
    {"walk", player_walk},
    {"walk_progress", player_walk_progress},
    {"stop_walking", player_stop_walking},
    {"block", player_block},
    {"render", player_render},
    {NULL, NULL},
};
