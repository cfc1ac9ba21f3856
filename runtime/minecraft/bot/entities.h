/* The entities and block entities around the player, and its own effects.
 *
 * Only what changes every tick is unpacked. The rest stays in notes, under the ids and field names
 * of the packets, and gets its meaning when somebody reads it. */
#ifndef MCRUN_MINECRAFT_BOT_ENTITIES_H
#define MCRUN_MINECRAFT_BOT_ENTITIES_H

#include "minecraft/bot/subject.h"
#include "minecraft/senses/ledger.h"

/* Its note holds id, uuid, spawn (the packet's name), type, data, player (a name), vehicle, camera,
 * bed, hurts (that the player may have caused), other_hurts, hurt_at, died and unreadable;
 * attributes by their names; and as "0" to "254" and "slot0" to "slot7", its metadata as [type,
 * value] and its equipment. */
typedef struct {
    Entry entry;
    double position[3];
    float velocity[3]; /* the last that the server sent */
    bool has_velocity;
    float yaw;
    float pitch;
    bool is_coarse; /* its position came in 32nds of a block, and so do its steps */
    /* The box with which it pushes, worked out when it first comes near; none if it does not. */
    bool is_measured;
    float radius;
    float height;
} Entity;

typedef struct {
    int32_t own_id;
    Ledger entities;       /* by id; the player itself is one, without a position */
    Ledger effects;        /* the packet and its time, by effect */
    Ledger block_entities; /* x, y, z and data, or lines for a sign of 1.8; by position */
    Note missed;           /* the reasons, by packet */
} Surroundings;

Surroundings *surroundings_of(const Bot *bot);
/* Both give NULL when the player knows of none. */
Entity *surroundings_entity(const Surroundings *surroundings, int64_t id);
const Entry *surroundings_block_entity(const Bot *bot, int x, int y, int z);

/* block_entities.c */
void block_entities_on_chunk(Bot *bot, Packet *packet);
void block_entities_on_data(Bot *bot, Packet *packet);
void block_entities_on_sign(Bot *bot, Packet *packet);
void block_entities_on_block_change(Bot *bot, Packet *packet);
void block_entities_on_many_changes(Bot *bot, Packet *packet);

#endif
