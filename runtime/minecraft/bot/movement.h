/* How the player moves its body, and what it has told the server about that. */
#ifndef MCRUN_MINECRAFT_BOT_MOVEMENT_H
#define MCRUN_MINECRAFT_BOT_MOVEMENT_H

#include "minecraft/world/journey.h"

typedef struct Bot Bot;

enum {
    TRAIL_LENGTH = 6
};

typedef struct {
    Body reported;                 /* the look, footing and gait that the server was last told */
    double trail[TRAIL_LENGTH][3]; /* the positions that it was last told, newest first */
    int ticks_since_position;
    int reported_keys;
    Condition condition;
    bool keeps_sneaking;
    bool wants_to_jump;
    bool may_be_pushed; /* it or an entity near it has moved */
    bool is_riding;
    Walk walk;
    Journey journey;
    int64_t knock_ticket; /* of the barrier that follows its click on a door */
    WalkOutcome walk_outcome;
    uint64_t next_tick;
} Movement;

void movement_start_ticking(Bot *bot);
bool movement_has_terrain(const Bot *bot);
void movement_report_footing(Bot *bot);
/* After the server has said something about who rides what. */
void movement_take_seat(Bot *bot);

/* These need a player that is ready. */
void bot_look(Bot *bot, float yaw, float pitch);
/* Holds the key down, or lets go of it. */
void bot_sneak(Bot *bot, bool sneaks);
/* Presses the key for the next tick. */
void bot_jump(Bot *bot);
/* Claims to be there, as no honest client would. The server may put the player back. */
void bot_claim_position(Bot *bot, const double position[3]);
/* Replaces the current walk. */
void bot_walk(Bot *bot, const Walk *walk);
/* Safe at any time. */
void bot_stop_walking(Bot *bot);

#endif
