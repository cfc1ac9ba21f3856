#include "minecraft/bot/hands.h"

#include "minecraft/bot/entities.h"
#include "minecraft/bot/inventory.h"
#include "minecraft/bot/packets.h"
#include "minecraft/item/digging.h"
#include "minecraft/world/fluids.h"

#include <math.h>
#include <string.h>

typedef enum {
    ACTION_START_DIGGING,
    ACTION_STOP_DIGGING,
    ACTION_FINISH_DIGGING,
    ACTION_DROP_STACK,
    ACTION_DROP_ONE,
    ACTION_RELEASE
} Action;

enum {
    FACE_NONE = -1,
    STATUS_FINISHED_USING = 9
};

static Hands *hands_of(const Bot *bot) {
    return subject_state(bot, &HANDS_SUBJECT);
}

const Hands *bot_hands(const Bot *bot) {
    return hands_of(bot);
}

#define LOCATION(position)                                                                         \
    renamed_field("location", RECORD(integer_field("x", (position)[AXIS_X]),                       \
                                     integer_field("y", (position)[AXIS_Y]),                       \
                                     integer_field("z", (position)[AXIS_Z])))

static void send_action(Bot *bot, Action action, const int position[3], int face) {
    bool is_acknowledged = action == ACTION_START_DIGGING || action == ACTION_FINISH_DIGGING;
    int64_t ticket = is_acknowledged ? ++bot->actions.asked : 0;
    packets_send(bot, "block_dig",
                 RECORD(integer_field("status", action), LOCATION(position),
                        integer_field("face", face), integer_field("sequence", ticket)));
}

static void send_hand_action(Bot *bot, Action action) {
    send_action(bot, action, (int[3]){0}, 0);
    packets_flush(bot);
}

static void swing(Bot *bot, bool off_hand) {
    packets_send(bot, packets_can_send(bot, "punch") ? "punch" : "arm_animation",
                 RECORD(integer_field("hand", off_hand)));
}

void bot_swing(Bot *bot, bool off_hand) {
    swing(bot, off_hand);
    packets_flush(bot);
}

/* Looks at the middle of the face, and gives that point within the block. */
static void aim(Bot *bot, const int position[3], int face, double cursor[3]) {
    static const int axis_of_face_pair[] = {AXIS_Y, AXIS_Z, AXIS_X};
    double point[3];
    for (int axis = 0; axis < 3; axis++) {
        cursor[axis] = axis == axis_of_face_pair[face / 2] ? face % 2 : 0.5;
        point[axis] = position[axis] + cursor[axis];
    }
    Body body = bot->body;
    physics_look_at(&body, point);
    bot_look(bot, body.yaw, body.pitch);
}

static int64_t send_use(Bot *bot, const int position[3], int face, const double cursor[3],
                        bool off_hand) {
    int64_t ticket = ++bot->actions.asked;
    /* 1.8 counts the cursor in sixteenths, and corrects a client that names the wrong item. */
    bool is_in_sixteenths = !packets_can_send(bot, "use_item");
    static const char *const names[] = {"cursorX", "cursorY", "cursorZ"};
    Value at[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = is_in_sixteenths ? integer_field(names[axis], lround(cursor[axis] * 16))
                                    : real_field(names[axis], cursor[axis]);
    }
    packets_send(bot, "block_place",
                 RECORD(integer_field("hand", off_hand), LOCATION(position),
                        integer_field("direction", face), at[AXIS_X], at[AXIS_Y], at[AXIS_Z],
                        renamed_field("heldItem", slot_empty()),
                        boolean_field("insideBlock", false), boolean_field("worldBorderHit", false),
                        integer_field("sequence", ticket)));
    packets_flush(bot);
    return ticket;
}

int64_t bot_use_block(Bot *bot, const int position[3], int face, bool off_hand) {
    double cursor[3];
    aim(bot, position, face, cursor);
    return send_use(bot, position, face, cursor, off_hand);
}

