// A script's lines, split into words.
#ifndef SN_FORMATS_SCRIPT_LINE_H
#define SN_FORMATS_SCRIPT_LINE_H

#include "scene/context.h"
#include "sinew/inputs.h"

// A step, a name, the most values (a clip, a fade and three options), and one to complain about.
#define SN_MAX_LINE_WORDS 11

typedef struct sn_script_word {
    const char *text;
    sn_place place;
    bool quoted;
    bool has_verb; // after its closing quote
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

// Gives 0 or 1.
bool sn_word_bool(sn_context *context, const sn_script_word *word, double *number);

// Seconds, sixtieths (`8f`) or ticks (`705600t`).
bool sn_word_time(sn_context *context, const sn_script_word *word, sn_time least, sn_time most,
                  sn_time *time);
bool sn_is_in_ticks(const sn_script_word *word);

// Reads decimal digits, and returns what follows; NULL if there are none, or too many for 64 bits.
const char *sn_scan_whole(const char *text, uint64_t *number);

// Of two hexadecimal digits, or -1.
int sn_hex_byte(const char *text);

#endif
