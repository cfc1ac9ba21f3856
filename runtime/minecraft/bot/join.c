/* The way into a world: the status ping that picks the version, login, and configuration. */
#include "minecraft/bot/packets.h"

#include "minecraft/wire/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    INTENT_STATUS = 1,
    INTENT_LOGIN,
    INTENT_TRANSFER
};

enum {
    CHAT_SHOWN = 0,
    ALL_SKIN_PARTS = 0x7f,
    RIGHT_HAND = 1
};

enum {
    FEATURES_PATIENCE_MS = 250,
    FIRST_LOGIN_PAUSE_MS = 50,
    LAST_LOGIN_PAUSE_MS = 800
};

/* A server that speaks several versions answers a ping with the one that the ping names. */
static const Version *preferred_version(void) {
    const Version *version = version_newest();
    while (version_has_trait(version, "no_peer")) {
        version--;
    }
    return version;
}

void join_begin(Bot *bot) {
    const Version *version = bot->version ? bot->version : preferred_version();
    int intent = bot->is_transferring ? INTENT_TRANSFER : INTENT_LOGIN;
    packets_send(bot, "set_protocol",
                 RECORD(integer_field("protocolVersion", version->number),
                        string_field("serverHost", bot->host),
                        integer_field("serverPort", bot->port),
                        integer_field("nextState", bot->version ? intent : INTENT_STATUS)));
    if (!bot->version) {
        bot->state = STATE_STATUS;
        packets_send(bot, "ping_start", NO_FIELDS);
        return;
    }
    bot->state = STATE_LOGIN;
    bot->packet_count = 0;
    /* Some servers take the client's word for this. */
    identity_offline_uuid(bot->name, bot->uuid);
    packets_send(bot, "login_start",
                 RECORD(string_field("username", bot->name),
                        bytes_field("playerUUID", bot->uuid, UUID_SIZE)));
    /* Unpacked here, while the server is busy with the login. */
    packets_flush(bot);
    bot->world.blocks = version_blocks(bot->version);
}

static void on_server_info(Bot *bot, Packet *packet) {
    Value status = json_expand(packet->arena, value_text(packet->fields, "response"));
    const Value *version = value_get(&status, "version");
    if (!value_has(version, "protocol")) {
        bot_end(bot, "the status reply names no version", NO_FIELDS);
        return;
    }
    const char *name = value_text(version, "name");
    int64_t number = value_integer(version, "protocol");
    bot->version = version_by_number(number);
    if (!bot->version) {
        char message[160];
        snprintf(message, sizeof message, "the server runs %.80s (protocol %" PRId64 ")", name,
                 number);
        bot_end(bot, message, RECORD(string_field("cause", "unknown version")));
        return;
    }
    bot->release = version_release_in(bot->version, name);
    if (!bot_reconnect(bot)) {
        bot_end(bot, "the host name is not valid", NO_FIELDS);
    }
}

static bool send_secret(Bot *bot, const Value *request, const uint8_t secret[SECRET_SIZE]) {
    const Value *key = value_get(request, "publicKey");
    const Value *token = value_get(request, "verifyToken");
    Buffer sealed_secret = {0};
    Buffer sealed_token = {0};
    bool is_sealed = cipher_seal(key->bytes, key->count, secret, SECRET_SIZE, &sealed_secret) &&
                     cipher_seal(key->bytes, key->count, token->bytes, token->count, &sealed_token);
    if (is_sealed) {
        packets_send(bot, "encryption_begin",
                     RECORD(bytes_field("sharedSecret", sealed_secret.data, sealed_secret.length),
                            bytes_field("verifyToken", sealed_token.data, sealed_token.length)));
    }
    buffer_free(&sealed_secret);
    buffer_free(&sealed_token);
    return is_sealed;
}

/* Before 1.20.5 the request does not say, and always means that the account will be checked. */
static void on_encryption_request(Bot *bot, Packet *packet) {
    const Value *authenticates = value_get(packet->fields, "shouldAuthenticate");
    if (authenticates->kind == VALUE_ABSENT || authenticates->integer) {
        bot_end(bot, "the server checks accounts", RECORD(string_field("cause", "online mode")));
        return;
    }
    uint8_t secret[SECRET_SIZE];
    Cipher *cipher = cipher_new(secret);
    if (cipher && send_secret(bot, packet->fields, secret) && bot->connection) {
        connection_encrypt(bot->connection, cipher);
    } else {
        cipher_free(cipher);
        bot_end(bot, "the server's public key is of no use for encryption", NO_FIELDS);
    }
}

static void on_compress(Bot *bot, Packet *packet) {
    if (bot->connection) {
        connection_compress(bot->connection, (int)value_integer(packet->fields, "threshold"));
    }
}

/* A reply without data says that the channel is not understood. */
static void on_plugin_request(Bot *bot, Packet *packet) {
    packets_send(bot, "login_plugin_response", RECORD(*value_get(packet->fields, "messageId")));
}

void join_introduce(Bot *bot) {
    static const char brand[] = "\x05mcrun";
    const char *channel =
        version_has_trait(bot->version, "plain_channel_names") ? "MC|Brand" : "minecraft:brand";
    packets_send(bot, "custom_payload",
                 RECORD(string_field("channel", channel), string_field("data", brand)));
    packets_send(
        bot, "settings",
        RECORD(string_field("locale", "en_us"),
               integer_field("viewDistance", bot->wanted_view_distance),
               integer_field("chatFlags", CHAT_SHOWN), boolean_field("chatColors", true),
               integer_field("skinParts", ALL_SKIN_PARTS), integer_field("mainHand", RIGHT_HAND),
               boolean_field("enableTextFiltering", false),
               boolean_field("enableServerListing", true), string_field("particleStatus", "all")));
}

