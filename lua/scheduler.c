#include "scheduler.h"

#include "base/exit.h"
#include "base/memory.h"
#include "binding.h"
#include "embedded.h"
#include "io/handle.h"
#include "io/watchdog.h"
#include "modules.h"
#include "rescue.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define FIBER_CLASS "mcrun.fiber"

enum {
    /* How many instructions the hook follows the stdlib, waiting for the author's code. */
    HOOK_PATIENCE = 2000,
};

static const double LONGEST_PARK_SECONDS = 86400;

typedef struct Fiber {
    lua_State *thread;
    uv_timer_t *timer; /* outlives the userdata, until libuv has closed it */
    int anchor;
    bool parked;
    struct Fiber *next_ready;
} Fiber;

static struct {
    lua_State *main;
    Fiber *current;
    /* The current fiber's thread, or a coroutine that it resumed. A signal handler reads it. */
    lua_State *volatile running;
    Fiber *first_ready;
    Fiber *last_ready;
    bool polling;
    volatile int hook_patience;
    Callback checkpoint;
    Callback on_stop;
    bool finished;
    int exit_code;
} scheduler;

static void make_ready(Fiber *fiber) {
    fiber->parked = false;
    fiber->next_ready = NULL;
    uv_timer_stop(fiber->timer);
    if (scheduler.last_ready) {
        scheduler.last_ready->next_ready = fiber;
    } else {
        scheduler.first_ready = fiber;
    }
    scheduler.last_ready = fiber;
    if (scheduler.polling) {
        uv_stop(uv_default_loop());
    }
}

static void on_park_timeout(uv_timer_t *timer) {
    make_ready(timer->data);
}

static void poll_loop(uv_run_mode mode) {
    scheduler.polling = true;
    uv_run(uv_default_loop(), mode);
    scheduler.polling = false;
}

static void park(Fiber *fiber, double seconds) {
    double milliseconds = ceil(fmin(fmax(seconds, 0), LONGEST_PARK_SECONDS) * 1000);
    fiber->parked = true;
    uv_update_time(uv_default_loop());
    uv_timer_start(fiber->timer, on_park_timeout, (uint64_t)milliseconds, 0);
}

static void retire(Fiber *fiber) {
    handle_discard(fiber->timer);
    luaL_unref(scheduler.main, LUA_REGISTRYINDEX, fiber->anchor);
}

static void resume(Fiber *fiber) {
    int result_count = 0;
    scheduler.current = fiber;
    scheduler.running = fiber->thread;
    watchdog_beat(true);
    int status = lua_resume(fiber->thread, NULL, 0, &result_count);
    scheduler.running = NULL;
    scheduler.current = NULL;

    if (status == LUA_YIELD) {
        park(fiber, lua_tonumber(fiber->thread, -1));
        lua_pop(fiber->thread, result_count);
    } else if (status == LUA_OK) {
        retire(fiber);
    } else {
        /* Tasks catch their own errors, so this is a defect of the stdlib. */
        luaL_traceback(scheduler.main, fiber->thread, lua_tostring(fiber->thread, -1), 0);
        fprintf(stderr, "mcrun: internal error: %s\n", lua_tostring(scheduler.main, -1));
        scheduler.finished = true;
        scheduler.exit_code = EXIT_ERROR;
    }
}

/* Fibers that become ready meanwhile wait for the next round, so that I/O gets its turn. */
static void run_ready_fibers(void) {
    Fiber *fiber = scheduler.first_ready;
    scheduler.first_ready = NULL;
    scheduler.last_ready = NULL;
    while (fiber && !scheduler.finished) {
        Fiber *next = fiber->next_ready;
        resume(fiber);
        fiber = next;
    }
}

int scheduler_run(void) {
    for (;;) {
        run_ready_fibers();
        watchdog_beat(false);
        if (scheduler.finished) {
            return scheduler.exit_code;
        }
        poll_loop(scheduler.first_ready ? UV_RUN_NOWAIT : UV_RUN_DEFAULT);
    }
}

/* Lets the loop breathe under a busy script, so that players stay connected, and raises if the
 * script's time is up. It waits for the author's code: the stdlib's state may be half updated. */
static void on_busy_hook(lua_State *L, lua_Debug *frame) {
    watchdog_beat(true);
    lua_getinfo(L, "S", frame);
    bool in_stdlib = !strncmp(frame->source, EMBEDDED_CHUNK_PREFIX, strlen(EMBEDDED_CHUNK_PREFIX));
    if (in_stdlib && --scheduler.hook_patience > 0) {
        return;
    }
    lua_sethook(L, NULL, 0, 0);
    if (!in_stdlib && !scheduler.polling) {
        poll_loop(UV_RUN_NOWAIT);
        lua_rawgeti(L, LUA_REGISTRYINDEX, scheduler.checkpoint.reference);
        lua_call(L, 0, 0);
    }
}

