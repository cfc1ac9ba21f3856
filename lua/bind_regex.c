#define PCRE2_CODE_UNIT_WIDTH 8

#include "binding.h"
#include "modules.h"

#include <pcre2.h>

#define REGEX_CLASS "mcrun.regex"

typedef struct {
    pcre2_code *code;
    pcre2_match_data *match;
} Regex;

static const char *push_error_text(lua_State *L, int code) {
    PCRE2_UCHAR text[256];
    pcre2_get_error_message(code, text, sizeof text);
    return lua_pushstring(L, (const char *)text);
}

static int regex_close(lua_State *L) {
    Regex *regex = luaL_checkudata(L, 1, REGEX_CLASS);
    pcre2_match_data_free(regex->match);
    pcre2_code_free(regex->code);
    *regex = (Regex){0};
    return 0;
}

static int compile(lua_State *L) {
    size_t length = 0;
    PCRE2_SPTR pattern = (PCRE2_SPTR)luaL_checklstring(L, 1, &length);
    Regex *regex = binding_new_object(L, REGEX_CLASS, sizeof(Regex));
    int error = 0;
    PCRE2_SIZE offset = 0;
    /* Game logs are not always valid UTF-8, and that must never break a matcher. */
    uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
    regex->code = pcre2_compile(pattern, length, options, &error, &offset, NULL);
    if (!regex->code) {
        const char *reason = push_error_text(L, error);
        luaL_pushfail(L);
        lua_pushfstring(L, "%s at offset %I", reason, (lua_Integer)offset);
        return 2;
    }
    pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);
    regex->match = pcre2_match_data_create_from_pattern(regex->code, NULL);
    return 1;
}

static int push_match(lua_State *L, const Regex *regex, const char *subject) {
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(regex->match);
    size_t groups = pcre2_get_ovector_count(regex->match);
    luaL_checkstack(L, (int)groups + 1, "too many captures");
    lua_pushinteger(L, (lua_Integer)bounds[0] + 1);
    lua_pushinteger(L, (lua_Integer)bounds[1]);
    for (size_t i = 1; i < groups; i++) {
        PCRE2_SIZE start = bounds[2 * i];
        if (start == PCRE2_UNSET) {
            lua_pushboolean(L, false);
        } else {
            lua_pushlstring(L, subject + start, bounds[2 * i + 1] - start);
        }
    }
    return (int)groups + 1;
}

static int regex_find(lua_State *L) {
    const Regex *regex = luaL_checkudata(L, 1, REGEX_CLASS);
    luaL_argcheck(L, regex->code, 1, "the pattern is closed");
    size_t length = 0;
    const char *subject = luaL_checklstring(L, 2, &length);
    size_t start = (size_t)luaL_optinteger(L, 3, 1) - 1;
    uint32_t options = lua_toboolean(L, 4) ? PCRE2_PARTIAL_HARD : 0;

    PCRE2_SPTR bytes = (PCRE2_SPTR)subject;
    int result = start > length
                     ? PCRE2_ERROR_NOMATCH
                     : pcre2_match(regex->code, bytes, length, start, options, regex->match, NULL);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT) {
        options |= PCRE2_NO_JIT;
        result = pcre2_match(regex->code, bytes, length, start, options, regex->match, NULL);
    }
    if (result == PCRE2_ERROR_NOMATCH || result == PCRE2_ERROR_PARTIAL) {
        luaL_pushfail(L);
        return 1;
    }
    if (result < 0) {
        return luaL_error(L, "the pattern could not be matched: %s", push_error_text(L, result));
    }
    return push_match(L, regex, subject);
}

int open_regex(lua_State *L) {
    static const luaL_Reg methods[] = {{"find", regex_find}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"compile", compile}, {NULL, NULL}};
    binding_new_class(L, REGEX_CLASS, methods, regex_close);
    luaL_newlib(L, functions);
    return 1;
}
