#include "text/scrub.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_CHARACTER = 4
};

static struct {
    Buffer *list;
    size_t count;
} secrets;

/* Of the longest that begins here: one secret may be the beginning of another. */
static size_t secret_length_at(const char *text, size_t length) {
    size_t longest = 0;
    for (size_t i = 0; i < secrets.count; i++) {
        const Buffer *secret = &secrets.list[i];
        if (secret->length > longest && secret->length <= length && *text == *secret->data &&
            memcmp(text, secret->data, secret->length) == 0) {
            longest = secret->length;
        }
    }
    return longest;
}

void scrub_add_secret(const char *secret) {
    size_t length = strlen(secret);
    if (secret_length_at(secret, length) != length) {
        secrets.list = memory_resize(secrets.list, (secrets.count + 1) * sizeof(Buffer));
        secrets.list[secrets.count] = (Buffer){0};
        buffer_append(&secrets.list[secrets.count++], secret, length);
    }
}

bool scrub_secrets(const char *text, size_t length, Buffer *out) {
    bool has_secret = false;
    for (size_t i = 0; i < secrets.count && !has_secret; i++) {
        const Buffer *secret = &secrets.list[i];
        has_secret = secret->length <= length && memmem(text, length, secret->data, secret->length);
    }
    for (size_t at = 0; has_secret && at < length;) {
        size_t hidden = secret_length_at(text + at, length - at);
        if (hidden) {
            buffer_append_text(out, "[secret]");
        } else {
            buffer_append_byte(out, text[at]);
        }
        at += hidden ? hidden : 1;
    }
    return has_secret;
}

size_t scrub_begun_secret(const char *text, size_t length) {
    size_t longest = 0;
    for (size_t i = 0; i < secrets.count; i++) {
        const Buffer *secret = &secrets.list[i];
        for (size_t size = longest + 1; size < secret->length && size <= length; size++) {
            if (memcmp(text + length - size, secret->data, size) == 0) {
                longest = size;
            }
        }
    }
    return longest;
}

static bool is_continuation(unsigned char byte) {
    return (byte & 0xC0) == 0x80;
}

/* The size of the character that begins with a byte above ASCII, or 0 if none does. */
static size_t character_size(const unsigned char *bytes, size_t length) {
    unsigned char lead = bytes[0];
    size_t size = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC2 || lead > 0xF4 || size > length) {
        return 0;
    }
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(bytes[i])) {
            return 0;
        }
    }
    bool is_overlong = (lead == 0xE0 && bytes[1] < 0xA0) || (lead == 0xF0 && bytes[1] < 0x90);
    bool is_surrogate = lead == 0xED && bytes[1] >= 0xA0;
    bool is_past_unicode = lead == 0xF4 && bytes[1] >= 0x90;
    return is_overlong || is_surrogate || is_past_unicode ? 0 : size;
}

/* Without a branch, so that the compiler can take many bytes at a time. */
static bool is_ascii(const unsigned char *bytes, size_t length) {
    unsigned char all = 0;
    for (size_t at = 0; at < length; at++) {
        all |= bytes[at];
    }
    return all < 0x80;
}

bool scrub_encoding(const char *text, size_t length, Buffer *out) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (is_ascii(bytes, length)) {
        return false;
    }
    size_t copied = 0;
    for (size_t at = 0; at < length;) {
        size_t size = bytes[at] < 0x80 ? 1 : character_size(bytes + at, length - at);
        if (size == 0) {
            buffer_append(out, text + copied, at - copied);
            buffer_append_text(out, "\xEF\xBF\xBD");
            copied = at + 1;
        }
        at += size ? size : 1;
    }
    if (copied > 0) {
        buffer_append(out, text + copied, length - copied);
    }
    return copied > 0;
}

bool scrub_length(const char *text, size_t length, size_t limit, Buffer *out) {
    if (length <= limit) {
        return false;
    }
    size_t kept = limit;
    while (kept > 0 && limit - kept < LONGEST_CHARACTER - 1 && is_continuation(text[kept])) {
        kept--;
    }
    char remark[48];
    snprintf(remark, sizeof remark, "\xE2\x80\xA6 (%zu bytes)", length);
    buffer_append(out, text, kept);
    buffer_append_text(out, remark);
    return true;
}
