#include "minecraft/bot/inventory.h"

#include "base/memory.h"
#include "minecraft/bot/packets.h"
#include "minecraft/wire/codec.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What `set_slot` calls these in place of a window, as a byte. */
enum {
    WINDOW_CURSOR = 0xff,
    WINDOW_ENTRIES = 0xfe
};

enum {
    ROW = 9,
    IMPOSSIBLE_COUNT = 127
};

typedef struct {
    enum {
        TARGET_UNKNOWN,
        TARGET_STACK,
        TARGET_WINDOW
    } kind;
    Stack *stack;
    int64_t window_id;
} Target;

typedef struct {
    Inventory inventory;
    char **enchantments;
    size_t enchantment_count;
    Target target; /* of the packet that is being handled */
    int16_t clicks;
} State;

static State *state_of(const Bot *bot) {
    return subject_state(bot, &INVENTORY_SUBJECT);
}

Inventory *bot_inventory(const Bot *bot) {
    return &state_of(bot)->inventory;
}

ItemNames bot_item_names(const Bot *bot) {
    const State *state = state_of(bot);
    return (ItemNames){items_of(bot->version), state->enchantments, state->enchantment_count};
}

static void forget_enchantments(State *state) {
    for (size_t i = 0; i < state->enchantment_count; i++) {
        free(state->enchantments[i]);
    }
    free(state->enchantments);
    state->enchantments = NULL;
    state->enchantment_count = 0;
}

static void on_registry(Bot *bot, Packet *packet) {
    if (strcmp(value_text(packet->fields, "id"), "minecraft:enchantment") != 0) {
        return;
    }
    State *state = state_of(bot);
    const Value *entries = value_get(packet->fields, "entries");
    forget_enchantments(state);
    state->enchantment_count = value_length(entries);
    state->enchantments = memory_new((state->enchantment_count + 1) * sizeof(char *));
    for (size_t i = 0; i < state->enchantment_count; i++) {
        state->enchantments[i] = memory_copy_text(value_text(&entries->items[i], "key"));
    }
}

static void announce_window(Bot *bot, const Window *window) {
    bot->has_changed = true;
    bot_emit(bot, "window",
             RECORD(string_field("menu", window->type), string_field("title", window->title)));
}

static void on_open(Bot *bot, Packet *packet) {
    const Value *type = value_get(packet->fields, "inventoryType");
    const Menu *menu = items_menu(items_of(bot->version), type);
    const char *title = packet_text(packet, value_get(packet->fields, "windowTitle"));
    /* Before 1.14 chests of all sizes share a name, and the packet gives the size. */
    int size = (int)value_integer(packet->fields, "slotCount");
    bool is_chest = strcmp(value_as_text(type), "minecraft:chest") == 0 ||
                    strcmp(value_as_text(type), "minecraft:container") == 0;
    char other[32];
    snprintf(other, sizeof other, is_chest ? "minecraft:generic_9x%d" : "unknown:%d",
             is_chest ? size / ROW : (int)type->integer);
    const char *name = menu                                      ? menu->name
                       : type->kind == VALUE_STRING && !is_chest ? type->text
                                                                 : other;

    Window *window =
        inventory_open(bot_inventory(bot), value_integer(packet->fields, "windowId"), name, title);
    if (menu) {
        window_lay_out(window, menu->size, menu->slot_count);
    } else if (is_chest) {
        window_lay_out(window, size, size + STORAGE_SLOTS);
    }
    announce_window(bot, window);
}

static void on_open_mount(Bot *bot, Packet *packet) {
    int64_t id = value_integer(packet->fields, "windowId");
    announce_window(bot, inventory_open(bot_inventory(bot), id, "mount", ""));
}

/* Like the game, whichever window the packet names. */
static void on_close(Bot *bot, Packet *packet) {
    (void)packet;
    inventory_close(bot_inventory(bot));
    bot->has_changed = true;
}

static void note_state(Inventory *inventory, const Value *fields) {
    int64_t id = value_integer(fields, "windowId");
    Window *window = inventory_window(inventory, id);
    if (window || id == 0) {
        *(window ? &window->state_id : &inventory->state_id) = value_integer(fields, "stateId");
    }
}

