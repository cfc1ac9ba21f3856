#include "binding.h"
#include "io/editor.h"
#include "io/input.h"
#include "modules.h"

#define EDITOR_CLASS "editor"

static Callback reader;

static void on_input(const char *bytes, size_t length) {
    lua_State *L = callback_begin(reader);
    callback_release(&reader);
    lua_pushlstring(L, bytes, length);
    callback_call(L, 1);
}

static int terminal_read(lua_State *L) {
    callback_release(&reader);
    reader = callback_keep(L, 1);
    input_read(on_input);
    return 0;
}

static int terminal_cancel_read(lua_State *L) {
    (void)L;
    input_cancel();
    callback_release(&reader);
    return 0;
}

static int terminal_editor(lua_State *L) {
    luaL_Stream *out = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    luaL_argcheck(L, out->closef, 1, "the file is closed");
    int history_size = (int)luaL_checkinteger(L, 2);
    Editor **editor = (Editor **)binding_new_object(L, EDITOR_CLASS, sizeof(Editor *));
    *editor = editor_open(out->f, history_size);
    return *editor ? 1 : 0;
}

static Editor *check_editor(lua_State *L) {
    Editor **editor = (Editor **)luaL_checkudata(L, 1, EDITOR_CLASS);
    luaL_argcheck(L, *editor, 1, "the editor is closed");
    return *editor;
}

static int close_editor(lua_State *L) {
    Editor **editor = (Editor **)luaL_checkudata(L, 1, EDITOR_CLASS);
    if (*editor) {
        editor_close(*editor);
        *editor = NULL;
    }
    return 0;
}

static int begin_line(lua_State *L) {
    editor_begin(check_editor(L), luaL_checkstring(L, 2));
    return 0;
}

static int finish_line(lua_State *L) {
    editor_end(check_editor(L));
    return 0;
}

static int press(lua_State *L) {
    editor_press(check_editor(L), luaL_checkstring(L, 2));
    return 0;
}

static int insert(lua_State *L) {
    editor_insert(check_editor(L), luaL_checkstring(L, 2));
    return 0;
}

static int current_line(lua_State *L) {
    EditorLine line = editor_line(check_editor(L));
    lua_pushlstring(L, line.text, line.length);
    lua_pushinteger(L, (lua_Integer)line.cursor);
    return 2;
}

static int write_above(lua_State *L) {
    size_t length = 0;
    const char *lines = luaL_checklstring(L, 2, &length);
    editor_write(check_editor(L), lines, length);
    return 0;
}

static int remember(lua_State *L) {
    editor_remember(check_editor(L), luaL_checkstring(L, 2));
    return 0;
}

int open_terminal(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"begin", begin_line},  {"finish", finish_line}, {"press", press},       {"insert", insert},
        {"line", current_line}, {"write", write_above},  {"remember", remember}, {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"read", terminal_read},
        {"cancel_read", terminal_cancel_read},
        {"editor", terminal_editor},
        {NULL, NULL},
    };
    binding_new_class(L, EDITOR_CLASS, methods, close_editor);
    luaL_newlib(L, functions);
    return 1;
}
