// A JSON text as a tree in a context's memory, in which each value knows where it stands. YAJL
// parses it: jansson, which writes our JSON, takes longer over a model's than all the rest of the
// import.
#ifndef SN_FORMATS_GLTF_TREE_H
#define SN_FORMATS_GLTF_TREE_H

#include "formats/plain_text.h"
#include "scene/text/name_index.h"

#define SN_MAX_JSON_DEPTH 2048
#define SN_MAX_JSON_VALUES (1 << 24)

typedef enum sn_json_type {
    SN_JSON_NULL,
    SN_JSON_FLAG,
    SN_JSON_NUMBER,
    SN_JSON_TEXT,
    SN_JSON_LIST,
    SN_JSON_OBJECT
} sn_json_type;

typedef struct sn_json_node sn_json_node;

struct sn_json_node {
    sn_json_type type;
    int32_t count;   // of its items or members, or a text's bytes
    const char *key; // in an object
    const char *at;  // in the text; NULL for one that was added
    union {
        double number; // a flag is 0 or 1
        const char *text;
        sn_json_node *items;
    };
    const sn_name_index *keys; // of a large object
};

typedef struct sn_json_fault {
    const char *at; // the text's end if it ends early
    const char *what;
} sn_json_fault;

// Returns NULL with `fault` set. What the context is told is only that memory ran out.
sn_json_node *sn_parse_json(sn_context *context, const sn_plain_text *text, sn_json_fault *fault);

// These are lenient: they take NULL and any type, and give NULL, 0 or "" for what is not there.

static inline bool sn_node_is(const sn_json_node *node, sn_json_type type) {
    return node && node->type == type;
}

// Of two members with one key, the last counts.
sn_json_node *sn_node_member(const sn_json_node *object, const char *key);

static inline int32_t sn_node_count(const sn_json_node *node, sn_json_type type) {
    return sn_node_is(node, type) ? node->count : 0;
}

static inline sn_json_node *sn_node_item(const sn_json_node *list, size_t index) {
    return index < (size_t)sn_node_count(list, SN_JSON_LIST) ? &list->items[index] : NULL;
}

static inline double sn_node_number(const sn_json_node *node) {
    return sn_node_is(node, SN_JSON_NUMBER) ? node->number : 0;
}

static inline const char *sn_node_text(const sn_json_node *node) {
    return sn_node_is(node, SN_JSON_TEXT) ? node->text : "";
}

// The earlier members stay where they are too. Returns false if memory runs out.
bool sn_add_member(sn_context *context, sn_json_node *object, sn_json_node member);

#endif
