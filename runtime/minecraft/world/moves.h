/* Where a player can be, and the single moves between such places. Heights are in sixteenths of a
 * block, and come from the blocks' shapes, so slabs, fences and open doors need no special case. */
#ifndef MCRUN_MINECRAFT_WORLD_MOVES_H
#define MCRUN_MINECRAFT_WORLD_MOVES_H

#include "minecraft/world/body.h"

enum {
    SIXTEENTHS = 16,
    MOST_DOORS = 8, /* that are tried from one spot */
    MOST_PLAIN_MOVES = 14,
    MOST_MOVES = 2 * MOST_PLAIN_MOVES,
    /* The least that a move can cost. */
    COST_STRAIGHT = 100,
    COST_DIAGONAL = 141,
    COST_PER_SIXTEENTH = 2,
    SURVEY_CACHE = 256,
    SURVEY_ZONES = 6
};

/* In the middle of the column x, z. */
typedef struct {
    int x;
    int z;
    int feet;
    bool hangs; /* in water or on a ladder, without a floor */
} Spot;

typedef struct {
    Spot to;
    int level; /* of the feet as they cross into the next column */
    int cost;
    bool leaps : 1;     /* over a gap of one block */
    bool uses_door : 1; /* it is possible once a door, gate or trapdoor has been swung */
    int8_t door[3];     /* the offset of that from the spot's block */
} Move;

/* The cells of some doors, gates and trapdoors. A door's is that of its lower half. */
typedef struct {
    int cells[MOST_DOORS][3];
    size_t count;
} Doors;

bool doors_have(const Doors *doors, const int cell[3]);
/* Does nothing when there is no room. */
void doors_add(Doors *doors, const int cell[3]);

typedef struct {
    uint32_t tag; /* the state plus one, and a higher bit if its place matters */
    uint8_t low[SURVEY_ZONES];
    uint8_t high[SURVEY_ZONES]; /* zero when nothing is in that part of the block */
    uint16_t traits;
    uint16_t cost;
} Footprint;

/* Set `world`, and `locked` if there are such doors, and zero the rest. For one thread. */
typedef struct {
    const World *world;
    bool has_met_edge; /* a move was left out because its chunk is not loaded */
    Doors locked;      /* those that are not to be tried */
    Doors met;         /* around the present spot */
    Doors swung;       /* those that are taken to stand the other way */
    Footprint footprints[SURVEY_CACHE];
} Survey;

/* Gives their number. None touches lava or fire, or falls far enough to hurt. */
size_t moves_from(Survey *survey, Spot from, Move moves[MOST_MOVES]);
/* The spot that a supported body is at, or can go to without leaving its footing. */
Spot moves_start(Survey *survey, const Body *body);

void move_door(const Move *move, int cell[3]);

static inline bool spot_equals(Spot a, Spot b) {
    return a.x == b.x && a.z == b.z && a.feet == b.feet;
}

/* Where the feet of a body are that is right at the spot. */
void spot_position(Spot spot, double position[3]);

#endif
