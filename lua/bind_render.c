/* Draws what a headless player sees. stdlib/meta/render.lua documents what Lua sees. */
#include "bind_bot.h"
#include "bind_image.h"
#include "job.h"
#include "minecraft/render/render.h"
#include "modules.h"

#include <math.h>

#define MODEL_CLASS "mcrun.model"
#define PALETTE_CLASS "mcrun.palette"

enum {
    LARGEST_PICTURE = 4096,
    FARTHEST = 2 * WORLD_BORDER
};

typedef struct {
    Scene *scene;
    int width;
    int height;
    View view;
    Map map; /* drawn instead of the view if it has a scale */
    const Mark *marks;
    size_t mark_count;
    size_t loaded;
    Buffer png;
} Drawing;

static void read_face(lua_State *L, Face *face) {
    *face = (Face){.glows = binding_flag_field(L, -1, "glows")};
    face->mean = read_paint(L, &face->paint);
    vector_field(L, "corner", face->corner, 3);
    vector_field(L, "across", face->across, 3);
    vector_field(L, "down", face->down, 3);
}

/* Makes the userdata on top of the stack keep the value at `index` alive. */
static void anchor(lua_State *L, int index) {
    lua_pushvalue(L, index);
    lua_setiuservalue(L, -2, 1);
}

static int new_model(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    Model *model = lua_newuserdatauv(L, sizeof(Model) + count * sizeof(Face), 1);
    luaL_setmetatable(L, MODEL_CLASS);
    anchor(L, 1);
    int result = lua_gettop(L);
    lua_pushvalue(L, 1);
    *model = (Model){.merges = binding_flag_field(L, -1, "merges"), .face_count = count};
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        read_face(L, &model->faces[i]);
        lua_pop(L, 1);
    }
    if (lua_getfield(L, 1, "fluid") == LUA_TTABLE) {
        read_face(L, &model->fluid);
    }
    model_prepare(model);
    lua_settop(L, result);
    return 1;
}

static int new_palette(lua_State *L) {
    lua_settop(L, 0);
    lua_newtable(L);
    memset(lua_newuserdatauv(L, sizeof(Palette), 1), 0, sizeof(Palette));
    luaL_setmetatable(L, PALETTE_CLASS);
    anchor(L, 1);
    return 1;
}

static int palette_define(lua_State *L) {
    Palette *palette = luaL_checkudata(L, 1, PALETTE_CLASS);
    int state = check_range(L, 2, 1, STATE_IDS - 1);
    const Model *model = luaL_checkudata(L, 3, MODEL_CLASS);
    if (!palette->models[state]) {
        lua_getiuservalue(L, 1, 1);
        lua_pushvalue(L, 3);
        lua_rawseti(L, -2, state);
        palette->models[state] = model;
    }
    return 0;
}

static void push_boxes(lua_State *L, const Shape *shape) {
    lua_newtable(L);
    for (size_t i = 0; i < shape->count; i++) {
        lua_newtable(L);
        for (int k = 0; k < 6; k++) {
            lua_pushnumber(L, k < 3 ? shape->boxes[i].min[k] : shape->boxes[i].max[k - 3]);
            lua_rawseti(L, -2, k + 1);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int describe_state(lua_State *L) {
    static const char *const fluids[] = {[FLUID_WATER] = "water", [FLUID_LAVA] = "lava"};
    const Blocks *blocks = version_blocks(check_bot(L)->version);
    StateId state = (StateId)check_range(L, 2, 0, STATE_IDS - 1);
    const Block *block = blocks_block(blocks, state);
    lua_newtable(L);
    set_string(L, "name", block->name);
    set_integer(L, "top_color", block->top_color);
    set_integer(L, "side_color", block->side_color);
    set_string(L, "fluid", fluids[blocks_material(blocks, state).fluid]);
    set_boolean(L, "is_passable", blocks_collision(blocks, state)->count == 0);
    push_boxes(L, blocks_outline(blocks, state));
    lua_setfield(L, -2, "boxes");
    Property properties[MOST_PROPERTIES];
    size_t count = blocks_properties(blocks, state, properties);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        set_string(L, properties[i].name, properties[i].value);
    }
    lua_setfield(L, -2, "properties");
    return 1;
}

static int find_state(lua_State *L) {
    const Blocks *blocks = version_blocks(check_bot(L)->version);
    const Block *block = blocks_by_name(blocks, luaL_checkstring(L, 2));
    luaL_checktype(L, 3, LUA_TTABLE);
    if (!block) {
        return 0;
    }
    StateId state = (StateId)block->first_state;
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1)) {
        state = blocks_with(blocks, state, luaL_checkstring(L, -2), luaL_checkstring(L, -1));
    }
    lua_pushinteger(L, state);
    return 1;
}

static void run_drawing(void *data) {
    Drawing *drawing = data;
    Image image = image_new(drawing->width, drawing->height);
    if (drawing->map.scale) {
        drawing->loaded = render_map(drawing->scene, &drawing->map, &image);
    } else {
        render_view(drawing->scene, &drawing->view, &image);
    }
    if (!drawing->scene->lacks_models) {
        for (size_t i = 0; i < drawing->mark_count; i++) {
            paint_mark(&image, &drawing->marks[i]);
        }
        image_write_png(&image, &drawing->png);
    }
    image_free(&image);
}

