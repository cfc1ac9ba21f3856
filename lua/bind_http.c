#include "binding.h"
#include "io/http.h"
#include "modules.h"

#define EXCHANGE_CLASS "mcrun.http_exchange"

typedef struct {
    HttpCall *call; /* NULL once done or closed */
    Callback done;
} Exchange;

static void on_done(void *owner, const HttpReply *reply) {
    Exchange *exchange = owner;
    lua_State *L = callback_begin(exchange->done);
    exchange->call = NULL;
    callback_release(&exchange->done);
    if (reply->error) {
        luaL_pushfail(L);
        lua_pushstring(L, reply->error);
        callback_call(L, 2);
    } else {
        lua_pushinteger(L, reply->status);
        lua_pushlstring(L, reply->body.data, reply->body.length);
        lua_pushlstring(L, reply->head.data, reply->head.length);
        callback_call(L, 3);
    }
}

static int exchange_close(lua_State *L) {
    Exchange *exchange = luaL_checkudata(L, 1, EXCHANGE_CLASS);
    if (exchange->call) {
        http_cancel(exchange->call);
        exchange->call = NULL;
    }
    callback_release(&exchange->done);
    return 0;
}

static int send_request(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    HttpRequest request = {
        .method = binding_string_field(L, 1, "method", NULL),
        .url = binding_string_field(L, 1, "url", NULL),
        .done = on_done,
    };
    luaL_argcheck(L, request.method && request.url, 1, "method and url are required");
    request.body = binding_string_field(L, 1, "body", &request.body_length);
    request.headers = binding_strings_field(L, 1, "headers");
    request.is_proxied = binding_flag_field(L, 1, "proxied");

    Exchange *exchange = binding_new_object(L, EXCHANGE_CLASS, sizeof(Exchange));
    exchange->done = callback_keep(L, 2);
    request.owner = exchange;
    exchange->call = http_prepare(&request);
    http_send(exchange->call);
    return 1;
}

int open_http(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {{"send", send_request}, {NULL, NULL}};
    binding_new_class(L, EXCHANGE_CLASS, no_methods, exchange_close);
    luaL_newlib(L, functions);
    return 1;
}
