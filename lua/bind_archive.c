#include "binding.h"
#include "io/archive.h"
#include "job.h"
#include "modules.h"

#include <string.h>

typedef struct {
    Archive archive;
    const char *problem;
    ArchiveEntry wanted[];
} Reading;

static void run_reading(void *data) {
    Reading *reading = data;
    reading->problem = archive_read(&reading->archive);
}

static void push_names(lua_State *L, const Buffer *names) {
    lua_Integer count = 0;
    lua_newtable(L);
    for (size_t at = 0; at < names->length; at += strlen(names->data + at) + 1) {
        lua_pushstring(L, names->data + at);
        lua_rawseti(L, -2, ++count);
    }
}

static void push_contents(lua_State *L, const Archive *archive) {
    lua_newtable(L);
    for (size_t i = 0; i < archive->wanted_count; i++) {
        const ArchiveEntry *entry = &archive->wanted[i];
        if (entry->is_found) {
            lua_pushlstring(L, entry->content.data, entry->content.length);
            lua_setfield(L, -2, entry->name);
        }
    }
}

static int finish_reading(lua_State *L, void *data) {
    Reading *reading = data;
    lua_pushstring(L, reading->problem);
    push_names(L, &reading->archive.names);
    push_contents(L, &reading->archive);
    archive_free(&reading->archive);
    return 3;
}

static int read_archive(lua_State *L) {
    static const JobKind kind = {run_reading, finish_reading};
    luaL_checktype(L, 1, LUA_TTABLE);
    Archive archive = {.path = binding_string_field(L, 1, "path", NULL)};
    archive.bytes = binding_string_field(L, 1, "bytes", &archive.length);
    luaL_argcheck(L, archive.path || archive.bytes, 1, "path or bytes is required");
    const char **names = binding_strings_field(L, 1, "wanted");
    while (names[archive.wanted_count]) {
        archive.wanted_count++;
    }
    size_t size = sizeof(Reading) + archive.wanted_count * sizeof(ArchiveEntry);
    Reading *reading = lua_newuserdatauv(L, size, 0);
    for (size_t i = 0; i < archive.wanted_count; i++) {
        reading->wanted[i] = (ArchiveEntry){.name = names[i]};
    }
    archive.wanted = reading->wanted;
    reading->archive = archive;
    job_queue(L, &kind, reading, 2);
    return 0;
}

int open_archive(lua_State *L) {
    static const luaL_Reg functions[] = {{"read", read_archive}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
