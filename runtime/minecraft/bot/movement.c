/* The player's tick, what it tells the server about its body, and teleports. */
#include "minecraft/bot/contact.h"
#include "minecraft/bot/forces.h"
#include "minecraft/bot/hands.h"
#include "minecraft/bot/packets.h"

#include <math.h>
#include <string.h>

static const double SMALLEST_REPORTED_MOVE = 2e-4;
static const double SMALLEST_COARSE_MOVE = 0.03;
static const double SAME_PLACE = 1e-3;

enum {
    TICK_MS = 50,
    BEAT_MS = 10, /* players start on these, so that a crowd wakes the loop five times a tick */
    TICKS_BETWEEN_POSITIONS = 20
};

enum {
    KEY_FORWARD = 1,
    KEY_JUMP = 16,
    KEY_SNEAK = 32,
    KEY_SPRINT = 64,
    OLD_KEY_DISMOUNT = 2
};

enum {
    MOVE_ON_GROUND = 1,
    MOVE_BLOCKED = 2
};

/* The first three bits are the position's axes, and three from RELATIVE_VELOCITY the velocity's. */
enum {
    RELATIVE_YAW = 8,
    RELATIVE_PITCH = 16,
    RELATIVE_VELOCITY = 32
};

static double distance_between(const double a[3], const double b[3]) {
    return hypot(hypot(a[AXIS_X] - b[AXIS_X], a[AXIS_Z] - b[AXIS_Z]), a[AXIS_Y] - b[AXIS_Y]);
}

static void extend_trail(Bot *bot) {
    memmove(bot->movement.trail[1], bot->movement.trail[0],
            sizeof bot->movement.trail - sizeof bot->movement.trail[0]);
    memcpy(bot->movement.trail[0], bot->body.position, sizeof bot->movement.trail[0]);
}

static bool is_on_trail(const Bot *bot, const double position[3]) {
    for (size_t i = 0; i < TRAIL_LENGTH; i++) {
        if (distance_between(bot->movement.trail[i], position) <= SAME_PLACE) {
            return true;
        }
    }
    return false;
}

static void send_move(Bot *bot, bool with_position, bool with_look) {
    static const char *const packets[2][2] = {{"flying", "look"}, {"position", "position_look"}};
    const Body *body = &bot->body;
    int flags = (body->on_ground ? MOVE_ON_GROUND : 0) | (body->is_blocked ? MOVE_BLOCKED : 0);
    packets_send(bot, packets[with_position][with_look],
                 RECORD(real_field("x", body->position[AXIS_X]),
                        real_field("y", body->position[AXIS_Y]),
                        real_field("z", body->position[AXIS_Z]), real_field("yaw", body->yaw),
                        real_field("pitch", body->pitch),
                        boolean_field("onGround", body->on_ground), integer_field("flags", flags)));
    if (with_position) {
        extend_trail(bot);
        bot->movement.ticks_since_position = 0;
    }
    if (with_look) {
        bot->movement.reported.yaw = body->yaw;
        bot->movement.reported.pitch = body->pitch;
    }
    bot->movement.reported.on_ground = body->on_ground;
    bot->movement.reported.is_blocked = body->is_blocked;
}

void movement_report_footing(Bot *bot) {
    send_move(bot, false, false);
}

/* Like the game: only what changed, and the position once a second in any case. */
static void report_move(Bot *bot) {
    const Body *body = &bot->body;
    const Body *reported = &bot->movement.reported;
    double distance = distance_between(body->position, bot->movement.trail[0]);
    bool has_moved = distance > SMALLEST_REPORTED_MOVE;
    bool is_coarse = rules_have(bot->world.rules, RULE_COARSE_REPORTS);
    bool is_position_due = ++bot->movement.ticks_since_position >= TICKS_BETWEEN_POSITIONS ||
                           (is_coarse ? distance > SMALLEST_COARSE_MOVE : has_moved);
    bool has_turned = body->yaw != reported->yaw || body->pitch != reported->pitch;
    if (is_position_due || has_turned || body->on_ground != reported->on_ground ||
        body->is_blocked != reported->is_blocked) {
        send_move(bot, is_position_due, has_turned);
    }
    bot->has_changed |= has_moved;
    bot->movement.may_be_pushed |= has_moved;
}

/* A version that lacks the action refuses to write it, and reads it from the keys instead. */
static void report_action(Bot *bot, const char *action) {
    if (packets_can_send(bot, "entity_action")) {
        bot_send_packet(bot, "entity_action",
                        RECORD(integer_field("entityId", bot->entity_id),
                               string_field("actionId", action), integer_field("jumpBoost", 0)));
    }
}

