/* What the files of this folder share. Most of them handle the packets of one subject. */
#ifndef MCRUN_MINECRAFT_BOT_PACKETS_H
#define MCRUN_MINECRAFT_BOT_PACKETS_H

#include "minecraft/bot/bot.h"

typedef struct {
    const Value *fields;
    Arena *arena;      /* for whatever else the handler decodes */
    const char *error; /* set by a handler that can make no sense of the fields */
} Packet;

enum {
    IN_STATUS = 1 << STATE_STATUS,
    IN_LOGIN = 1 << STATE_LOGIN,
    IN_CONFIGURATION = 1 << STATE_CONFIGURATION,
    IN_PLAY = 1 << STATE_PLAY
};

/* A packet without a handler is never decoded. A handler whose packet a version lacks is unused. */
typedef struct {
    unsigned states;
    const char *packet;
    void (*handle)(Bot *bot, Packet *packet);
    const char *last_field; /* when set, the fields after it are not decoded */
} Handler;

/* Each ends with a zeroed entry. */
extern const Handler JOIN_HANDLERS[];
extern const Handler SESSION_HANDLERS[];
extern const Handler BARRIER_HANDLERS[];
extern const Handler PLAYER_HANDLERS[];
extern const Handler TERRAIN_HANDLERS[];
extern const Handler MOVEMENT_HANDLERS[];
extern const Handler CHAT_HANDLERS[];

/* packets.c */
void packets_use_version(Bot *bot, Version *version);
void packets_receive(Bot *bot, Reader *bytes);
bool packets_can_send(const Bot *bot, const char *packet);
/* Queues a packet, unless the present state of this version has none of that name. That one rule
 * keeps play packets out of configuration, and newer packets from older servers. */
void packets_send(Bot *bot, const char *packet, const Value *fields);
void packets_flush(Bot *bot);

/* bot.c */
void bot_emit(Bot *bot, const char *event, const Value *fields);
/* Sends the events that were waiting for the end of a read or tick. */
void bot_report(Bot *bot);
/* Drops the connection and makes a new one to the player's host and port. */
bool bot_reconnect(Bot *bot);
/* Drops the connection and sends "ended", with any further fields in `details`. */
void bot_end(Bot *bot, const char *message, const Value *details);

/* identity.c */
void identity_offline_uuid(const char *name, uint8_t uuid[UUID_SIZE]);

/* join.c */
void join_begin(Bot *bot);
void join_introduce(Bot *bot);

/* barrier.c */
void barrier_repeat(Bot *bot);

/* session.c */
void session_forget_cookies(Bot *bot);

/* player.c */
void player_leave_world(Bot *bot);
void player_check_ready(Bot *bot);

/* movement.c */
void movement_start_ticking(Bot *bot);
bool movement_has_terrain(const Bot *bot);
void movement_report_footing(Bot *bot);

/* chat.c. The plain text of a component field; "" with the packet's error set when it has none. */
const char *packet_text(Packet *packet, const Value *field);

#endif
