/* The entities around the player. */
#include "minecraft/bot/packets.h"

const Subject ENTITIES_SUBJECT = {0};
