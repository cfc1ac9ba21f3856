/* What a link needs in any state: keep-alives, resource packs, cookies, transfers, kicks. */
#include "minecraft/bot/packets.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "minecraft/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    PACK_LOADED = 0,
    PACK_DECLINED = 1,
    PACK_ACCEPTED = 3,
    PACK_DOWNLOADED = 4
};

enum {
    LARGEST_COOKIE = 5120, /* the game's limit */
    MOST_COOKIES = 256
};

typedef struct Cookie {
    struct Cookie *next;
    char *key;
    Buffer value;
} Cookie;

static void on_keep_alive(Bot *bot, Packet *packet) {
    packets_send(bot, "keep_alive", packet->fields);
}

static void on_ping(Bot *bot, Packet *packet) {
    packets_send(bot, "pong", packet->fields);
}

static void on_kick(Bot *bot, Packet *packet) {
    const Value *reason = value_get(packet->fields, "reason");
    Value component = text_component(packet->arena, reason);
    const char *text = packet_text(packet, reason);
    if (join_retry(bot, text)) {
        return;
    }
    bot_end(bot, text,
            RECORD(boolean_field("kicked", true),
                   renamed_field("key", value_get(&component, "translate"))));
}

void bot_decline_packs(Bot *bot, bool declines) {
    bot->declines_packs = declines;
}

static void answer_pack(Bot *bot, const Value *offer, int result) {
    packets_send(bot, "resource_pack_receive",
                 RECORD(integer_field("result", result), renamed_field(NULL, offer)));
}

/* A player without a screen has no use for the pack, but the server waits for a final answer. */
static void on_resource_pack(Bot *bot, Packet *packet) {
    if (bot->declines_packs) {
        answer_pack(bot, packet->fields, PACK_DECLINED);
        return;
    }
    answer_pack(bot, packet->fields, PACK_ACCEPTED);
    /* The step "downloaded" came in the same version as the UUID. */
    if (value_has(packet->fields, "uuid")) {
        answer_pack(bot, packet->fields, PACK_DOWNLOADED);
    }
    answer_pack(bot, packet->fields, PACK_LOADED);
}

/* The link to the cookie of that key, or to the end of the list; NULL if the list is full. */
static Cookie **find_cookie(Bot *bot, const char *key) {
    Cookie **link = &bot->cookies;
    for (int count = 0; *link && strcmp((*link)->key, key) != 0; link = &(*link)->next) {
        if (++count == MOST_COOKIES) {
            return NULL;
        }
    }
    return link;
}

static void on_store_cookie(Bot *bot, Packet *packet) {
    const char *key = value_text(packet->fields, "key");
    const Value *value = value_get(packet->fields, "value");
    Cookie **link = find_cookie(bot, key);
    if (!link || value->count > LARGEST_COOKIE || strlen(key) > LARGEST_COOKIE) {
        packet->error = "the cookie is too large, or one too many";
        return;
    }
    if (!*link) {
        *link = memory_new(sizeof(Cookie));
        (*link)->key = memory_copy_text(key);
    }
    (*link)->value.length = 0;
    buffer_append(&(*link)->value, value->bytes, value->count);
}

static void on_cookie_request(Bot *bot, Packet *packet) {
    const char *key = value_text(packet->fields, "cookie");
    Cookie **link = find_cookie(bot, key);
    Value value = {.name = "value"};
    if (link && *link) {
        value = bytes_field("value", (*link)->value.data, (*link)->value.length);
    }
    packets_send(bot, "cookie_response", RECORD(string_field("key", key), value));
}

static void forget_cookies(Bot *bot) {
    while (bot->cookies) {
        Cookie *cookie = bot->cookies;
        bot->cookies = cookie->next;
        buffer_free(&cookie->value);
        free(cookie->key);
        free(cookie);
    }
}

static void on_transfer(Bot *bot, Packet *packet) {
    int64_t port = value_integer(packet->fields, "port");
    if (port < 1 || port > UINT16_MAX) {
        packet->error = "the port is out of range";
        return;
    }
    free(bot->host);
    bot->host = memory_copy_text(value_text(packet->fields, "host"));
    bot->port = (int)port;
    bot->is_transferring = true;
    bot_depart(bot);
    bot_emit(bot, "transfer", packet->fields);
}

static const Handler HANDLERS[] = {
    {IN_CONFIGURATION | IN_PLAY, "keep_alive", on_keep_alive, NULL},
    {IN_CONFIGURATION | IN_PLAY, "ping", on_ping, NULL},
    {IN_LOGIN | IN_CONFIGURATION, "disconnect", on_kick, NULL},
    {IN_PLAY, "kick_disconnect", on_kick, NULL},
    {IN_CONFIGURATION | IN_PLAY, "resource_pack_send", on_resource_pack, NULL},
    {IN_CONFIGURATION | IN_PLAY, "add_resource_pack", on_resource_pack, NULL},
    {IN_CONFIGURATION | IN_PLAY, "store_cookie", on_store_cookie, NULL},
    {IN_LOGIN | IN_CONFIGURATION | IN_PLAY, "cookie_request", on_cookie_request, NULL},
    {IN_CONFIGURATION | IN_PLAY, "transfer", on_transfer, NULL},
    {0},
};

const Subject SESSION_SUBJECT = {.handlers = HANDLERS, .hooks = {[HOOK_CLOSE] = forget_cookies}};
