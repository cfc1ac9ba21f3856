#include "minecraft/render/ray.h"

#include <math.h>

static const float FOG_START = 0.6F; /* of the way to the horizon */
static const float NEARLY_OPAQUE = 0.02F;
static const float CORNER_SHADE = 0.17F; /* for each solid block at a corner */
static const float CORNER_DISTANCE = 64; /* further away, that is too small to see */
static const float COPLANAR = 1e-4F;
static const float TEXELS = 16; /* to a block; finer textures are let shimmer a little */

/* Where a ray is on its way. */
typedef struct {
    int cell[3];
    float distance; /* at which it entered the cell */
    int axis;       /* across which it did; -1 in the first cell */
} Place;

static inline Pixel texel_at(const Ray *ray, const float origin[3], const Face *face,
                             float distance, bool is_inside) {
    float point[3];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = origin[axis] + ray->direction[axis] * distance - face->corner[axis];
    }
    float across = dot(point, face->to_across);
    float down = dot(point, face->to_down);
    is_inside = is_inside || (across >= 0 && across <= 1 && down >= 0 && down <= 1);
    return is_inside ? paint_texel(&face->paint, across, down) : 0;
}

void ray_try_face(const Ray *ray, const float origin[3], const Face *face, Hit *hit) {
    float approach = dot(ray->direction, face->normal);
    if (approach >= 0) {
        return;
    }
    float distance = (dot(face->corner, face->normal) - dot(origin, face->normal)) / approach;
    if (distance > 0 && distance <= hit->distance + COPLANAR) {
        Pixel texel = texel_at(ray, origin, face, distance, false);
        if (texel & PIXEL_OPAQUE) {
            *hit = (Hit){face, distance, texel};
        }
    }
}

void ray_gather(Ray *ray, const Hit *hit, float light) {
    const Face *face = hit->face;
    /* Where several texels fall into one pixel, their mean is nearer the truth than any one. */
    float slant = larger(-dot(ray->direction, face->normal), 0.1F);
    float texels = (ray->width + hit->distance * ray->spread) * TEXELS / slant;
    Color color = color_of(hit->texel);
    color += (color_of(face->mean) - color) * clamp((texels - 1) / 3, 0, 1);
    color *= color_of(face->paint.color) * (light * face->light * (1.0F / 255));
    float fog = (hit->distance / ray->horizon - FOG_START) * (1 / (1 - FOG_START));
    color += (ray->sky - color) * clamp(fog, 0, 1);

    unsigned opacity = pixel_channel(hit->texel, 3) * pixel_channel(face->paint.color, 3);
    float weight = ray->transparency * (float)opacity * (1.0F / (255 * 255));
    ray->color += color * weight;
    ray->transparency -= weight;
    ray->depth = hit->distance;
}

static void find_corners(Scene *scene, Corners *corners) {
    int axis = corners->side / 2;
    bool is_solid[3][3];
    for (int i = 0; i < 9; i++) {
        int cell[3] = {corners->cell[0], corners->cell[1], corners->cell[2]};
        cell[axis] += corners->side % 2 * 2 - 1;
        cell[(axis + 1) % 3] += i / 3 - 1;
        cell[(axis + 2) % 3] += i % 3 - 1;
        const Model *model = scene_model(scene, scene_state(scene, cell));
        is_solid[i / 3][i % 3] = model && model->is_solid;
    }
    for (int a = 0; a <= 2; a += 2) {
        for (int b = 0; b <= 2; b += 2) {
            int sides = is_solid[a][1] + is_solid[1][b];
            int solids = sides == 2 ? 3 : sides + is_solid[a][b];
            corners->lights[a / 2][b / 2] = 1 - CORNER_SHADE * (float)solids;
        }
    }
}

