/* What the files of this folder share. Most of them handle the packets of one subject. */
#ifndef MCRUN_MINECRAFT_BOT_PACKETS_H
#define MCRUN_MINECRAFT_BOT_PACKETS_H

#include "minecraft/bot/subject.h"

/* packets.c */
void packets_use_version(Bot *bot, Version *version);
void packets_receive(Bot *bot, Reader *bytes);
/* Queues a packet, unless the present state of this version has none of that name. That one rule
 * keeps play packets out of configuration, and newer packets from older servers. */
void packets_send(Bot *bot, const char *packet, const Value *fields);
void packets_flush(Bot *bot);

/* bot.c */
/* A player that has no connection yet. */
Bot *bot_new(const BotOptions *options);
void bot_emit(Bot *bot, const char *event, const Value *fields);
/* Sends the events that were waiting for the end of a read or tick. */
void bot_report(Bot *bot);
/* Drops the connection and makes a new one to the player's host and port. */
bool bot_reconnect(Bot *bot);
/* The same, once the server has noticed that the player left: a proxy that is also the next
 * address would otherwise find the name taken. */
void bot_depart(Bot *bot);
/* Drops the connection and sends "ended", with any further fields in `details`. */
void bot_end(Bot *bot, const char *message, const Value *details);

/* bundle.c. Passes each packet on to packets_receive, at once or when its bundle is complete. */
void bundle_receive(Bot *bot, Reader *packet);
void bundle_drop(Bot *bot);

/* identity.c */
void identity_offline_uuid(const char *name, uint8_t uuid[UUID_SIZE]);

/* join.c */
void join_begin(Bot *bot);
void join_introduce(Bot *bot);
/* Logs in again, and gives true, if the kick says only that the player was too quick. */
bool join_retry(Bot *bot, const char *kick);

/* tags.c. A list of tagName and entries: absent if none were sent, NULL if they make no sense. */
const Value *tags_of_blocks(const Bot *bot);

/* barrier.c */
void barrier_repeat(Bot *bot);

/* player.c */
void player_leave_server(Bot *bot);
void player_check_ready(Bot *bot);

/* chat.c. The plain text of a component field; "" with the packet's error set when it has none. */
const char *packet_text(Packet *packet, const Value *field);

#endif
