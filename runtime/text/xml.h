/* Reads XML that another program wrote, on expat. A DOCTYPE is refused, and with it every entity
 * but the five that XML has built in, so a document never grows and names no other file. */
#ifndef MCRUN_TEXT_XML_H
#define MCRUN_TEXT_XML_H

#include <stdbool.h>
#include <stddef.h>

enum {
    XML_LARGEST_DOCUMENT = 16 << 20,
    XML_DEEPEST_NESTING = 64,
};

/* All text is UTF-8, and is lent until the handler returns. */
typedef struct {
    /* Names and values take turns in `attributes`, which ends with NULL. */
    void (*opened)(void *owner, const char *name, const char **attributes);
    /* With the text that stands directly in the element. */
    void (*closed)(void *owner, const char *text, size_t length);
} XmlHandlers;

typedef struct {
    const char *what;
    size_t line; /* 0 if it is about the whole */
} XmlProblem;

/* After a problem, elements that were opened stay unclosed. */
bool xml_read(const char *bytes, size_t length, const XmlHandlers *handlers, void *owner,
              XmlProblem *problem);

#endif
