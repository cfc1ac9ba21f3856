/* The life of a player: its connection and its events. */
#include "minecraft/bot/packets.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    FAREWELL_MS = 1000
};

void bot_emit(Bot *bot, const char *event, const Value *fields) {
    if (bot->listener) {
        bot->listener(bot->context, event, fields);
    }
}

static void emit_if(Bot *bot, bool *is_due, const char *event) {
    if (*is_due) {
        *is_due = false;
        bot_emit(bot, event, NO_FIELDS);
    }
}

void bot_report(Bot *bot) {
    emit_if(bot, &bot->has_unreported_death, "death");
    emit_if(bot, &bot->has_changed, "changed");
    emit_if(bot, &bot->has_answers, "answered");
}

static void disconnect(Bot *bot) {
    if (bot->connection) {
        connection_close(bot->connection);
        bot->connection = NULL;
    }
    bot->is_departing = false;
    bundle_drop(bot);
    player_leave_server(bot);
}

void bot_end(Bot *bot, const char *message, const Value *details) {
    disconnect(bot);
    bot_emit(bot, "ended",
             RECORD(string_field("message", message),
                    string_field("state", protocol_state_name(bot->state)), *details));
}

static void on_opened(void *bot) {
    join_begin(bot);
}

static void on_received(void *owner, Reader *packet) {
    Bot *bot = owner;
    if (!bot->is_departing) {
        bundle_receive(bot, packet);
    }
}

static void on_drained(void *bot) {
    player_check_ready(bot);
    bot_report(bot);
}

static void go_to_next_server(uv_timer_t *ticker) {
    Bot *bot = ticker->data;
    if (!bot_reconnect(bot)) {
        bot_end(bot, "the server transferred the player to a host name that is not valid",
                NO_FIELDS);
    }
}

static void on_ended(void *owner, const char *why) {
    Bot *bot = owner;
    if (bot->is_departing) {
        go_to_next_server(&bot->ticker);
    } else {
        bot_end(bot, why, NO_FIELDS);
    }
}

void bot_depart(Bot *bot) {
    bot_quit(bot);
    bundle_drop(bot);
    player_leave_server(bot);
    bot->state = STATE_HANDSHAKE;
    bot->is_departing = true;
    uv_timer_start(&bot->ticker, go_to_next_server, FAREWELL_MS, 0);
}

bool bot_reconnect(Bot *bot) {
    static const ConnectionHandlers handlers = {on_opened, on_received, on_drained, on_ended};
    disconnect(bot);
    /* The status exchange is the same in every version. */
    packets_use_version(bot, bot->version ? bot->version : version_newest());
    bot->state = STATE_HANDSHAKE;
    bot->connection = connection_open(bot->host, bot->port, &handlers, bot);
    return bot->connection != NULL;
}

Bot *bot_new(const BotOptions *options) {
    Bot *bot = memory_new(sizeof *bot);
    bot->listener = options->listener;
    bot->context = options->context;
    bot->name = memory_copy_text(options->name);
    bot->host = memory_copy_text(options->host);
    bot->port = options->port;
    bot->wanted_view_distance = options->view_distance;
    if (options->release) {
        bot->version = version_by_release(options->release);
        bot->release = version_release_in(bot->version, options->release);
    }
    uv_timer_init(uv_default_loop(), &bot->ticker);
    bot->ticker.data = bot;
    subjects_open(bot);
    return bot;
}

Bot *bot_open(const BotOptions *options) {
    Bot *bot = bot_new(options);
    if (!bot_reconnect(bot)) {
        bot_close(bot);
        return NULL;
    }
    return bot;
}

void bot_quit(Bot *bot) {
    if (bot->connection) {
        connection_finish(bot->connection);
    }
}

/* Freeing waits for the loop, since a handler further up the stack may still hold the player. */
static void on_ticker_closed(uv_handle_t *ticker) {
    Bot *bot = ticker->data;
    subjects_close(bot);
    registries_clear(&bot->registries);
    buffer_free(&bot->watched_packets);
    free(bot->dimension);
    free(bot->host);
    free(bot->name);
    free(bot);
}

void bot_close(Bot *bot) {
    bot->listener = NULL;
    disconnect(bot);
    uv_close((uv_handle_t *)&bot->ticker, on_ticker_closed);
}
