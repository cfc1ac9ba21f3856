/* Keeps the objectives, scores and teams that the server has told the player of. */
#include "minecraft/bot/display.h"

#include <string.h>

/* The first three also apply to objectives, and the second to the scores of older versions. */
enum {
    ACTION_ADD,
    ACTION_REMOVE,
    ACTION_CHANGE,
    ACTION_JOIN,
    ACTION_LEAVE
};

/* Every packet here changes what the player is shown. */
static Ledger *changing(Bot *bot, LedgerName name) {
    bot->has_changed = true;
    return &display_of(bot)->ledgers[name];
}

static Value field_as(const char *name, const Packet *packet, const char *field) {
    return renamed_field(name, value_get(packet->fields, field));
}

/* Like the game, the handlers pass over what concerns an objective or team that does not exist. */
static bool exists(Bot *bot, LedgerName ledger, const Value *name) {
    return ledger_find(&display_of(bot)->ledgers[ledger], key_of_value(name)) != NULL;
}

void scoreboard_on_objective(Bot *bot, Packet *packet) {
    const Value *name = value_get(packet->fields, "name");
    int64_t action = value_integer(packet->fields, "action");
    if (action == ACTION_REMOVE) {
        ledger_remove(changing(bot, LEDGER_OBJECTIVES), key_of_value(name));
        ledger_remove_where(changing(bot, LEDGER_SCORES), "objective", name->text);
        ledger_remove_where(changing(bot, LEDGER_SLOTS), "objective", name->text);
    } else if (action == ACTION_ADD || exists(bot, LEDGER_OBJECTIVES, name)) {
        ledger_put(changing(bot, LEDGER_OBJECTIVES), key_of_value(name),
                   RECORD(*name, field_as("title", packet, "displayText"),
                          field_as("format", packet, "number_format"),
                          field_as("fixed", packet, "styling")));
    }
}

/* Good until the next call. */
static Key score_key(const char *objective, const char *holder) {
    static Buffer key;
    key.length = 0;
    buffer_append(&key, objective, strlen(objective) + 1);
    buffer_append_text(&key, holder);
    return (Key){key.data, key.length};
}

static void reset_score(Bot *bot, const char *objective, const char *holder) {
    if (*objective) {
        ledger_remove(changing(bot, LEDGER_SCORES), score_key(objective, holder));
    } else {
        ledger_remove_where(changing(bot, LEDGER_SCORES), "holder", holder);
    }
}

void scoreboard_on_score(Bot *bot, Packet *packet) {
    Value objective = field_as("objective", packet, "scoreName");
    Value holder = field_as("holder", packet, "itemName");
    if (value_integer(packet->fields, "action") == ACTION_REMOVE) {
        reset_score(bot, objective.text, holder.text);
    } else if (exists(bot, LEDGER_OBJECTIVES, &objective)) {
        ledger_put(changing(bot, LEDGER_SCORES), score_key(objective.text, holder.text),
                   RECORD(objective, holder, field_as("value", packet, "value"),
                          field_as("label", packet, "display_name"),
                          field_as("format", packet, "number_format"),
                          field_as("fixed", packet, "styling")));
    }
}

void scoreboard_on_reset(Bot *bot, Packet *packet) {
    reset_score(bot, value_text(packet->fields, "objective_name"),
                value_text(packet->fields, "entity_name"));
}

void scoreboard_on_slot(Bot *bot, Packet *packet) {
    int64_t slot = value_integer(packet->fields, "position");
    Value objective = field_as("objective", packet, "name");
    if (exists(bot, LEDGER_OBJECTIVES, &objective)) {
        ledger_put(changing(bot, LEDGER_SLOTS), KEY_OF(slot),
                   RECORD(integer_field("slot", slot), objective));
    } else {
        ledger_remove(changing(bot, LEDGER_SLOTS), KEY_OF(slot));
    }
}

void scoreboard_on_team(Bot *bot, Packet *packet) {
    const Value *team = value_get(packet->fields, "team");
    int64_t action = value_integer(packet->fields, "mode");
    if (action != ACTION_ADD && !exists(bot, LEDGER_TEAMS, team)) {
        return;
    }
    if (action == ACTION_REMOVE) {
        ledger_remove(changing(bot, LEDGER_TEAMS), key_of_value(team));
        ledger_remove_where(changing(bot, LEDGER_MEMBERS), "team", team->text);
    } else if (action == ACTION_ADD || action == ACTION_CHANGE) {
        const Value *color = value_get_either(packet->fields, "formatting", "color");
        ledger_put(changing(bot, LEDGER_TEAMS), key_of_value(team),
                   RECORD(renamed_field("name", team), field_as("prefix", packet, "prefix"),
                          field_as("suffix", packet, "suffix"), renamed_field("color", color),
                          field_as("collision", packet, "collisionRule")));
    }
    const Value *members = value_get(packet->fields, "players");
    for (size_t i = 0; i < value_length(members); i++) {
        const Value *member = &members->items[i];
        if (action == ACTION_LEAVE) {
            ledger_remove(changing(bot, LEDGER_MEMBERS), key_of_value(member));
        } else {
            ledger_put(changing(bot, LEDGER_MEMBERS), key_of_value(member),
                       RECORD(renamed_field("name", member), *team));
        }
    }
}
