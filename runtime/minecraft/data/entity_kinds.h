/* The kinds of entities in one version. */
#ifndef MCRUN_MINECRAFT_DATA_ENTITY_KINDS_H
#define MCRUN_MINECRAFT_DATA_ENTITY_KINDS_H

#include "minecraft/data/version.h"
#include "minecraft/wire/value.h"

/* A kind that the version lacks, as it would a mod's, has no size and no keys. */
typedef struct {
    const char *name; /* without its namespace */
    double width;
    double height;
    const Value *keys;
} EntityKind;

EntityKind entity_kind_by_name(const Version *version, const char *name);
/* Old versions number their objects apart from what lives. */
EntityKind entity_kind_by_id(const Version *version, int64_t id, bool may_be_object);
/* Where it keeps that piece of metadata, or -1. */
int entity_kind_key(const EntityKind *kind, const char *name);

#endif
