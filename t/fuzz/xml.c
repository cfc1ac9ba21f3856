/* Any document is safe to read, stays within the depth, and does not grow as entities would. */
#include "text/xml.h"
#include "target.h"

enum {
    WIDEST_GROWTH = 2 /* from Latin-1 to UTF-8 */
};

typedef struct {
    int depth;
    size_t size;
} Tally;

static void on_opened(void *owner, const char *name, const char **attributes) {
    Tally *tally = owner;
    CHECK(++tally->depth <= XML_DEEPEST_NESTING);
    for (tally->size += strlen(name); *attributes; attributes++) {
        tally->size += strlen(*attributes);
    }
}

static void on_closed(void *owner, const char *text, size_t length) {
    Tally *tally = owner;
    CHECK(--tally->depth >= 0 && !memchr(text, 0, length));
    tally->size += length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const XmlHandlers handlers = {on_opened, on_closed};
    Tally tally = {0};
    XmlProblem problem = {0};
    bool is_read = xml_read((const char *)bytes, length, &handlers, &tally, &problem);
    CHECK(is_read ? tally.depth == 0 && tally.size > 0 : problem.what != NULL);
    CHECK(tally.size <= WIDEST_GROWTH * length);
    return 0;
}
