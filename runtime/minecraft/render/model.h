/* What a block or an entity looks like: flat faces, each seen from its front only. */
#ifndef MCRUN_MINECRAFT_RENDER_MODEL_H
#define MCRUN_MINECRAFT_RENDER_MODEL_H

#include "image/paint.h"

typedef struct {
    Paint paint;
    Pixel mean; /* of the texture, which is what is seen from afar */
    /* A parallelogram, from the top left corner of its front. */
    float corner[3];
    float across[3];
    float down[3];
    bool glows;

    /* The rest is worked out by face_prepare. */
    float normal[3];
    float to_across[3]; /* gives the first coordinate of a point in the face, from its corner */
    float to_down[3];
    float light;
    int side; /* of a block's cell that it covers in full, or NO_SIDE */
} Face;

typedef struct {
    Face fluid;    /* the paint of the water or lava in the cell; without colour if there is none */
    bool merges;   /* with the same block beside it, so that a body of glass has one surface */
    bool is_solid; /* it darkens the corners beside it */
    bool is_cube;  /* all its faces are sides */
    size_t face_count;
    Face faces[]; /* of two in one plane, the later lies on top */
} Model;

/* A side is twice an axis, and one more at its high end. */
enum {
    NO_SIDE = -1
};

static inline float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void face_prepare(Face *face);
/* Prepares its faces too. */
void model_prepare(Model *model);

#endif
