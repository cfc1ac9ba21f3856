#include "modules.h"

int open_digest(lua_State *L) {
    lua_newtable(L);
    return 1;
}
