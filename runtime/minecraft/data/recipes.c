#include "minecraft/data/recipes.h"

#include "minecraft/data/pack.h"

#include <string.h>

void recipes_for(const Version *version, const char *result,
                 void (*visit)(void *context, const Recipe *recipe), void *context) {
    static Reader packed;
    if (!packed.at) {
        packed = version_load(version_newest(), "recipes");
    }
    Reader entry = packed;
    for (size_t left = read_count(&entry); left > 0; left--) {
        const char *name = read_text(&entry);
        int first_version = read_varint(&entry);
        int last_version = read_varint(&entry);
        Recipe recipe;
        recipe.count = read_varint(&entry);
        recipe.width = read_varint(&entry);
        recipe.cell_count = read_count(&entry);
        for (size_t i = 0; i < recipe.cell_count && i < MOST_CELLS; i++) {
            recipe.cells[i] = read_text(&entry);
        }
        if (version->number >= first_version && version->number <= last_version &&
            strcmp(name, result) == 0) {
            visit(context, &recipe);
        }
    }
    pack_finish(&entry);
}
