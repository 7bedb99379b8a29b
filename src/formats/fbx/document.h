// An FBX file as a tree of records, whichever way it is written. Values stay in the file's bytes
// until they are asked for. The first fault is reported and sets `failed`; after it nothing more
// is allocated, so a step may run on and look at the flag once.
#ifndef SN_FORMATS_FBX_DOCUMENT_H
#define SN_FORMATS_FBX_DOCUMENT_H

#include "base/scalar.h"
#include "formats/plain_text.h"

#include <string.h>

#define SN_FBX_MAX_NESTING 32
#define SN_FBX_MAX_RECORDS (1 << 23)
#define SN_FBX_MAX_NUMBER 1e19
#define SN_FBX_DAMAGED "the file is damaged, so copy or export it again"

// Sparse curves and blend shapes honestly grow some hundred times.
#define SN_FBX_BUDGET_FOR_EACH_BYTE 256

typedef struct sn_fbx_text {
    const char *at;
    size_t size;
} sn_fbx_text;

typedef struct sn_fbx_record {
    sn_fbx_text name, values;
    struct sn_fbx_record *child, *next;
} sn_fbx_record;

typedef struct sn_fbx_counts {
    int32_t records, nodes, stacks, takes;
    bool is_in_objects, is_in_takes;
} sn_fbx_counts;

typedef struct sn_fbx_document {
    sn_context *context; // for the scene and the messages
    sn_context scratch;  // for what lasts as long as the reading
    sn_context arrays;   // for decoded arrays; their users rewind it
    sn_plain_text text;  // a binary file's bytes too
    bool is_binary, is_big_endian, failed;
    int32_t version;
    sn_fbx_counts counts;
    uint64_t budget, spent;
    uint64_t leeway; // beyond the budget, for work that was foreseen to fit it
    const char *budget_note;
    uint64_t array_bytes; // what all the arrays of a binary file would unpack to
    struct z_stream_s *inflater;
    sn_fbx_record root;
} sn_fbx_document;

// `context`, `text`, `is_binary` and the budget are set. Close it whether or not this succeeds.
bool sn_fbx_open(sn_fbx_document *document);
void sn_fbx_close(sn_fbx_document *document);

// `at` is in the file, or NULL for the whole of it.
sn_place sn_fbx_place(const sn_fbx_document *document, const char *at);
void sn_fbx_report(sn_fbx_document *document, const char *at, const char *format, ...)
    SN_PRINTF(3, 4);
#define SN_FBX_FAIL(...) (sn_fbx_report(__VA_ARGS__), false)
#define SN_FBX_WARN(document, at, ...)                                                             \
    sn_warn((document)->context, sn_fbx_place(document, at), __VA_ARGS__)

// Counts bytes, or work of about that cost, against what a file of this size may take.
bool sn_fbx_spend(sn_fbx_document *document, const char *at, uint64_t count, size_t size);
void *sn_fbx_alloc(sn_fbx_document *document, sn_context *from, uint64_t count, size_t size);
#define SN_FBX_KEPT(document, type, count)                                                         \
    ((type *)sn_fbx_alloc(document, (document)->context, (uint64_t)(count), sizeof(type)))
#define SN_FBX_SCRATCH(document, type, count)                                                      \
    ((type *)sn_fbx_alloc(document, &(document)->scratch, (uint64_t)(count), sizeof(type)))
#define SN_FBX_PASSING(document, type, count)                                                      \
    ((type *)sn_fbx_alloc(document, &(document)->arrays, (uint64_t)(count), sizeof(type)))

// The baker refuses such sizes, in words that name the joint.
static inline float sn_fbx_narrow(double number) {
    return (float)sn_clamp(number, -1e30, 1e30);
}

static inline bool sn_fbx_equal(sn_fbx_text a, sn_fbx_text b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.at, b.at, a.size) == 0);
}

static inline bool sn_fbx_is(sn_fbx_text text, const char *word) {
    return sn_fbx_equal(text, (sn_fbx_text){word, strlen(word)});
}

// For "%.*s".
#define SN_FBX_QUOTE(text) (int)((text).size < 80 ? (text).size : 80), (text).at ? (text).at : ""

// The first child of that name, and the next with the name of `record`. NULL gives NULL.
const sn_fbx_record *sn_fbx_child(sn_fbx_document *document, const sn_fbx_record *record,
                                  const char *name);
const sn_fbx_record *sn_fbx_sibling(const sn_fbx_record *record);

typedef enum sn_fbx_kind {
    SN_FBX_ABSENT,
    SN_FBX_NUMBER,
    SN_FBX_WORD, // bare, in ASCII; its number is that of its first letter
    SN_FBX_TEXT,
    SN_FBX_ARRAY
} sn_fbx_kind;

typedef struct sn_fbx_value {
    sn_fbx_kind kind;
    sn_fbx_text text; // a text's content; otherwise the value as written
    double number;    // may be anything, even NaN; an array's stated count
    uint64_t id;      // a whole number's low 64 bits
} sn_fbx_value;

// Takes the first of `values` off them.
sn_fbx_value sn_fbx_next(const sn_fbx_document *document, sn_fbx_text *values);

// `otherwise` if there is no value left; a fault if it is no number, or beyond SN_FBX_MAX_NUMBER.
double sn_fbx_next_number(sn_fbx_document *document, sn_fbx_text *values, double otherwise);

// The first value of the child of that name.
double sn_fbx_number(sn_fbx_document *document, const sn_fbx_record *record, const char *name,
                     double otherwise);
sn_fbx_text sn_fbx_string(sn_fbx_document *document, const sn_fbx_record *record, const char *name);

// A copy in UTF-8 that lasts with the scene; "" after a fault.
const char *sn_fbx_keep_text(sn_fbx_document *document, sn_fbx_text text);

typedef struct sn_fbx_array {
    double *items;
    size_t count;
} sn_fbx_array;

// What becomes of an item that is not a number within SN_FBX_MAX_NUMBER.
typedef enum sn_fbx_care {
    SN_FBX_STRICT,  // a fault
    SN_FBX_LENIENT, // 0
    SN_FBX_RAW      // a letter gives its code, and a number stays
} sn_fbx_care;

// A record's array, or all its values, in `arrays`. Empty for NULL and after a fault.
sn_fbx_array sn_fbx_numbers(sn_fbx_document *document, const sn_fbx_record *record,
                            sn_fbx_care care);

static inline sn_fbx_array sn_fbx_array_in(sn_fbx_document *document, const sn_fbx_record *record,
                                           const char *name, sn_fbx_care care) {
    return sn_fbx_numbers(document, sn_fbx_child(document, record, name), care);
}

#endif
