/* How the clients of older versions differ from the newest in the way that they move. */
#ifndef MCRUN_MINECRAFT_WORLD_RULES_H
#define MCRUN_MINECRAFT_WORLD_RULES_H

#include <stdbool.h>

/* rules.c says until when each held. */
typedef enum {
    RULE_COARSE_REST,          /* a speed below 0.005 is none, rather than below 0.003 */
    RULE_UPRIGHT_SNEAKING,     /* and an edge is a drop of a whole block */
    RULE_NO_TRAPDOOR_LADDERS,  /* an open trapdoor does not carry a ladder on */
    RULE_NO_BED_BOUNCE,        /* a bed is as hard as stone */
    RULE_NO_PUSHING,           /* by other entities */
    RULE_PLAIN_CONNECTIONS,    /* fences join any gate, but neither stairs nor TNT */
    RULE_SHAPED_BY_NEIGHBOURS, /* a block's state is not all sent */
    RULE_SHALLOW_CROUCH,       /* to 1.65, and only the key slows the body */
    RULE_SIMPLE_FLUIDS,        /* no depth, no diving and no current in lava */
    RULE_X_BEFORE_Z,           /* whichever move is the longer */
    RULE_SHORT_STEP_DOWN,      /* a step ends no lower than it began */
    RULE_CLIMBING_BY_WALLS,    /* not by the jump key, and not in water */
    RULE_GROUND_BY_BLOCK,      /* friction is a block below the feet; soul sand slows by touch */
    RULE_COARSE_REPORTS,       /* the server is not told of a move below 0.03 */
    RULE_LOOSE_TOUCH,          /* the outermost thousandth of the body feels no block */
    RULE_LATE_AIR_SPRINT,      /* in the air, sprinting counts a tick later */
    RULE_LOW_SEATS,            /* a rider sits at three quarters of its vehicle's height */
    RULE_JUMP_RESETS_RISE,     /* even one that is faster than the jump */
    RULE_REST_BY_AXIS,         /* x and z come to rest each by itself */
    RULE_COUNT
} Rule;

/* A set of them. The newest game has none. */
typedef unsigned Rules;

Rules rules_of(int protocol);

static inline bool rules_have(Rules rules, Rule rule) {
    return rules >> rule & 1;
}

#endif
