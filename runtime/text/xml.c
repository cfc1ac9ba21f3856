#include "text/xml.h"

#include "base/buffer.h"

#include <expat.h>

typedef struct {
    XML_Parser parser;
    const XmlHandlers *handlers;
    void *owner;
    const char *refusal;
    size_t depth;
    Buffer text; /* of the open elements, the outermost first */
    size_t text_starts[XML_DEEPEST_NESTING];
} Reading;

/* expat may still call a handler or two afterwards. */
static void refuse(Reading *reading, const char *why) {
    reading->refusal = why;
    XML_StopParser(reading->parser, XML_FALSE);
}

static void on_doctype(void *data, const char *name, const char *system_id, const char *public_id,
                       int has_subset) {
    (void)name;
    (void)system_id;
    (void)public_id;
    (void)has_subset;
    refuse(data, "a DOCTYPE is refused, since it can declare entities");
}

static void on_start(void *data, const char *name, const char **attributes) {
    Reading *reading = data;
    if (reading->depth == XML_DEEPEST_NESTING) {
        refuse(reading, "it is nested more than 64 deep");
    } else if (!reading->refusal) {
        reading->text_starts[reading->depth++] = reading->text.length;
        reading->handlers->opened(reading->owner, name, attributes);
    }
}

static void on_text(void *data, const char *text, int length) {
    buffer_append(&((Reading *)data)->text, text, (size_t)length);
}

static void on_end(void *data, const char *name) {
    Reading *reading = data;
    (void)name;
    if (!reading->refusal) {
        size_t start = reading->text_starts[--reading->depth];
        size_t length = reading->text.length - start;
        reading->handlers->closed(reading->owner, length > 0 ? reading->text.data + start : "",
                                  length);
        reading->text.length = start;
    }
}

bool xml_read(const char *bytes, size_t length, const XmlHandlers *handlers, void *owner,
              XmlProblem *problem) {
    if (length > XML_LARGEST_DOCUMENT) {
        *problem = (XmlProblem){.what = "it is larger than 16 MiB"};
        return false;
    }
    Reading reading = {.parser = XML_ParserCreate(NULL), .handlers = handlers, .owner = owner};
    if (!reading.parser) {
        *problem = (XmlProblem){.what = "out of memory"};
        return false;
    }
    XML_SetUserData(reading.parser, &reading);
    XML_SetStartDoctypeDeclHandler(reading.parser, on_doctype);
    XML_SetElementHandler(reading.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reading.parser, on_text);
    bool is_read = XML_Parse(reading.parser, bytes, (int)length, XML_TRUE) == XML_STATUS_OK;
    if (!is_read) {
        problem->what =
            reading.refusal ? reading.refusal : XML_ErrorString(XML_GetErrorCode(reading.parser));
        problem->line = XML_GetCurrentLineNumber(reading.parser);
    }
    XML_ParserFree(reading.parser);
    buffer_free(&reading.text);
    return is_read;
}
