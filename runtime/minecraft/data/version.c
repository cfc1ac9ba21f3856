#include "minecraft/data/version.h"

#include "base/memory.h"
#include "minecraft/data/pack.h"
#include "minecraft/world/chunk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEGACY_IDS = 4096
};

static NameList read_names(Reader *entry) {
    NameList list = {.count = read_count(entry)};
    list.names = memory_new(list.count * sizeof *list.names);
    for (size_t i = 0; i < list.count; i++) {
        list.names[i] = read_text(entry);
    }
    return list;
}

static bool has_name(const NameList *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

Version *version_list(size_t *count) {
    static Version *versions;
    static size_t version_count;
    if (!versions) {
        Reader entry = pack_load("versions");
        version_count = read_count(&entry);
        versions = memory_new(version_count * sizeof *versions);
        for (size_t i = 0; i < version_count; i++) {
            versions[i].number = read_varint(&entry);
            versions[i].releases = read_names(&entry);
            versions[i].traits = read_names(&entry);
            versions[i].has_numbered_blocks = has_name(&versions[i].traits, "numbered_blocks");
        }
        pack_finish(&entry);
    }
    *count = version_count;
    return versions;
}

Version *version_newest(void) {
    size_t count;
    Version *versions = version_list(&count);
    return &versions[count - 1];
}

Version *version_by_number(int64_t number) {
    size_t count;
    Version *versions = version_list(&count);
    for (size_t i = 0; i < count; i++) {
        if (versions[i].number == number) {
            return &versions[i];
        }
    }
    return NULL;
}

Version *version_by_release(const char *release) {
    size_t count;
    Version *versions = version_list(&count);
    for (size_t i = 0; i < count; i++) {
        if (has_name(&versions[i].releases, release)) {
            return &versions[i];
        }
    }
    return NULL;
}

const char *version_release_in(const Version *version, const char *description) {
    const NameList *releases = &version->releases;
    /* Newest first, because "1.21" is also found in "1.21.1". */
    for (size_t i = releases->count; i-- > 0;) {
        if (strstr(description, releases->names[i])) {
            return releases->names[i];
        }
    }
    return releases->names[releases->count - 1];
}

bool version_has_trait(const Version *version, const char *trait) {
    return has_name(&version->traits, trait);
}

Reader version_load(const Version *version, const char *subject) {
    char name[64];
    snprintf(name, sizeof name, "%s/%d", subject, version->number);
    return pack_load(name);
}

const Protocol *version_protocol(Version *version) {
    if (!version->protocol) {
        Reader entry = version_load(version, "protocol");
        version->protocol = protocol_read(&entry);
        pack_finish(&entry);
    }
    return version->protocol;
}

const Blocks *version_blocks(Version *version) {
    if (!version->blocks) {
        Reader entry = version_load(version, "blocks");
        version->blocks = blocks_read(&entry);
        pack_finish(&entry);
    }
    return version->blocks;
}

static const StateId *load_legacy_states(const Version *version) {
    StateId *states = memory_new(LEGACY_IDS * sizeof *states);
    Reader entry = version_load(version, "legacy_states");
    void *bytes = (void *)entry.at;
    for (size_t id = 0; id < LEGACY_IDS; id++) {
        states[id] = (StateId)read_varint(&entry);
    }
    pack_finish(&entry);
    free(bytes);
    return states;
}

StateId version_state(Version *version, int64_t id) {
    if (!version->has_numbered_blocks) {
        return state_from_wire(id);
    }
    if (!version->legacy_states) {
        version->legacy_states = load_legacy_states(version);
    }
    return id >= 0 && id < LEGACY_IDS ? version->legacy_states[id] : state_from_wire(-1);
}
