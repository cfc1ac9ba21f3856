#include "minecraft/render/render.h"

#include <math.h>
#include <stdlib.h>

static const float HALF_VIEW_TANGENT = 0.7002F; /* the game's 70 degrees from top to bottom */
static const float FOG_START = 0.6F;            /* of the view distance */
static const float EDGE_SHADE = 0.2F;           /* how much darker the rim of a block is */
static const float EDGE_PIXELS = 1.2F;
static const float EDGE_DISTANCE = 48; /* further away, rims would only shimmer */
static const float NEARLY_OPAQUE = 0.02F;
static const float SMALLEST_SLOPE = 1e-6F;

enum {
    ALIKE = 5 /* the largest difference in a channel that is not an edge */
};

typedef struct {
    float red;
    float green;
    float blue;
} Color;

static const struct {
    Color horizon;
    Color zenith;
} SKIES[] = {
    [SKY_OVERWORLD] = {{192, 216, 255}, {110, 160, 255}},
    [SKY_NETHER] = {{56, 10, 10}, {36, 6, 6}},
    [SKY_END] = {{24, 18, 32}, {12, 8, 18}},
};

typedef struct {
    Scene *scene;
    Image *image;
    float forward[3];
    float right[3];
    float up[3];
    float pixel_angle;
} Camera;

typedef struct {
    float direction[3]; /* of length one; no part is zero */
    float inverse[3];
    float pixel_angle;
    Color sky;
    Color color;        /* gathered so far */
    float transparency; /* the share of the pixel that is still open */
} Ray;

typedef struct {
    float distance;
    int axis; /* of the face */
} Hit;

/* Unlike fminf and fmaxf, these need no library call. */
static float smaller(float a, float b) {
    return a < b ? a : b;
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float clamp(float number, float low, float high) {
    return smaller(larger(number, low), high);
}

static Color mix(Color from, Color to, float share) {
    return (Color){from.red + (to.red - from.red) * share,
                   from.green + (to.green - from.green) * share,
                   from.blue + (to.blue - from.blue) * share};
}

static void add_layer(Ray *ray, Color color, float opacity) {
    float weight = ray->transparency * opacity;
    ray->color.red += color.red * weight;
    ray->color.green += color.green * weight;
    ray->color.blue += color.blue * weight;
    ray->transparency -= weight;
}

/* Where the ray enters a box, whose corners are given relative to `origin`. The distance is
 * negative when the eye is inside, and infinite on a miss. */
static Hit enter_box(const Scene *scene, const Ray *ray, const ShapeBox *box, const int origin[3]) {
    Hit entry = {-INFINITY, AXIS_Y};
    float leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float offset = (float)origin[axis] - scene->eye[axis];
        float a = (box->min[axis] + offset) * ray->inverse[axis];
        float b = (box->max[axis] + offset) * ray->inverse[axis];
        if (smaller(a, b) > entry.distance) {
            entry = (Hit){smaller(a, b), axis};
        }
        leaves = smaller(leaves, larger(a, b));
    }
    if (entry.distance > leaves || leaves <= 0) {
        entry.distance = INFINITY;
    }
    return entry;
}

static Hit enter_shape(const Scene *scene, const Ray *ray, const Shape *shape, const int cell[3]) {
    Hit nearest = {INFINITY, AXIS_Y};
    for (size_t i = 0; i < shape->count; i++) {
        Hit hit = enter_box(scene, ray, &shape->boxes[i], cell);
        if (hit.distance < nearest.distance) {
            nearest = hit;
        }
    }
    return nearest;
}

/* The game's brightness for each direction that a face can have. */
static float face_light(const Ray *ray, int axis) {
    if (axis == AXIS_Y) {
        return ray->direction[AXIS_Y] < 0 ? 1 : 0.5F;
    }
    return axis == AXIS_Z ? 0.8F : 0.6F;
}

