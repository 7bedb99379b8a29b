// Text that grows at its end, in a context's memory.
#ifndef SN_DRAW_PROSE_H
#define SN_DRAW_PROSE_H

#include "scene/context.h"

// Starts as `{.context = context}`. Once memory runs out, which the context reports, it takes no
// more.
typedef struct sn_prose {
    sn_context *context;
    char *text;
    size_t length, capacity;
    bool failed;
} sn_prose;

void sn_say(sn_prose *prose, const char *format, ...) SN_PRINTF(2, 3);
void sn_say_bytes(sn_prose *prose, const char *bytes, size_t count);

// One more in a list: after a comma, unless nothing has been said.
#define sn_say_item(prose, ...) (sn_say_comma(prose), sn_say(prose, __VA_ARGS__))
void sn_say_comma(sn_prose *prose);

// Says users' text with each character of `special` as `escape` writes it. Control characters and
// all else that XML forbids become '?'.
void sn_say_escaped(sn_prose *prose, const char *text, const char *special,
                    void (*escape)(sn_prose *prose, char character));

// Never NULL.
static inline const char *sn_said(const sn_prose *prose) {
    return prose->text ? prose->text : "";
}

#endif
