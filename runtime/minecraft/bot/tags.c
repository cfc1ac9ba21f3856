/* The server's tags. The packet is large, the same for every player and seldom needed, so players
 * share its bytes, which are decoded when the first of them asks. */
#include "base/memory.h"
#include "minecraft/bot/packets.h"
#include "minecraft/wire/codec.h"

#include <stdlib.h>
#include <string.h>

typedef struct Tags {
    const Layout *layout;
    Buffer body;
    Arena arena;
    Value fields;
    bool is_decoded;
    size_t holders;
    struct Tags *next;
} Tags;

static Tags *all_tags;

static Tags **held_by(const Bot *bot) {
    return subject_state(bot, &TAGS_SUBJECT);
}

static void let_go(Bot *bot) {
    Tags *tags = *held_by(bot);
    *held_by(bot) = NULL;
    if (!tags || --tags->holders > 0) {
        return;
    }
    Tags **link = &all_tags;
    while (*link != tags) {
        link = &(*link)->next;
    }
    *link = tags->next;
    buffer_free(&tags->body);
    arena_free(&tags->arena);
    free(tags);
}

static Tags *share(const Layout *layout, const uint8_t *body, size_t length) {
    for (Tags *tags = all_tags; tags; tags = tags->next) {
        if (tags->layout == layout && tags->body.length == length &&
            memcmp(tags->body.data, body, length) == 0) {
            return tags;
        }
    }
    Tags *tags = memory_new(sizeof *tags);
    *tags = (Tags){.layout = layout, .next = all_tags};
    buffer_append(&tags->body, body, length);
    all_tags = tags;
    return tags;
}

static void on_tags(Bot *bot, Packet *packet) {
    let_go(bot);
    if (reader_left(&packet->body) > 0) {
        *held_by(bot) = share(packet->type->layout, packet->body.at, reader_left(&packet->body));
        (*held_by(bot))->holders++;
    }
}

static void on_login(Bot *bot, Packet *packet) {
    (void)packet;
    let_go(bot);
}

const Value *tags_of_blocks(const Bot *bot) {
    Tags *tags = *held_by(bot);
    if (!tags) {
        return &value_absent;
    }
    if (!tags->is_decoded) {
        Reader body = reader_of(tags->body.data, tags->body.length);
        tags->fields = codec_decode_whole(tags->layout, &body, &tags->arena);
        tags->is_decoded = true;
    }
    if (tags->fields.kind == VALUE_ABSENT) {
        return NULL;
    }
    const Value *registries = value_get(&tags->fields, "tags");
    for (size_t i = 0; i < value_length(registries); i++) {
        if (strcmp(value_text(&registries->items[i], "tagType"), "minecraft:block") == 0) {
            return value_get(&registries->items[i], "tags");
        }
    }
    return value_get(&tags->fields, "blockTags");
}

static const Handler HANDLERS[] = {
    {IN_LOGIN, "success", on_login, ""},
    {IN_CONFIGURATION | IN_PLAY, "tags", on_tags, ""},
    {0},
};

const Subject TAGS_SUBJECT = {
    .handlers = HANDLERS,
    .state_size = sizeof(Tags *),
    .hooks = {[HOOK_CLOSE] = let_go},
};