static int finish_drawing(lua_State *L, void *data) {
    Drawing *drawing = data;
    lua_newtable(L);
    if (drawing->scene->lacks_models) {
        for (int state = 0; state < STATE_IDS; state++) {
            if (drawing->scene->is_wanted[state]) {
                lua_pushinteger(L, state);
                lua_rawseti(L, -2, luaL_len(L, -2) + 1);
            }
        }
    } else {
        lua_pushlstring(L, drawing->png.data, drawing->png.length);
        lua_setfield(L, -2, "png");
        set_integer(L, "loaded", (int64_t)drawing->loaded);
    }
    scene_free(drawing->scene);
    buffer_free(&drawing->png);
    return 1;
}

/* Both kinds of drawing take a player, a palette, a plan and a callback. This pushes the plan. */
static Drawing *begin_drawing(lua_State *L) {
    luaL_checktype(L, 3, LUA_TTABLE);
    luaL_checktype(L, 4, LUA_TFUNCTION);
    Drawing *drawing = lua_newuserdatauv(L, sizeof *drawing, 0);
    *drawing = (Drawing){0};
    drawing->marks = list_of_tables(L, 3, "marks", sizeof(Mark), read_mark, &drawing->mark_count);
    lua_pushvalue(L, 3);
    drawing->width = (int)number_field(L, "width", LARGEST_PICTURE);
    drawing->height = (int)number_field(L, "height", LARGEST_PICTURE);
    luaL_argcheck(L, drawing->width > 0 && drawing->height > 0, 3, "the picture is empty");
    return drawing;
}

static int queue_drawing(lua_State *L, Drawing *drawing, Area area) {
    static const JobKind kind = {run_drawing, finish_drawing};
    const Palette *palette = luaL_checkudata(L, 2, PALETTE_CLASS);
    drawing->scene = scene_capture(&check_ready_bot(L)->world, palette, area);
    job_queue(L, &kind, drawing, 4);
    return 0;
}

static void read_figure(lua_State *L, void *item) {
    Figure *figure = item;
    *figure = (Figure){
        .position = {number_field(L, "x", FARTHEST), number_field(L, "y", FARTHEST),
                     number_field(L, "z", FARTHEST)},
        .yaw = (float)number_field(L, "yaw", 360),
        .scale = (float)number_field(L, "scale", 1024),
        .label = binding_string_field(L, lua_gettop(L), "label", NULL),
        .label_height = (float)number_field(L, "label_height", 1 << 16),
    };
    lua_getfield(L, -1, "model");
    figure->model = luaL_checkudata(L, -1, MODEL_CLASS);
    lua_pop(L, 1);
}

static int draw_view(lua_State *L) {
    const Body *body = &check_ready_bot(L)->body;
    Drawing *drawing = begin_drawing(L);
    int radius = (int)number_field(L, "radius", LARGEST_VIEW_DISTANCE) * SECTION_EDGE;
    luaL_argcheck(L, radius > 0, 3, "the radius is too small");
    const double *at = body->position;
    View *view = &drawing->view;
    *view = (View){.eye = {at[AXIS_X], at[AXIS_Y] + PLAYER_EYE_HEIGHT, at[AXIS_Z]},
                   .yaw = body->yaw,
                   .pitch = body->pitch,
                   .distance = (float)radius};
    view->figures =
        list_of_tables(L, 3, "figures", sizeof(Figure), read_figure, &view->figure_count);
    return queue_drawing(L, drawing,
                         (Area){(int)floor(at[AXIS_X]) - radius, (int)floor(at[AXIS_Z]) - radius,
                                2 * radius + 1, 2 * radius + 1});
}

static int draw_map(lua_State *L) {
    Drawing *drawing = begin_drawing(L);
    int scale = (int)number_field(L, "scale", LARGEST_PICTURE);
    luaL_argcheck(L, scale > 0, 3, "the scale is too small");
    Area area = {(int)number_field(L, "x", FARTHEST), (int)number_field(L, "z", FARTHEST),
                 drawing->width / scale, drawing->height / scale};
    drawing->map = (Map){area, scale, (int)number_field(L, "ceiling", FARTHEST)};
    /* A column's shade depends on those around it, so tiles need a margin to fit together. */
    return queue_drawing(L, drawing,
                         (Area){area.x - 1, area.y - 1, area.width + 2, area.height + 2});
}

int open_render(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg palette_methods[] = {{"define", palette_define}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"new_model", new_model},
        {"new_palette", new_palette},
        {"describe_state", describe_state},
        {"find_state", find_state},
        {"draw_view", draw_view},
        {"draw_map", draw_map},
        {NULL, NULL},
    };
    binding_new_class(L, MODEL_CLASS, no_methods, NULL);
    binding_new_class(L, PALETTE_CLASS, palette_methods, NULL);
    luaL_newlib(L, functions);
    return 1;
}
