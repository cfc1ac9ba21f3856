/* The player's own state: which world it is in, its game mode, its health and its death. */
#include "minecraft/bot/packets.h"

#include "base/memory.h"
#include "minecraft/wire/nbt.h"

#include <stdlib.h>
#include <string.h>

enum {
    ABILITY_FLYING = 2,
    OLD_HARDCORE_MODE = 8, /* a bit of the game mode, before 1.16 */
    OLD_COMBAT_DEATH = 2
};

static void await_position(Bot *bot) {
    bot->has_position = false;
    bot->is_ready = false;
    bot->has_changed = true;
    bot_stop_walking(bot);
}

void player_leave_server(Bot *bot) {
    await_position(bot);
    bot->displacements += bot->has_spawned;
    bot->has_spawned = false;
    subjects_run(bot, HOOK_LEAVE_WORLD);
    subjects_run(bot, HOOK_LEAVE_SERVER);
}

/* A dead player is sent no terrain, but must still be able to ask to respawn. */
void player_check_ready(Bot *bot) {
    if (!bot->is_ready && bot->has_position && (movement_has_terrain(bot) || bot->is_dead)) {
        bot->is_ready = true;
        bot->has_changed = true;
        packets_send(bot, "player_loaded", NO_FIELDS);
        movement_report_footing(bot);
        bot_emit(bot, "ready", NO_FIELDS);
    }
}

static void set_game_mode(Bot *bot, double mode) {
    bool is_known = mode >= GAME_MODE_SURVIVAL && mode <= GAME_MODE_SPECTATOR;
    bot->game_mode = is_known ? (GameMode)mode : GAME_MODE_SURVIVAL;
    bot->body.passes_through_blocks = bot->game_mode == GAME_MODE_SPECTATOR;
    bot->body.is_flying |= bot->body.passes_through_blocks;
    bot->has_changed = true;
}

/* Before 1.16 a world has only a number. Plugins make up more of them, which are like the first. */
static const char *read_numbered_world(int64_t number, DimensionType *type) {
    *type = (DimensionType){.height = CLASSIC_HEIGHT};
    if (number == -1) {
        type->sky = SKY_NETHER;
        return "minecraft:the_nether";
    }
    if (number == 1) {
        type->sky = SKY_END;
        return "minecraft:the_end";
    }
    return "minecraft:overworld";
}

/* Gives the world's name, or NULL if its type is unknown. */
static const char *read_world(const Bot *bot, const Value *spawn, Arena *arena,
                              DimensionType *type) {
    const Value *name = value_get_either(spawn, "name", "worldName");
    const Value *key = value_get_either(spawn, "dimension", "worldType");
    if (name->kind == VALUE_ABSENT) {
        return read_numbered_world(key->integer, type);
    }
    if (key->kind == VALUE_NAMED_NBT) {
        Value spelled_out = nbt_expand(arena, key);
        bool fits_chunks =
            dimension_type_read(type, &spelled_out) &&
            (type->height == CLASSIC_HEIGHT || !version_has_trait(bot->version, "classic_height"));
        return fits_chunks ? name->text : NULL;
    }
    const DimensionType *registered = registries_dimension_type(&bot->registries, key);
    if (registered) {
        *type = *registered;
    }
    return registered ? name->text : NULL;
}

/* The part that `login` and `respawn` share. False if the player could not follow. */
static bool enter_world(Bot *bot, const Packet *packet) {
    const Value *fields = packet->fields;
    const Value *spawn = value_has(fields, "worldState") ? value_get(fields, "worldState") : fields;
    DimensionType type;
    const char *name = read_world(bot, spawn, packet->arena, &type);
    if (!name) {
        bot_end(bot, "the server named a dimension type that it has not described", NO_FIELDS);
        return false;
    }
    bool is_elsewhere = bot->dimension && strcmp(bot->dimension, name) != 0;
    /* Like the game, keep the chunks on a respawn within one world. */
    if (is_elsewhere || type.min_y != bot->world.dimension.min_y ||
        type.height != bot->world.dimension.height) {
        subjects_run(bot, HOOK_LEAVE_WORLD);
    }
    bot->world.dimension = type;
    free(bot->dimension);
    bot->dimension = memory_copy_text(name);

    await_position(bot);
    bot->body = (Body){.yaw = bot->body.yaw, .pitch = bot->body.pitch};
    bot->is_dead = false;
    bot->has_health &= bot->health > 0;
    set_game_mode(bot, (double)(value_get_either(spawn, "gamemode", "gameMode")->integer &
                                ~OLD_HARDCORE_MODE));
    if (is_elsewhere) {
        bot_emit(bot, "dimension", RECORD(string_field("dimension", name)));
    }
    return true;
}

