#include "minecraft/bot/contact.h"

#include "base/memory.h"
#include "minecraft/bot/display.h"
#include "minecraft/data/entity_kinds.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const double NEARBY = 4; /* more than half of a ghast and half of a player */
static const double LEAST_OFFSET = 0.01F;
static const double PUSH = 0.05F;
/* How far a rider's feet are below its seat. */
static const double LEGS = 0.6;
static const double OLD_LEGS = 0.35;
static const double OLD_SEAT_SHARE = 0.75;

enum {
    DEEPEST_RIDE = 16,
    KEYS_OF_OLD_LIFE = 4,
    STAND_IS_SMALL = 0x01,
    STAND_IS_MARKER = 0x10
};

/* The heights of seats that are not where the vehicle's own height would put them. */
static const struct {
    const char *pattern;
    double seat;
    double old_seat;
} SEATS[] = {
    {"*boat", 0.1875, -0.1},        {"*raft", 0.5, 0.25},    {"*minecart", 0.1875, 0},
    {"pig", 0.86875, 0.675},        {"cow", 1.36875, 1.05},  {"horse", 1.44375, 1.2},
    {"donkey", 1.1125, 0.875},      {"mule", 1.2125, 0.95},  {"skeleton_horse", 1.31875, 1.0125},
    {"zombie_horse", 1.31875, 1.2}, {"*llama", 1.37, 1.122}, {"camel", 2, 1.775},
};

static bool has_note(const Entity *entity, const char *name) {
    return note_get(&entity->entry.note, name).kind != VALUE_ABSENT;
}

static EntityKind kind_of(const Bot *bot, const Entity *entity) {
    Value spawn = note_get(&entity->entry.note, "spawn");
    Value type = note_get(&entity->entry.note, "type");
    if (spawn.kind == VALUE_ABSENT || has_note(entity, "player")) {
        return entity_kind_by_name(bot->version, "player");
    }
    return entity_kind_by_id(bot->version, type.kind == VALUE_ABSENT ? -1 : type.integer,
                             strcmp(value_as_text(&spawn), "spawn_entity") == 0);
}

/* A number or truth from its metadata, or 1 for anything else that is set. */
static int64_t metadata(const Entity *entity, int key) {
    char name[12];
    snprintf(name, sizeof name, "%d", key);
    Arena arena = {0};
    Value fields = note_read(&entity->entry.note, &arena);
    const Value *pair = value_get(&fields, name);
    const Value *value = value_length(pair) == 2 ? &pair->items[1] : &value_absent;
    bool is_whole = value->kind == VALUE_INTEGER || value->kind == VALUE_BOOLEAN;
    int64_t result = is_whole ? value->integer : value->kind != VALUE_ABSENT;
    arena_free(&arena);
    return result;
}

/* The pack names few keys of old versions, but this one follows those that all living things have.
 */
static int stand_flags_key(const EntityKind *stand) {
    int sleeping = entity_kind_key(stand, "sleeping_pos");
    return sleeping >= 0 ? sleeping + 1 : entity_kind_key(stand, "health") + KEYS_OF_OLD_LIFE;
}

/* By what its kind's size is to be multiplied. */
static double scale_of(const Entity *entity, const EntityKind *kind) {
    Value attribute = note_get(&entity->entry.note, "scale");
    double scale = attribute.kind == VALUE_REAL ? attribute.real : 1;
    if (strcmp(kind->name, "armor_stand") == 0) {
        int64_t flags = metadata(entity, stand_flags_key(kind));
        return flags & STAND_IS_MARKER ? 0 : flags & STAND_IS_SMALL ? scale / 2 : scale;
    }
    return metadata(entity, entity_kind_key(kind, "baby")) ? scale / 2 : scale;
}

static Entity *own_entity(const Bot *bot) {
    return surroundings_entity(surroundings_of(bot), bot->entity_id);
}

static const Entity *vehicle_of(const Bot *bot, const Entity *rider) {
    Value id = rider ? note_get(&rider->entry.note, "vehicle") : value_absent;
    return id.kind == VALUE_ABSENT ? NULL : surroundings_entity(surroundings_of(bot), id.integer);
}

