// Typed values from a YAML tree. Each reader reports what is wrong and lets its caller go on, so
// that one run shows every mistake. It returns whether it has stored a value: an absent field is no
// mistake, and leaves the default in place.
#ifndef SN_FORMATS_YAML_FIELDS_H
#define SN_FORMATS_YAML_FIELDS_H

#include "base/geometry.h"
#include "formats/typed_text.h"
#include "formats/yaml/tree.h"
#include "scene/graph.h"

// A value, with the key that messages call it by. `node` is NULL if it is absent.
typedef struct sn_field {
    sn_word key;
    const sn_yaml *node;
} sn_field;

// The keys of a mapping, or the words that a value may be. To support a word, move it from `later`
// to `known` and read it.
typedef struct sn_vocabulary {
    const char *what; // "a transition"
    const char *const *known;
    const char *const *later; // refused as not supported; may be NULL
} sn_vocabulary;

#define SN_WORDS(...)                                                                              \
    (const char *const[]) {                                                                        \
        __VA_ARGS__, NULL                                                                          \
    }

// A mapping whose keys have been checked.
typedef struct sn_record {
    const sn_yaml *node;
    const char *what;
    bool has_stray_key; // which may be the one that is missing, so that is not reported as well
} sn_record;

static inline bool sn_field_is(sn_field field, sn_yaml_kind kind) {
    return field.node && field.node->kind == kind;
}

// Whether it was left empty on purpose, rather than by a value that YAML took for a comment.
static inline bool sn_field_is_blank(sn_field field) {
    return sn_field_is(field, SN_YAML_EMPTY) && !field.node->hash_follows;
}

bool sn_field_says(sn_field field, const char *word);

// Of a list, under the list's key; or of a map, under its own.
sn_field sn_field_item(sn_field field, int32_t index);

// Reports "`key` needs WANTED, not ..." and returns false.
bool sn_field_refuse(sn_context *context, sn_field field, const char *wanted);

bool sn_field_record(sn_context *context, sn_field field, const sn_vocabulary *keys,
                     sn_record *record);
sn_field sn_record_get(const sn_record *record, const char *key);
sn_field sn_record_need(sn_context *context, const sn_record *record, const char *key);

// Reports `key` if it is there, as "`key` REASON".
void sn_record_forbid(sn_context *context, const sn_record *record, const char *key,
                      const char *reason);

// The number of items in a list or map; 0 if it is absent, empty or of another kind.
int32_t sn_field_count(sn_context *context, sn_field field, sn_yaml_kind kind, const char *wanted);

// The index of the word in `known`, or SN_NONE.
int32_t sn_field_choice(sn_context *context, sn_field field, const sn_vocabulary *words);

bool sn_field_word(sn_context *context, sn_field field, const char *wanted, sn_word *word);

// One word, or a list of them. Returns how many.
int32_t sn_field_words(sn_context *context, sn_field field, const char *wanted, sn_word **words);

bool sn_field_bool(sn_context *context, sn_field field, bool *value);
bool sn_field_number(sn_context *context, sn_field field, double *number);
bool sn_field_positive(sn_context *context, sn_field field, double *number);
bool sn_field_vector(sn_context *context, sn_field field, sn_dvec3 *vector);

// A vector, or one number for all three.
bool sn_field_extents(sn_context *context, sn_field field, sn_dvec3 *vector);

bool sn_field_time(sn_context *context, sn_field field, sn_graph_time *time);
bool sn_field_ease(sn_context *context, sn_field field, sn_ease *ease);

#endif
