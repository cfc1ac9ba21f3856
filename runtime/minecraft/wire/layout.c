#include "minecraft/wire/layout.h"

#include <string.h>

const Value *layout_subject(const Layout *layout, const Scope *scope) {
    for (; scope; scope = scope->outer) {
        const Value *subject = value_get(scope->record, layout->subject);
        if (subject != &value_absent) {
            return layout->part ? value_get(subject, layout->part) : subject;
        }
    }
    return &value_absent;
}

const Member *layout_member(const Layout *layout, const Value *key) {
    for (size_t i = 0; key->kind != VALUE_ABSENT && i < layout->member_count; i++) {
        const Member *member = &layout->members[i];
        if (key->kind == VALUE_STRING ? strcmp(member->name, key->text) == 0
                                      : member->number == key->integer) {
            return member;
        }
    }
    return NULL;
}
