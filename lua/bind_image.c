/* Pictures in memory. stdlib/meta/image.lua documents what Lua sees. */
#include "bind_image.h"

#include "image/compare.h"
#include "job.h"
#include "modules.h"

#include <math.h>
#include <string.h>

#define IMAGE_CLASS "mcrun.image"

enum {
    LARGEST_SIDE = 8192,
    LARGEST_COORDINATE = 1 << 16
};

/* Lua holds the pixels, so that it knows their weight and a job can keep them alive. */
typedef struct {
    Image image;
    Pixel mean; /* zero until it is used as a texture */
    Pixel pixels[];
} Bitmap;

static double pop_number(lua_State *L, const char *name, double limit) {
    double number = lua_tonumber(L, -1);
    if (!lua_isnumber(L, -1) || !(fabs(number) <= limit)) {
        luaL_error(L, "'%s' is missing or out of range", name);
    }
    lua_pop(L, 1);
    return number;
}

double number_field(lua_State *L, const char *name, double limit) {
    lua_getfield(L, -1, name);
    return pop_number(L, name, limit);
}

void vector_field(lua_State *L, const char *name, float *vector, int count) {
    lua_getfield(L, -1, name);
    for (int i = 0; i < count; i++) {
        lua_geti(L, -1, i + 1);
        vector[i] = (float)pop_number(L, name, LARGEST_COORDINATE);
    }
    lua_pop(L, 1);
}

static Bitmap *bitmap_field(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    Bitmap *bitmap = luaL_checkudata(L, -1, IMAGE_CLASS);
    lua_pop(L, 1);
    return bitmap;
}

Pixel read_paint(lua_State *L, Paint *paint) {
    *paint = (Paint){.color = (Pixel)(int64_t)number_field(L, "color", UINT32_MAX)};
    if (!binding_flag_field(L, -1, "texture")) {
        return 0xffffffff;
    }
    Bitmap *bitmap = bitmap_field(L, "texture");
    const Image *image = paint->texture = &bitmap->image;
    vector_field(L, "uv", paint->corner, 2);
    vector_field(L, "uv_across", paint->across, 2);
    vector_field(L, "uv_down", paint->down, 2);
    if (!bitmap->mean) {
        bitmap->mean = image_mean(image, (Area){0, 0, image->width, image->height});
    }
    return bitmap->mean;
}

void *list_of_tables(lua_State *L, int index, const char *name, size_t size,
                     void (*read)(lua_State *L, void *item), size_t *count) {
    *count = lua_getfield(L, index, name) == LUA_TTABLE ? lua_rawlen(L, -1) : 0;
    char *items = lua_newuserdatauv(L, *count * size, 0);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, -2, (lua_Integer)i + 1);
        read(L, items + i * size);
        lua_pop(L, 1);
    }
    lua_remove(L, -2);
    return items;
}

void read_mark(lua_State *L, void *item) {
    Mark *mark = item;
    *mark = (Mark){.text = binding_string_field(L, lua_gettop(L), "text", NULL)};
    read_paint(L, &mark->paint);
    vector_field(L, "corner", mark->corner, 2);
    if (mark->text) {
        mark->scale = (int)fmax(number_field(L, "scale", 64), 1);
    } else {
        vector_field(L, "across", mark->across, 2);
        vector_field(L, "down", mark->down, 2);
    }
}

static Image *push_image(lua_State *L, int width, int height) {
    size_t size = sizeof(Bitmap) + (size_t)width * (size_t)height * sizeof(Pixel);
    Bitmap *bitmap = lua_newuserdatauv(L, size, 0);
    luaL_setmetatable(L, IMAGE_CLASS);
    *bitmap = (Bitmap){.image = {width, height, bitmap->pixels}};
    return &bitmap->image;
}

static Image *check_image(lua_State *L, int index) {
    return &((Bitmap *)luaL_checkudata(L, index, IMAGE_CLASS))->image;
}