/* A dark rim on each block lets a reader count them. */
static float rim_light(const Scene *scene, const Ray *ray, Hit hit, const int cell[3]) {
    float strength = 1 - hit.distance / EDGE_DISTANCE;
    if (strength <= 0 || hit.distance <= 0) {
        return 1;
    }
    float pixel = EDGE_PIXELS * hit.distance * ray->pixel_angle;
    float rim = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (axis != hit.axis) {
            float within =
                scene->eye[axis] + ray->direction[axis] * hit.distance - (float)cell[axis];
            /* A face seen at a slant is foreshortened, so a pixel covers more of it. */
            float width = pixel * (1 + fabsf(ray->direction[axis] * ray->inverse[hit.axis]));
            rim = larger(rim, 1 - smaller(within, 1 - within) / width);
        }
    }
    return 1 - EDGE_SHADE * strength * smaller(rim, 1);
}

/* False if the ray misses the block's shape. */
static bool paint_block(const Scene *scene, Ray *ray, StateId state, const int cell[3]) {
    Hit hit = enter_shape(scene, ray, blocks_outline(scene->blocks, state), cell);
    if (hit.distance == INFINITY) {
        return false;
    }
    const Block *block = blocks_block(scene->blocks, state);
    bool is_top = hit.axis == AXIS_Y && ray->direction[AXIS_Y] < 0;
    uint32_t argb = is_top ? block->top_color : block->side_color;
    float opacity = (float)(argb >> 24) / 255;
    float light = face_light(ray, hit.axis) * rim_light(scene, ray, hit, cell);
    if (hit.distance < 0) {
        /* The eye is in this block. It tints the view rather than hide it. */
        opacity = smaller(opacity, 0.4F);
        light = 1;
    }
    Color color = {(float)(argb >> 16 & 0xff) * light, (float)(argb >> 8 & 0xff) * light,
                   (float)(argb & 0xff) * light};
    float fog = (hit.distance / scene->view_distance - FOG_START) / (1 - FOG_START);
    add_layer(ray, mix(color, ray->sky, clamp(fog, 0, 1)), opacity);
    return true;
}

/* The cell that the ray has reached along one axis, kept between two others, in either order,
 * however the arithmetic rounds. */
static int cell_at(const Scene *scene, const Ray *ray, float distance, int axis, int one,
                   int other) {
    int cell = (int)(scene->eye[axis] + ray->direction[axis] * distance);
    int low = one < other ? one : other;
    int high = one < other ? other : one;
    return cell < low ? low : cell > high ? high : cell;
}

/* Moves `cell` to the first one beyond the region. False when the ray has left the view.
 * It never steps back on any axis, which guarantees that it ends. */
static bool leave_region(const Scene *scene, const Ray *ray, const Region *region, int cell[3]) {
    float distances[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int wall = ray->direction[axis] > 0 ? region->high[axis] : region->low[axis];
        distances[axis] = ((float)wall - scene->eye[axis]) * ray->inverse[axis];
    }
    float distance = smaller(distances[AXIS_X], smaller(distances[AXIS_Y], distances[AXIS_Z]));
    bool is_in_view = distance < scene->view_distance;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        bool is_rising = ray->direction[axis] > 0;
        int last = is_rising ? region->high[axis] - 1 : region->low[axis];
        int beyond = is_rising ? last + 1 : last - 1;
        int within = cell_at(scene, ray, distance, axis, cell[axis], last);
        cell[axis] = distances[axis] == distance ? beyond : within;
        is_in_view &= (unsigned)cell[axis] < (unsigned)scene->size[axis];
    }
    return is_in_view;
}

static void trace(Scene *scene, Ray *ray) {
    const int *size = scene->size;
    Region region = {.high = {size[AXIS_X], size[AXIS_Y], size[AXIS_Z]}};
    ShapeBox bounds = {.max = {(float)size[AXIS_X], (float)size[AXIS_Y], (float)size[AXIS_Z]}};
    float start = larger(enter_box(scene, ray, &bounds, region.low).distance, 0);
    if (size[AXIS_Y] == 0 || start >= scene->view_distance) {
        return;
    }
    int cell[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = cell_at(scene, ray, start, axis, 0, size[axis] - 1);
    }
    StateId medium = STATE_AIR; /* what the ray has just passed through */
    do {
        StateId state = scene_probe(scene, cell, &region);
        /* A body of water or glass has one surface, not one for each block. */
        bool shows =
            state != STATE_AIR && (state == medium || paint_block(scene, ray, state, cell));
        medium = shows ? state : STATE_AIR;
    } while (ray->transparency > NEARLY_OPAQUE && leave_region(scene, ray, &region, cell));
}

