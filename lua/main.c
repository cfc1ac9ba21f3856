#include "base/exit.h"
#include "io/guardian.h"
#include "io/system.h"
#include "modules.h"
#include "scheduler.h"

#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

/* Never closed: the system takes memory back faster, and a scenario's __gc could hang the exit. */
static lua_State *state;

static int run_command_line(lua_State *L) {
    char **argv = lua_touserdata(L, 1);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "mcrun.cli");
    lua_call(L, 1, 1);

    lua_newtable(L);
    for (int i = 1; argv[i]; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 0);
    return 0;
}

/* A reader that has left, as `head` does, has what it wanted. A file that is cut short is a loss.
 */
static int check_output(int exit_code) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return exit_code;
    }
    if (uv_guess_handle(fileno(stdout)) != UV_FILE) {
        fputs("mcrun: standard output was closed before the end\n", stderr);
        return exit_code;
    }
    fputs("mcrun: cannot write to standard output; its disk may be full\n", stderr);
    return exit_code ? exit_code : EXIT_ERROR;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], GUARDIAN_OPTION) == 0) {
        guardian_main(argv + 2);
    }
    system_start();
    state = modules_new_state();
    scheduler_start(state);
    lua_pushcfunction(state, run_command_line);
    lua_pushlightuserdata(state, (void *)argv);
    if (lua_pcall(state, 1, 0, 0) != LUA_OK) {
        fprintf(stderr, "mcrun: %s\n", lua_tostring(state, -1));
        return EXIT_ERROR;
    }
    return check_output(scheduler_run());
}
