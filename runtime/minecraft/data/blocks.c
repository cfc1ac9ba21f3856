#include "minecraft/data/blocks.h"

#include "base/memory.h"
#include "minecraft/data/material.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    uint16_t block;
    uint16_t collision;
    uint16_t outline;
} State;

struct Blocks {
    Block *blocks;
    size_t block_count;
    State *states;
    size_t state_count;
    _Atomic Material *materials; /* by state; zero until it is asked for */
    Shape *shapes;
    ShapeBox *boxes;
};

static const Shape CUBE = {.boxes = &(const ShapeBox){{0, 0, 0}, {1, 1, 1}}, .count = 1};

static const Block UNKNOWN_BLOCK = {
    .friction = 0.6F,
    .speed_factor = 1,
    .jump_factor = 1,
    .top_color = 0xffff00ff,
    .side_color = 0xffff00ff,
};

static float read_float(Reader *entry) {
    return (float)read_real(entry, sizeof(float));
}

static void read_block(Reader *entry, Block *block) {
    block->name = read_text(entry);
    block->friction = read_float(entry);
    block->speed_factor = read_float(entry);
    block->jump_factor = read_float(entry);
    block->top_color = (uint32_t)read_varint(entry);
    block->side_color = (uint32_t)read_varint(entry);
    block->state_count = (uint32_t)read_varint(entry);
    block->properties = *entry;
    for (size_t properties = read_count(entry); properties > 0; properties--) {
        read_text(entry);
        for (size_t values = read_count(entry); values > 0; values--) {
            read_text(entry);
        }
    }
}

static void read_shapes(Reader *entry, Blocks *blocks) {
    ShapeBox *box = blocks->boxes = memory_new(read_count(entry) * sizeof(ShapeBox));
    size_t count = read_count(entry);
    blocks->shapes = memory_new(count * sizeof(Shape));
    for (Shape *shape = blocks->shapes; shape < blocks->shapes + count; shape++) {
        *shape = (Shape){.boxes = box, .count = read_count(entry)};
        for (size_t i = 0; i < shape->count; i++, box++) {
            for (int axis = 0; axis < 3; axis++) {
                box->min[axis] = read_float(entry);
            }
            for (int axis = 0; axis < 3; axis++) {
                box->max[axis] = read_float(entry);
            }
        }
    }
}

static void read_states(Reader *entry, Blocks *blocks) {
    State *state = blocks->states = memory_new(blocks->state_count * sizeof(State));
    for (size_t block = 0; block < blocks->block_count; block++) {
        for (size_t i = 0; i < blocks->blocks[block].state_count; i++, state++) {
            state->block = (uint16_t)block;
            state->collision = (uint16_t)read_varint(entry);
            state->outline = (uint16_t)read_varint(entry);
        }
    }
}

Blocks *blocks_read(Reader *entry) {
    Blocks *blocks = memory_new(sizeof *blocks);
    blocks->block_count = read_count(entry);
    blocks->blocks = memory_new(blocks->block_count * sizeof(Block));
    for (Block *block = blocks->blocks; block < blocks->blocks + blocks->block_count; block++) {
        read_block(entry, block);
        block->first_state = (uint32_t)blocks->state_count;
        blocks->state_count += block->state_count;
    }
    read_shapes(entry, blocks);
    read_states(entry, blocks);
    blocks->materials = memory_new(blocks->state_count * sizeof *blocks->materials);
    return blocks;
}

const Block *blocks_block(const Blocks *blocks, StateId state) {
    return state < blocks->state_count ? &blocks->blocks[blocks->states[state].block]
                                       : &UNKNOWN_BLOCK;
}

const Shape *blocks_collision(const Blocks *blocks, StateId state) {
    return state < blocks->state_count ? &blocks->shapes[blocks->states[state].collision] : &CUBE;
}

const Shape *blocks_outline(const Blocks *blocks, StateId state) {
    return state < blocks->state_count ? &blocks->shapes[blocks->states[state].outline] : &CUBE;
}

Material blocks_material(const Blocks *blocks, StateId state) {
    if (state >= blocks->state_count) {
        return (Material){.kind = MATERIAL_PLAIN};
    }
    Material material = atomic_load_explicit(&blocks->materials[state], memory_order_relaxed);
    if (!material.kind) {
        material = material_classify(blocks, state);
        atomic_store_explicit(&blocks->materials[state], material, memory_order_relaxed);
    }
    return material;
}

/* A block's states count through its properties like digits, the last one fastest. */
size_t blocks_properties(const Blocks *blocks, StateId state,
                         Property properties[MOST_PROPERTIES]) {
    const Block *block = blocks_block(blocks, state);
    if (!block->name) {
        return 0;
    }
    Reader packed = block->properties;
    size_t count = read_count(&packed);
    size_t index = state - block->first_state;
    size_t stride = block->state_count;
    for (size_t i = 0; i < count; i++) {
        properties[i].name = read_text(&packed);
        size_t value_count = read_count(&packed);
        assert(value_count > 0 && stride >= value_count);
        stride /= value_count;
        for (size_t value = 0; value < value_count; value++) {
            const char *text = read_text(&packed);
            if (value == index / stride % value_count) {
                properties[i].value = text;
            }
        }
    }
    return count;
}

const char *blocks_property(const Blocks *blocks, StateId state, const char *name) {
    Property properties[MOST_PROPERTIES] = {0};
    size_t count = blocks_properties(blocks, state, properties);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(properties[i].name, name) == 0) {
            return properties[i].value;
        }
    }
    return "";
}

StateId blocks_with(const Blocks *blocks, StateId state, const char *name, const char *value) {
    const Block *block = blocks_block(blocks, state);
    Reader packed = block->properties;
    size_t stride = block->state_count;
    for (size_t left = block->name ? read_count(&packed) : 0; left > 0; left--) {
        bool is_wanted = strcmp(read_text(&packed), name) == 0;
        size_t value_count = read_count(&packed);
        assert(value_count > 0 && stride >= value_count);
        stride /= value_count;
        for (size_t digit = 0; digit < value_count; digit++) {
            const char *text = read_text(&packed);
            if (is_wanted && strcmp(text, value) == 0) {
                size_t old_digit = (state - block->first_state) / stride % value_count;
                return (StateId)(state - old_digit * stride + digit * stride);
            }
        }
    }
    return state;
}

const Block *blocks_by_name(const Blocks *blocks, const char *name) {
    for (size_t i = 0; i < blocks->block_count; i++) {
        if (strcmp(blocks->blocks[i].name, name) == 0) {
            return &blocks->blocks[i];
        }
    }
    return NULL;
}