static void report_keys(Bot *bot, Controls controls) {
    Movement *movement = &bot->movement;
    int keys = (controls.forward > 0 ? KEY_FORWARD : 0) | (controls.jump ? KEY_JUMP : 0) |
               (controls.sneak ? KEY_SNEAK : 0) | (controls.sprint ? KEY_SPRINT : 0);
    if ((keys ^ movement->reported_keys) & KEY_SNEAK) {
        report_action(bot, controls.sneak ? "start_sneaking" : "stop_sneaking");
    }
    if (keys != movement->reported_keys) {
        movement->reported_keys = keys;
        packets_send(bot, "player_input", RECORD(integer_field("inputs", keys)));
    }
    if (bot->body.is_sprinting != movement->reported.is_sprinting) {
        movement->reported.is_sprinting = bot->body.is_sprinting;
        report_action(bot, bot->body.is_sprinting ? "start_sprinting" : "stop_sprinting");
    }
}

bool movement_has_terrain(const Bot *bot) {
    const double *at = bot->body.position;
    return world_chunk(&bot->world, chunk_coordinate((int)floor(at[AXIS_X])),
                       chunk_coordinate((int)floor(at[AXIS_Z]))) != NULL;
}

static void end_walk(Bot *bot, WalkOutcome outcome) {
    bot->movement.walk_outcome = outcome;
    walk_halt(&bot->body);
    bot->has_answers = true;
}

void bot_stop_walking(Bot *bot) {
    if (bot->movement.walk_outcome == WALK_GOING) {
        end_walk(bot, WALK_INTERRUPTED);
    }
}

static void walk_on(Bot *bot) {
    Movement *movement = &bot->movement;
    Walk *walk = &movement->walk;
    WalkOutcome outcome = walk->finds_way
                              ? journey_tick(&movement->journey, walk, &bot->body, &bot->world)
                              : walk_tick(walk, &bot->body, &bot->world);
    if (outcome != WALK_GOING) {
        end_walk(bot, outcome);
    }
}

/* Faces come in pairs, the lower one first, in the order y, z, x. */
static int face_towards_eyes(const Body *body, const int cell[3]) {
    static const int axes[] = {AXIS_Y, AXIS_Z, AXIS_X};
    int face = 0;
    double furthest = 0;
    for (int pair = 0; pair < 3; pair++) {
        int axis = axes[pair];
        double eyes = body->position[axis] + (axis == AXIS_Y ? body_eye_height(body) : 0);
        double offset = eyes - (cell[axis] + 0.5);
        if (fabs(offset) > furthest) {
            furthest = fabs(offset);
            face = 2 * pair + (offset > 0);
        }
    }
    return face;
}

static void attend_to_door(Bot *bot) {
    Movement *movement = &bot->movement;
    Knock *knock = &movement->journey.knock;
    if (knock->is_due) {
        /* A door is clicked at the height of the eyes. */
        int cell[] = {knock->cell[AXIS_X], knock->cell[AXIS_Y], knock->cell[AXIS_Z]};
        Material above = world_material(&bot->world, cell[AXIS_X], cell[AXIS_Y] + 1, cell[AXIS_Z]);
        cell[AXIS_Y] += above.family == FAMILY_DOOR && above.is_upper;
        knock->is_due = false;
        bot_use_block(bot, cell, face_towards_eyes(&bot->body, cell), false);
        bot_swing(bot, false);
        movement->knock_ticket = bot_ask_barrier(bot, BARRIER_GAME);
    } else if (knock->ticks > 0) {
        knock->ticks_heard += bot->barriers[BARRIER_GAME].answered >= movement->knock_ticket;
    }
}

void movement_take_seat(Bot *bot) {
    Body *body = &bot->body;
    bool was_riding = bot->movement.is_riding;
    bot->movement.is_riding = contact_ride(bot);
    bot->has_changed |= bot->movement.is_riding != was_riding;
    if (bot->movement.is_riding) {
        bot_stop_walking(bot);
        memset(body->velocity, 0, sizeof body->velocity);
        body->on_ground = body->is_blocked = body->is_sprinting = false;
        body->pose = POSE_UPRIGHT;
        body->fall_distance = 0;
    }
}

/* A passenger says where it looks and which keys it holds, but never where it is. */
static void report_riding(Bot *bot) {
    bool sneaks = bot->movement.keeps_sneaking;
    bot->movement.wants_to_jump = false;
    report_keys(bot, (Controls){.sneak = sneaks});
    send_move(bot, false, true);
    packets_send(bot, "steer_vehicle",
                 RECORD(real_field("sideways", 0), real_field("forward", 0),
                        integer_field("jump", sneaks ? OLD_KEY_DISMOUNT : 0)));
    bot->movement.ticks_since_position = 0;
}

