/* Titles and the action bar, with the game's rules for how long they show. */
#include "minecraft/bot/display.h"
#include "minecraft/bot/packets.h"

enum {
    TICKS_A_SECOND = 20,
    ACTION_BAR_SECONDS = 3,
    CHAT_ABOVE_HOTBAR = 2
};

static double now(void) {
    return time_field(NULL).real;
}

static void hide_title(Titles *titles) {
    note_erase(&titles->text, "title");
    note_erase(&titles->text, "subtitle");
    titles->title_ends = 0;
}

static void reset_times(Titles *titles) {
    titles->fade_in = 10;
    titles->stay = 70;
    titles->fade_out = 20;
}

void titles_reset(Titles *titles) {
    note_clear(&titles->text);
    *titles = (Titles){0};
    reset_times(titles);
}

void titles_expire(Titles *titles) {
    if (titles->title_ends > 0 && now() >= titles->title_ends) {
        hide_title(titles);
    }
    if (now() >= titles->action_bar_ends) {
        note_erase(&titles->text, "action_bar");
    }
}

static Titles *changing_titles(Bot *bot) {
    Titles *titles = &display_of(bot)->titles;
    titles_expire(titles);
    bot->has_changed = true;
    return titles;
}

static void restart_title(Titles *titles) {
    int64_t ticks = titles->fade_in + titles->stay + titles->fade_out;
    titles->title_ends = now() + (double)ticks / TICKS_A_SECOND;
}

/* False when the packet holds no text that makes sense. */
static bool note_text(Titles *titles, const char *name, Packet *packet, const Value *field) {
    const char *text = packet_text(packet, field);
    if (!packet->error) {
        note_update(&titles->text, RECORD(string_field(name, text)));
    }
    return !packet->error;
}

static void record_showing(Bot *bot, const char *name, JournalName journal) {
    Display *display = display_of(bot);
    Value text = note_get(&display->titles.text, name);
    if (text.kind != VALUE_ABSENT) {
        journal_add(&display->journals[journal], RECORD(renamed_field("text", &text)));
    }
}

/* A subtitle shows only under a title, and waits for one. */
void titles_on_title(Bot *bot, Packet *packet) {
    Titles *titles = changing_titles(bot);
    if (note_text(titles, "title", packet, value_get(packet->fields, "text"))) {
        if (titles->title_ends == 0) {
            record_showing(bot, "subtitle", JOURNAL_SUBTITLES);
        }
        record_showing(bot, "title", JOURNAL_TITLES);
        restart_title(titles);
        Value title = note_get(&titles->text, "title");
        bot_emit(bot, "title", RECORD(renamed_field("text", &title)));
    }
}

void titles_on_subtitle(Bot *bot, Packet *packet) {
    Titles *titles = changing_titles(bot);
    if (note_text(titles, "subtitle", packet, value_get(packet->fields, "text")) &&
        titles->title_ends > 0) {
        record_showing(bot, "subtitle", JOURNAL_SUBTITLES);
    }
}

static void set_time(int64_t *ticks, const Packet *packet, const char *field) {
    if (value_integer(packet->fields, field) >= 0) {
        *ticks = value_integer(packet->fields, field);
    }
}

void titles_on_times(Bot *bot, Packet *packet) {
    Titles *titles = changing_titles(bot);
    set_time(&titles->fade_in, packet, "fadeIn");
    set_time(&titles->stay, packet, "stay");
    set_time(&titles->fade_out, packet, "fadeOut");
    if (titles->title_ends > 0) {
        restart_title(titles);
    }
}

static void clear(Bot *bot, bool resets_times) {
    Titles *titles = changing_titles(bot);
    hide_title(titles);
    if (resets_times) {
        reset_times(titles);
    }
}

void titles_on_clear(Bot *bot, Packet *packet) {
    clear(bot, value_integer(packet->fields, "reset"));
}

static void show_action_bar(Bot *bot, Packet *packet, const Value *field) {
    Titles *titles = changing_titles(bot);
    if (note_text(titles, "action_bar", packet, field)) {
        titles->action_bar_ends = now() + ACTION_BAR_SECONDS;
        record_showing(bot, "action_bar", JOURNAL_ACTION_BARS);
    }
}

void titles_on_action_bar(Bot *bot, Packet *packet) {
    show_action_bar(bot, packet, value_get(packet->fields, "text"));
}

void titles_on_chat(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    if (value_integer(fields, "isActionBar") ||
        value_integer(fields, "position") == CHAT_ABOVE_HOTBAR) {
        show_action_bar(bot, packet, value_get_either(fields, "content", "message"));
    }
}

/* Before 1.17 one packet does all of this. Its actions are title, subtitle, the action bar (from
 * 1.11), times, clear and reset. */
void titles_on_combined(Bot *bot, Packet *packet) {
    enum {
        FIRST_WITH_ACTION_BAR = 315
    };
    int64_t action = value_integer(packet->fields, "action");
    int64_t reset = bot->version->number >= FIRST_WITH_ACTION_BAR ? 5 : 4;
    if (action == 0) {
        titles_on_title(bot, packet);
    } else if (action == 1) {
        titles_on_subtitle(bot, packet);
    } else if (value_has(packet->fields, "text")) {
        titles_on_action_bar(bot, packet);
    } else if (value_has(packet->fields, "stay")) {
        titles_on_times(bot, packet);
    } else {
        clear(bot, action == reset);
    }
}
