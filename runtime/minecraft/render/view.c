#include "base/memory.h"
#include "minecraft/render/ray.h"
#include "minecraft/render/render.h"

#include <math.h>
#include <stdlib.h>
#include <uv.h>

static const float HALF_VIEW_TANGENT = 0.7002F; /* the game's 70 degrees from top to bottom */
static const float RADIANS = (float)M_PI / 180;
static const float NEAREST = 0.05F;
static const float LARGE_LABEL_DISTANCE = 12;

enum {
    TILE = 4, /* pixels between two scouting rays */
    MOST_THREADS = 4
};

static const struct {
    Pixel horizon;
    Pixel zenith;
} SKIES[] = {
    [SKY_OVERWORLD] = {0xc0d8ff, 0x6ea0ff},
    [SKY_NETHER] = {0x380a0a, 0x240606},
    [SKY_END] = {0x181220, 0x0c0812},
};

typedef struct Camera {
    Image *image;
    Ray ray; /* what all its rays share */
    float forward[3];
    float right[3];
    float up[3];

    /* A ray through each corner of each tile says how far the others can skip. */
    int tiles_across;
    int tiles_down;
    float *clearances;
    Hit *figures; /* what each pixel sees of them; NULL when there are none */
    float *depths;

    void (*work)(const struct Camera *camera, int row);
    int row_count;
    atomic_int next_row;
} Camera;

static void aim_camera(Camera *camera, Scene *scene, const View *view) {
    float sin_yaw = sinf(view->yaw * RADIANS);
    float cos_yaw = cosf(view->yaw * RADIANS);
    float sin_pitch = sinf(view->pitch * RADIANS);
    float cos_pitch = cosf(view->pitch * RADIANS);
    float axes[3][3] = {{-sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch},
                        {-cos_yaw, 0, -sin_yaw},
                        {-sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch}};
    camera->ray = (Ray){.scene = scene,
                        .spread = 2 * HALF_VIEW_TANGENT / (float)camera->image->height,
                        .horizon = view->distance,
                        .corners.side = NO_SIDE};
    for (int axis = 0; axis < 3; axis++) {
        camera->forward[axis] = axes[0][axis];
        camera->right[axis] = axes[1][axis];
        camera->up[axis] = axes[2][axis];
        camera->ray.origin[axis] = (float)(view->eye[axis] - scene->origin[axis]);
    }
}

static inline void aim(const Camera *camera, Ray *ray, int x, int y) {
    float side = ((float)x - (float)(camera->image->width - 1) / 2) * ray->spread;
    float rise = ((float)(camera->image->height - 1) / 2 - (float)y) * ray->spread;
    float scale = 1 / sqrtf(1 + side * side + rise * rise);
    float towards[3];
    for (int axis = 0; axis < 3; axis++) {
        towards[axis] =
            (camera->forward[axis] + camera->right[axis] * side + camera->up[axis] * rise) * scale;
    }
    ray_aim(ray, towards);
}

/* The pixel at which a point, given from the eye, is seen. False if it is behind the eye. */
static bool project(const Camera *camera, const float point[3], float pixel[2]) {
    float ahead = dot(point, camera->forward);
    float scale = 1 / (larger(ahead, NEAREST) * camera->ray.spread);
    pixel[0] = (float)(camera->image->width - 1) / 2 + dot(point, camera->right) * scale;
    pixel[1] = (float)(camera->image->height - 1) / 2 - dot(point, camera->up) * scale;
    return ahead >= NEAREST;
}

static void take_rows(void *data) {
    Camera *camera = data;
    for (int row = camera->next_row++; row < camera->row_count; row = camera->next_row++) {
        camera->work(camera, row);
    }
}

static void share_rows(Camera *camera, void (*work)(const Camera *, int), int count) {
    camera->work = work;
    camera->row_count = count;
    camera->next_row = 0;
    uv_thread_t helpers[MOST_THREADS - 1];
    unsigned wanted = uv_available_parallelism() - 1;
    unsigned started = 0;
    while (started < wanted && started < COUNT_OF(helpers) &&
           uv_thread_create(&helpers[started], take_rows, camera) == 0) {
        started++;
    }
    take_rows(camera);
    while (started > 0) {
        uv_thread_join(&helpers[--started]);
    }
}

