/* A subject is one part of the player, such as its chat or its inventory: the packets that it
 * handles, the state that it keeps for each player, and what it does when the player moves on. */
#ifndef MCRUN_MINECRAFT_BOT_SUBJECT_H
#define MCRUN_MINECRAFT_BOT_SUBJECT_H

#include "minecraft/bot/bot.h"

typedef struct {
    const PacketType *type;
    Reader body; /* for a handler that keeps the bytes, to decode them when somebody asks */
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

/* A packet without a handler is never decoded. A handler whose packet a version lacks is unused.
 * Handlers of the same packet run in the order of SUBJECTS. */
typedef struct {
    unsigned states;
    const char *packet;
    void (*handle)(Bot *bot, Packet *packet);
    const char *last_field; /* when set, the fields after it are not decoded; for "", none */
} Handler;

typedef enum {
    HOOK_OPEN,         /* the player is new, and the state zeroed */
    HOOK_TICK,         /* twenty times a second during play, before the tick's movement */
    HOOK_LEAVE_WORLD,  /* its chunks are dropped: it changes dimension, or leaves the server */
    HOOK_LEAVE_SERVER, /* play ends or begins afresh; follows HOOK_LEAVE_WORLD, and may repeat */
    HOOK_CLOSE,        /* the state is about to be freed */
    HOOK_COUNT
} Hook;

/* Any member may be left out. */
typedef struct {
    const Handler *handlers; /* ends with a zeroed entry */
    size_t state_size;
    void (*hooks[HOOK_COUNT])(Bot *bot);
    /* A packet that it handles made no sense, so what it knows may be out of date. Both texts
     * last for ever. */
    void (*missed)(Bot *bot, const char *packet, const char *reason);
} Subject;

extern const Subject JOIN_SUBJECT;
extern const Subject SESSION_SUBJECT;
extern const Subject BARRIER_SUBJECT;
extern const Subject PLAYER_SUBJECT;
extern const Subject TERRAIN_SUBJECT;
extern const Subject MOVEMENT_SUBJECT;
extern const Subject HABITS_SUBJECT;
extern const Subject CHAT_SUBJECT;
extern const Subject INVENTORY_SUBJECT;
extern const Subject HANDS_SUBJECT;
extern const Subject TAGS_SUBJECT;
extern const Subject ENTITIES_SUBJECT;
extern const Subject DISPLAY_SUBJECT;

/* Ends with NULL. */
extern const Subject *const SUBJECTS[];

void *subject_state(const Bot *bot, const Subject *subject);

void subjects_open(Bot *bot);
void subjects_run(Bot *bot, Hook hook);
void subjects_close(Bot *bot);

#endif
