// The words and numbers of a BVH file.
#ifndef SN_FORMATS_BVH_CURSOR_H
#define SN_FORMATS_BVH_CURSOR_H

#include "formats/plain_text.h"

typedef struct sn_bvh_cursor {
    sn_context *context;
    sn_plain_text text;
    const char *at;
} sn_bvh_cursor;

#define SN_BVH_FAIL(cursor, where, ...)                                                            \
    SN_FAIL((cursor)->context, sn_place_in_text(&(cursor)->text, where), __VA_ARGS__)

// Moves to the next word, on whatever line, and returns where that is.
const char *sn_bvh_next_word(sn_bvh_cursor *cursor);

// Moves to the next word of this line. False at its end, or at a comment.
bool sn_bvh_more_on_line(sn_bvh_cursor *cursor);

// Moves past the next word if it is `word`, in any case. Braces and colons are words by themselves.
bool sn_bvh_take(sn_bvh_cursor *cursor, const char *word);

// Reports that the next word is not `wanted`, suggesting one of `words`, which end with NULL.
void sn_bvh_report_unexpected(sn_bvh_cursor *cursor, const char *wanted, const char *const *words);
#define SN_BVH_UNEXPECTED(...) (sn_bvh_report_unexpected(__VA_ARGS__), false)

// Reads the number at the cursor. `wanted` says what it is for, in a message.
bool sn_bvh_number(sn_bvh_cursor *cursor, const char *wanted, double *value);

// Reads the next word as a whole number from 0 to `most`.
bool sn_bvh_count(sn_bvh_cursor *cursor, const char *wanted, int32_t most, int32_t *count);

#endif
