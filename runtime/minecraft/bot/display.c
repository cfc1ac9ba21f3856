/* What the server shows on the player's screen. */
#include "minecraft/bot/packets.h"

const Subject DISPLAY_SUBJECT = {0};
