/* Follows one ray through a scene, and gathers the colours of what it meets. */
#ifndef MCRUN_MINECRAFT_RENDER_RAY_H
#define MCRUN_MINECRAFT_RENDER_RAY_H

#include "minecraft/render/scene.h"

/* Blue, green, red and one to spare, from 0 to 255. */
typedef float Color __attribute__((vector_size(16)));
typedef int32_t Channels __attribute__((vector_size(16)));

/* The corners of a block's side, kept from ray to ray since neighbours mostly meet the same. */
typedef struct {
    int cell[3];
    int side;
    float lights[2][2];
} Corners;

typedef struct {
    Scene *scene;
    float origin[3];
    float direction[3]; /* no part is zero; distances are multiples of it */
    float inverse[3];
    float width;   /* of its pixel, in blocks, at the origin */
    float spread;  /* and what each unit of distance adds to that */
    float end;     /* the distance beyond which nothing is looked at */
    float horizon; /* and that at which all has faded into the sky */
    Color sky;

    Color color;        /* gathered so far */
    float transparency; /* the share of the pixel that is still open */
    float depth;        /* the distance of the last thing met */
    Corners corners;
} Ray;

typedef struct {
    const Face *face;
    float distance;
    Pixel texel;
} Hit;

/* Unlike fminf and fmaxf, these need no library call. */
static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float number, float low, float high) {
    return smaller(larger(number, low), high);
}

static inline Color color_of(Pixel pixel) {
    /* Each channel is masked where it lies, and then scaled down, all of them at once. */
    Channels masked = (Channels){0xff, 0xff00, 0xff0000, 0} & (int32_t)pixel;
    return __builtin_convertvector(masked, Color) * (Color){1, 1.0F / 0x100, 1.0F / 0x10000, 0};
}

static inline Pixel pixel_of(Color color) {
    Channels whole = __builtin_convertvector(color, Channels);
    return PIXEL_OPAQUE | (Pixel)(whole[2] << 16 | whole[1] << 8 | whole[0]);
}

/* Points it anew, with nothing gathered. */
static inline void ray_aim(Ray *ray, const float direction[3]) {
    for (int axis = 0; axis < 3; axis++) {
        ray->direction[axis] = __builtin_fabsf(direction[axis]) < 1e-6F ? 1e-6F : direction[axis];
        ray->inverse[axis] = 1 / ray->direction[axis];
    }
    ray->color = (Color){0};
    ray->transparency = 1;
    ray->depth = ray->end = ray->horizon;
}

/* Makes `hit` this face if the ray meets it no further away, where it is not clear. `origin` is
 * the ray's, in the face's coordinates. */
void ray_try_face(const Ray *ray, const float origin[3], const Face *face, Hit *hit);
void ray_gather(Ray *ray, const Hit *hit, float light);

/* The distance of the first cell that is not air, or else its end. */
float ray_scout(const Ray *ray);
/* Gathers the blocks from a distance on. */
void ray_trace(Ray *ray, float start);
/* Its colour, with the sky behind what was gathered. */
static inline Color ray_result(const Ray *ray) {
    return ray->color + ray->sky * ray->transparency;
}

#endif