/* Inner corners are darker, as with the game's smooth lighting, which is what shows depth. */
static inline float corner_light(Ray *ray, const Place *place, const float origin[3], int side) {
    Corners *corners = &ray->corners;
    if (corners->side != side || corners->cell[0] != place->cell[0] ||
        corners->cell[1] != place->cell[1] || corners->cell[2] != place->cell[2]) {
        memcpy(corners->cell, place->cell, sizeof place->cell);
        corners->side = side;
        find_corners(ray->scene, corners);
    }
    static const int NEXT_AXIS[] = {1, 2, 0, 1};
    int first = NEXT_AXIS[place->axis];
    int second = NEXT_AXIS[place->axis + 1];
    float a = clamp(origin[first] + ray->direction[first] * place->distance, 0, 1);
    float b = clamp(origin[second] + ray->direction[second] * place->distance, 0, 1);
    float low = corners->lights[0][0] + (corners->lights[0][1] - corners->lights[0][0]) * b;
    float high = corners->lights[1][0] + (corners->lights[1][1] - corners->lights[1][0]) * b;
    return low + (high - low) * a;
}

/* A cube can only be met on the side through which its cell was entered. */
static inline void meet_cube(Ray *ray, const Place *place, const Model *model,
                             const float origin[3]) {
    int side = place->axis * 2 + (ray->direction[place->axis] < 0);
    for (const Face *face = model->faces + model->face_count; face-- > model->faces;) {
        Pixel texel = face->side == side ? texel_at(ray, origin, face, place->distance, true) : 0;
        if (texel & PIXEL_OPAQUE) {
            bool is_shaded = model->is_solid && !face->glows && place->distance < CORNER_DISTANCE;
            float light = is_shaded ? corner_light(ray, place, origin, side) : 1;
            ray_gather(ray, &(Hit){face, place->distance, texel}, light);
            return;
        }
    }
}

static float fluid_height(Scene *scene, const int cell[3], Material material) {
    StateId above = scene_state(scene, (int[]){cell[AXIS_X], cell[AXIS_Y] + 1, cell[AXIS_Z]});
    if (blocks_material(scene->world.blocks, above).fluid == material.fluid) {
        return 1;
    }
    return (float)(8 - (material.level < 8 ? material.level : 0)) / 9;
}

/* Where a ray that comes from outside a body of fluid goes into it. No face if it does not. */
static Hit find_surface(const Ray *ray, const Place *place, const float origin[3], StateId state) {
    Material material = blocks_material(ray->scene->world.blocks, state);
    float height = fluid_height(ray->scene, place->cell, material);
    float distance = place->distance;
    int axis = place->axis;
    if (origin[AXIS_Y] + ray->direction[AXIS_Y] * distance > height + COPLANAR) {
        distance = (height - origin[AXIS_Y]) * ray->inverse[AXIS_Y];
        axis = AXIS_Y;
    }
    float point[3];
    for (int i = 0; i < 3; i++) {
        point[i] = origin[i] + ray->direction[i] * distance;
        if (fabsf(point[i] - 0.5F) > 0.5F + 10 * COPLANAR || distance < place->distance) {
            return (Hit){0};
        }
    }
    const Face *face = &scene_model(ray->scene, state)->fluid;
    Pixel texel = paint_texel(&face->paint, point[axis == AXIS_X ? AXIS_Z : AXIS_X],
                              point[axis == AXIS_Y ? AXIS_Z : AXIS_Y]);
    /* From within, it tints the view rather than hide it. */
    return (Hit){face, distance, axis < 0 ? face->mean & 0x90ffffff : texel};
}

/* Gives whether the ray is in a fluid afterwards. */
static bool meet_shape(Ray *ray, const Place *place, StateId state, const float origin[3],
                       bool is_submerged) {
    const Model *model = scene_model(ray->scene, state);
    Hit hit = {.distance = ray->end};
    for (size_t i = 0; i < model->face_count; i++) {
        ray_try_face(ray, origin, &model->faces[i], &hit);
    }
    bool has_fluid = model->fluid.paint.color != 0;
    if (has_fluid && !is_submerged) {
        Hit surface = find_surface(ray, place, origin, state);
        is_submerged = surface.face && surface.distance < hit.distance - COPLANAR;
        if (is_submerged) {
            ray_gather(ray, &surface, 1);
        }
    }
    if (hit.face) {
        ray_gather(ray, &hit, 1);
    }
    return has_fluid && is_submerged;
}

/* The cell that the ray has reached along one axis, kept between two others, in either order,
 * however the arithmetic rounds. */