static int new_image(lua_State *L) {
    lua_Integer width = luaL_checkinteger(L, 1);
    lua_Integer height = luaL_checkinteger(L, 2);
    luaL_argcheck(L, width > 0 && width <= LARGEST_SIDE, 1, "out of range");
    luaL_argcheck(L, height > 0 && height <= LARGEST_SIDE, 2, "out of range");
    bool has_pixels = lua_istable(L, 3);
    Image *image = push_image(L, (int)width, (int)height);
    image_fill(image, PIXEL_BACKDROP);
    for (lua_Integer i = 0; has_pixels && i < width * height; i++) {
        lua_rawgeti(L, 3, i + 1);
        image->pixels[i] = (Pixel)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    return 1;
}

static int get_size(lua_State *L) {
    const Image *image = check_image(L, 1);
    lua_pushinteger(L, image->width);
    lua_pushinteger(L, image->height);
    return 2;
}

static int get_pixel(lua_State *L) {
    const Image *image = check_image(L, 1);
    lua_Integer x = luaL_checkinteger(L, 2);
    lua_Integer y = luaL_checkinteger(L, 3);
    luaL_argcheck(L, x >= 0 && x < image->width && y >= 0 && y < image->height, 2, "outside");
    lua_pushinteger(L, *image_at(image, (int)x, (int)y));
    return 1;
}

static void read_area(lua_State *L, void *item) {
    *(Area *)item =
        (Area){(int)number_field(L, "x", INT32_MAX / 2), (int)number_field(L, "y", INT32_MAX / 2),
               (int)number_field(L, "width", INT32_MAX / 2),
               (int)number_field(L, "height", INT32_MAX / 2)};
}

static void check_within(lua_State *L, Area area, const Image *image) {
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.x + area.width > image->width || area.y + area.height > image->height) {
        luaL_error(L, "an area lies outside the image");
    }
}

static int crop(lua_State *L) {
    const Image *source = check_image(L, 1);
    Area area;
    lua_settop(L, 2);
    read_area(L, &area);
    check_within(L, area, source);
    luaL_argcheck(L, area.width > 0 && area.height > 0, 2, "the area is empty");
    Image *part = push_image(L, area.width, area.height);
    for (int y = 0; y < area.height; y++) {
        memcpy(image_at(part, 0, y), image_at(source, area.x, area.y + y),
               (size_t)area.width * sizeof(Pixel));
    }
    return 1;
}

typedef struct {
    Image *image;
    const char *file;
    size_t length;
    ImageProblem problem;
} Decoding;

static void run_decoding(void *data) {
    Decoding *decoding = data;
    image_read_png(decoding->image, decoding->file, decoding->length, &decoding->problem);
}

static int finish_decoding(lua_State *L, void *data) {
    const char *problem = ((Decoding *)data)->problem.text;
    lua_pushstring(L, problem[0] ? problem : NULL);
    return 1;
}

static int decode(lua_State *L) {
    static const JobKind kind = {run_decoding, finish_decoding};
    Decoding *decoding = lua_newuserdatauv(L, sizeof *decoding, 0);
    *decoding = (Decoding){0};
    decoding->file = luaL_checklstring(L, 1, &decoding->length);
    Image size;
    if (!image_measure_png(&size, decoding->file, decoding->length, &decoding->problem)) {
        luaL_pushfail(L);
        lua_pushstring(L, decoding->problem.text);
        return 2;
    }
    decoding->image = push_image(L, size.width, size.height);
    job_queue(L, &kind, decoding, 2);
    return 1;
}

typedef struct {
    Image *image;
    const Mark *marks;
    size_t mark_count;
    Buffer png;
} Encoding;

static void run_encoding(void *data) {
    Encoding *encoding = data;
    for (size_t i = 0; i < encoding->mark_count; i++) {
        paint_mark(encoding->image, &encoding->marks[i]);
    }
    image_write_png(encoding->image, &encoding->png);
}

static int finish_encoding(lua_State *L, void *data) {
    Encoding *encoding = data;
    lua_pushlstring(L, encoding->png.data, encoding->png.length);
    buffer_free(&encoding->png);
    return 1;
}