/* There is a ring of them around the picture, too. */
static float *clearance_at(const Camera *camera, int column, int row) {
    return &camera->clearances[(row + 1) * (camera->tiles_across + 3) + column + 1];
}

static void scout_row(const Camera *camera, int index) {
    Ray ray = camera->ray;
    for (int column = -1, row = index - 1; column <= camera->tiles_across + 1; column++) {
        aim(camera, &ray, column * TILE, row * TILE);
        *clearance_at(camera, column, row) = ray_scout(&ray);
    }
}

/* A block's corner may poke in between a tile's own scouts, but not between the next ones too. */
static float tile_start(const Camera *camera, int column, int row) {
    /* Beyond this, a whole block fits between two of them. */
    float nearest = 1 / (camera->ray.spread * TILE);
    for (int y = row - 1; y <= row + 2; y++) {
        for (int x = column - 1; x <= column + 2; x++) {
            nearest = smaller(nearest, *clearance_at(camera, x, y));
        }
    }
    return larger(nearest * 0.97F - 0.1F, 0);
}

static inline void draw_pixel(const Camera *camera, Ray *ray, int x, int y, float start) {
    size_t index = (size_t)(image_at(camera->image, x, y) - camera->image->pixels);
    aim(camera, ray, x, y);
    Sky sky = ray->scene->world.dimension.sky;
    ray->sky = color_of(SKIES[sky].horizon);
    ray->sky += (color_of(SKIES[sky].zenith) - ray->sky) * clamp(ray->direction[AXIS_Y] * 2, 0, 1);
    const Hit *figure =
        camera->figures && camera->figures[index].face ? &camera->figures[index] : NULL;
    ray->end = figure ? figure->distance : ray->horizon;
    if (start < ray->end) {
        ray_trace(ray, start);
    }
    if (camera->depths) {
        camera->depths[index] = ray->transparency < 0.1F ? ray->depth : ray->horizon;
    }
    if (figure) {
        ray_gather(ray, figure, 1);
    }
    camera->image->pixels[index] = pixel_of(ray_result(ray));
}

static void draw_tiles(const Camera *camera, int row) {
    const Image *image = camera->image;
    Ray ray = camera->ray;
    for (int column = 0; column < camera->tiles_across; column++) {
        float start = tile_start(camera, column, row);
        for (int y = row * TILE; y < (row + 1) * TILE && y < image->height; y++) {
            for (int x = column * TILE; x < (column + 1) * TILE && x < image->width; x++) {
                draw_pixel(camera, &ray, x, y, start);
            }
        }
    }
}

static void turn(float vector[3], const Figure *figure) {
    float sine = sinf(figure->yaw * RADIANS) * figure->scale;
    float cosine = cosf(figure->yaw * RADIANS) * figure->scale;
    float x = vector[AXIS_X];
    vector[AXIS_X] = x * cosine - vector[AXIS_Z] * sine;
    vector[AXIS_Y] *= figure->scale;
    vector[AXIS_Z] = x * sine + vector[AXIS_Z] * cosine;
}

/* A figure's face where it stands, counted from the eye. */
static Face placed(Face face, const Figure *figure, const View *view) {
    turn(face.corner, figure);
    turn(face.across, figure);
    turn(face.down, figure);
    for (int axis = 0; axis < 3; axis++) {
        face.corner[axis] += (float)(figure->position[axis] - view->eye[axis]);
    }
    face_prepare(&face);
    return face;
}

