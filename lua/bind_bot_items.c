/* What the headless player carries, and what it does with its hands. */
#include "bind_bot.h"
#include "minecraft/bot/hands.h"
#include "minecraft/bot/inventory.h"
#include "minecraft/data/recipes.h"

#include <math.h>

enum {
    FURTHEST_SIGHT = 128
};

static const char *const FACES[] = {"down", "up", "north", "south", "west", "east", NULL};
static const char *const CLICKS[] = {"pickup", "quick_move",  "swap",       "clone",
                                     "throw",  "quick_craft", "pickup_all", NULL};

static void push_slot(lua_State *L, const Bot *bot, const Value *slot) {
    if (slot_count(slot) == 0) {
        lua_pushnil(L);
        return;
    }
    Arena arena = {0};
    ItemNames names = bot_item_names(bot);
    Value stack = slot_describe(&arena, &names, slot);
    push_value(L, stack.kind != VALUE_ABSENT ? &stack : RECORD(boolean_field("too_large", true)));
    arena_free(&arena);
}

static void push_stack(lua_State *L, const Bot *bot, const Stack *stack) {
    if (stack->lost_in) {
        push_value(L, RECORD(string_field("lost_in", stack->lost_in)));
        return;
    }
    Arena arena = {0};
    Value slot = stack_slot(stack, &arena);
    push_slot(L, bot, &slot);
    arena_free(&arena);
}

static void set_slot(lua_State *L, const char *name, const Bot *bot, const Value *slot) {
    push_slot(L, bot, slot);
    lua_setfield(L, -2, name);
}

static void set_trades(lua_State *L, const Bot *bot, const Value *trades) {
    lua_newtable(L);
    for (size_t i = 0; i < value_length(trades); i++) {
        const Value *trade = &trades->items[i];
        lua_newtable(L);
        set_slot(L, "price", bot, value_get(trade, "inputItem1"));
        set_slot(L, "secondPrice", bot, value_get(trade, "inputItem2"));
        set_slot(L, "result", bot, value_get(trade, "outputItem"));
        set_boolean(L, "disabled", value_integer(trade, "tradeDisabled"));
        set_integer(L, "uses", value_integer(trade, "nbTradeUses"));
        set_integer(L, "maxUses", value_integer(trade, "maximumNbTradeUses"));
        /* What demand and the player's reputation add to the first price. */
        float by_demand = (float)slot_count(value_get(trade, "inputItem1")) *
                          (float)value_integer(trade, "demand") *
                          (float)value_real(trade, "priceMultiplier");
        set_integer(L, "surcharge",
                    (int64_t)fminf(fmaxf(by_demand, 0), INT16_MAX) +
                        value_integer(trade, "specialPrice"));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "trades");
}

