#include "modules.h"

int open_archive(lua_State *L) {
    lua_newtable(L);
    return 1;
}