/* The pixels that a face may cover. */
static Area outline(const Camera *camera, const Face *face) {
    float size[2] = {(float)camera->image->width, (float)camera->image->height};
    float low[2] = {size[0], size[1]};
    float high[2] = {0, 0};
    int ahead = 0;
    for (int i = 0; i < 4; i++) {
        float point[3];
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = face->corner[axis] + (i & 1 ? face->across[axis] : 0) +
                          (i & 2 ? face->down[axis] : 0);
        }
        float pixel[2];
        ahead += project(camera, point, pixel);
        for (int k = 0; k < 2; k++) {
            low[k] = clamp(pixel[k], 0, low[k]);
            high[k] = clamp(pixel[k] + 1, high[k], size[k]);
        }
    }
    if (ahead == 0 || dot(face->corner, face->normal) >= 0) {
        return (Area){0};
    }
    return (Area){(int)low[0], (int)low[1], (int)high[0] - (int)low[0], (int)high[1] - (int)low[1]};
}

static void cast_face(const Camera *camera, const Face *face) {
    Area area = outline(camera, face);
    Ray ray = camera->ray;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            Hit *hit = &camera->figures[y * camera->image->width + x];
            hit->distance = hit->face ? hit->distance : ray.horizon;
            aim(camera, &ray, x, y);
            ray_try_face(&ray, (float[3]){0}, face, hit);
        }
    }
}

/* Gives the faces that the hits point to, to be freed. */
static Face *cast_figures(Camera *camera, const View *view) {
    size_t count = 0;
    for (size_t i = 0; i < view->figure_count; i++) {
        count += view->figures[i].model->face_count;
    }
    size_t pixels = (size_t)camera->image->width * (size_t)camera->image->height;
    camera->figures = memory_new(pixels * sizeof(Hit));
    camera->depths = memory_new(pixels * sizeof(float));
    Face *faces = memory_new(count * sizeof(Face));
    Face *face = faces;
    for (const Figure *figure = view->figures; figure < view->figures + view->figure_count;
         figure++) {
        for (size_t i = 0; i < figure->model->face_count; i++, face++) {
            *face = placed(figure->model->faces[i], figure, view);
            cast_face(camera, face);
        }
    }
    return faces;
}

static void draw_label(const Camera *camera, const Figure *figure, const View *view) {
    Image *image = camera->image;
    float point[3];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = (float)(figure->position[axis] - view->eye[axis]);
    }
    point[AXIS_Y] += figure->label_height;
    float distance = sqrtf(dot(point, point));
    float at[2];
    if (!project(camera, point, at) || at[0] < 0 || at[0] >= (float)image->width || at[1] < 0 ||
        at[1] >= (float)image->height ||
        camera->depths[(int)at[1] * image->width + (int)at[0]] < distance - 0.5F) {
        return;
    }
    float scale = distance < LARGE_LABEL_DISTANCE ? 2 : 1;
    float width = (float)(paint_text_width(figure->label) + 1) * scale;
    float left = floorf(at[0] - width / 2);
    float top = floorf(at[1]) - 10 * scale;
    paint_mark(image, &(Mark){.corner = {left, top},
                              .across = {width, 0},
                              .down = {0, 10 * scale},
                              .paint.color = 0x70000000});
    paint_mark(image, &(Mark){.text = figure->label,
                              .scale = (int)scale,
                              .corner = {left + scale, top + scale},
                              .paint.color = 0xffffffff});
}

void render_view(Scene *scene, const View *view, Image *image) {
    Camera camera = {.image = image,
                     .tiles_across = (image->width + TILE - 1) / TILE,
                     .tiles_down = (image->height + TILE - 1) / TILE};
    aim_camera(&camera, scene, view);
    size_t scouts = (size_t)(camera.tiles_across + 3) * (size_t)(camera.tiles_down + 3);
    camera.clearances = memory_new(scouts * sizeof(float));
    share_rows(&camera, scout_row, camera.tiles_down + 3);
    if (!scene->lacks_models) {
        Face *faces = view->figure_count > 0 ? cast_figures(&camera, view) : NULL;
        share_rows(&camera, draw_tiles, camera.tiles_down);
        for (size_t i = 0; i < view->figure_count; i++) {
            if (view->figures[i].label) {
                draw_label(&camera, &view->figures[i], view);
            }
        }
        free(faces);
    }
    free(camera.clearances);
    free(camera.figures);
    free(camera.depths);
}
