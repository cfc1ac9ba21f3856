/* A headless player on the default loop: one connection, its world and its body.
 *
 * No function here waits. What happens reaches the listener as an event with named fields, always
 * from the loop; the listener may call any of these functions, including bot_close.
 *
 *   ready        it stands in a world: after joining, respawning or changing worlds
 *   chat         text; for a player's message also sender, and own if the packet tells
 *   actionbar    text
 *   teleport     x, y, z; setback when it only undoes the last few steps
 *   dimension    dimension
 *   respawn
 *   death        message, if the server gave one
 *   transfer     host, port
 *   changed      its blocks, place, health or game mode differ; at most once a read or tick
 *   answered     a barrier, an action or the walk has its answer
 *   packet       name, state, fields, bytes; for those that bot_watch_packet has named
 *   undecodable  state, id, reason, size, head (hex); and packet, if the id is known
 *   ended        message, state; kicked and key for a kick; cause if the player itself gave up */
#ifndef MCRUN_MINECRAFT_BOT_BOT_H
#define MCRUN_MINECRAFT_BOT_BOT_H

#include "base/buffer.h"
#include "minecraft/bot/connection.h"
#include "minecraft/bot/movement.h"
#include "minecraft/bot/registry.h"
#include "minecraft/data/version.h"

#include <uv.h>

enum {
    UUID_SIZE = 16,
    RECENT_PACKETS = 8
};

typedef void BotListener(void *context, const char *event, const Value *fields);

typedef struct {
    const char *host;
    int port;
    const char *name;
    const char *release; /* one that the pack has, or NULL to ask the server */
    int view_distance;
    BotListener *listener;
    void *context;
} BotOptions;

typedef enum {
    /* Answered at once: everything that the server had sent before has then arrived. */
    BARRIER_NETWORK,
    /* Answered by the game's thread: it has then also dealt with all that the player sent. */
    BARRIER_GAME,
    BARRIER_KINDS
} BarrierKind;

/* A request has been answered when `answered` has reached its ticket. */
typedef struct {
    int64_t asked;
    int64_t answered;
} Tickets;

typedef enum {
    GAME_MODE_SURVIVAL,
    GAME_MODE_CREATIVE,
    GAME_MODE_ADVENTURE,
    GAME_MODE_SPECTATOR
} GameMode;

/* Others may read the fields, but only this folder's code changes them. */
struct Bot {
    BotListener *listener;
    void *context;
    char *name;
    uint8_t uuid[UUID_SIZE];
    int wanted_view_distance;
    void **subject_states;
    Buffer watched_packets; /* their names, each ended by a zero byte */

    /* The link. */
    Connection *connection; /* NULL once it has ended */
    char *host;
    int port;
    Version *version; /* NULL until the server has said */
    const char *release;
    const struct Dispatch *dispatch;
    ProtocolState state;
    bool is_transferring;
    bool is_departing; /* it waits for the server that it is leaving to hang up */
    bool declines_packs;
    int login_pause_ms;    /* before it acknowledges a login; zero unless a server has needed one */
    bool has_features;     /* in this round of configuration */
    char offered_core[64]; /* the version of the game's own data pack, if the server has it */
    struct Cookie *cookies;
    const char *recent_packets[RECENT_PACKETS]; /* a ring */
    size_t packet_count;
    bool is_in_bundle;
    Buffer bundle; /* its packets so far, each after its length */
    Tickets barriers[BARRIER_KINDS];
    int64_t statistics_awaited;
    Tickets actions;
    int unacknowledged_messages;

    /* The game. */
    Registries registries;
    World world;
    char *dimension;
    int32_t entity_id;
    int view_distance;
    GameMode game_mode;
    bool has_spawned;  /* the server has begun play on this link */
    bool has_position; /* and has said where */
    bool is_ready;     /* and has sent the chunk there */
    bool has_health;
    float health;
    bool is_dead;
    bool respawns_at_once;

    /* Movement. */
    Body body;
    Movement movement;
    int64_t displacements; /* how often the server has put the player somewhere else */
    uv_timer_t ticker;     /* before play, the timer of the login and of the known packs */

    /* Events that wait for the end of the read or tick. */
    bool has_unreported_death;
    bool has_changed;
    bool has_answers;
};

/* Starts to join. NULL when the host is not even a possible name. */
Bot *bot_open(const BotOptions *options);
/* Leaves politely; "ended" follows when the server has noticed. */
void bot_quit(Bot *bot);
/* Drops the connection and frees the player. No event follows. */
void bot_close(Bot *bot);

/* Whether this version can ask for it; BARRIER_GAME always can. */
bool bot_has_barrier(const Bot *bot, BarrierKind kind);
/* Gives a ticket. While the player is between worlds, the request waits for the next one. */
int64_t bot_ask_barrier(Bot *bot, BarrierKind kind);

/* How it answers resource packs from now on; at first it accepts them. */
void bot_decline_packs(Bot *bot, bool declines);

/* From now on, a packet of this name is an event, after the player has handled it. */
void bot_watch_packet(Bot *bot, const char *name);
/* Whether the present state of this version can send it. */
bool packets_can_send(const Bot *bot, const char *packet);
/* Sends a packet that can be sent. Gives NULL, or the field that is missing or does not fit. */
const char *bot_send_packet(Bot *bot, const char *name, const Value *fields);
/* Keeps back all that it sends, or lets that go at once. */
void bot_hold_packets(Bot *bot, bool is_held);

/* The rest need a player that is ready. */
void bot_chat(Bot *bot, const char *message);
/* Without the slash. */
void bot_command(Bot *bot, const char *command);
void bot_respawn(Bot *bot);

#endif
