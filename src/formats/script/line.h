// A script's lines, split into words.
#ifndef SN_FORMATS_SCRIPT_LINE_H
#define SN_FORMATS_SCRIPT_LINE_H

#include "scene/context.h"
#include "sinew/inputs.h"

// A step, a name, the most values, and one more to complain about.
#define SN_MAX_LINE_WORDS (SN_MAX_INPUT_FLOATS + 3)

typedef struct sn_script_word {
    const char *text;
    sn_place place;
    bool quoted;
} sn_script_word;

typedef struct sn_script_line {
    int32_t count;
    sn_script_word words[SN_MAX_LINE_WORDS];
    sn_place end;
} sn_script_line;

// In a text from `sn_decode_text`.
typedef struct sn_script_cursor {
    const char *at;
    sn_place place;
    char *room; // for one line's words: the text's length, and SN_MAX_LINE_WORDS more
} sn_script_cursor;

// Moves on to the next line, whether or not this one is faulty. The words last until the next call.
bool sn_split_line(sn_context *context, sn_script_cursor *cursor, sn_script_line *line);

// Whether from `least` to `most` values follow the name; else reports that it takes `wanted`.
bool sn_check_value_count(sn_context *context, const sn_script_line *line, int32_t least,
                          int32_t most, const char *wanted);

bool sn_word_number(sn_context *context, const sn_script_word *word, double *number);

#endif