static Color color_towards(Scene *scene, const float towards[3], float pixel_angle) {
    Ray ray = {.pixel_angle = pixel_angle, .transparency = 1};
    float scale = 1 / sqrtf(towards[AXIS_X] * towards[AXIS_X] + towards[AXIS_Y] * towards[AXIS_Y] +
                            towards[AXIS_Z] * towards[AXIS_Z]);
    for (int axis = 0; axis < 3; axis++) {
        float part = towards[axis] * scale;
        ray.direction[axis] = fabsf(part) < SMALLEST_SLOPE ? SMALLEST_SLOPE : part;
        ray.inverse[axis] = 1 / ray.direction[axis];
    }
    ray.sky = mix(SKIES[scene->sky].horizon, SKIES[scene->sky].zenith,
                  clamp(ray.direction[AXIS_Y] * 2, 0, 1));
    trace(scene, &ray);
    add_layer(&ray, ray.sky, 1);
    return ray.color;
}

static Camera aim_camera(Scene *scene, Image *image) {
    float sin_yaw = sinf(scene->yaw);
    float cos_yaw = cosf(scene->yaw);
    float sin_pitch = sinf(scene->pitch);
    float cos_pitch = cosf(scene->pitch);
    return (Camera){
        .scene = scene,
        .image = image,
        .forward = {-sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch},
        .right = {-cos_yaw, 0, -sin_yaw},
        .up = {-sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch},
        .pixel_angle = 2 * HALF_VIEW_TANGENT / (float)image->height,
    };
}

static uint8_t *pixel_at(const Image *image, int column, int row) {
    return image->pixels + ((size_t)row * (size_t)image->width + (size_t)column) * IMAGE_CHANNELS;
}

static void trace_pixel(const Camera *camera, int column, int row) {
    const Image *image = camera->image;
    float rise = ((float)(image->height - 1) / 2 - (float)row) * camera->pixel_angle;
    float side = ((float)column - (float)(image->width - 1) / 2) * camera->pixel_angle;
    float towards[3];
    for (int axis = 0; axis < 3; axis++) {
        towards[axis] =
            camera->forward[axis] + camera->right[axis] * side + camera->up[axis] * rise;
    }
    Color color = color_towards(camera->scene, towards, camera->pixel_angle);
    uint8_t *pixel = pixel_at(image, column, row);
    pixel[0] = (uint8_t)color.red;
    pixel[1] = (uint8_t)color.green;
    pixel[2] = (uint8_t)color.blue;
}

/* Makes a pixel the mean of its neighbours `stride` bytes to each side, if those look alike. */
static bool blend_pixel(uint8_t *pixel, ptrdiff_t stride) {
    for (int i = 0; i < IMAGE_CHANNELS; i++) {
        if (abs(pixel[i - stride] - pixel[i + stride]) > ALIKE) {
            return false;
        }
        pixel[i] = (uint8_t)((pixel[i - stride] + pixel[i + stride]) / 2);
    }
    return true;
}

/* Most of a picture is plain, so only every other pixel of every other row always gets a ray.
 * The rest get one where something changes. Only details thinner than two pixels can be lost. */
void render_scene(Scene *scene, Image *image) {
    Camera camera = aim_camera(scene, image);
    ptrdiff_t row_stride = (ptrdiff_t)image->width * IMAGE_CHANNELS;
    for (int row = 0; row < image->height; row += 2) {
        for (int column = 0; column < image->width; column += 2) {
            trace_pixel(&camera, column, row);
        }
        for (int column = 1; column < image->width; column += 2) {
            if (column + 1 == image->width ||
                !blend_pixel(pixel_at(image, column, row), IMAGE_CHANNELS)) {
                trace_pixel(&camera, column, row);
            }
        }
    }
    for (int row = 1; row < image->height; row += 2) {
        for (int column = 0; column < image->width; column++) {
            if (row + 1 == image->height ||
                !blend_pixel(pixel_at(image, column, row), row_stride)) {
                trace_pixel(&camera, column, row);
            }
        }
    }
}
