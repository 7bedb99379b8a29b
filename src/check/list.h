// Arrays that grow in a context's memory.
#ifndef SN_CHECK_LIST_H
#define SN_CHECK_LIST_H

#include "scene/context.h"

#include <string.h>

// `items` is the address of the array's pointer. On failure the array stays as it was.
static inline bool sn_make_room(sn_context *context, void *items, int32_t count, size_t size) {
    void *array;
    memcpy(&array, items, sizeof array);
    array = sn_grow(context, array, (size_t)count, size);
    if (array) memcpy(items, &array, sizeof array);
    return array != NULL;
}

// Adds a value at the end, as an expression that is false if memory ran out.
#define SN_APPEND(context, items, count, ...)                                                      \
    (sn_make_room(context, &(items), count, sizeof *(items)) &&                                    \
     ((items)[count] = (__VA_ARGS__), ++(count) > 0))

// `sn_format` for a caller that looks at `is_out_of_memory` once, at its end: it is never NULL.
#define SN_TEXT(context, ...) sn_text_or_blank(sn_format(context, __VA_ARGS__))

static inline const char *sn_text_or_blank(const char *text) {
    return text ? text : "";
}

#endif
