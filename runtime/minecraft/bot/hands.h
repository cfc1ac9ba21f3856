/* What the player does to the world with its hands. All but the first two need one that is ready.
 * The faces down, up, north, south, west and east are 0 to 5. Tickets are those of `actions`. */
#ifndef MCRUN_MINECRAFT_BOT_HANDS_H
#define MCRUN_MINECRAFT_BOT_HANDS_H

#include "minecraft/bot/bot.h"

typedef enum {
    DIG_STOPPED,
    DIG_GOING,
    DIG_DONE /* the server has been told, and it decides whether the block breaks */
} DigState;

typedef struct {
    DigState state;
    int position[3];
    int face;
    const Block *block;
    float progress; /* from 0 to 1 */
    int ticks;
} Dig;

typedef struct {
    Dig dig;
    int haste; /* the levels of these effects */
    int fatigue;
    int64_t finished_uses; /* of food and the like */
} Hands;

const Hands *bot_hands(const Bot *bot);
void bot_stop_digging(Bot *bot);

/* What one tick adds to the progress on that block now: 0 if it cannot be broken, and negative if
 * the block or its hardness is not known. */
float bot_dig_rate(const Bot *bot, const int position[3]);
void bot_set_dig_effects(Bot *bot, int haste, int fatigue);
/* Replaces the current dig. It stops by itself if the block turns into another. */
void bot_dig(Bot *bot, const int position[3], int face);

/* The name of a block whose collision shape lies between the eyes and a point, or NULL. */
const char *bot_obstacle(const Bot *bot, const double point[3]);

/* By itself, this is a left click on the air. */
void bot_swing(Bot *bot, bool off_hand);
/* Right-clicks the middle of a face. Gives a ticket. */
int64_t bot_use_block(Bot *bot, const int position[3], int face, bool off_hand);
/* Right-clicks the air. Gives a ticket. */
int64_t bot_use_item(Bot *bot, bool off_hand);
void bot_release_item(Bot *bot);
/* From the main hand. */
void bot_drop(Bot *bot, bool whole_stack);

#endif
