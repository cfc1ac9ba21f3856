/* How a value lies on the wire. Layouts come from the game data pack, and one decoder and one
 * encoder walk them, so that no C code knows the shape of any packet. */
#ifndef MCRUN_MINECRAFT_WIRE_LAYOUT_H
#define MCRUN_MINECRAFT_WIRE_LAYOUT_H

#include "minecraft/wire/value.h"

/* A length is `size` if that is set, else the field `subject` if that is, else a leading number
 * of `count_size` bytes, or a varint. */
typedef enum {
    LAYOUT_VOID,
    LAYOUT_BOOLEAN,
    LAYOUT_SIGNED,   /* of `size` bytes */
    LAYOUT_UNSIGNED, /* of `size` bytes */
    LAYOUT_VARINT,
    LAYOUT_VARLONG,
    LAYOUT_REAL,   /* of `size` bytes */
    LAYOUT_STRING, /* with a length */
    LAYOUT_BYTES,  /* with a length */
    LAYOUT_REST,   /* all bytes that remain */
    LAYOUT_NBT,
    LAYOUT_NAMED_NBT,
    LAYOUT_VECTOR, /* x, y and z in 15 bits each, with a shared scale */
    LAYOUT_ENUM,   /* an `element` whose numbers the members name */
    LAYOUT_BITS, /* `size` bytes; from the top, each member has `number` bits, negated if signed */
    LAYOUT_RECORD, /* the members in order */
    LAYOUT_OPTION, /* a boolean, and if it is true an `element` */
    LAYOUT_SWITCH, /* the member that the field `subject` (or its `part`) picks, else `element` */
    LAYOUT_LIST,   /* of `element`, with a length */
    LAYOUT_LIST_UNTIL_BYTE,    /* of `element`, ended by the byte `size` */
    LAYOUT_LIST_WHILE_TOP_BIT, /* of `element`, whose first bit says that another follows */
    LAYOUT_LAST,               /* a list of `element`, of which only the last counts */
    LAYOUT_STEPS,      /* an entity's move in several steps, as onGround and the sums dX, dY, dZ */
    LAYOUT_RENUMBERED, /* an `element` that holds the `number` of the member with that index */
    LAYOUT_DISPUTED,   /* an `element`, which some servers write as the one member instead */
    LAYOUT_HOLDER,     /* a registry id plus one, or zero and then the second member */
    LAYOUT_HOLDER_SET  /* zero and then the first member, or a count plus one of the second */
} LayoutKind;

typedef struct Layout Layout;

typedef struct {
    const char *name; /* NULL for a field whose own fields belong to the enclosing record */
    int32_t number;
    const Layout *layout;
} Member;

struct Layout {
    LayoutKind kind;
    uint32_t size;
    uint32_t count_size;
    const Layout *element;
    const char *subject;
    const char *part;
    const Member *members;
    size_t member_count;
};

/* The records around a value, innermost first, in which a `subject` is looked up. */
typedef struct Scope {
    const Value *record;
    const struct Scope *outer;
} Scope;

const Value *layout_subject(const Layout *layout, const Scope *scope);
/* The member with this name if `key` is a string, else with this number; NULL if there is none. */
const Member *layout_member(const Layout *layout, const Value *key);

#endif
