// Gathers a pack's sections, and lays them out.
#ifndef SN_BAKE_WRITER_H
#define SN_BAKE_WRITER_H

#include "pack/format.h"
#include "scene/context.h"

typedef struct sn_section_bytes {
    unsigned char *bytes;
    size_t size, capacity;
} sn_section_bytes;

// Start with `{.context = context, .file = file}`. A failure (no memory, or a pack past its limit)
// is reported once and sticks, so callers check only `sn_writer_finish`.
typedef struct sn_writer {
    sn_context *context;
    const char *file; // for messages
    sn_section_bytes sections[SN_SECTION_COUNT];
    bool failed;
} sn_writer;

// Appends to a section, and returns where in it the bytes begin. Records must have no padding.
uint32_t sn_write(sn_writer *writer, sn_section section, const void *bytes, size_t size);

// The same, after zeros up to the next cache line.
uint32_t sn_write_aligned(sn_writer *writer, sn_section section, const void *bytes, size_t size);

// Replaces bytes that were written before.
void sn_rewrite(sn_writer *writer, sn_section section, uint32_t offset, const void *bytes,
                size_t size);

sn_name sn_write_name(sn_writer *writer, const char *name);

// The whole pack in the context's memory, or NULL.
const void *sn_writer_finish(sn_writer *writer, size_t *size);

void sn_writer_free(sn_writer *writer);

#endif
