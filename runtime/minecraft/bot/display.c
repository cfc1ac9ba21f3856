/* Keeps the tab list, boss bars, sounds and the like, and gathers the handlers of all that the
 * player is shown. */
#include "minecraft/bot/display.h"

#include "base/memory.h"
#include "minecraft/bot/inventory.h"
#include "minecraft/bot/packets.h"
#include "minecraft/wire/codec.h"

#include <string.h>

enum {
    BOSS_BAR_ADD = 0,
    BOSS_BAR_REMOVE = 1,
    ABILITY_FLYING = 2
};

/* The packets that are heard as they are, and the others that fill a journal. */
static const struct {
    const char *packet;
    JournalName journal;
} HEARD[] = {
    {"world_particles", JOURNAL_PARTICLES},
    {"sound_effect", JOURNAL_SOUNDS},
    {"named_sound_effect", JOURNAL_SOUNDS},
    {"entity_sound_effect", JOURNAL_SOUNDS},
    {"custom_payload", JOURNAL_PAYLOADS},
    {"set_title_text", JOURNAL_TITLES},
    {"set_title_subtitle", JOURNAL_SUBTITLES},
    {"action_bar", JOURNAL_ACTION_BARS},
    {"title", JOURNAL_TITLES},
    {"title", JOURNAL_SUBTITLES},
    {"title", JOURNAL_ACTION_BARS},
    {"open_book", JOURNAL_BOOKS},
};

Display *display_of(const Bot *bot) {
    return subject_state(bot, &DISPLAY_SUBJECT);
}

static void record_heard(Bot *bot, const char *packet, const Value *record) {
    for (size_t i = 0; i < COUNT_OF(HEARD); i++) {
        if (strcmp(HEARD[i].packet, packet) == 0) {
            journal_add(&display_of(bot)->journals[HEARD[i].journal], record);
        }
    }
}

static void on_heard(Bot *bot, Packet *packet) {
    record_heard(bot, packet->type->name, packet->fields);
    bot->has_changed = true;
}

/* Plugins lend a book for just this packet, so it must be read now. */
static void open_book(Bot *bot, Packet *packet, bool is_off_hand) {
    const Stack *held = inventory_hand(bot_inventory(bot), is_off_hand);
    Value stack = value_absent;
    Value slot = stack_slot(held, packet->arena);
    if (held->lost_in) {
        packet->error = "the book in the hand could not be decoded";
    } else if (slot_count(&slot) > 0) {
        ItemNames names = bot_item_names(bot);
        stack = slot_describe(packet->arena, &names, &slot);
    }
    if (value_has(&stack, "book")) {
        record_heard(bot, "open_book", value_get(&stack, "book"));
        bot->has_changed = true;
    }
}

static void on_open_book(Bot *bot, Packet *packet) {
    open_book(bot, packet, value_integer(packet->fields, "hand") != 0);
}

/* Until 1.14 a channel opens books. Its one byte names the hand, where there are two. */
static void on_payload(Bot *bot, Packet *packet) {
    const char *channel = value_text(packet->fields, "channel");
    const Value *data = value_get(packet->fields, "data");
    on_heard(bot, packet);
    if (strcmp(channel, "MC|BOpen") == 0) {
        open_book(bot, packet, data->count > 0 && data->bytes[0] != 0);
    }
}

static Key key_of_packet(const char *name) {
    return (Key){name, strlen(name)};
}

/* For a packet that replaces all that the one before it said. */
static void on_latest(Bot *bot, Packet *packet) {
    Display *display = display_of(bot);
    display->serial++;
    ledger_put(&display->latest, key_of_packet(packet->type->name),
               RECORD(integer_field("serial", display->serial), integer_field("state", bot->state),
                      bytes_field("body", packet->body.at, reader_left(&packet->body))));
    note_erase(&display->missed, packet->type->name);
    bot->has_changed = true;
}

Value display_latest(const Bot *bot, const char *packet, Arena *arena, int64_t *serial) {
    const Entry *entry = ledger_find(&display_of(bot)->latest, key_of_packet(packet));
    if (!entry) {
        return value_absent;
    }
    *serial = note_get(&entry->note, "serial").integer;
    const PacketTable *table =
        &version_protocol(bot->version)->to_client[note_get(&entry->note, "state").integer];
    Value body = note_get(&entry->note, "body");
    Reader reader = reader_of(body.bytes, body.count);
    return codec_decode(packet_by_name(table, packet)->layout, &reader, arena, NULL);
}

