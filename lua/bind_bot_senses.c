/* What the headless player is shown and hears. */
#include "bind_bot.h"

const luaL_Reg SENSES_METHODS[] = {
    {NULL, NULL},
};
