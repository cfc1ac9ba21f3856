#include "minecraft/wire/json.h"

#include <json-c/json.h>
#include <string.h>

enum {
    DEEPEST = 256
};

static bool convert(Arena *arena, json_object *json, Value *value);

static bool convert_item(Arena *arena, Value *parent, const char *name, json_object *json) {
    Value key = value_absent;
    if (name && !value_set_string(arena, &key, name, strlen(name))) {
        return false;
    }
    Value *item = value_append(arena, parent);
    if (!item || !convert(arena, json, item)) {
        return false;
    }
    item->name = key.text;
    return true;
}

static bool convert_array(Arena *arena, json_object *json, Value *list) {
    list->kind = VALUE_LIST;
    for (size_t i = 0; i < json_object_array_length(json); i++) {
        if (!convert_item(arena, list, NULL, json_object_array_get_idx(json, i))) {
            return false;
        }
    }
    return true;
}

static bool convert_object(Arena *arena, json_object *json, Value *record) {
    record->kind = VALUE_RECORD;
    json_object_iter member;
    json_object_object_foreachC(json, member) {
        if (!convert_item(arena, record, member.key, member.val)) {
            return false;
        }
    }
    return true;
}

static bool convert(Arena *arena, json_object *json, Value *value) {
    switch (json_object_get_type(json)) {
    case json_type_null:
        break;
    case json_type_boolean:
        *value = boolean_field(NULL, json_object_get_boolean(json));
        break;
    case json_type_int:
        *value = integer_field(NULL, json_object_get_int64(json));
        break;
    case json_type_double:
        *value = real_field(NULL, json_object_get_double(json));
        break;
    case json_type_string:
        return value_set_string(arena, value, json_object_get_string(json),
                                (size_t)json_object_get_string_len(json));
    case json_type_array:
        return convert_array(arena, json, value);
    case json_type_object:
        return convert_object(arena, json, value);
    }
    return true;
}

Value json_expand(Arena *arena, const char *text) {
    json_tokener *tokener = json_tokener_new_ex(DEEPEST);
    json_object *json = json_tokener_parse_ex(tokener, text, -1);
    bool is_whole = json && text[json_tokener_get_parse_end(tokener)] == '\0';
    Value value = value_absent;
    if (is_whole && !convert(arena, json, &value)) {
        value = value_absent;
    }
    json_object_put(json);
    json_tokener_free(tokener);
    return value;
}