void bot_fly(Bot *bot, bool flies) {
    Arena arena = {0};
    int64_t serial;
    Value granted = display_latest(bot, "abilities", &arena, &serial);
    int64_t others = value_integer(&granted, "flags") & ~ABILITY_FLYING;
    bot->body.is_flying = flies;
    packets_send(bot, "abilities",
                 RECORD(integer_field("flags", others | (flies ? ABILITY_FLYING : 0)),
                        *value_get(&granted, "flyingSpeed"), *value_get(&granted, "walkingSpeed")));
    packets_flush(bot);
    arena_free(&arena);
}

static void on_registry(Bot *bot, Packet *packet) {
    if (strcmp(value_text(packet->fields, "id"), "minecraft:dialog") == 0) {
        on_latest(bot, packet);
    }
}

static void on_boss_bar(Bot *bot, Packet *packet) {
    Ledger *bars = &display_of(bot)->ledgers[LEDGER_BOSS_BARS];
    Key key = key_of_value(value_get(packet->fields, "entityUUID"));
    int64_t action = value_integer(packet->fields, "action");
    if (action == BOSS_BAR_REMOVE) {
        ledger_remove(bars, key);
    } else if (action == BOSS_BAR_ADD && !ledger_find(bars, key)) {
        ledger_put(bars, key, packet->fields);
    } else {
        ledger_update(bars, key, packet->fields);
    }
    bot->has_changed = true;
}

Value display_profile(const Bot *bot, const Value *uuid, Arena *arena) {
    const Entry *entry = ledger_find(&display_of(bot)->ledgers[LEDGER_PLAYERS], key_of_value(uuid));
    return entry ? note_read(&entry->note, arena) : value_absent;
}

/* `action` names one thing to do, or from 1.19.3 has a bit for each. */
static bool asks(const Value *action, const char *what) {
    return value_integer(action, what) || strcmp(value_as_text(action), what) == 0;
}

static void update_player(Ledger *players, const Value *action, const Value *change) {
    const Value *uuid = value_get(change, "uuid");
    Key key = key_of_value(uuid);
    bool has_bits = action->kind == VALUE_RECORD;
    if (asks(action, "remove_player")) {
        ledger_remove(players, key);
    } else if (asks(action, "add_player") && !(has_bits && ledger_find(players, key))) {
        const Value *profile = has_bits ? value_get(change, "player") : change;
        ledger_put(players, key,
                   RECORD(*uuid, *value_get(profile, "name"), integer_field("listed", !has_bits)));
    }
    Entry *entry = ledger_find(players, key);
    if (!entry) {
        return;
    }
    if (asks(action, "update_display_name")) {
        note_erase(&entry->note, "label");
    }
    note_update(&entry->note,
                RECORD(renamed_field("label", value_get(change, "displayName")),
                       renamed_field("game_mode", value_get(change, "gamemode")),
                       renamed_field("latency", value_get_either(change, "latency", "ping")),
                       renamed_field("order", value_get(change, "listPriority")),
                       *value_get(change, "listed")));
}

static void on_player_info(Bot *bot, Packet *packet) {
    const Value *changes = value_get(packet->fields, "data");
    for (size_t i = 0; i < value_length(changes); i++) {
        update_player(&display_of(bot)->ledgers[LEDGER_PLAYERS],
                      value_get(packet->fields, "action"), &changes->items[i]);
    }
    bot->has_changed = true;
}

static void on_player_remove(Bot *bot, Packet *packet) {
    const Value *uuids = value_get(packet->fields, "players");
    for (size_t i = 0; i < value_length(uuids); i++) {
        ledger_remove(&display_of(bot)->ledgers[LEDGER_PLAYERS], key_of_value(&uuids->items[i]));
    }
    bot->has_changed = true;
}

static void miss(Bot *bot, const char *packet, const char *reason) {
    note_update(&display_of(bot)->missed, RECORD(string_field(packet, reason)));
    record_heard(bot, packet, RECORD(string_field("missed", reason)));
}

