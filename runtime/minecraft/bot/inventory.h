/* What the player carries, and its windows.
 *
 * The player does not work out what a click will do, as the game does. It tells the server that
 * nothing changed, and the server corrects it, so all that it holds is the server's word. */
#ifndef MCRUN_MINECRAFT_BOT_INVENTORY_H
#define MCRUN_MINECRAFT_BOT_INVENTORY_H

#include "minecraft/bot/bot.h"
#include "minecraft/item/slots.h"

Inventory *bot_inventory(const Bot *bot);
ItemNames bot_item_names(const Bot *bot);
/* The fields of an empty slot in any version. */
const Value *slot_empty(void);

/* The rest need a player that is ready. */

/* In the open window, or else its own. `mode` and `button` are the protocol's. */
void bot_click(Bot *bot, int slot, int button, int mode);
void bot_close_window(Bot *bot);
void bot_select(Bot *bot, int hotbar_slot);
/* Puts a plain item into a slot of its own window, as only a creative player may. */
void bot_conjure(Bot *bot, int slot, const Item *item, int count);

#endif
