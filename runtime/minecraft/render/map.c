#include "minecraft/render/ray.h"
#include "minecraft/render/render.h"

static const float RELIEF = 0.07F; /* lighter or darker for each block of slope */
static const float ENDLESS = 1e6F;

/* Casts a ray straight down through a point of a column, from just above the highest block. */
static void trace_down(Ray *ray, const Map *map, int x, int z, float across, float along) {
    const Scene *scene = ray->scene;
    float top = (float)(map->ceiling + 1 - scene->origin[AXIS_Y]);
    ray->origin[AXIS_X] = (float)(x - scene->origin[AXIS_X]) + across;
    ray->origin[AXIS_Y] = smaller(top, (float)scene->size[AXIS_Y]) + 0.01F;
    ray->origin[AXIS_Z] = (float)(z - scene->origin[AXIS_Z]) + along;
    ray_aim(ray, (float[]){0, -1, 0});
    ray_trace(ray, 0);
}

static float ground_depth(Ray *ray, const Map *map, int x, int z) {
    trace_down(ray, map, x, z, 0.3F, 0.2F);
    return ray->depth;
}

/* The light comes from the north-west, as on any map. */
static float relief_light(Ray *ray, const Map *map, int x, int z) {
    float own = ground_depth(ray, map, x, z);
    float slope = 0;
    for (int i = 0; i < 2; i++) {
        float other = ground_depth(ray, map, x - i, z - !i);
        slope += other < ENDLESS && own < ENDLESS ? clamp(other - own, -2, 1) : 0;
    }
    return 1 + RELIEF * (slope - 2);
}

static void draw_column(Ray *ray, const Map *map, Image *image, int column, int row) {
    int x = map->area.x + column;
    int z = map->area.y + row;
    float light = relief_light(ray, map, x, z);
    for (int down = 0; down < map->scale; down++) {
        for (int across = 0; across < map->scale; across++) {
            trace_down(ray, map, x, z, ((float)across + 0.5F) * ray->width,
                       ((float)down + 0.5F) * ray->width);
            ray->color *= light;
            *image_at(image, column * map->scale + across, row * map->scale + down) =
                pixel_of(ray_result(ray));
        }
    }
}

size_t render_map(Scene *scene, const Map *map, Image *image) {
    Ray ray = {.scene = scene,
               .width = 1 / (float)map->scale,
               .horizon = ENDLESS,
               .sky = color_of(PIXEL_BACKDROP),
               .corners.side = NO_SIDE};
    image_fill(image, PIXEL_BACKDROP);
    size_t loaded = 0;
    for (int row = 0; row < map->area.height; row++) {
        for (int column = 0; column < map->area.width; column++) {
            int x = map->area.x + column;
            int z = map->area.y + row;
            if (!world_chunk(&scene->world, chunk_coordinate(x), chunk_coordinate(z))) {
                continue;
            }
            loaded++;
            if (scene->lacks_models) {
                /* Only to learn which others are wanted. */
                ground_depth(&ray, map, x, z);
            } else {
                draw_column(&ray, map, image, column, row);
            }
        }
    }
    return loaded;
}
