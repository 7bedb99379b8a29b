// The container's checks, and the typed view of it that each part of a pack loads from.
#ifndef SN_PACK_SECTIONS_H
#define SN_PACK_SECTIONS_H

#include "base/error.h"
#include "pack/format.h"

typedef struct sn_span {
    const unsigned char *bytes;
    size_t size;
} sn_span;

typedef struct sn_sections {
    sn_span pack;
    sn_span spans[SN_SECTION_COUNT];
    const char *label; // the file's name, for messages
    sn_error *error;
} sn_sections;

// Checks the header, the checksum, the table and the names. A right checksum proves only that the
// bytes are as their writer left them, so every part still checks each offset, index and number.
bool sn_open_sections(sn_sections *sections);

// Reports that what lies at `at`, inside the pack, is wrong.
void sn_report_damage(const sn_sections *sections, const void *at, const char *what);
#define SN_DAMAGED(sections, at, what) (sn_report_damage(sections, at, what), false)

// A section as an array of records, or NULL with the damage reported.
const void *sn_section_records(const sn_sections *sections, sn_section section, size_t record_size,
                               int32_t *count);

static inline bool sn_is_name(const sn_sections *sections, sn_name name) {
    return name < sections->spans[SN_SECTION_NAMES].size;
}

// Whether `count` items of `size` bytes lie within `span` from `offset`, which is a multiple of 4.
static inline bool sn_span_holds(sn_span span, uint32_t offset, uint64_t count, size_t size) {
    return offset % 4 == 0 && offset <= span.size && count <= (span.size - offset) / size;
}

// Whether the run of `count` from `first` lies within a table of `total`.
static inline bool sn_run_fits(int64_t first, int64_t count, int64_t total) {
    return first >= 0 && count >= 0 && first <= total && count <= total - first;
}

static inline bool sn_is_index(int64_t index, int64_t count) {
    return index >= 0 && index < count;
}

#endif
