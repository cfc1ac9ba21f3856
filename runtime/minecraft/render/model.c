#include "minecraft/render/model.h"

#include <math.h>

static const float SLACK = 1e-4F;

static void cross(float product[3], const float a[3], const float b[3], float scale) {
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3;
        int last = (axis + 2) % 3;
        product[axis] = (a[next] * b[last] - a[last] * b[next]) * scale;
    }
}

static int side_covered(const Face *face, float area) {
    for (int side = 0; side < 6 && fabsf(area - 1) < SLACK; side++) {
        float offset = 0; /* of the face's middle from the side's */
        for (int axis = 0; axis < 3; axis++) {
            float middle = face->corner[axis] + (face->across[axis] + face->down[axis]) / 2;
            offset += fabsf(middle - (axis == side / 2 ? (float)(side % 2) : 0.5F));
        }
        if (offset < SLACK && face->normal[side / 2] * (side % 2 ? 1.0F : -1.0F) > 1 - SLACK) {
            return side;
        }
    }
    return NO_SIDE;
}

void face_prepare(Face *face) {
    float *normal = face->normal;
    cross(normal, face->down, face->across, 1);
    float area = sqrtf(dot(normal, normal));
    /* A face without area gets no normal, so that no ray meets its front. */
    float scale = area > 1e-9F ? 1 / area : 0;
    cross(normal, face->down, face->across, scale);
    cross(face->to_across, normal, face->down, scale);
    cross(face->to_down, face->across, normal, scale);
    face->side = side_covered(face, area);

    /* The game's brightness for each direction. */
    float lights[3] = {0.6F * normal[0], (normal[1] > 0 ? 1 : 0.5F) * normal[1], 0.8F * normal[2]};
    face->light = face->glows ? 1 : dot(lights, normal);
}

void model_prepare(Model *model) {
    model->fluid.light = 1;
    model->is_cube = model->face_count > 0;
    for (size_t i = 0; i < model->face_count; i++) {
        face_prepare(&model->faces[i]);
        model->is_cube &= model->faces[i].side != NO_SIDE;
    }
    model->is_solid = model->is_cube && !model->merges;
}
