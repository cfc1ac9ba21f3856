#include "minecraft/data/language.h"

#include "base/memory.h"
#include "minecraft/data/pack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *key;
    const char *pattern;
} Translation;

static Translation *translations;
static size_t translation_count;

static void load_translations(void) {
    Reader entry = pack_load("language");
    translation_count = read_count(&entry);
    translations = memory_new(translation_count * sizeof *translations);
    for (size_t i = 0; i < translation_count; i++) {
        translations[i].key = read_text(&entry);
        translations[i].pattern = read_text(&entry);
    }
    pack_finish(&entry);
}

static int compare_key(const void *key, const void *translation) {
    return strcmp(key, ((const Translation *)translation)->key);
}

static const char *find_pattern(const char *key) {
    if (!translations) {
        load_translations();
    }
    const Translation *found =
        bsearch(key, translations, translation_count, sizeof *translations, compare_key);
    return found ? found->pattern : NULL;
}

const char *language_find(const char *key, size_t argument_count) {
    char older_key[128];
    snprintf(older_key, sizeof older_key, "%s#%zu", key, argument_count);
    const char *older = find_pattern(older_key);
    return older ? older : find_pattern(key);
}
