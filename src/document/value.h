// A graph as a tree of texts, lists and mappings, in which each value knows where it stands. A YAML
// file and the builder both make one, so both get the same checks.
#ifndef SN_DOCUMENT_VALUE_H
#define SN_DOCUMENT_VALUE_H

#include "scene/graph/graph.h"

// Both count a shared value each time that it is used, so walking a tree is never more work.
#define SN_MAX_VALUE_DEPTH 64
#define SN_MAX_VALUES 500000 // a text counts once more for each 64 bytes

#define SN_HASH_ADVICE "; `#` starts a comment, so put a value such as \"#2\" in quotes"

typedef enum sn_value_kind {
    SN_VALUE_EMPTY, // nothing, `~` or `null`
    SN_VALUE_TEXT,
    SN_VALUE_LIST,
    SN_VALUE_MAP,
    SN_VALUE_FAULTY // already reported
} sn_value_kind;

typedef struct sn_value sn_value;

typedef struct sn_value_item {
    const sn_value *key; // in a map: a text that no other item has
    const sn_value *value;
} sn_value_item;

struct sn_value {
    sn_value_kind kind;
    bool plain;        // a text without quotes
    bool hash_follows; // empty, where `#2` was probably meant as the value
    bool is_null;      // empty, and written out as `null` or `~`
    bool is_whole;     // a mapping from a program, which replaces its base's and is not merged
    bool is_left_over; // from a base, for what a variant has replaced: it counts only if it fits
    sn_place place;    // of the first character, inside any quotes
    const char *text;  // "" but for a text
    int32_t count;
    sn_value_item *items; // with `<<` merged in
    int32_t depth, size;
    // A text that a program gave as a number is not parsed, which would depend on the host's
    // locale. A plain number has the unit of seconds.
    sn_time_unit unit;
    double amount;
    const float *floats; // a track's list from a program, in place of `items`
};

#endif
