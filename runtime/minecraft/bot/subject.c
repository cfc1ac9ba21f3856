#include "minecraft/bot/subject.h"

#include "base/memory.h"

#include <stdlib.h>

const Subject *const SUBJECTS[] = {
    &JOIN_SUBJECT,      &SESSION_SUBJECT,
    &BARRIER_SUBJECT,   &PLAYER_SUBJECT,
    &TERRAIN_SUBJECT,   &MOVEMENT_SUBJECT,
    &HABITS_SUBJECT,    &CHAT_SUBJECT,
    &INVENTORY_SUBJECT, &HANDS_SUBJECT,
    &TAGS_SUBJECT,      &ENTITIES_SUBJECT,
    &DISPLAY_SUBJECT,   NULL,
};

void *subject_state(const Bot *bot, const Subject *subject) {
    size_t index = 0;
    while (SUBJECTS[index] != subject) {
        index++;
    }
    return bot->subject_states[index];
}

void subjects_open(Bot *bot) {
    bot->subject_states = memory_new(COUNT_OF(SUBJECTS) * sizeof(void *));
    for (size_t i = 0; SUBJECTS[i]; i++) {
        if (SUBJECTS[i]->state_size > 0) {
            bot->subject_states[i] = memory_new(SUBJECTS[i]->state_size);
        }
    }
    subjects_run(bot, HOOK_OPEN);
}

void subjects_run(Bot *bot, Hook hook) {
    for (size_t i = 0; SUBJECTS[i]; i++) {
        if (SUBJECTS[i]->hooks[hook]) {
            SUBJECTS[i]->hooks[hook](bot);
        }
    }
}

void subjects_close(Bot *bot) {
    subjects_run(bot, HOOK_CLOSE);
    for (size_t i = 0; SUBJECTS[i]; i++) {
        free(bot->subject_states[i]);
    }
    free(bot->subject_states);
}
