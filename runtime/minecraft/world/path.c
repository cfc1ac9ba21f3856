#include "minecraft/world/path.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 512,
    MOST_SPOTS = 1 << 19
};

typedef struct {
    Move move; /* that led here; its cost is that of the whole way */
    uint32_t parent;
    bool is_done;
} Node;

typedef struct {
    uint64_t rank;
    uint32_t node;
} Candidate;

typedef struct {
    Survey survey;
    const double *target;
    double reach;
    Node *nodes;
    size_t count;
    size_t capacity;
    uint32_t *slots; /* a hash table of twice the capacity: each node's index plus one */
    Candidate *heap;
    size_t heap_count;
    size_t heap_capacity;
} Search;

static void push(Search *search, Candidate candidate) {
    if (search->heap_count == search->heap_capacity) {
        search->heap_capacity = search->heap_capacity * 2 + FIRST_CAPACITY;
        search->heap = memory_resize(search->heap, search->heap_capacity * sizeof(Candidate));
    }
    size_t at = search->heap_count++;
    for (; at > 0 && search->heap[(at - 1) / 2].rank > candidate.rank; at = (at - 1) / 2) {
        search->heap[at] = search->heap[(at - 1) / 2];
    }
    search->heap[at] = candidate;
}

static uint32_t pop(Search *search) {
    Candidate *heap = search->heap;
    uint32_t best = heap[0].node;
    Candidate last = heap[--search->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < search->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->heap_count && heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank >= last.rank) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}

static uint32_t *slot_of(const Search *search, Spot spot) {
    uint32_t hash = (uint32_t)spot.x * 0x9e3779b1U + (uint32_t)spot.z * 0x85ebca77U +
                    (uint32_t)spot.feet * 0xc2b2ae3dU;
    for (size_t at = hash >> 8;; at++) {
        uint32_t *slot = &search->slots[at & (2 * search->capacity - 1)];
        if (!*slot || spot_equals(search->nodes[*slot - 1].move.to, spot)) {
            return slot;
        }
    }
}

static void grow(Search *search) {
    search->capacity = search->capacity ? search->capacity * 2 : FIRST_CAPACITY;
    search->nodes = memory_resize(search->nodes, search->capacity * sizeof(Node));
    free(search->slots);
    search->slots = memory_new(2 * search->capacity * sizeof(uint32_t));
    for (size_t i = 0; i < search->count; i++) {
        *slot_of(search, search->nodes[i].move.to) = (uint32_t)i + 1;
    }
}

static void offset_from_target(const Search *search, Spot spot, double offset[3]) {
    spot_position(spot, offset);
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = fabs(offset[axis] - search->target[axis]);
    }
}

static bool is_goal(const Search *search, Spot spot) {
    double off[3];
    offset_from_target(search, spot, off);
    double squared = off[AXIS_X] * off[AXIS_X] + off[AXIS_Z] * off[AXIS_Z];
    return off[AXIS_Y] <= SAME_LEVEL &&
           ((off[AXIS_X] <= 0.5 && off[AXIS_Z] <= 0.5) || squared <= search->reach * search->reach);
}

/* The cost of going right to the target if nothing were in the way. */
static uint64_t estimate(const Search *search, Spot spot) {
    double off[3];
    offset_from_target(search, spot, off);
    double shorter = off[AXIS_X] < off[AXIS_Z] ? off[AXIS_X] : off[AXIS_Z];
    return (uint64_t)(COST_STRAIGHT * (off[AXIS_X] + off[AXIS_Z] - 2 * shorter) +
                      COST_DIAGONAL * shorter + COST_PER_SIXTEENTH * SIXTEENTHS * off[AXIS_Y]);
}