static void lose_window(Inventory *inventory, int64_t id, const char *packet) {
    Window *window = inventory_window(inventory, id);
    if (window && window->slot_count == 0) {
        inventory->is_window_lost = true;
    }
    Stack *stack;
    for (int slot = 0; (stack = inventory_slot(inventory, id, slot)); slot++) {
        stack_clear(stack, packet);
    }
}

/* The stack that a packet about one slot is meant for, or NULL. */
static Stack *target_of(Inventory *inventory, const Value *fields) {
    if (value_has(fields, "slotId")) {
        return inventory_entry(inventory, value_integer(fields, "slotId"));
    }
    int64_t id = value_integer(fields, "windowId");
    int64_t slot = value_integer(fields, "slot");
    switch (inventory_window(inventory, id) ? 0 : (uint8_t)id) {
    case WINDOW_CURSOR:
        return &inventory->cursor;
    case WINDOW_ENTRIES:
        return inventory_entry(inventory, slot);
    default:
        return inventory_slot(inventory, id, slot);
    }
}

/* Items have no length on the wire, so one that is not understood spoils its packet. These packets
 * are therefore handled twice: the start says what is lost if the whole cannot be decoded. */
static void on_slot_start(Bot *bot, Packet *packet) {
    Stack *stack = target_of(bot_inventory(bot), packet->fields);
    state_of(bot)->target = (Target){.kind = TARGET_STACK, .stack = stack};
}

static void on_contents_start(Bot *bot, Packet *packet) {
    int64_t id = value_integer(packet->fields, "windowId");
    state_of(bot)->target = (Target){.kind = TARGET_WINDOW, .window_id = id};
}

static Target take_target(Bot *bot) {
    Target target = state_of(bot)->target;
    state_of(bot)->target = (Target){0};
    return target;
}

static void on_slot(Bot *bot, Packet *packet) {
    Inventory *inventory = bot_inventory(bot);
    Stack *stack = take_target(bot).stack;
    if (stack) {
        stack_set(stack, value_get_either(packet->fields, "item", "contents"));
    }
    if (value_has(packet->fields, "stateId")) {
        note_state(inventory, packet->fields);
    }
    bot->has_changed = true;
}

static void on_contents(Bot *bot, Packet *packet) {
    Inventory *inventory = bot_inventory(bot);
    int64_t id = take_target(bot).window_id;
    const Value *items = value_get(packet->fields, "items");
    int count = (int)value_length(items);
    Window *window = inventory_window(inventory, id);
    if (window) {
        /* A mount's or a mod's window shows its size only now. */
        window_lay_out(window, count >= STORAGE_SLOTS ? count - STORAGE_SLOTS : count, count);
        window->has_contents = true;
    }
    Stack *stack;
    for (int slot = 0; slot < count && (stack = inventory_slot(inventory, id, slot)); slot++) {
        stack_set(stack, &items->items[slot]);
    }
    bool is_shown = window || (id == 0 && !inventory->window);
    if (is_shown && value_has(packet->fields, "carriedItem")) {
        stack_set(&inventory->cursor, value_get(packet->fields, "carriedItem"));
    }
    note_state(inventory, packet->fields);
    bot->has_changed = true;
}

static void on_cursor(Bot *bot, Packet *packet) {
    stack_set(&bot_inventory(bot)->cursor, value_get(packet->fields, "contents"));
    bot->has_changed = true;
}

static void on_property(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    Window *window = inventory_window(bot_inventory(bot), value_integer(fields, "windowId"));
    int64_t index = value_integer(fields, "property");
    if (window && index >= 0 && index < MOST_WINDOW_PROPERTIES) {
        window->properties[index] = (int)value_integer(fields, "value");
        if (index >= window->property_count) {
            window->property_count = (int)index + 1;
        }
        bot->has_changed = true;
    }
}

static void set_trades(Bot *bot, const Value *fields) {
    Window *window = inventory_window(bot_inventory(bot), value_integer(fields, "windowId"));
    if (window) {
        note_update(&window->trades, RECORD(*value_get(fields, "trades")));
        window->are_trades_lost = false;
        bot->has_changed = true;
    }
}

static void on_trades(Bot *bot, Packet *packet) {
    set_trades(bot, packet->fields);
}

