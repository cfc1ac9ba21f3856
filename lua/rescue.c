#include "rescue.h"

#include "base/exit.h"
#include "base/memory.h"
#include "modules.h"

#include <lauxlib.h>
#include <stdlib.h>

static FILE *open_timeline;
static char *evidence_folder;

void rescue_prepare(FILE *timeline, const char *evidence) {
    open_timeline = timeline;
    free(evidence_folder);
    evidence_folder = memory_copy_text(evidence);
}

static int write_reports(lua_State *L) {
    lua_getglobal(L, "require");
    lua_pushliteral(L, "mcrun.report.rescue");
    lua_call(L, 1, 1);
    lua_pushstring(L, evidence_folder);
    lua_pushvalue(L, 1);
    lua_call(L, 2, 0);
    return 0;
}

void rescue_and_exit(int stop_signal) {
    if (open_timeline && fflush(open_timeline) == 0) {
        lua_State *L = modules_new_state();
        lua_pushcfunction(L, write_reports);
        if (stop_signal) {
            lua_pushinteger(L, stop_signal);
        } else {
            lua_pushnil(L);
        }
        if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
            fprintf(stderr, "mcrun: %s\n", lua_tostring(L, -1));
        }
    } else {
        fputs("mcrun: stuck in a call that cannot be interrupted\n", stderr);
    }
    /* The guardians end our children when they see us go. */
    _Exit(stop_signal ? EXIT_SIGNAL_BASE + stop_signal : EXIT_FAILURE);
}