static void on_login(Bot *bot, Packet *packet) {
    const Value *fields = packet->fields;
    player_leave_server(bot);
    /* Without a configuration state, this is where its work is done. */
    if (value_has(fields, "dimensionCodec")) {
        registries_read_codec(&bot->registries, packet->arena, value_get(fields, "dimensionCodec"));
    }
    if (!packets_can_send(bot, "configuration_acknowledged")) {
        join_introduce(bot);
    }
    bot->view_distance = value_has(fields, "viewDistance")
                             ? (int)value_integer(fields, "viewDistance")
                             : bot->wanted_view_distance;
    bot->respawns_at_once =
        value_has(fields, "enableRespawnScreen") && !value_integer(fields, "enableRespawnScreen");
    bot->entity_id = (int32_t)value_integer(fields, "entityId");
    bot->unacknowledged_messages = 0;
    bot->has_health = false;
    if (enter_world(bot, packet) && bot->connection) {
        bot->has_spawned = true;
        barrier_repeat(bot);
        movement_start_ticking(bot);
    }
}

static void on_respawn(Bot *bot, Packet *packet) {
    bool was_dead = bot->is_dead;
    bot_report(bot);
    bot->displacements++;
    if (enter_world(bot, packet) && was_dead) {
        bot_emit(bot, "respawn", NO_FIELDS);
    }
}

void bot_respawn(Bot *bot) {
    packets_send(bot, "client_command", RECORD(string_field("actionId", "perform_respawn")));
    packets_flush(bot);
}

static void die(Bot *bot) {
    if (!bot->is_dead) {
        bot->is_dead = true;
        bot->has_unreported_death = true;
        bot_stop_walking(bot);
    }
}

/* The report of a death waits for the end of the read, in case its message follows. */
static void on_health(Bot *bot, Packet *packet) {
    bot->health = (float)value_real(packet->fields, "health");
    bot->has_health = true;
    bot->has_changed = true;
    if (bot->health <= 0) {
        die(bot);
    }
}

/* Old servers also tell a player of the deaths of its team. */
static void on_death(Bot *bot, Packet *packet) {
    if (value_integer(packet->fields, "playerId") != bot->entity_id) {
        return;
    }
    const char *message = packet_text(packet, value_get(packet->fields, "message"));
    die(bot);
    if (bot->respawns_at_once) {
        bot_respawn(bot);
    }
    if (bot->has_unreported_death) {
        bot->has_unreported_death = false;
        bot_emit(bot, "death", RECORD(string_field("message", *message ? message : NULL)));
    }
}

static void on_combat_event(Bot *bot, Packet *packet) {
    if (value_integer(packet->fields, "event") == OLD_COMBAT_DEATH) {
        on_death(bot, packet);
    }
}

static void on_game_event(Bot *bot, Packet *packet) {
    const char *event = value_text(packet->fields, "reason");
    double argument = value_real(packet->fields, "gameMode");
    if (strcmp(event, "change_game_mode") == 0) {
        set_game_mode(bot, argument);
    } else if (strcmp(event, "immediate_respawn") == 0) {
        bot->respawns_at_once = argument != 0;
    } else if (strcmp(event, "win_game") == 0) {
        /* The server holds a player that leaves the End until it has seen the credits. */
        bot_respawn(bot);
    }
}

static void on_abilities(Bot *bot, Packet *packet) {
    bot->body.is_flying =
        value_integer(packet->fields, "flags") & ABILITY_FLYING || bot->body.passes_through_blocks;
}

static const Handler HANDLERS[] = {
    {IN_PLAY, "login", on_login, NULL},
    {IN_PLAY, "respawn", on_respawn, NULL},
    {IN_PLAY, "update_health", on_health, NULL},
    {IN_PLAY, "death_combat_event", on_death, NULL},
    {IN_PLAY, "combat_event", on_combat_event, NULL},
    {IN_PLAY, "game_state_change", on_game_event, NULL},
    {IN_PLAY, "abilities", on_abilities, NULL},
    {0},
};

const Subject PLAYER_SUBJECT = {.handlers = HANDLERS};