static void forget_scoreboard(Bot *bot) {
    for (LedgerName name = LEDGER_OBJECTIVES; name <= LEDGER_MEMBERS; name++) {
        ledger_clear(&display_of(bot)->ledgers[name]);
    }
}

/* What has been heard stays heard. */
static void forget_shown(Bot *bot) {
    Display *display = display_of(bot);
    for (LedgerName name = 0; name < LEDGER_COUNT; name++) {
        ledger_clear(&display->ledgers[name]);
    }
    titles_reset(&display->titles);
    ledger_clear(&display->latest);
    note_clear(&display->missed);
}

/* A second `login` by itself, as older proxies send, costs the game only its scoreboard. */
static void on_fresh_start(Bot *bot, Packet *packet) {
    (void)packet;
    forget_shown(bot);
}

/* The game's loading screen takes the place of a dialog. */
static void on_configured(Bot *bot, Packet *packet) {
    (void)packet;
    ledger_remove(&display_of(bot)->latest, key_of_packet("show_dialog"));
}

static void forget_all(Bot *bot) {
    forget_shown(bot);
    for (JournalName name = 0; name < JOURNAL_COUNT; name++) {
        journal_clear(&display_of(bot)->journals[name]);
    }
}

static const Handler HANDLERS[] = {
    {IN_LOGIN, "success", on_fresh_start, NULL},
    {IN_PLAY, "start_configuration", on_fresh_start, NULL},
    {IN_CONFIGURATION, "registry_data", on_registry, "id"},
    {IN_PLAY, "update_health", on_latest, NULL},
    {IN_PLAY, "experience", on_latest, NULL},
    {IN_PLAY, "abilities", on_latest, NULL},
    {IN_PLAY, "playerlist_header", on_latest, NULL},
    {IN_PLAY, "declare_commands", on_latest, NULL},
    {IN_PLAY, "tab_complete", on_latest, NULL},
    {IN_PLAY, "open_sign_entity", on_latest, NULL},
    {IN_PLAY, "open_book", on_open_book, NULL},
    {IN_CONFIGURATION | IN_PLAY, "show_dialog", on_latest, NULL},
    {IN_CONFIGURATION | IN_PLAY, "clear_dialog", on_latest, NULL},
    {IN_CONFIGURATION, "finish_configuration", on_configured, NULL},
    {IN_PLAY, "sound_effect", on_heard, NULL},
    {IN_PLAY, "named_sound_effect", on_heard, NULL},
    {IN_PLAY, "entity_sound_effect", on_heard, NULL},
    {IN_PLAY, "world_particles", on_heard, NULL},
    {IN_CONFIGURATION | IN_PLAY, "custom_payload", on_payload, NULL},
    {IN_PLAY, "boss_bar", on_boss_bar, NULL},
    {IN_PLAY, "player_info", on_player_info, NULL},
    {IN_PLAY, "player_remove", on_player_remove, NULL},
    {IN_PLAY, "scoreboard_objective", scoreboard_on_objective, NULL},
    {IN_PLAY, "scoreboard_score", scoreboard_on_score, NULL},
    {IN_PLAY, "reset_score", scoreboard_on_reset, NULL},
    {IN_PLAY, "scoreboard_display_objective", scoreboard_on_slot, NULL},
    {IN_PLAY, "scoreboard_team", scoreboard_on_team, NULL},
    {IN_PLAY, "teams", scoreboard_on_team, NULL},
    {IN_PLAY, "set_title_text", titles_on_title, NULL},
    {IN_PLAY, "set_title_subtitle", titles_on_subtitle, NULL},
    {IN_PLAY, "set_title_time", titles_on_times, NULL},
    {IN_PLAY, "clear_titles", titles_on_clear, NULL},
    {IN_PLAY, "title", titles_on_combined, NULL},
    {IN_PLAY, "action_bar", titles_on_action_bar, NULL},
    {IN_PLAY, "system_chat", titles_on_chat, NULL},
    {IN_PLAY, "chat", titles_on_chat, NULL},
    {0},
};

const Subject DISPLAY_SUBJECT = {
    .handlers = HANDLERS,
    .state_size = sizeof(Display),
    .hooks = {[HOOK_LEAVE_SERVER] = forget_scoreboard, [HOOK_CLOSE] = forget_all},
    .missed = miss,
};
