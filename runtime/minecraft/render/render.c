#include "minecraft/render/render.h"

#include <math.h>

static const float HALF_VIEW_TANGENT = 0.7002F; /* the game's 70 degrees from top to bottom */
static const float FOG_START = 0.6F;            /* of the view distance */
static const float EDGE_SHADE = 0.2F;           /* how much darker the rim of a block is */
static const float EDGE_PIXELS = 1.2F;
static const float EDGE_DISTANCE = 32; /* further away, rims would only shimmer */
static const float NEARLY_OPAQUE = 0.02F;
static const float SMALLEST_SLOPE = 1e-6F;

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

static void paint_block(const Scene *scene, Ray *ray, StateId state, const int cell[3]) {
    Hit hit = enter_shape(scene, ray, blocks_outline(scene->blocks, state), cell);
    if (hit.distance == INFINITY) {
        return;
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
}

/* The cell at that distance, kept within the region however the arithmetic rounds. */
static void locate(const Scene *scene, const Ray *ray, float distance, const Region *region,
                   int cell[3]) {
    for (int axis = 0; axis < 3; axis++) {
        float at = scene->eye[axis] + ray->direction[axis] * distance;
        cell[axis] = (int)clamp(at, (float)region->low[axis], (float)(region->high[axis] - 1));
    }
}

/* Moves `cell` to the first one beyond the region. False when the ray has left the view. */
static bool leave_region(const Scene *scene, const Ray *ray, const Region *region, int cell[3]) {
    Hit way_out = {INFINITY, AXIS_X};
    for (int axis = 0; axis < 3; axis++) {
        int wall = ray->direction[axis] > 0 ? region->high[axis] : region->low[axis];
        float distance = ((float)wall - scene->eye[axis]) * ray->inverse[axis];
        if (distance < way_out.distance) {
            way_out = (Hit){distance, axis};
        }
    }
    /* Never stepping backwards on any axis is what guarantees that the ray ends. */
    Region ahead = *region;
    for (int axis = 0; axis < 3; axis++) {
        if (ray->direction[axis] > 0) {
            ahead.low[axis] = cell[axis];
        } else {
            ahead.high[axis] = cell[axis] + 1;
        }
    }
    locate(scene, ray, way_out.distance, &ahead, cell);
    int axis = way_out.axis;
    cell[axis] = ray->direction[axis] > 0 ? region->high[axis] : region->low[axis] - 1;
    return way_out.distance < scene->view_distance && cell[axis] >= 0 &&
           cell[axis] < scene->size[axis];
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
    locate(scene, ray, start, &region, cell);
    StateId previous = STATE_AIR;
    do {
        StateId state = scene_probe(scene, cell, &region);
        /* A body of water or glass has one surface, not one for each block. */
        bool is_inside =
            state == previous && blocks_block(scene->blocks, state)->top_color >> 24 < 255;
        if (state != STATE_AIR && !is_inside) {
            float before = ray->transparency;
            paint_block(scene, ray, state, cell);
            previous = ray->transparency < before ? state : STATE_AIR;
        } else {
            previous = state;
        }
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

void render_scene(Scene *scene, Image *image) {
    float sin_yaw = sinf(scene->yaw);
    float cos_yaw = cosf(scene->yaw);
    float sin_pitch = sinf(scene->pitch);
    float cos_pitch = cosf(scene->pitch);
    const float forward[] = {-sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch};
    const float right[] = {-cos_yaw, 0, -sin_yaw};
    const float up[] = {-sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch};
    float pixel_angle = 2 * HALF_VIEW_TANGENT / (float)image->height;

    uint8_t *pixel = image->pixels;
    for (int row = 0; row < image->height; row++) {
        float rise = ((float)(image->height - 1) / 2 - (float)row) * pixel_angle;
        for (int column = 0; column < image->width; column++) {
            float side = ((float)column - (float)(image->width - 1) / 2) * pixel_angle;
            float towards[3];
            for (int axis = 0; axis < 3; axis++) {
                towards[axis] = forward[axis] + right[axis] * side + up[axis] * rise;
            }
            Color color = color_towards(scene, towards, pixel_angle);
            *pixel++ = (uint8_t)color.red;
            *pixel++ = (uint8_t)color.green;
            *pixel++ = (uint8_t)color.blue;
        }
    }
}
