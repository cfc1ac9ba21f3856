/* Chat and commands, in and out. The player has no key, so what it sends is unsigned. */
#include "minecraft/bot/packets.h"

#include "minecraft/text.h"

#include <string.h>

enum {
    /* A server kicks a player that leaves too many signed messages unacknowledged. */
    MOST_UNACKNOWLEDGED = 64,
    FILTER_HIDES_ALL = 1,
    OLD_ACTION_BAR = 2
};

/* The parts of a line that a chat type puts together, as components. */
typedef struct {
    Value sender;
    Value target;
    Value content;
} Message;

static const char *plain_text(Packet *packet, const Value *component) {
    const char *text =
        component->kind == VALUE_ABSENT ? NULL : text_plain(packet->arena, component);
    if (!text) {
        packet->error = "the text is missing or too large";
    }
    return text ? text : "";
}

const char *packet_text(Packet *packet, const Value *field) {
    Value component = text_component(packet->arena, field);
    return plain_text(packet, &component);
}

/* The field is an id, or from 1.21 a record that holds either an id or the type itself. */
static bool find_chat_type(const Bot *bot, const Value *field, ChatType *type) {
    if (value_has(field, "data")) {
        return chat_type_read(type, value_get(field, "data"));
    }
    const Value *id = field->kind == VALUE_RECORD ? value_get(field, "chatType") : field;
    const ChatType *registered = registries_chat_type(&bot->registries, id);
    if (registered) {
        *type = *registered;
    }
    return registered != NULL;
}

static void show_message(Bot *bot, Packet *packet, const Message *message, Value is_own) {
    ChatType type;
    if (!find_chat_type(bot, value_get(packet->fields, "type"), &type)) {
        packet->error = "the chat type is not in the registry";
        return;
    }
    const Value parts[] = {[CHAT_SENDER] = message->sender,
                           [CHAT_TARGET] = message->target,
                           [CHAT_CONTENT] = message->content};
    Value arguments[MOST_CHAT_PARAMETERS];
    for (size_t i = 0; i < type.parameter_count; i++) {
        arguments[i] = parts[type.parameters[i]];
    }
    const char *sender = plain_text(packet, &message->sender);
    const char *text =
        plain_text(packet, RECORD(string_field("translate", type.key),
                                  list_field("with", arguments, type.parameter_count)));
    if (!packet->error) {
        bot_emit(bot, "chat",
                 RECORD(string_field("text", text), string_field("sender", sender), is_own));
    }
}

static Value component_in(Packet *packet, const char *field) {
    return text_component(packet->arena, value_get(packet->fields, field));
}

static void on_player_chat(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    if (value_has(fields, "signature") && ++bot->unacknowledged_messages > MOST_UNACKNOWLEDGED) {
        packets_send(bot, "message_acknowledgement",
                     RECORD(integer_field("count", bot->unacknowledged_messages)));
        bot->unacknowledged_messages = 0;
    }
    if (value_integer(fields, "filterType") == FILTER_HIDES_ALL) {
        return;
    }
    Message message = {
        .sender = component_in(packet, "networkName"),
        .target = component_in(packet, "networkTargetName"),
        .content = value_has(fields, "unsignedChatContent")
                       ? component_in(packet, "unsignedChatContent")
                       : *value_get(fields, "plainMessage"),
    };
    bool is_own = memcmp(value_get(fields, "senderUuid")->bytes, bot->uuid, UUID_SIZE) == 0;
    show_message(bot, packet, &message, boolean_field("own", is_own));
}

/* A player's message without the player's UUID, so whose it is stays open. */
static void on_disguised_chat(Bot *bot, Packet *packet) {
    Message message = {
        .sender = component_in(packet, "name"),
        .target = component_in(packet, "target"),
        .content = component_in(packet, "message"),
    };
    show_message(bot, packet, &message, (Value){.name = "own"});
}

static void show_text(Bot *bot, Packet *packet, const char *field, const char *event) {
    const char *text = packet_text(packet, value_get(packet->fields, field));
    if (!packet->error) {
        bot_emit(bot, event, RECORD(string_field("text", text)));
    }
}

static void on_system_chat(Bot *bot, Packet *packet) {
    bool is_action_bar = value_integer(packet->fields, "isActionBar");
    show_text(bot, packet, "content", is_action_bar ? "actionbar" : "chat");
}

/* Before 1.19 every line comes ready made. From 1.16 it names its sender, or else is all zeros. */
static void on_old_chat(Bot *bot, Packet *packet) {
    static const uint8_t nobody[UUID_SIZE];
    const Value *sender = value_get(packet->fields, "sender");
    if (value_integer(packet->fields, "position") == OLD_ACTION_BAR) {
        show_text(bot, packet, "message", "actionbar");
    } else if (sender->kind == VALUE_ABSENT || memcmp(sender->bytes, nobody, UUID_SIZE) == 0) {
        show_text(bot, packet, "message", "chat");
    } else {
        const char *text = packet_text(packet, value_get(packet->fields, "message"));
        bool is_own = memcmp(sender->bytes, bot->uuid, UUID_SIZE) == 0;
        if (!packet->error) {
            bot_emit(bot, "chat", RECORD(string_field("text", text), boolean_field("own", is_own)));
        }
    }
}

/* Before 1.17 the action bar is also one of the kinds of title. 1.8 has no text under that number.
 */
static void on_old_title(Bot *bot, Packet *packet) {
    if (value_integer(packet->fields, "action") == OLD_ACTION_BAR &&
        value_has(packet->fields, "text")) {
        show_text(bot, packet, "text", "actionbar");
    }
}

static void on_action_bar(Bot *bot, Packet *packet) {
    show_text(bot, packet, "text", "actionbar");
}

/* It vouches for no message that it has seen, and a checksum of zero asks for no check. */
static void send_unsigned(Bot *bot, const char *packet, Value text) {
    static const uint8_t none_seen[3];
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    packets_send(bot, packet,
                 RECORD(text, integer_field("timestamp", now.tv_sec * 1000 + now.tv_usec / 1000),
                        integer_field("salt", 0), list_field("argumentSignatures", NULL, 0),
                        integer_field("offset", 0), integer_field("messageCount", 0),
                        bytes_field("acknowledged", none_seen, sizeof none_seen),
                        integer_field("checksum", 0)));
    packets_flush(bot);
}

void bot_chat(Bot *bot, const char *message) {
    const char *packet = packets_can_send(bot, "chat") ? "chat" : "chat_message";
    send_unsigned(bot, packet, string_field("message", message));
}

/* Before 1.19 a command is a message that starts with a slash. */
void bot_command(Bot *bot, const char *command) {
    if (packets_can_send(bot, "chat_command")) {
        send_unsigned(bot, "chat_command", string_field("command", command));
        return;
    }
    Buffer message = {0};
    buffer_append_text(&message, "/");
    buffer_append(&message, command, strlen(command) + 1);
    bot_chat(bot, message.data);
    buffer_free(&message);
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "player_chat", on_player_chat, NULL},
    {IN_PLAY, "profileless_chat", on_disguised_chat, NULL},
    {IN_PLAY, "system_chat", on_system_chat, NULL},
    {IN_PLAY, "chat", on_old_chat, NULL},
    {IN_PLAY, "title", on_old_title, NULL},
    {IN_PLAY, "action_bar", on_action_bar, NULL},
    {0},
};

const Subject CHAT_SUBJECT = {.handlers = HANDLERS};
