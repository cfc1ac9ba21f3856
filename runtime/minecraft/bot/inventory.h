/* What the player carries, and what it does with its hands. */
#ifndef MCRUN_MINECRAFT_BOT_INVENTORY_H
#define MCRUN_MINECRAFT_BOT_INVENTORY_H

#include "minecraft/bot/bot.h"

/* Right-clicks the middle of a face: down, up, north, south, west, east are 0 to 5.
 * Gives a ticket of `actions`. */
int64_t bot_use_block(Bot *bot, const int position[3], int face, bool off_hand);

#endif
