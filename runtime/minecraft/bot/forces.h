/* What the server does to the player's movement: knockback, attributes, effects and hunger.
 * These are handlers of the movement subject. */
#ifndef MCRUN_MINECRAFT_BOT_FORCES_H
#define MCRUN_MINECRAFT_BOT_FORCES_H

#include "minecraft/bot/subject.h"

/* Before each tick. Leather ones walk on powder snow. */
void forces_check_boots(Bot *bot);

void forces_on_respawn(Bot *bot, Packet *packet);
void forces_on_explosion(Bot *bot, Packet *packet);
void forces_on_health(Bot *bot, Packet *packet);
/* Most of these packets are about others, so they need only be decoded up to `entityId`. */
/* One axis of a packet's velocity, in blocks per tick. */
double forces_speed(const Value *velocity, int axis);
void forces_on_velocity(Bot *bot, Packet *packet);
void forces_on_attributes(Bot *bot, Packet *packet);
void forces_on_effect(Bot *bot, Packet *packet);

#endif
