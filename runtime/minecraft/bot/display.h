/* What the server shows the player, and what it has it hear.
 *
 * Apart from titles, text stays as it came and is put together only when somebody reads it. */
#ifndef MCRUN_MINECRAFT_BOT_DISPLAY_H
#define MCRUN_MINECRAFT_BOT_DISPLAY_H

#include "minecraft/bot/subject.h"
#include "minecraft/senses/journal.h"
#include "minecraft/senses/ledger.h"

typedef enum {
    LEDGER_OBJECTIVES, /* name, title, format, fixed */
    LEDGER_SCORES,     /* objective, holder, value, label, format, fixed */
    LEDGER_SLOTS,      /* slot, objective */
    LEDGER_TEAMS,      /* name, prefix, suffix, color, collision */
    LEDGER_MEMBERS,    /* name, team */
    LEDGER_PLAYERS,    /* uuid, name, label, listed, game_mode, latency, order */
    LEDGER_BOSS_BARS,  /* the fields of the packet */
    LEDGER_COUNT
} LedgerName;

/* A record that says only `missed` stands for a packet that made no sense. */
typedef enum {
    JOURNAL_TITLES, /* text, as for the next two */
    JOURNAL_SUBTITLES,
    JOURNAL_ACTION_BARS,
    JOURNAL_SOUNDS, /* the fields of the packet, as for the next two */
    JOURNAL_PARTICLES,
    JOURNAL_PAYLOADS,
    JOURNAL_BOOKS, /* title, author and pages */
    JOURNAL_COUNT
} JournalName;

typedef struct {
    Note text;       /* title, subtitle and action_bar */
    int64_t fade_in; /* in ticks, like the next two */
    int64_t stay;
    int64_t fade_out;
    double title_ends; /* in the seconds of time_field */
    double action_bar_ends;
} Titles;

typedef struct {
    Ledger ledgers[LEDGER_COUNT];
    Journal journals[JOURNAL_COUNT];
    Titles titles;
    Ledger latest; /* by packet: the body of the last one, and its serial among those kept */
    int64_t serial;
    Note missed; /* the reasons, by packet */
} Display;

Display *display_of(const Bot *bot);
/* What the tab list knows of a player; absent when nothing. */
Value display_profile(const Bot *bot, const Value *uuid, Arena *arena);
/* The fields and the serial of the last such packet; absent when there is none. */
Value display_latest(const Bot *bot, const char *packet, Arena *arena, int64_t *serial);

/* Starts or stops flying, and tells the server. The server must have sent the abilities. */
void bot_fly(Bot *bot, bool flies);

/* scoreboard.c */
void scoreboard_on_objective(Bot *bot, Packet *packet);
void scoreboard_on_score(Bot *bot, Packet *packet);
void scoreboard_on_reset(Bot *bot, Packet *packet);
void scoreboard_on_slot(Bot *bot, Packet *packet);
void scoreboard_on_team(Bot *bot, Packet *packet);

/* titles.c */
void titles_reset(Titles *titles);
/* Takes away what has faded. */
void titles_expire(Titles *titles);
void titles_on_title(Bot *bot, Packet *packet);
void titles_on_subtitle(Bot *bot, Packet *packet);
void titles_on_times(Bot *bot, Packet *packet);
void titles_on_clear(Bot *bot, Packet *packet);
void titles_on_combined(Bot *bot, Packet *packet);
void titles_on_action_bar(Bot *bot, Packet *packet);
void titles_on_chat(Bot *bot, Packet *packet);

#endif