static void offer(Search *search, Move move, uint32_t parent) {
    if (search->count == search->capacity) {
        grow(search);
    }
    uint32_t *slot = slot_of(search, move.to);
    if (!*slot) {
        *slot = (uint32_t)++search->count;
    } else if (search->nodes[*slot - 1].is_done ||
               search->nodes[*slot - 1].move.cost <= move.cost) {
        return;
    }
    search->nodes[*slot - 1] = (Node){.move = move, .parent = parent};
    /* Of equally good ways, the one that has got further goes first. */
    uint64_t left = estimate(search, move.to);
    push(search, (Candidate){(move.cost + left) << 20 | (left & 0xfffff), *slot - 1});
}

static void expand(Search *search, uint32_t index) {
    Move moves[MOST_MOVES];
    Move arrival = search->nodes[index].move;
    size_t count = moves_from(&search->survey, arrival.to, moves);
    for (size_t i = 0; i < count; i++) {
        moves[i].cost += arrival.cost;
        offer(search, moves[i], index);
    }
}

/* Sets `end` to the node that the path leads to. */
static PathOutcome run(Search *search, uint32_t *end) {
    bool is_target_loaded =
        world_chunk(search->survey.world, chunk_coordinate((int)floor(search->target[AXIS_X])),
                    chunk_coordinate((int)floor(search->target[AXIS_Z])));
    uint64_t nearest = UINT64_MAX;
    while (search->heap_count > 0 && search->count < MOST_SPOTS) {
        uint32_t index = pop(search);
        if (search->nodes[index].is_done) {
            continue;
        }
        search->nodes[index].is_done = true;
        Spot spot = search->nodes[index].move.to;
        if (is_goal(search, spot)) {
            *end = index;
            return PATH_FOUND;
        }
        uint64_t left = estimate(search, spot);
        if (left < nearest) {
            nearest = left;
            *end = index;
        }
        bool had_met_edge = search->survey.has_met_edge;
        search->survey.has_met_edge = false;
        expand(search, index);
        if (search->survey.has_met_edge && !is_target_loaded) {
            *end = index;
            return PATH_PARTIAL;
        }
        search->survey.has_met_edge |= had_met_edge;
    }
    return search->heap_count > 0 ? PATH_TOO_HARD : PATH_NONE;
}

static void trace_back(const Search *search, uint32_t end, Path *path) {
    for (uint32_t at = end; at != 0; at = search->nodes[at].parent) {
        path->count++;
    }
    path->moves = memory_new((path->count + 1) * sizeof(Move));
    Move *move = path->moves + path->count;
    for (const Node *node = &search->nodes[end]; move > path->moves;) {
        *--move = node->move;
        node = &search->nodes[node->parent];
        move->cost -= node->move.cost;
    }
}

Path path_find(const World *world, const Doors *locked, Spot start, const double target[3],
               double reach) {
    Search search = {
        .survey = {.world = world, .locked = *locked}, .target = target, .reach = reach};
    offer(&search, (Move){.to = start}, 0);
    uint32_t end = 0;
    Path path = {.start = start, .outcome = run(&search, &end)};
    path.spots_searched = search.count;
    path.has_met_edge = search.survey.has_met_edge;
    trace_back(&search, end, &path);
    free(search.nodes);
    free(search.slots);
    free(search.heap);
    return path;
}

void path_free(Path *path) {
    free(path->moves);
    *path = (Path){0};
}

Spot path_spot(const Path *path, size_t count) {
    return count > 0 ? path->moves[count - 1].to : path->start;
}

static bool is_still_possible(Survey *survey, Spot from, const Move *wanted) {
    Move moves[MOST_MOVES];
    size_t count = moves_from(survey, from, moves);
    for (size_t i = 0; i < count; i++) {
        if (spot_equals(moves[i].to, wanted->to) && moves[i].cost <= wanted->cost &&
            moves[i].uses_door == wanted->uses_door) {
            return true;
        }
    }
    return false;
}

bool path_is_open(const Path *path, size_t first, const World *world) {
    Survey survey = {.world = world};
    for (size_t i = first; i < path->count; i++) {
        if (!is_still_possible(&survey, path_spot(path, i), &path->moves[i])) {
            return false;
        }
    }
    return true;
}
