/* The releases are those that ViaFabricPlus and Grim give, which both model many clients. */
#include "minecraft/world/rules.h"

/* Their protocols. */
enum {
    V1_8 = 47,
    V1_11 = 316,
    V1_12 = 340,
    V1_13 = 404,
    V1_14 = 498,
    V1_18_1 = 757,
    V1_19_2 = 760,
    V1_19_3 = 761,
    V1_20_1 = 763,
    V1_21_1 = 767,
    V1_21_4 = 769
};

static const int LAST_WITH[RULE_COUNT] = {
    [RULE_COARSE_REST] = V1_8,           [RULE_UPRIGHT_SNEAKING] = V1_8,
    [RULE_NO_TRAPDOOR_LADDERS] = V1_8,   [RULE_NO_PUSHING] = V1_8,
    [RULE_NO_BED_BOUNCE] = V1_11,        [RULE_PLAIN_CONNECTIONS] = V1_11,
    [RULE_SHAPED_BY_NEIGHBOURS] = V1_12, [RULE_SIMPLE_FLUIDS] = V1_12,
    [RULE_SHALLOW_CROUCH] = V1_13,       [RULE_X_BEFORE_Z] = V1_13,
    [RULE_SHORT_STEP_DOWN] = V1_13,      [RULE_CLIMBING_BY_WALLS] = V1_13,
    [RULE_GROUND_BY_BLOCK] = V1_14,      [RULE_COARSE_REPORTS] = V1_18_1,
    [RULE_LOOSE_TOUCH] = V1_19_2,        [RULE_LATE_AIR_SPRINT] = V1_19_3,
    [RULE_LOW_SEATS] = V1_20_1,          [RULE_JUMP_RESETS_RISE] = V1_21_1,
    [RULE_REST_BY_AXIS] = V1_21_4,
};

Rules rules_of(int protocol) {
    Rules rules = 0;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        rules |= (Rules)(protocol <= LAST_WITH[rule]) << rule;
    }
    return rules;
}