int64_t bot_use_item(Bot *bot, bool off_hand) {
    if (!packets_can_send(bot, "use_item")) {
        return send_use(bot, (int[]){-1, -1, -1}, FACE_NONE, (double[3]){0}, off_hand);
    }
    int64_t ticket = ++bot->actions.asked;
    const Value *look = RECORD(real_field("x", bot->body.yaw), real_field("y", bot->body.pitch));
    packets_send(bot, "use_item",
                 RECORD(integer_field("hand", off_hand), integer_field("sequence", ticket),
                        renamed_field("rotation", look)));
    packets_flush(bot);
    return ticket;
}

void bot_release_item(Bot *bot) {
    send_hand_action(bot, ACTION_RELEASE);
}

/* The game's server takes it that the client has removed the items, and speaks only to disagree. */
void bot_drop(Bot *bot, bool whole_stack) {
    stack_shrink(inventory_hand(bot_inventory(bot), false), whole_stack ? INT32_MAX : 1);
    send_hand_action(bot, whole_stack ? ACTION_DROP_STACK : ACTION_DROP_ONE);
}

static const Block *block_at(const Bot *bot, const int position[3]) {
    StateId state;
    if (!world_get(&bot->world, position[AXIS_X], position[AXIS_Y], position[AXIS_Z], &state)) {
        return NULL;
    }
    return blocks_block(bot->world.blocks, state);
}