static void move_body(Bot *bot) {
    Movement *movement = &bot->movement;
    Controls controls = {.sneak = movement->keeps_sneaking, .jump = movement->wants_to_jump};
    movement->wants_to_jump = false;
    bot->body.condition = &movement->condition;
    forces_check_boots(bot);
    contact_push(bot);
    if (movement->walk_outcome == WALK_GOING) {
        walk_on(bot);
        controls = movement->walk.controls;
    } else {
        physics_tick(&bot->body, controls, &bot->world);
    }
    report_keys(bot, controls);
    report_move(bot);
    if (movement->walk_outcome == WALK_GOING) {
        attend_to_door(bot);
    }
}

static void on_tick(uv_timer_t *ticker);

/* Ticks keep to a fixed beat, but those that a stall has swallowed are not made up for. */
static void schedule_tick(Bot *bot) {
    uint64_t now = uv_now(uv_default_loop());
    bot->movement.next_tick += TICK_MS;
    if (bot->movement.next_tick <= now) {
        bot->movement.next_tick = now - now % BEAT_MS + TICK_MS;
    }
    uv_timer_start(&bot->ticker, on_tick, bot->movement.next_tick - now, 0);
}

static void on_tick(uv_timer_t *ticker) {
    Bot *bot = ticker->data;
    schedule_tick(bot);
    subjects_run(bot, HOOK_TICK);
    if (bot->movement.is_riding) {
        movement_take_seat(bot);
    }
    if (bot->is_ready && !bot->is_dead && bot->movement.is_riding) {
        report_riding(bot);
    } else if (bot->is_ready && !bot->is_dead && movement_has_terrain(bot)) {
        move_body(bot);
    }
    packets_send(bot, "tick_end", NO_FIELDS);
    packets_flush(bot);
    bot_report(bot);
}

void movement_start_ticking(Bot *bot) {
    bot->movement.next_tick = 0;
    schedule_tick(bot);
}

void bot_look(Bot *bot, float yaw, float pitch) {
    bot->body.yaw = yaw;
    bot->body.pitch = pitch;
    send_move(bot, false, true);
    packets_flush(bot);
}

void bot_sneak(Bot *bot, bool sneaks) {
    bot->movement.keeps_sneaking = bot->movement.walk.sneaks = sneaks;
    report_keys(bot, (Controls){.sneak = sneaks});
    packets_flush(bot);
}

void bot_jump(Bot *bot) {
    bot->movement.wants_to_jump = true;
}

void bot_claim_position(Bot *bot, const double position[3]) {
    memcpy(bot->body.position, position, sizeof bot->body.position);
    memset(bot->body.velocity, 0, sizeof bot->body.velocity);
    bot->body.on_ground = false;
    bot->has_changed = true;
    send_move(bot, true, false);
    packets_flush(bot);
}

/* A walk that carries on from one that ran out of time does not try the same doors again. */
void bot_walk(Bot *bot, const Walk *walk) {
    Journey *journey = &bot->movement.journey;
    Doors locked = bot->movement.walk_outcome == WALK_OUT_OF_TIME ? journey->locked : (Doors){0};
    journey_clear(journey);
    journey->locked = locked;
    bot->movement.walk = *walk;
    bot->movement.walk.sneaks |= bot->movement.keeps_sneaking;
    bot->movement.walk_outcome = WALK_GOING;
}

static bool turn(Body *body, const Value *fields, bool adds_yaw, bool adds_pitch) {
    float yaw = (float)value_real(fields, "yaw") + (adds_yaw ? body->yaw : 0);
    float pitch = (float)value_real(fields, "pitch") + (adds_pitch ? body->pitch : 0);
    if (!isfinite(yaw) || !isfinite(pitch)) {
        return false;
    }
    body->yaw = yaw;
    body->pitch = fminf(fmaxf(pitch, -90), 90);
    return true;
}

/* False when the packet leads somewhere that no world reaches. */
static bool apply_teleport(Body *body, const Value *fields) {
    static const char *const places[] = {"x", "y", "z"};
    static const char *const speeds[] = {"dx", "dy", "dz"};
    int64_t relative = value_integer(fields, "flags");
    /* Before the packet had a velocity, a relative move kept the player's own. */
    int64_t keeps_velocity = value_has(fields, "dx") ? relative / RELATIVE_VELOCITY : relative;
    for (int axis = 0; axis < 3; axis++) {
        double *place = &body->position[axis];
        double *speed = &body->velocity[axis];
        *place = value_real(fields, places[axis]) + (relative >> axis & 1 ? *place : 0);
        *speed = value_real(fields, speeds[axis]) + (keeps_velocity >> axis & 1 ? *speed : 0);
        *speed = body_limit_speed(*speed);
        if (!(fabs(*place) <= WORLD_BORDER)) {
            return false;
        }
    }
    return turn(body, fields, relative & RELATIVE_YAW, relative & RELATIVE_PITCH);
}