/* Runs in a signal handler, where Lua allows no more than its hooks. Setting one walks the whole
 * stack, which in a runaway recursion can outlast the time between two signals. */
static void arm_busy_hook(void) {
    lua_State *running = scheduler.running;
    if (running) {
        scheduler.hook_patience = HOOK_PATIENCE;
        if (lua_gethook(running) != on_busy_hook || !lua_gethookmask(running)) {
            lua_sethook(running, on_busy_hook, LUA_MASKCOUNT, 1);
        }
    }
}

static void on_stop_signal(int number) {
    if (!scheduler.on_stop.reference) {
        _Exit(EXIT_SIGNAL_BASE + number);
    }
    lua_State *L = callback_begin(scheduler.on_stop);
    lua_pushinteger(L, number);
    callback_call(L, 1);
}

void scheduler_start(lua_State *L) {
    scheduler.main = L;
    callback_use_state(L);
    watchdog_start((WatchdogHooks){
        .nudge = arm_busy_hook, .stop = on_stop_signal, .give_up = rescue_and_exit});
}

static int scheduler_spawn(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    Fiber *fiber = binding_new_object(L, FIBER_CLASS, sizeof(Fiber));
    int object = lua_gettop(L);
    fiber->thread = lua_newthread(L);
    lua_setiuservalue(L, object, 1);
    lua_pushvalue(L, 1);
    lua_xmove(L, fiber->thread, 1);

    lua_pushvalue(L, object);
    fiber->anchor = luaL_ref(L, LUA_REGISTRYINDEX);
    fiber->timer = memory_new(sizeof(uv_timer_t));
    uv_timer_init(uv_default_loop(), fiber->timer);
    fiber->timer->data = fiber;
    make_ready(fiber);
    return 1;
}

/* Yields a marker, by which the author's own coroutines know to pass the yield on. */
static int scheduler_park(lua_State *L) {
    lua_Number seconds = luaL_checknumber(L, 1);
    if (!scheduler.current || scheduler.polling || !lua_isyieldable(L)) {
        return luaL_error(L, "cannot wait inside a function that is called from C, "
                             "such as the callback of string.gsub or table.sort");
    }
    lua_pushlightuserdata(L, &scheduler);
    lua_pushnumber(L, seconds);
    return lua_yield(L, 2);
}

static int fiber_wake(lua_State *L) {
    Fiber *fiber = luaL_checkudata(L, 1, FIBER_CLASS);
    if (fiber->parked) {
        make_ready(fiber);
    }
    return 0;
}

static int scheduler_set_running(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    scheduler.running = lua_tothread(L, 1);
    return 0;
}

static int scheduler_set_checkpoint(lua_State *L) {
    scheduler.checkpoint = callback_keep(L, 1);
    return 0;
}

static int scheduler_on_stop(lua_State *L) {
    Callback previous = scheduler.on_stop;
    scheduler.on_stop = lua_isnoneornil(L, 1) ? (Callback){0} : callback_keep(L, 1);
    if (!previous.reference) {
        return 0;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, previous.reference);
    callback_release(&previous);
    return 1;
}

static int scheduler_carry_on(lua_State *L) {
    (void)L;
    watchdog_carry_on();
    return 0;
}

static int scheduler_on_error(lua_State *L) {
    callback_on_error(callback_keep(L, 1));
    return 0;
}

static int scheduler_set_limit(lua_State *L) {
    watchdog_set_limit(luaL_checknumber(L, 1));
    return 0;
}

static int scheduler_set_rescue(lua_State *L) {
    luaL_Stream *timeline = luaL_testudata(L, 1, LUA_FILEHANDLE);
    rescue_prepare(timeline ? timeline->f : NULL, luaL_optstring(L, 2, ""));
    return 0;
}

static int scheduler_finish(lua_State *L) {
    scheduler.exit_code = (int)luaL_checkinteger(L, 1);
    scheduler.finished = true;
    return 0;
}

int open_scheduler(lua_State *L) {
    static const luaL_Reg methods[] = {{"wake", fiber_wake}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"spawn", scheduler_spawn},
        {"park", scheduler_park},
        {"set_running", scheduler_set_running},
        {"set_checkpoint", scheduler_set_checkpoint},
        {"set_limit", scheduler_set_limit},
        {"set_rescue", scheduler_set_rescue},
        {"on_stop", scheduler_on_stop},
        {"carry_on", scheduler_carry_on},
        {"on_error", scheduler_on_error},
        {"finish", scheduler_finish},
        {NULL, NULL},
    };
    binding_new_class(L, FIBER_CLASS, methods, NULL);
    luaL_newlib(L, functions);
    lua_pushlightuserdata(L, &scheduler);
    lua_setfield(L, -2, "PARK");
    return 1;
}
