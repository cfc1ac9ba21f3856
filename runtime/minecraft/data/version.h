/* The game versions in the pack. A version is one protocol number and the releases that speak it.
 */
#ifndef MCRUN_MINECRAFT_DATA_VERSION_H
#define MCRUN_MINECRAFT_DATA_VERSION_H

#include "minecraft/data/blocks.h"
#include "minecraft/data/protocol.h"

typedef struct {
    const char **names;
    size_t count;
} NameList;

typedef struct {
    int number;
    NameList releases; /* oldest first */
    NameList traits;
    bool has_numbered_blocks; /* the trait, at hand for every block */
    /* Loaded on first use; ask through the functions below. */
    const Protocol *protocol;
    const Blocks *blocks;
    const StateId *legacy_states;
} Version;

/* Oldest first. */
Version *version_list(size_t *count);
Version *version_newest(void);
/* NULL when the pack has no such version. */
Version *version_by_number(int64_t number);
Version *version_by_release(const char *release);

/* The release that a server's own name for itself ("Paper 1.21.7") mentions, else the newest. */
const char *version_release_in(const Version *version, const char *description);
/* Traits are the differences that no layout shows; tools/gamedata/versions.js lists them. */
bool version_has_trait(const Version *version, const char *trait);
/* Inflates this version's entry of a subject anew; see pack.h. */
Reader version_load(const Version *version, const char *subject);
const Protocol *version_protocol(Version *version);
const Blocks *version_blocks(Version *version);
/* The state of a block's id on the wire. Before 1.13 that is a number and four bits of metadata. */
StateId version_state(Version *version, int64_t id);

#endif