/* Whether the line passes through the inside of the box, and not only along it. */
static bool pierces(const double from[3], const double to[3], const int corner[3],
                    const ShapeBox *box) {
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        double low = corner[axis] + (double)box->min[axis] + TOUCHING - from[axis];
        double high = corner[axis] + (double)box->max[axis] - TOUCHING - from[axis];
        double length = to[axis] - from[axis];
        if (length != 0) {
            enters = fmax(enters, fmin(low / length, high / length));
            leaves = fmin(leaves, fmax(low / length, high / length));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enters < leaves;
}

const char *bot_obstacle(const Bot *bot, const double point[3]) {
    double eyes[3];
    Box around = {0};
    for (int axis = 0; axis < 3; axis++) {
        eyes[axis] = bot->body.position[axis] + (axis == AXIS_Y ? PLAYER_EYE_HEIGHT : 0);
        around.min[axis] = fmin(eyes[axis], point[axis]) - TOUCHING;
        around.max[axis] = fmax(eyes[axis], point[axis]) + TOUCHING;
    }
    for (Cells cells = cells_of(&around, 0); cells_next(&cells);) {
        StateId state;
        if (!world_get(&bot->world, cells.at[AXIS_X], cells.at[AXIS_Y], cells.at[AXIS_Z], &state)) {
            continue;
        }
        const Shape *shape = blocks_collision(bot->world.blocks, state);
        for (size_t i = 0; i < shape->count; i++) {
            ShapeBox box = shape->boxes[i];
            box.max[AXIS_Y] = fminf(box.max[AXIS_Y], 1); /* a fence is taller only to feet */
            if (pierces(eyes, point, cells.at, &box)) {
                const char *name = blocks_block(bot->world.blocks, state)->name;
                return name ? name : "an unknown block";
            }
        }
    }
    return NULL;
}

static bool are_eyes_in_water(const Bot *bot) {
    static const double pupil = 0.01;
    Box eyes = {0};
    for (int axis = 0; axis < 3; axis++) {
        eyes.min[axis] = bot->body.position[axis] + (axis == AXIS_Y ? PLAYER_EYE_HEIGHT : 0);
        eyes.max[axis] = eyes.min[axis] + pupil;
    }
    return fluids_immersion(&bot->world, eyes, FLUID_WATER).depth > 0;
}

static Value own_attribute(const Bot *bot, const char *name) {
    const Surroundings *surroundings = surroundings_of(bot);
    const Entity *self = surroundings_entity(surroundings, surroundings->own_id);
    return self ? note_get(&self->entry.note, name) : value_absent;
}

float bot_dig_rate(const Bot *bot, const int position[3]) {
    const Block *block = block_at(bot, position);
    if (bot->game_mode == GAME_MODE_CREATIVE) {
        return 1;
    }
    const Value *tags = tags_of_blocks(bot);
    if (!block || !block->name || !tags) {
        return -1;
    }
    Inventory *inventory = bot_inventory(bot);
    Arena arena = {0};
    Digger digger = {
        .names = bot_item_names(bot),
        .version = bot->version,
        .tags = tags,
        .tool = stack_slot(inventory_hand(inventory, false), &arena),
        .helmet = stack_slot(&inventory->own[SLOT_HEAD], &arena),
        .haste = hands_of(bot)->haste,
        .fatigue = hands_of(bot)->fatigue,
        .break_speed = own_attribute(bot, "block_break_speed"),
        .efficiency = own_attribute(bot, "mining_efficiency"),
        .submerged_speed = own_attribute(bot, "submerged_mining_speed"),
        .on_ground = bot->body.on_ground,
        .is_submerged = are_eyes_in_water(bot),
    };
    float rate = digging_rate(&digger, block);
    arena_free(&arena);
    return rate;
}

void bot_set_dig_effects(Bot *bot, int haste, int fatigue) {
    hands_of(bot)->haste = haste;
    hands_of(bot)->fatigue = fatigue;
}

static void end_dig(Bot *bot, DigState state) {
    hands_of(bot)->dig.state = state;
    bot->has_answers = true;
}

void bot_stop_digging(Bot *bot) {
    const Dig *dig = &hands_of(bot)->dig;
    if (dig->state == DIG_GOING) {
        send_action(bot, ACTION_STOP_DIGGING, dig->position, 0);
        packets_flush(bot);
        end_dig(bot, DIG_STOPPED);
    }
}

/* A block that takes no time breaks at the start, with no finish. */
void bot_dig(Bot *bot, const int position[3], int face) {
    bot_stop_digging(bot);
    Dig *dig = &hands_of(bot)->dig;
    *dig = (Dig){.face = face, .block = block_at(bot, position)};
    memcpy(dig->position, position, sizeof dig->position);
    dig->state = bot_dig_rate(bot, position) >= 1 ? DIG_DONE : DIG_GOING;
    aim(bot, position, face, (double[3]){0});
    send_action(bot, ACTION_START_DIGGING, position, face);
    swing(bot, false);
    packets_flush(bot);
}

static void keep_digging(Bot *bot) {
    Dig *dig = &hands_of(bot)->dig;
    if (dig->state != DIG_GOING) {
        return;
    }
    if (!bot->is_ready || bot->is_dead || block_at(bot, dig->position) != dig->block) {
        bot_stop_digging(bot);
        return;
    }
    dig->ticks++;
    dig->progress += bot_dig_rate(bot, dig->position);
    if (dig->progress >= 1) {
        send_action(bot, ACTION_FINISH_DIGGING, dig->position, dig->face);
        end_dig(bot, DIG_DONE);
    }
    swing(bot, false);
}

static void abandon_dig(Bot *bot) {
    if (hands_of(bot)->dig.state == DIG_GOING) {
        end_dig(bot, DIG_STOPPED);
    }
}

static void on_status(Bot *bot, Packet *packet) {
    Hands *hands = hands_of(bot);
    if (value_integer(packet->fields, "entityId") == surroundings_of(bot)->own_id &&
        value_integer(packet->fields, "entityStatus") == STATUS_FINISHED_USING) {
        hands->finished_uses++;
        bot->has_answers = true;
    }
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "entity_status", on_status, NULL},
    {0},
};

const Subject HANDS_SUBJECT = {
    .handlers = HANDLERS,
    .state_size = sizeof(Hands),
    .hooks = {[HOOK_TICK] = keep_digging, [HOOK_LEAVE_WORLD] = abandon_dig},
};
