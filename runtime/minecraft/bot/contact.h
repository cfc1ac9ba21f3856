/* What other entities do to the player's body: they push it aside, or carry it. */
#ifndef MCRUN_MINECRAFT_BOT_CONTACT_H
#define MCRUN_MINECRAFT_BOT_CONTACT_H

#include "minecraft/bot/entities.h"

/* An entity has come to this place, which may be near enough to matter. */
void contact_notice(Bot *bot, const double position[3]);
/* Adds one tick's pushes to the body's velocity. Costs nothing while all around stands still. */
void contact_push(Bot *bot);

/* NULL unless the player rides an entity that it knows of. */
const Entity *contact_vehicle(const Bot *bot);
/* Puts the body into its seat. False when it has none. */
bool contact_ride(Bot *bot);

#endif
