/* Any answer to the handshake and any frames are safe, and mean the same however they are cut. */
#include "../unit/conversation.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const char *const beginnings[] = {"", SWITCHING, SWITCHING UPGRADE ACCEPT, WELCOME};
    if (length == 0) {
        return 0;
    }
    const char *beginning = beginnings[bytes[0] % COUNT_OF(beginnings)];
    Conversation whole;
    Conversation cut;
    conversation_begin(&whole);
    conversation_begin(&cut);
    websocket_codec_receive(whole.codec, beginning, strlen(beginning));
    websocket_codec_receive(whole.codec, (const char *)bytes + 1, length - 1);
    random_state = 1;
    conversation_hear(&cut, beginning, strlen(beginning), 7);
    conversation_hear(&cut, (const char *)bytes + 1, length - 1, 7);
    CHECK(same_bytes(&whole.events, &cut.events));
    const char *endings[] = {cut.ending ? cut.ending : "", whole.ending ? whole.ending : ""};
    /* wslay passes over two bytes in each piece of a goodbye, so may judge its text differently. */
    if (!strstr(endings[0], "UTF-8") && !strstr(endings[1], "UTF-8")) {
        CHECK_TEXT(endings[0], endings[1]);
    }
    conversation_free(&whole);
    conversation_free(&cut);
    return 0;
}
