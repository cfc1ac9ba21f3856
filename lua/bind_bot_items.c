/* What the headless player carries, and what it does with its hands. */
#include "bind_bot.h"
#include "minecraft/bot/inventory.h"

static int player_use_block(lua_State *L) {
    static const char *const faces[] = {"down", "up", "north", "south", "west", "east", NULL};
    Bot *bot = check_ready_bot(L);
    int position[] = {check_coordinate(L, 2), check_coordinate(L, 3), check_coordinate(L, 4)};
    int face = luaL_checkoption(L, 5, NULL, faces);
    lua_pushinteger(L, bot_use_block(bot, position, face, lua_toboolean(L, 6)));
    return 1;
}

const luaL_Reg ITEMS_METHODS[] = {
    {"use_block", player_use_block},
    {NULL, NULL},
};