/* What stands on the player's very spot, as a whole crowd does at a spawn point, pushes no way. */
static bool can_push_from(const Bot *bot, const double position[3]) {
    double x = fabs(position[AXIS_X] - bot->body.position[AXIS_X]);
    double z = fabs(position[AXIS_Z] - bot->body.position[AXIS_Z]);
    return x < NEARBY && z < NEARBY && (x >= LEAST_OFFSET || z >= LEAST_OFFSET);
}

void contact_notice(Bot *bot, const double position[3]) {
    bot->movement.may_be_pushed |= can_push_from(bot, position);
}

/* NULL for one that is in none. */
static const Entry *team_of(const Bot *bot, Value member) {
    const Ledger *ledgers = display_of(bot)->ledgers;
    const Entry *membership = ledger_find(&ledgers[LEDGER_MEMBERS], key_of_value(&member));
    Value team = membership ? note_get(&membership->note, "team") : value_absent;
    return membership ? ledger_find(&ledgers[LEDGER_TEAMS], key_of_value(&team)) : NULL;
}

/* A team lists a player by its name, and anything else by its UUID in writing. */
static const Entry *team_of_entity(const Bot *bot, const Entity *entity) {
    if (has_note(entity, "player")) {
        return team_of(bot, note_get(&entity->entry.note, "player"));
    }
    Value uuid = note_get(&entity->entry.note, "uuid");
    char text[2 * UUID_SIZE + 5] = "";
    for (size_t i = 0, used = 0; uuid.kind == VALUE_BYTES && i < uuid.count && i < UUID_SIZE; i++) {
        bool begins_group = i >= 4 && i <= 10 && i % 2 == 0;
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%02x", begins_group ? "-" : "",
                                 uuid.bytes[i]);
    }
    return team_of(bot, string_field(NULL, text));
}

/* The game takes the rule "push own team" to mean that its members do not push each other, and
 * likewise the rule for other teams. Versions spell them with and without underscores. */
static bool forbids_pushing(const Entry *team, bool are_allies) {
    Value rule = team ? note_get(&team->note, "collision") : value_absent;
    const char *name = value_as_text(&rule);
    return strcmp(name, "never") == 0 ||
           fnmatch(are_allies ? "push*[Oo]wn*" : "push*[Oo]ther*", name, 0) == 0;
}

static bool do_teams_allow(const Bot *bot, const Entity *entity) {
    if (display_of(bot)->ledgers[LEDGER_MEMBERS].count == 0) {
        return true;
    }
    const Entry *ours = team_of(bot, string_field(NULL, bot->name));
    const Entry *theirs = team_of_entity(bot, entity);
    bool are_allies = ours && ours == theirs;
    return !forbids_pushing(ours, are_allies) && !forbids_pushing(theirs, are_allies);
}

static bool is_pushy(const EntityKind *kind) {
    return entity_kind_key(kind, "health") >= 0 && strcmp(kind->name, "armor_stand") != 0 &&
           strcmp(kind->name, "bat") != 0 && strcmp(kind->name, "parrot") != 0;
}

static void measure(const Bot *bot, Entity *entity) {
    EntityKind kind = kind_of(bot, entity);
    double scale = is_pushy(&kind) ? scale_of(entity, &kind) : 0;
    entity->radius = (float)(kind.width * scale / 2);
    entity->height = (float)(kind.height * scale);
    entity->is_measured = true;
}

static bool pushes(const Bot *bot, Entity *entity, const Box *box) {
    if (!entity->is_measured) {
        measure(bot, entity);
    }
    bool overlaps = entity->radius > 0;
    for (int axis = 0; axis < 3 && overlaps; axis++) {
        double low = entity->position[axis] - (axis == AXIS_Y ? 0 : entity->radius);
        double high = entity->position[axis] + (axis == AXIS_Y ? entity->height : entity->radius);
        overlaps = low < box->max[axis] && high > box->min[axis];
    }
    return overlaps && !vehicle_of(bot, entity) && do_teams_allow(bot, entity);
}

