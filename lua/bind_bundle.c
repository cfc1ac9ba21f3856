/* What it takes to put files inside a page. */
#include "binding.h"
#include "embedded.h"
#include "modules.h"
#include "text/base64.h"

#include <libdeflate.h>

enum {
    LARGEST_INPUT = 1 << 30,
    FASTEST_LEVEL = 1
};

static const char *check_input(lua_State *L, size_t *length) {
    const char *bytes = luaL_checklstring(L, 1, length);
    luaL_argcheck(L, *length <= LARGEST_INPUT, 1, "too long");
    return bytes;
}

static int base64(lua_State *L) {
    size_t length = 0;
    const char *bytes = check_input(L, &length);
    luaL_Buffer text;
    size_t size = BASE64_SIZE(length);
    base64_encode((const unsigned char *)bytes, length, luaL_buffinitsize(L, &text, size));
    luaL_pushresultsize(&text, size - 1);
    return 1;
}

static int from_base64(lua_State *L) {
    size_t length = 0;
    const char *text = check_input(L, &length);
    luaL_Buffer bytes;
    size_t written = 0;
    if (!base64_decode(text, length, luaL_buffinitsize(L, &bytes, length / 4 * 3), &written)) {
        return 0;
    }
    luaL_pushresultsize(&bytes, written);
    return 1;
}

static int gzip(lua_State *L) {
    size_t length = 0;
    const char *bytes = check_input(L, &length);
    size_t bound = libdeflate_gzip_compress_bound(NULL, length);
    luaL_Buffer packed;
    char *start = luaL_buffinitsize(L, &packed, bound);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    if (!compressor) {
        return luaL_error(L, "not enough memory");
    }
    size_t written = libdeflate_gzip_compress(compressor, bytes, length, start, bound);
    libdeflate_free_compressor(compressor);
    luaL_pushresultsize(&packed, written);
    return 1;
}

static int embedded(lua_State *L) {
    const EmbeddedFile *file = embedded_find(luaL_checkstring(L, 1));
    luaL_argcheck(L, file, 1, "no such file in stdlib/");
    lua_pushlstring(L, file->bytes, file->length);
    return 1;
}

int open_bundle(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"base64", base64}, {"from_base64", from_base64}, {"gzip", gzip}, {"embedded", embedded},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