/* Before 1.13 they come on a channel. The pack has that layout in the one table that no server
 * uses, under the channel's name. */
static void on_payload(Bot *bot, Packet *packet) {
    const PacketTable *channels = &version_protocol(bot->version)->to_client[STATE_HANDSHAKE];
    const PacketType *type = packet_by_name(channels, value_text(packet->fields, "channel"));
    Window *window = bot_inventory(bot)->window;
    if (!type || !window) {
        return;
    }
    const Value *data = value_get(packet->fields, "data");
    Reader body = reader_of(data->bytes, data->count);
    Value fields = codec_decode_whole(type->layout, &body, packet->arena);
    packet->error = body.error;
    if (body.error) {
        window->are_trades_lost = true;
    } else {
        set_trades(bot, &fields);
    }
}

/* Owns up to a click that the server saw otherwise. Plugins and proxies also use this as a ping. */
static void on_transaction(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    if (!value_integer(fields, "accepted")) {
        packets_send(bot, "transaction",
                     RECORD(boolean_field("accepted", true), *value_get(fields, "windowId"),
                            *value_get(fields, "action")));
    }
}

static void select_slot(Bot *bot, int hotbar_slot) {
    Inventory *inventory = bot_inventory(bot);
    if (inventory->selected != hotbar_slot) {
        inventory->selected = hotbar_slot;
        packets_send(bot, "held_item_slot", RECORD(integer_field("slotId", hotbar_slot)));
        bot->has_changed = true;
    }
}

static void on_selected(Bot *bot, Packet *packet) {
    int64_t slot = value_integer(packet->fields, "slot");
    if (slot >= 0 && slot < HOTBAR_SLOTS) {
        select_slot(bot, (int)slot);
    }
}

static void empty_out(Bot *bot) {
    inventory_clear(bot_inventory(bot));
}

/* The game makes a new player, whom the server then tells what it carries. */
static void on_respawn(Bot *bot, Packet *packet) {
    (void)packet;
    select_slot(bot, 0);
    empty_out(bot);
}

static bool is_named(const char *packet, const char *name) {
    return strcmp(packet, name) == 0;
}

static void lose_items(Inventory *inventory, Target target, const char *packet) {
    if (target.kind == TARGET_UNKNOWN) {
        lose_window(inventory, 0, packet);
        lose_window(inventory, inventory->window ? inventory->window->id : 0, packet);
    } else if (target.kind == TARGET_WINDOW) {
        lose_window(inventory, target.window_id, packet);
    } else if (target.stack) {
        stack_clear(target.stack, packet);
    }
}

static void on_missed(Bot *bot, const char *packet, const char *reason) {
    (void)reason;
    Inventory *inventory = bot_inventory(bot);
    if (is_named(packet, "open_window") || is_named(packet, "open_horse_window")) {
        inventory_close(inventory);
        inventory->is_window_lost = true;
    } else if (is_named(packet, "trade_list") && inventory->window) {
        inventory->window->are_trades_lost = true;
    } else if (is_named(packet, "set_cursor_item")) {
        stack_clear(&inventory->cursor, packet);
    } else if (is_named(packet, "window_items") || is_named(packet, "set_slot") ||
               is_named(packet, "set_player_inventory")) {
        lose_items(inventory, take_target(bot), packet);
    }
    bot->has_changed = true;
}

const Value *slot_empty(void) {
    static Value fields[] = {
        {.name = "present", .kind = VALUE_BOOLEAN},
        {.name = "blockId", .kind = VALUE_INTEGER, .integer = -1},
        {.name = "itemCount", .kind = VALUE_INTEGER},
    };
    static const Value slot = {.kind = VALUE_RECORD, .count = COUNT_OF(fields), .items = fields};
    return &slot;
}

/* A slot without NBT or components, alive until the end of the enclosing block. */
#define PLAIN_SLOT(id, metadata, count)                                                            \
    RECORD(boolean_field("present", true), integer_field("blockId", id),                           \
           integer_field("itemId", id), integer_field("itemDamage", metadata),                     \
           integer_field("itemCount", count), integer_field("addedComponentCount", 0),             \
           integer_field("removedComponentCount", 0), list_field("components", NULL, 0),           \
           list_field("removeComponents", NULL, 0))

