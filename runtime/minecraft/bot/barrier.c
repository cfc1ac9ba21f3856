/* Questions whose only purpose is their answer, which shows how far the server has come. */
#include "minecraft/bot/packets.h"

bool bot_has_barrier(const Bot *bot, BarrierKind kind) {
    if (kind == BARRIER_GAME) {
        return true;
    }
    return bot->version &&
           packet_by_name(&version_protocol(bot->version)->to_server[STATE_PLAY], "ping_request");
}

/* A ping is answered by the network thread. A request for statistics is answered by the game's
 * thread, in turn with the player's other packets. */
static void send_barrier(Bot *bot, BarrierKind kind) {
    if (kind == BARRIER_NETWORK) {
        packets_send(bot, "ping_request", RECORD(integer_field("id", bot->barriers[kind].asked)));
    } else {
        packets_send(bot, "client_command", RECORD(string_field("actionId", "request_stats")));
        bot->statistics_awaited++;
    }
}

int64_t bot_ask_barrier(Bot *bot, BarrierKind kind) {
    bot->barriers[kind].asked++;
    if (bot->has_spawned) {
        send_barrier(bot, kind);
        packets_flush(bot);
    }
    return bot->barriers[kind].asked;
}

/* Requests made between worlds were not sent, and those to the last server may have been lost.
 * One new request stands for them all. */
void barrier_repeat(Bot *bot) {
    bot->statistics_awaited = 0;
    for (BarrierKind kind = 0; kind < BARRIER_KINDS; kind++) {
        if (bot->barriers[kind].answered < bot->barriers[kind].asked) {
            send_barrier(bot, kind);
        }
    }
}

static void note_answer(Bot *bot, Tickets *tickets, int64_t ticket) {
    if (ticket > tickets->answered && ticket <= tickets->asked) {
        tickets->answered = ticket;
        bot->has_answers = true;
    }
}

static void on_ping_response(Bot *bot, Packet *packet) {
    note_answer(bot, &bot->barriers[BARRIER_NETWORK], value_integer(packet->fields, "id"));
}

/* These replies carry no id, but they come in order. */
static void on_statistics(Bot *bot, Packet *packet) {
    (void)packet;
    if (bot->has_spawned && bot->statistics_awaited > 0) {
        Tickets *tickets = &bot->barriers[BARRIER_GAME];
        note_answer(bot, tickets, tickets->asked - --bot->statistics_awaited);
    }
}

static void on_action_acknowledged(Bot *bot, Packet *packet) {
    note_answer(bot, &bot->actions, value_integer(packet->fields, "sequenceId"));
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "ping_response", on_ping_response, NULL},
    {IN_PLAY, "statistics", on_statistics, NULL},
    {IN_PLAY, "acknowledge_player_digging", on_action_acknowledged, NULL},
    {0},
};

const Subject BARRIER_SUBJECT = {.handlers = HANDLERS};
