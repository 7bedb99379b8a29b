// One YAML document as a tree that knows where each value stands.
#ifndef SN_FORMATS_YAML_TREE_H
#define SN_FORMATS_YAML_TREE_H

#include "formats/files.h"

// Both count aliases as written out, so that walking a tree is never more work than this.
#define SN_YAML_MAX_DEPTH 64
#define SN_YAML_MAX_VALUES 2000000 // a text counts once more for each 64 bytes

typedef enum sn_yaml_kind {
    SN_YAML_EMPTY, // nothing, `~` or `null`
    SN_YAML_TEXT,
    SN_YAML_LIST,
    SN_YAML_MAP,
    SN_YAML_FAULTY // already reported
} sn_yaml_kind;

typedef struct sn_yaml sn_yaml;

typedef struct sn_yaml_item {
    const sn_yaml *key; // in a map: a text that no other item has
    const sn_yaml *value;
} sn_yaml_item;

struct sn_yaml {
    sn_yaml_kind kind;
    bool plain;        // a text without quotes
    bool hash_follows; // empty, where `#2` was probably meant as the value
    sn_place place;    // of the first character, inside any quotes
    const char *text;  // "" but for a text
    int32_t count;
    sn_yaml_item *items; // with `<<` merged in
    int32_t depth, size;
};

// NULL if the file cannot be read to its end. Lesser mistakes are reported, and leave a tree.
const sn_yaml *sn_yaml_parse(sn_context *context, const sn_file *file);

#endif