/* From 1.21.5 a click names the cursor by a hash, which it leaves out for an empty one. */
static bool sends_hashes(Bot *bot) {
    const PacketTable *table = &version_protocol(bot->version)->to_server[STATE_PLAY];
    const Layout *click = packet_by_name(table, "window_click")->layout;
    return click->members[click->member_count - 1].layout->kind == LAYOUT_OPTION;
}

/* Before 1.17 a server says nothing of a click unless the client has the clicked item wrong. It
 * then sends the whole window, and takes no more clicks until the client has owned up. */
void bot_click(Bot *bot, int slot, int button, int mode) {
    State *state = state_of(bot);
    Inventory *inventory = &state->inventory;
    const Window *window = inventory->window;
    state->clicks = (int16_t)(state->clicks % INT16_MAX + 1);
    const Value *cursor = sends_hashes(bot) ? &value_absent : slot_empty();
    packets_send(bot, "window_click",
                 RECORD(integer_field("windowId", window ? window->id : 0),
                        integer_field("action", state->clicks),
                        integer_field("stateId", window ? window->state_id : inventory->state_id),
                        integer_field("slot", slot), integer_field("mouseButton", button),
                        integer_field("mode", mode), list_field("changedSlots", NULL, 0),
                        renamed_field("cursorItem", cursor),
                        renamed_field("item", PLAIN_SLOT(1, 0, IMPOSSIBLE_COUNT))));
    packets_flush(bot);
    stack_clear(&inventory->cursor, NULL);
}

void bot_close_window(Bot *bot) {
    Inventory *inventory = bot_inventory(bot);
    int64_t id = inventory->window ? inventory->window->id : 0;
    packets_send(bot, "close_window", RECORD(integer_field("windowId", id)));
    packets_flush(bot);
    inventory_close(inventory);
}

void bot_select(Bot *bot, int hotbar_slot) {
    select_slot(bot, hotbar_slot);
    packets_flush(bot);
}

/* The server answers this only to disagree. */
void bot_conjure(Bot *bot, int slot, const Item *item, int count) {
    const Value *plain = PLAIN_SLOT(item->id, item->metadata, count);
    const Value *stack = slot_count(plain) > 0 ? plain : slot_empty();
    packets_send(bot, "set_creative_slot",
                 RECORD(integer_field("slot", slot), renamed_field("item", stack)));
    packets_flush(bot);
    /* Fields of the oldest form would be taken for a sign of it. */
    const Value *kept = item->metadata > 0 ? plain
                                           : RECORD(integer_field("itemId", item->id),
                                                    integer_field("itemCount", count));
    stack_set(inventory_slot(bot_inventory(bot), 0, slot), kept);
}

static void release(Bot *bot) {
    forget_enchantments(state_of(bot));
    empty_out(bot);
}

static const Handler HANDLERS[] = {
    {IN_CONFIGURATION, "registry_data", on_registry, NULL},
    {IN_PLAY, "open_window", on_open, NULL},
    {IN_PLAY, "open_horse_window", on_open_mount, NULL},
    {IN_PLAY, "close_window", on_close, NULL},
    {IN_PLAY, "window_items", on_contents_start, "windowId"},
    {IN_PLAY, "window_items", on_contents, NULL},
    {IN_PLAY, "set_slot", on_slot_start, "slot"},
    {IN_PLAY, "set_slot", on_slot, NULL},
    {IN_PLAY, "set_player_inventory", on_slot_start, "slotId"},
    {IN_PLAY, "set_player_inventory", on_slot, NULL},
    {IN_PLAY, "set_cursor_item", on_cursor, NULL},
    {IN_PLAY, "craft_progress_bar", on_property, NULL},
    {IN_PLAY, "trade_list", on_trades, NULL},
    {IN_PLAY, "custom_payload", on_payload, NULL},
    {IN_PLAY, "transaction", on_transaction, NULL},
    {IN_PLAY, "held_item_slot", on_selected, NULL},
    {IN_PLAY, "respawn", on_respawn, NULL},
    {0},
};

const Subject INVENTORY_SUBJECT = {
    .handlers = HANDLERS,
    .state_size = sizeof(State),
    .hooks = {[HOOK_LEAVE_SERVER] = empty_out, [HOOK_CLOSE] = release},
    .missed = on_missed,
};