static int encode(lua_State *L) {
    static const JobKind kind = {run_encoding, finish_encoding};
    Encoding *encoding = lua_newuserdatauv(L, sizeof *encoding, 0);
    *encoding = (Encoding){.image = check_image(L, 1)};
    encoding->marks = list_of_tables(L, 2, "marks", sizeof(Mark), read_mark, &encoding->mark_count);
    job_queue(L, &kind, encoding, 3);
    return 0;
}

typedef struct {
    Image *image;
    const Image *source;
    Area area;
} Fitting;

static void run_fitting(void *data) {
    Fitting *fitting = data;
    image_fit(fitting->image, fitting->area, fitting->source);
}

static int finish_fitting(lua_State *L, void *data) {
    (void)L, (void)data;
    return 0;
}

static int fit(lua_State *L) {
    static const JobKind kind = {run_fitting, finish_fitting};
    Fitting *fitting = lua_newuserdatauv(L, sizeof *fitting, 0);
    *fitting = (Fitting){.image = check_image(L, 1), .source = check_image(L, 2)};
    lua_pushvalue(L, 3);
    read_area(L, &fitting->area);
    check_within(L, fitting->area, fitting->image);
    job_queue(L, &kind, fitting, 4);
    return 0;
}

typedef struct {
    Comparison comparison;
    Image *sketch;
    Difference difference;
} Comparing;

static void run_comparing(void *data) {
    Comparing *comparing = data;
    comparing->difference = image_compare(&comparing->comparison, comparing->sketch);
}

static int finish_comparing(lua_State *L, void *data) {
    const Difference *found = &((Comparing *)data)->difference;
    const Area *bounds = &found->bounds;
    const lua_Integer numbers[] = {(lua_Integer)found->compared,
                                   (lua_Integer)found->differing,
                                   bounds->x,
                                   bounds->y,
                                   bounds->width,
                                   bounds->height};
    for (int i = 0; i < 6; i++) {
        lua_pushinteger(L, numbers[i]);
    }
    return 6;
}

static void check_same_size(lua_State *L, const Image *one, const Image *other) {
    if (one->width != other->width || one->height != other->height) {
        luaL_error(L, "the images differ in size");
    }
}

static int compare(lua_State *L) {
    static const JobKind kind = {run_comparing, finish_comparing};
    Comparing *comparing = lua_newuserdatauv(L, sizeof *comparing, 0);
    *comparing = (Comparing){.comparison = {check_image(L, 1), check_image(L, 2)}};
    Comparison *comparison = &comparing->comparison;
    check_same_size(L, comparison->expected, comparison->actual);
    comparison->masks =
        list_of_tables(L, 3, "masks", sizeof(Area), read_area, &comparison->mask_count);
    for (size_t i = 0; i < comparison->mask_count; i++) {
        check_within(L, comparison->masks[i], comparison->expected);
    }
    lua_pushvalue(L, 3);
    comparison->threshold = (float)number_field(L, "threshold", 1);
    comparison->forgives_edges = binding_flag_field(L, -1, "forgives_edges");
    if (binding_flag_field(L, -1, "sketch")) {
        comparing->sketch = &bitmap_field(L, "sketch")->image;
        check_same_size(L, comparison->expected, comparing->sketch);
    }
    lua_getfield(L, 3, "region");
    read_area(L, &comparison->region);
    check_within(L, comparison->region, comparison->expected);
    job_queue(L, &kind, comparing, 4);
    return 0;
}

static int text_width(lua_State *L) {
    lua_pushinteger(L, paint_text_width(luaL_checkstring(L, 1)));
    return 1;
}

int open_image(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"size", get_size}, {"pixel", get_pixel}, {"crop", crop}, {"encode", encode},
        {"fit", fit},       {"compare", compare}, {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"new", new_image},
        {"decode", decode},
        {"text_width", text_width},
        {NULL, NULL},
    };
    binding_new_class(L, IMAGE_CLASS, methods, NULL);
    luaL_newlib(L, functions);
    return 1;
}
