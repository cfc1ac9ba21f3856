/* What the player carries, and what it does with its hands. */
#include "minecraft/bot/inventory.h"

#include "minecraft/bot/packets.h"

int64_t bot_use_block(Bot *bot, const int position[3], int face, bool off_hand) {
    static const int axis_of_face_pair[] = {AXIS_Y, AXIS_Z, AXIS_X};
    double cursor[] = {0.5, 0.5, 0.5};
    cursor[axis_of_face_pair[face / 2]] = face % 2;

    Body aim = bot->body;
    physics_look_at(&aim,
                    (double[]){position[AXIS_X] + cursor[AXIS_X], position[AXIS_Y] + cursor[AXIS_Y],
                               position[AXIS_Z] + cursor[AXIS_Z]});
    bot_look(bot, aim.yaw, aim.pitch);

    int64_t ticket = ++bot->actions.asked;
    const Value *location =
        RECORD(integer_field("x", position[AXIS_X]), integer_field("y", position[AXIS_Y]),
               integer_field("z", position[AXIS_Z]));
    packets_send(bot, "block_place",
                 RECORD(integer_field("hand", off_hand), renamed_field("location", location),
                        integer_field("direction", face), real_field("cursorX", cursor[AXIS_X]),
                        real_field("cursorY", cursor[AXIS_Y]),
                        real_field("cursorZ", cursor[AXIS_Z]), boolean_field("insideBlock", false),
                        boolean_field("worldBorderHit", false), integer_field("sequence", ticket)));
    packets_flush(bot);
    return ticket;
}

const Subject INVENTORY_SUBJECT = {0};
