/* embed ROOT FILE... prints the C source of the table that lua/embedded.h declares.
 * A file is named by what follows ROOT in its path.
 * Lua files are stored as bytecode, which loads several times faster than source. */
#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BYTES_PER_LINE = 64
};

static int print_bytes(lua_State *L, const void *bytes, size_t length, void *total) {
    (void)L;
    size_t *printed = total;
    for (size_t i = 0; i < length; i++) {
        if (++*printed % BYTES_PER_LINE == 0) {
            fputs("\"\n\"", stdout);
        }
        printf("\\%o", ((const unsigned char *)bytes)[i]);
    }
    return 0;
}

static void push_file(lua_State *L, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    luaL_Buffer content;
    luaL_buffinit(L, &content);
    while (!feof(file) && !ferror(file)) {
        luaL_addsize(&content, fread(luaL_prepbuffsize(&content, BUFSIZ), 1, BUFSIZ, file));
    }
    fclose(file);
    luaL_pushresult(&content);
}

static void print_entry(lua_State *L, const char *path, const char *name) {
    size_t length = 0;
    size_t printed = 0;
    push_file(L, path);
    const char *content = lua_tolstring(L, -1, &length);
    const char *extension = strrchr(name, '.');

    printf("{\"%s\", \"", name);
    if (extension && strcmp(extension, ".lua") == 0) {
        if (luaL_loadbuffer(L, content, length, lua_pushfstring(L, "=mcrun/%s", name)) != LUA_OK) {
            fprintf(stderr, "%s\n", lua_tostring(L, -1));
            exit(EXIT_FAILURE);
        }
        lua_dump(L, print_bytes, &printed, 0);
    } else {
        print_bytes(L, content, length, &printed);
    }
    printf("\", %zu},\n", printed);
    lua_settop(L, 0);
}

int main(int argc, char **argv) {
    lua_State *L = luaL_newstate();
    puts("#include \"embedded.h\"\nconst EmbeddedFile embedded_files[] = {");
    for (int i = 2; i < argc; i++) {
        print_entry(L, argv[i], strstr(argv[i], argv[1]) + strlen(argv[1]));
    }
    puts("{0}};");
    lua_close(L);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