static void on_teleport(Bot *bot, Packet *packet) {
    Body body = bot->body;
    if (!apply_teleport(&body, packet->fields)) {
        packet->error = "the position is outside any world";
        return;
    }
    /* A server also sends this packet to refuse a step, or just to repeat where the player is.
     * Then it names a place that the player has just reported, and must not pass for a journey. */
    bool is_journey = !bot->has_position || !is_on_trail(bot, body.position);
    bool has_moved = distance_between(body.position, bot->body.position) > SAME_PLACE;
    bot->body = body;
    bot->movement.may_be_pushed = true;
    if (is_journey) {
        bot_stop_walking(bot);
        bot->displacements++;
        bot->body.on_ground = false;
        bot->body.is_blocked = false;
        bot->body.fall_distance = 0;
        for (size_t i = 0; i < TRAIL_LENGTH; i++) {
            extend_trail(bot);
        }
    }
    bot->has_position = bot->has_spawned;
    bot->has_changed = true;
    packets_send(bot, "teleport_confirm", packet->fields);
    send_move(bot, true, true);
    if (is_journey || has_moved) {
        bot_emit(
            bot, "teleport",
            RECORD(real_field("x", body.position[AXIS_X]), real_field("y", body.position[AXIS_Y]),
                   real_field("z", body.position[AXIS_Z]), boolean_field("setback", !is_journey)));
    }
}

static void on_rotation(Bot *bot, Packet *packet) {
    if (!turn(&bot->body, packet->fields, value_integer(packet->fields, "relativeYaw"),
              value_integer(packet->fields, "relativePitch"))) {
        packet->error = "the angles are not numbers";
        return;
    }
    bot->has_changed = true;
    send_move(bot, false, true);
}

/* What `tp ... facing` sends. The point is where an entity to face was at that moment. */
static void on_face(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    double lift = value_integer(fields, "feet_eyes") ? 0 : PLAYER_EYE_HEIGHT;
    double point[] = {value_real(fields, "x"), value_real(fields, "y") + lift,
                      value_real(fields, "z")};
    if (!isfinite(point[AXIS_X] + point[AXIS_Y] + point[AXIS_Z])) {
        packet->error = "the point is outside any world";
        return;
    }
    physics_look_at(&bot->body, point);
    bot->has_changed = true;
}

/* The server's new player stands upright on its feet, and has no key pressed. */
static void forget_keys(Bot *bot) {
    bot->movement.reported_keys = 0;
    bot->movement.reported.is_sprinting = false;
    bot->movement.is_riding = false;
}

static void on_respawn(Bot *bot, Packet *packet) {
    forget_keys(bot);
    forces_on_respawn(bot, packet);
}

static void stand_still(Bot *bot) {
    bot->movement.walk_outcome = WALK_INTERRUPTED;
}

static void leave_server(Bot *bot) {
    uv_timer_stop(&bot->ticker);
    forget_keys(bot);
    bot->movement.condition = USUAL_CONDITION;
}

static void abandon_journey(Bot *bot) {
    journey_clear(&bot->movement.journey);
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "position", on_teleport, NULL},
    {IN_PLAY, "player_rotation", on_rotation, NULL},
    {IN_PLAY, "face_player", on_face, NULL},
    {IN_PLAY, "respawn", on_respawn, NULL},
    {IN_PLAY, "update_health", forces_on_health, NULL},
    {IN_PLAY, "explosion", forces_on_explosion, "playerKnockback"},
    {IN_PLAY, "entity_velocity", forces_on_velocity, "entityId"},
    {IN_PLAY, "entity_update_attributes", forces_on_attributes, "entityId"},
    {IN_PLAY, "update_attributes", forces_on_attributes, "entityId"},
    {IN_PLAY, "entity_effect", forces_on_effect, "entityId"},
    {IN_PLAY, "remove_entity_effect", forces_on_effect, "entityId"},
    {0},
};

const Subject MOVEMENT_SUBJECT = {
    .handlers = HANDLERS,
    .hooks = {[HOOK_OPEN] = stand_still,
              [HOOK_LEAVE_SERVER] = leave_server,
              [HOOK_CLOSE] = abandon_journey},
};