static void enter_configuration(Bot *bot) {
    bot->state = STATE_CONFIGURATION;
    bot->has_features = false;
    player_leave_server(bot);
}

static void acknowledge_login(uv_timer_t *ticker) {
    Bot *bot = ticker->data;
    packets_send(bot, "login_acknowledged", NO_FIELDS);
    enter_configuration(bot);
    join_introduce(bot);
    packets_flush(bot);
}

/* Minestom before 26.2 stores a player's profile only after it has sent its welcome, and kicks one
 * that answers in between. Nothing tells such a server from others until then. Any later failure
 * has the same words, but comes after the known packs. */
bool join_retry(Bot *bot, const char *kick) {
    bool is_too_quick =
        bot->state == STATE_CONFIGURATION && bot->packet_count > 1 &&
        strcmp(bot->recent_packets[(bot->packet_count - 2) % RECENT_PACKETS], "success") == 0 &&
        strcmp(kick, "Error during login!") == 0;
    if (!is_too_quick || bot->login_pause_ms >= LAST_LOGIN_PAUSE_MS) {
        return false;
    }
    bot->login_pause_ms = bot->login_pause_ms ? 4 * bot->login_pause_ms : FIRST_LOGIN_PAUSE_MS;
    return bot_reconnect(bot);
}

static void on_login_success(Bot *bot, Packet *packet) {
    /* Before 1.16 it is text, and no packet that the player reads names it again. */
    const Value *uuid = value_get(packet->fields, "uuid");
    if (uuid->kind == VALUE_BYTES) {
        memcpy(bot->uuid, uuid->bytes, UUID_SIZE);
    }
    if (!packets_can_send(bot, "login_acknowledged")) {
        bot->state = STATE_PLAY;
    } else if (bot->login_pause_ms > 0) {
        uv_timer_start(&bot->ticker, acknowledge_login, (uint64_t)bot->login_pause_ms, 0);
    } else {
        acknowledge_login(&bot->ticker);
    }
}

/* Knowing the game's own pack spares the server from spelling out every registry. */
static void answer_known_packs(uv_timer_t *ticker) {
    Bot *bot = ticker->data;
    uv_timer_stop(ticker);
    Value *core = RECORD(string_field("namespace", "minecraft"), string_field("id", "core"),
                         string_field("version", bot->offered_core));
    packets_send(bot, "select_known_packs",
                 RECORD(list_field("packs", core, *bot->offered_core ? 1 : 0)));
    packets_flush(bot);
}

/* Minestom starts to listen for the answer only after it has asked, and a quick one can be lost.
 * Its feature flags show that it is listening. The game sends those first, and some servers never.
 */
static void on_known_packs(Bot *bot, Packet *packet) {
    const Value *offered = value_get(packet->fields, "packs");
    *bot->offered_core = '\0';
    for (size_t i = 0; i < value_length(offered); i++) {
        const Value *pack = &offered->items[i];
        if (strcmp(value_text(pack, "namespace"), "minecraft") == 0 &&
            strcmp(value_text(pack, "id"), "core") == 0) {
            snprintf(bot->offered_core, sizeof bot->offered_core, "%s",
                     value_text(pack, "version"));
        }
    }
    if (bot->has_features) {
        answer_known_packs(&bot->ticker);
    } else {
        uv_timer_start(&bot->ticker, answer_known_packs, FEATURES_PATIENCE_MS, 0);
    }
}

static void on_feature_flags(Bot *bot, Packet *packet) {
    (void)packet;
    bot->has_features = true;
    if (uv_is_active((uv_handle_t *)&bot->ticker)) {
        answer_known_packs(&bot->ticker);
    }
}

static void on_registry_data(Bot *bot, Packet *packet) {
    if (value_has(packet->fields, "codec")) {
        registries_read_codec(&bot->registries, packet->arena, value_get(packet->fields, "codec"));
    } else {
        registries_read_entries(&bot->registries, packet->arena, packet->fields);
    }
}

static void on_code_of_conduct(Bot *bot, Packet *packet) {
    (void)packet;
    packets_send(bot, "accept_code_of_conduct", NO_FIELDS);
}

static void on_finish_configuration(Bot *bot, Packet *packet) {
    (void)packet;
    packets_send(bot, "finish_configuration", NO_FIELDS);
    bot->state = STATE_PLAY;
}

/* How a proxy moves a player to another server. */
static void on_start_configuration(Bot *bot, Packet *packet) {
    (void)packet;
    packets_send(bot, "configuration_acknowledged", NO_FIELDS);
    enter_configuration(bot);
}

static const Handler HANDLERS[] = {
    {IN_STATUS, "server_info", on_server_info, NULL},
    {IN_LOGIN, "encryption_begin", on_encryption_request, NULL},
    {IN_LOGIN, "compress", on_compress, NULL},
    {IN_PLAY, "set_compression", on_compress, NULL},
    {IN_LOGIN, "login_plugin_request", on_plugin_request, NULL},
    {IN_LOGIN, "success", on_login_success, NULL},
    {IN_CONFIGURATION, "select_known_packs", on_known_packs, NULL},
    {IN_CONFIGURATION, "feature_flags", on_feature_flags, NULL},
    {IN_CONFIGURATION, "registry_data", on_registry_data, NULL},
    {IN_CONFIGURATION, "code_of_conduct", on_code_of_conduct, NULL},
    {IN_CONFIGURATION, "finish_configuration", on_finish_configuration, NULL},
    {IN_PLAY, "start_configuration", on_start_configuration, NULL},
    {0},
};

const Subject JOIN_SUBJECT = {.handlers = HANDLERS};
