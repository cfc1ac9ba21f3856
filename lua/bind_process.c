#include "binding.h"
#include "io/process.h"
#include "io/system.h"
#include "modules.h"

#include <uv.h>

#define CHILD_CLASS "mcrun.child"

typedef struct {
    Process *process; /* NULL once it is gone */
    Callback notify;
    int anchor; /* keeps the userdata alive for as long as the process */
} Child;

static void on_event(void *owner, ProcessEvent event, int value, const char *bytes) {
    static const char *const names[] = {
        [PROCESS_STARTED] = "started", [PROCESS_FAILED] = "failed",     [PROCESS_OUTPUT] = "output",
        [PROCESS_EXITED] = "exited",   [PROCESS_SIGNALED] = "signaled", [PROCESS_GONE] = "gone",
        [PROCESS_PAUSED] = "paused",
    };
    Child *child = owner;
    lua_State *L = callback_begin(child->notify);
    lua_pushstring(L, names[event]);
    if (event == PROCESS_OUTPUT) {
        lua_pushlstring(L, bytes, (size_t)value);
    } else if (event == PROCESS_FAILED) {
        lua_pushstring(L, uv_strerror(value));
    } else {
        lua_pushinteger(L, value);
    }
    if (event == PROCESS_GONE) {
        child->process = NULL;
        callback_release(&child->notify);
        luaL_unref(L, LUA_REGISTRYINDEX, child->anchor);
    }
    callback_call(L, 2);
}

static int start(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    ProcessOptions options = {
        .folder = binding_string_field(L, 1, "folder", NULL),
        .scratch = binding_string_field(L, 1, "scratch", NULL),
        .notify = on_event,
    };
    options.inherit_stderr = binding_flag_field(L, 1, "inherit_stderr");
    options.command = binding_strings_field(L, 1, "command");
    options.environment = binding_strings_field(L, 1, "environment");
    luaL_argcheck(L, options.command[0], 1, "the command is empty");

    Child *child = binding_new_object(L, CHILD_CLASS, sizeof(Child));
    child->notify = callback_keep(L, 2);
    options.owner = child;
    int error = process_start(&options, &child->process);
    if (error) {
        callback_release(&child->notify);
        return binding_fail(L, error);
    }
    lua_pushvalue(L, -1);
    child->anchor = luaL_ref(L, LUA_REGISTRYINDEX);
    return 1;
}

static int detach(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    const char **command = binding_strings_field(L, 1, "command");
    luaL_argcheck(L, command[0], 1, "the command is empty");
    int error = system_detach(command);
    lua_pushboolean(L, true);
    return error ? binding_fail(L, error) : 1;
}

static Process *live_process(lua_State *L) {
    return ((Child *)luaL_checkudata(L, 1, CHILD_CLASS))->process;
}

static int child_write(lua_State *L) {
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 2, &length);
    Process *process = live_process(L);
    if (process) {
        process_write(process, bytes, length);
    }
    return 0;
}

static int child_end_input(lua_State *L) {
    Process *process = live_process(L);
    if (process) {
        process_end_input(process);
    }
    return 0;
}

static int child_signal(lua_State *L) {
    static const char *const names[] = {
        [SIGNAL_INT] = "INT",
        [SIGNAL_TERM] = "TERM",
        [SIGNAL_KILL] = "KILL",
        [SIGNAL_STOP] = "STOP",
        [SIGNAL_CONT] = "CONT",
        [SIGNAL_HUP] = "HUP",
        NULL,
    };
    ProcessSignal signal = (ProcessSignal)luaL_checkoption(L, 2, NULL, names);
    Process *process = live_process(L);
    if (process) {
        process_signal(process, signal);
    }
    return 0;
}

static int child_linger(lua_State *L) {
    Process *process = live_process(L);
    if (process) {
        process_linger(process);
    }
    return 0;
}

int open_process(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"write", child_write},
        {"end_input", child_end_input},
        {"signal", child_signal},
        {"linger", child_linger},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {{"start", start}, {"detach", detach}, {NULL, NULL}};
    binding_new_class(L, CHILD_CLASS, methods, NULL);
    luaL_newlib(L, functions);
    return 1;
}
