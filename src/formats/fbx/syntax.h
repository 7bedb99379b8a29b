// The two ways in which a document is written.
#ifndef SN_FORMATS_FBX_SYNTAX_H
#define SN_FORMATS_FBX_SYNTAX_H

#include "formats/fbx/document.h"

// These fill `root` and `version`, and make sure that every value can be stepped over.
bool sn_fbx_parse_binary(sn_fbx_document *document);
bool sn_fbx_parse_ascii(sn_fbx_document *document);

typedef struct sn_fbx_limit {
    const char *what;
    int32_t most;
} sn_fbx_limit;

#define SN_FBX_TOO_MANY "there are more than %d %s, the limit; split the file"

// In the file's order. Returns the limit that this one passes, or NULL.
const sn_fbx_limit *sn_fbx_count_record(sn_fbx_counts *counts, sn_fbx_text name, int depth);

// For the record that begins at `at`, with only its name set; or NULL.
sn_fbx_record *sn_fbx_new_record(sn_fbx_document *document, const char *at, sn_fbx_text name,
                                 int depth);

bool sn_fbx_is_in_word(char c);

// Of a binary file.
typedef struct sn_fbx_layout {
    bool is_big_endian;
    size_t word_size, head_size, first_record;
} sn_fbx_layout;

sn_fbx_layout sn_fbx_layout_of(const char *header);

// What a binary record states of itself. Places are offsets in the file.
typedef struct sn_fbx_head {
    bool is_last; // the record of zeros that ends a list
    sn_fbx_text name;
    uint64_t value_count, values, values_size, stop;
} sn_fbx_head;

sn_fbx_head sn_fbx_head_at(sn_fbx_layout layout, const char *at, uint64_t offset);

static inline bool sn_fbx_head_fits(const sn_fbx_head *head, uint64_t end) {
    return head->stop <= end && head->stop >= head->values &&
           head->values_size <= head->stop - head->values;
}

sn_fbx_value sn_fbx_next_binary(const sn_fbx_document *document, sn_fbx_text *values);
sn_fbx_value sn_fbx_next_ascii(sn_fbx_text *values);

sn_fbx_array sn_fbx_unpack_array(sn_fbx_document *document, sn_fbx_value value);
void sn_fbx_close_inflater(sn_fbx_document *document);

// Reports a version that is not read.
bool sn_fbx_check_version(sn_fbx_document *document, const char *at, double version);

#endif
