#include "binding.h"
#include "io/digest.h"
#include "io/hash.h"
#include "job.h"
#include "modules.h"

typedef struct {
    const char **paths;
    Digest digests[]; /* empty for a file that cannot be read */
} Hashing;

static void run_hashing(void *data) {
    Hashing *hashing = data;
    for (size_t i = 0; hashing->paths[i]; i++) {
        if (!digest_file(hashing->paths[i], &hashing->digests[i])) {
            hashing->digests[i] = (Digest){0};
        }
    }
}

static int finish_hashing(lua_State *L, void *data) {
    Hashing *hashing = data;
    lua_newtable(L);
    for (size_t i = 0; hashing->paths[i]; i++) {
        if (hashing->digests[i].hex[0]) {
            lua_pushstring(L, hashing->digests[i].hex);
        } else {
            lua_pushboolean(L, false);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int of_files(lua_State *L) {
    static const JobKind kind = {run_hashing, finish_hashing};
    luaL_checktype(L, 1, LUA_TTABLE);
    const char **paths = binding_strings_field(L, 1, "paths");
    size_t count = 0;
    while (paths[count]) {
        count++;
    }
    Hashing *hashing = lua_newuserdatauv(L, sizeof(Hashing) + count * sizeof(Digest), 0);
    hashing->paths = paths;
    job_queue(L, &kind, hashing, 2);
    return 0;
}

static int of_text(lua_State *L) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    Digest digest;
    digest_bytes(text, length, &digest);
    lua_pushstring(L, digest.hex);
    return 1;
}

static int md5(lua_State *L) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    unsigned char sum[HASH_MD5];
    hash_bytes(HASH_MD5, text, length, sum);
    lua_pushlstring(L, (const char *)sum, sizeof sum);
    return 1;
}

int open_digest(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"of_text", of_text},
        {"of_files", of_files},
        {"md5", md5},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
