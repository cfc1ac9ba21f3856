/* What the client of only one version does on top of moving. */
#include "minecraft/bot/packets.h"

/* A server of 1.8 lets a player eat, burn and heal only when a move arrives. */
static void report_idleness(Bot *bot) {
    if (bot->is_ready && !bot->is_dead && bot->movement.ticks_since_position > 0 &&
        version_has_trait(bot->version, "idle_moves")) {
        movement_report_footing(bot);
    }
}

/* From 26.3 the answer to a teleport says where it has led, so this must follow movement. */
static void on_teleport(Bot *bot, Packet *packet) {
    const Body *body = &bot->body;
    packets_send(
        bot, "accept_teleportation",
        RECORD(*value_get(packet->fields, "teleportId"), real_field("x", body->position[AXIS_X]),
               real_field("y", body->position[AXIS_Y]), real_field("z", body->position[AXIS_Z]),
               real_field("yaw", body->yaw), real_field("pitch", body->pitch)));
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "position", on_teleport, "teleportId"},
    {0},
};

const Subject HABITS_SUBJECT = {.handlers = HANDLERS, .hooks = {[HOOK_TICK] = report_idleness}};