static inline int cell_at(const Ray *ray, float distance, int axis, int one, int other) {
    int cell = (int)(ray->origin[axis] + ray->direction[axis] * distance);
    int low = one < other ? one : other;
    int high = one < other ? other : one;
    return cell < low ? low : cell > high ? high : cell;
}

/* Moves on to the first cell beyond the aligned cube of that edge, or beyond its part from
 * `floor` up. False when the ray has ended. It never steps back, which guarantees that it does. */
static inline bool leave_cube(const Ray *ray, Place *place, int edge, int floor) {
    int lasts[3];
    float distances[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        bool is_rising = ray->direction[axis] > 0;
        int low = place->cell[axis] & -edge;
        lasts[axis] = is_rising ? low + edge - 1 : low + (axis == AXIS_Y ? floor : 0);
        distances[axis] =
            ((float)(lasts[axis] + is_rising) - ray->origin[axis]) * ray->inverse[axis];
    }
    place->distance = smaller(smaller(distances[0], distances[1]), distances[2]);
    place->axis = place->distance == distances[0] ? 0 : place->distance == distances[1] ? 1 : 2;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int *cell = &place->cell[axis];
        int within = edge > 1 ? cell_at(ray, place->distance, axis, *cell, lasts[axis]) : *cell;
        *cell = axis == place->axis ? lasts[axis] + (ray->direction[axis] > 0 ? 1 : -1) : within;
    }
    return place->distance < ray->end && scene_holds(ray->scene, place->cell);
}

/* The first place in the scene from a distance on. False if there is none. */
static inline bool enter_scene(const Ray *ray, float start, Place *place) {
    const int *size = ray->scene->size;
    *place = (Place){.distance = start, .axis = -1};
    float leaves = ray->end;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float low = -ray->origin[axis] * ray->inverse[axis];
        float high = low + (float)size[axis] * ray->inverse[axis];
        if (smaller(low, high) > place->distance) {
            place->distance = smaller(low, high);
            place->axis = axis;
        }
        leaves = smaller(leaves, larger(low, high));
    }
    if (place->distance >= leaves) {
        return false;
    }
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        place->cell[axis] = cell_at(ray, place->distance, axis, 0, size[axis] - 1);
    }
    return true;
}

/* Moves on, unless it is there already, to a cell that is not air. Gives air at the ray's end. */
static inline StateId skip_air(const Ray *ray, Place *place) {
    for (bool goes_on = true; goes_on;) {
        const int *cell = place->cell;
        const SceneSection *section = scene_section(ray->scene, cell);
        if ((cell[AXIS_Y] & 15) >= section->height) {
            goes_on = leave_cube(ray, place, SECTION_EDGE, section->height);
        } else if (!(section->bricks & brick_bit(cell[0], cell[1], cell[2]))) {
            goes_on = leave_cube(ray, place, BRICK_EDGE, 0);
        } else {
            StateId state = section->states[section_index(cell[0], cell[1], cell[2])];
            if (state != STATE_AIR) {
                return state;
            }
            goes_on = leave_cube(ray, place, 1, 0);
        }
    }
    return STATE_AIR;
}

float ray_scout(const Ray *ray) {
    Place place;
    return enter_scene(ray, 0, &place) && skip_air(ray, &place) ? place.distance : ray->end;
}

__attribute__((flatten)) void ray_trace(Ray *ray, float start) {
    Place place;
    const Model *previous = NULL;
    bool is_submerged = false;
    for (bool goes_on = enter_scene(ray, start, &place); goes_on;) {
        float left_at = place.distance;
        StateId state = skip_air(ray, &place);
        const Model *model = scene_model(ray->scene, state);
        if (!model) {
            return;
        }
        bool adjoins = place.distance == left_at;
        float origin[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            origin[axis] = ray->origin[axis] - (float)place.cell[axis];
        }
        if (!model->is_cube || place.axis < 0) {
            is_submerged = meet_shape(ray, &place, state, origin, is_submerged && adjoins);
        } else if (!(model->merges && model == previous && adjoins)) {
            meet_cube(ray, &place, model, origin);
        }
        previous = model;
        goes_on = ray->transparency > NEARLY_OPAQUE && leave_cube(ray, &place, 1, 0);
    }
}
