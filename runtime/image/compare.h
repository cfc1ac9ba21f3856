/* Counts the pixels in which two pictures of one size differ to the eye. */
#ifndef MCRUN_IMAGE_COMPARE_H
#define MCRUN_IMAGE_COMPARE_H

#include "image/image.h"

typedef struct {
    const Image *expected;
    const Image *actual;
    float threshold;     /* colours this far apart are alike; black to white is 1 */
    bool forgives_edges; /* a pixel that only smooths an edge does not count */
    Area region;         /* within the pictures, as are the masks */
    const Area *masks;
    size_t mask_count;
} Comparison;

typedef struct {
    size_t compared;
    size_t differing;
    Area bounds; /* of the pixels that differ */
} Difference;

/* `sketch`, unless NULL, gets the expected picture, faded, with what differs in red, forgiven
 * edges in yellow, and what was left out in blue. */
Difference image_compare(const Comparison *comparison, Image *sketch);

#endif
