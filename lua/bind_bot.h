/* What the bindings of the headless player share. Each subject adds its methods to one object. */
#ifndef MCRUN_BIND_BOT_H
#define MCRUN_BIND_BOT_H

#include "binding.h"
#include "minecraft/bot/bot.h"

enum {
    LARGEST_VIEW_DISTANCE = 32
};

extern const luaL_Reg PACKETS_METHODS[];
extern const luaL_Reg MOVEMENT_METHODS[];
extern const luaL_Reg ITEMS_METHODS[];
extern const luaL_Reg SENSES_METHODS[];

int decode_packet(lua_State *L);
int list_packet_names(lua_State *L);

/* The player whose method was called. */
Bot *check_bot(lua_State *L);
Bot *check_ready_bot(lua_State *L);

int check_range(lua_State *L, int index, int low, int high);
int check_coordinate(lua_State *L, int index);
double check_finite(lua_State *L, int index);

/* These set a field of the table on top of the stack. */
void set_string(lua_State *L, const char *name, const char *text);
void set_integer(lua_State *L, const char *name, int64_t integer);
void set_number(lua_State *L, const char *name, double number);
void set_boolean(lua_State *L, const char *name, bool truth);
void set_value(lua_State *L, const char *name, const Value *value);

/* Absent is nil, bytes are a string, a member of an enum is its name, and NBT is expanded. */
void push_value(lua_State *L, const Value *value);
/* The plain text of a component, be it NBT, JSON or a tree; nil if there is none. */
void push_text(lua_State *L, const Value *field);
/* Pushes an arena that is freed when the calling function returns or raises. */
Arena *push_arena(lua_State *L);
/* The reverse of push_value, but for NBT. The result borrows the strings of what is at `index`. */
Value check_value(lua_State *L, int index, Arena *arena);

#endif