static void set_window(lua_State *L, const Bot *bot, const Window *window) {
    set_string(L, "type", window->type);
    set_string(L, "title", window->title);
    set_number(L, "age", (double)(uv_hrtime() - window->opened_at) / 1e9);
    set_integer(L, "size", window->size);
    set_boolean(L, "has_contents", window->has_contents);
    set_boolean(L, "are_trades_lost", window->are_trades_lost);
    lua_newtable(L);
    for (int i = 0; i < window->property_count; i++) {
        lua_pushinteger(L, window->properties[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "properties");
    Arena arena = {0};
    Value offers = note_read(&window->trades, &arena);
    if (value_has(&offers, "trades")) {
        set_trades(L, bot, value_get(&offers, "trades"));
    }
    arena_free(&arena);
}

static int player_window(lua_State *L) {
    Bot *bot = check_bot(L);
    Inventory *inventory = bot_inventory(bot);
    const Window *window = lua_toboolean(L, 2) ? NULL : inventory->window;
    bool has_off_hand = packets_can_send(bot, "use_item");
    int own_slots = has_off_hand ? OWN_SLOTS : SLOT_OFF_HAND;
    int slot_count = window ? window->slot_count : own_slots;
    int64_t id = window ? window->id : 0;
    lua_newtable(L);
    set_integer(L, "id", id);
    set_boolean(L, "is_own", !window);
    set_boolean(L, "is_lost", inventory->is_window_lost);
    set_integer(L, "selected", inventory->selected);
    set_integer(L, "slot_count", slot_count);
    push_stack(L, bot, &inventory->cursor);
    lua_setfield(L, -2, "cursor");
    lua_newtable(L);
    const Stack *stack;
    for (int slot = 0; slot < slot_count && (stack = inventory_slot(inventory, id, slot)); slot++) {
        push_stack(L, bot, stack);
        lua_rawseti(L, -2, slot);
    }
    lua_setfield(L, -2, "stacks");
    if (window) {
        set_window(L, bot, window);
    }
    return 1;
}

static int player_has_window(lua_State *L) {
    const Inventory *inventory = bot_inventory(check_bot(L));
    lua_pushboolean(L, inventory->window || inventory->is_window_lost);
    return 1;
}

static int player_item(lua_State *L) {
    const Item *item = items_by_name(items_of(check_ready_bot(L)->version), luaL_checkstring(L, 2));
    if (!item) {
        luaL_pushfail(L);
        return 1;
    }
    lua_newtable(L);
    set_integer(L, "number", item->id);
    if (item->armor_slot > 0) {
        set_integer(L, "armor_slot", item->armor_slot);
    }
    set_boolean(L, "is_consumable", item->is_consumable);
    set_boolean(L, "needs_hunger", item->needs_hunger);
    return 1;
}

static void append_recipe(void *context, const Recipe *recipe) {
    lua_State *L = context;
    lua_newtable(L);
    for (size_t i = 0; i < recipe->cell_count; i++) {
        lua_pushstring(L, recipe->cells[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    set_integer(L, "width", recipe->width);
    lua_rawseti(L, -2, luaL_len(L, -2) + 1);
}

static int player_recipes(lua_State *L) {
    const Bot *bot = check_ready_bot(L);
    const char *result = luaL_checkstring(L, 2);
    lua_newtable(L);
    recipes_for(bot->version, result, append_recipe, L);
    return 1;
}

static int player_click(lua_State *L) {
    bot_click(check_ready_bot(L), check_range(L, 2, INT16_MIN, INT16_MAX),
              check_range(L, 3, 0, INT8_MAX), luaL_checkoption(L, 4, NULL, CLICKS));
    return 0;
}

static int player_close_window(lua_State *L) {
    bot_close_window(check_ready_bot(L));
    return 0;
}

static int player_select(lua_State *L) {
    bot_select(check_ready_bot(L), check_range(L, 2, 0, HOTBAR_SLOTS - 1));
    return 0;
}

static int player_conjure(lua_State *L) {
    Bot *bot = check_ready_bot(L);
    const Item *item = items_by_name(items_of(bot->version), luaL_checkstring(L, 3));
    if (!item) {
        return luaL_argerror(L, 3, "no such item");
    }
    bot_conjure(bot, check_range(L, 2, 1, OWN_SLOTS - 1), item, check_range(L, 4, 0, INT8_MAX));
    return 0;
}

static int player_drop(lua_State *L) {
    bot_drop(check_ready_bot(L), lua_toboolean(L, 2));
    return 0;
}

static void check_position(lua_State *L, int position[3]) {
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = check_coordinate(L, 2 + axis);
    }
}

static int player_use_block(lua_State *L) {
    Bot *bot = check_ready_bot(L);
    int position[3];
    check_position(L, position);
    int face = luaL_checkoption(L, 5, NULL, FACES);
    lua_pushinteger(L, bot_use_block(bot, position, face, lua_toboolean(L, 6)));
    return 1;
}

static int player_obstacle(lua_State *L) {
    const Bot *bot = check_ready_bot(L);
    double point[3];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = luaL_checknumber(L, 2 + axis);
        luaL_argcheck(L, fabs(point[axis] - bot->body.position[axis]) <= FURTHEST_SIGHT, 2 + axis,
                      "too far away");
    }
    lua_pushstring(L, bot_obstacle(bot, point));
    return 1;
}

static int player_swing(lua_State *L) {
    bot_swing(check_ready_bot(L), lua_toboolean(L, 2));
    return 0;
}

static int player_use_item(lua_State *L) {
    lua_pushinteger(L, bot_use_item(check_ready_bot(L), lua_toboolean(L, 2)));
    return 1;
}

static int player_release_item(lua_State *L) {
    bot_release_item(check_bot(L));
    return 0;
}

static int player_finished_uses(lua_State *L) {
    lua_pushinteger(L, bot_hands(check_bot(L))->finished_uses);
    return 1;
}

static int player_dig_rate(lua_State *L) {
    int position[3];
    check_position(L, position);
    lua_pushnumber(L, bot_dig_rate(check_ready_bot(L), position));
    return 1;
}

static int player_set_dig_effects(lua_State *L) {
    bot_set_dig_effects(check_bot(L), check_range(L, 2, 0, UINT8_MAX + 1),
                        check_range(L, 3, 0, UINT8_MAX + 1));
    return 0;
}

static int player_dig(lua_State *L) {
    int position[3];
    check_position(L, position);
    bot_dig(check_ready_bot(L), position, luaL_checkoption(L, 5, NULL, FACES));
    return 0;
}

static int player_dig_progress(lua_State *L) {
    static const char *const states[] = {
        [DIG_STOPPED] = "stopped", [DIG_GOING] = "going", [DIG_DONE] = "done"};
    const Bot *bot = check_bot(L);
    const Dig *dig = &bot_hands(bot)->dig;
    lua_pushstring(L, states[dig->state]);
    lua_pushinteger(L, dig->ticks);
    lua_pushinteger(L, bot->actions.asked);
    return 3;
}

static int player_stop_digging(lua_State *L) {
    bot_stop_digging(check_bot(L));
    return 0;
}

const luaL_Reg ITEMS_METHODS[] = {
    {"window", player_window},
    {"has_window", player_has_window},
    {"item", player_item},
    {"recipes", player_recipes},
    {"click", player_click},
    {"close_window", player_close_window},
    {"select", player_select},
    {"conjure", player_conjure},
    {"drop", player_drop},
    {"use_block", player_use_block},
    {"obstacle", player_obstacle},
    {"swing", player_swing},
    {"use_item", player_use_item},
    {"release_item", player_release_item},
    {"finished_uses", player_finished_uses},
    {"dig_rate", player_dig_rate},
    {"set_dig_effects", player_set_dig_effects},
    {"dig", player_dig},
    {"dig_progress", player_dig_progress},
    {"stop_digging", player_stop_digging},
    {NULL, NULL},
};