static bool can_be_pushed(const Bot *bot) {
    const Entity *self = own_entity(bot);
    EntityKind player = entity_kind_by_name(bot->version, "player");
    bool sleeps = self && (note_get(&self->entry.note, "bed").integer ||
                           metadata(self, entity_kind_key(&player, "sleeping_pos")));
    return !sleeps && !bot->body.passes_through_blocks &&
           !body_is_climbing(&bot->body, &bot->world);
}

void contact_push(Bot *bot) {
    if (!bot->movement.may_be_pushed || rules_have(bot->world.rules, RULE_NO_PUSHING)) {
        return;
    }
    bot->movement.may_be_pushed = false;
    Body *body = &bot->body;
    Box box = body_box(body);
    const Entity *self = own_entity(bot);
    double push[3] = {0};
    bool is_touched = false;
    for (Entry *entry = surroundings_of(bot)->entities.oldest; entry; entry = entry->newer) {
        Entity *entity = (Entity *)entry;
        if (entity == self || !can_push_from(bot, entity->position)) {
            continue;
        }
        double x = body->position[AXIS_X] - entity->position[AXIS_X];
        double z = body->position[AXIS_Z] - entity->position[AXIS_Z];
        double offset = fmax(fabs(x), fabs(z));
        if (pushes(bot, entity, &box)) {
            double strength = PUSH / fmax(sqrt(offset), offset);
            push[AXIS_X] += x * strength;
            push[AXIS_Z] += z * strength;
            is_touched = true;
        }
    }
    if (is_touched && can_be_pushed(bot)) {
        body->velocity[AXIS_X] += push[AXIS_X];
        body->velocity[AXIS_Z] += push[AXIS_Z];
    }
    bot->movement.may_be_pushed = is_touched;
}

const Entity *contact_vehicle(const Bot *bot) {
    return vehicle_of(bot, own_entity(bot));
}

static double seat_height(const Bot *bot, const Entity *vehicle) {
    bool is_old = rules_have(bot->world.rules, RULE_LOW_SEATS);
    EntityKind kind = kind_of(bot, vehicle);
    double seat = kind.height * (is_old ? OLD_SEAT_SHARE : 1);
    for (size_t i = 0; i < COUNT_OF(SEATS); i++) {
        if (fnmatch(SEATS[i].pattern, kind.name, 0) == 0) {
            seat = is_old ? SEATS[i].old_seat : SEATS[i].seat;
        }
    }
    return seat * scale_of(vehicle, &kind);
}

bool contact_ride(Bot *bot) {
    const Entity *vehicle = contact_vehicle(bot);
    if (!vehicle) {
        /* An entity that comes later under the same id has no rider. */
        Entity *self = own_entity(bot);
        if (self) {
            note_erase(&self->entry.note, "vehicle");
        }
        return false;
    }
    double scale = bot->movement.condition.attributes[ATTRIBUTE_SCALE];
    double lift = rules_have(bot->world.rules, RULE_LOW_SEATS) ? -OLD_LEGS : -LEGS * scale;
    /* The server tells only where the lowest of a stack of riders is. */
    const Entity *lowest = vehicle;
    for (int depth = 0; vehicle && depth < DEEPEST_RIDE; depth++) {
        lift += seat_height(bot, vehicle);
        lowest = vehicle;
        vehicle = vehicle_of(bot, vehicle);
    }
    const double *at = lowest->position;
    double seat[] = {at[AXIS_X], at[AXIS_Y] + lift, at[AXIS_Z]};
    bool is_anywhere = !vehicle;
    for (int axis = 0; axis < 3; axis++) {
        is_anywhere &= fabs(seat[axis]) <= WORLD_BORDER;
    }
    for (int axis = 0; axis < 3 && is_anywhere; axis++) {
        bot->has_changed |= bot->body.position[axis] != seat[axis];
        bot->body.position[axis] = seat[axis];
    }
    return true;
}
