#include "pack/sections.h"

#include "base/memory.h"

#include <string.h>

void sn_report_damage(const sn_sections *sections, const void *at, const char *what) {
    sn_set_error(sections->error, SN_ERROR_CORRUPT,
                 "%s: byte %zu: the pack is damaged: %s; bake it again", sections->label,
                 (size_t)((const unsigned char *)at - sections->pack.bytes), what);
}

static bool check_header(const sn_sections *sections) {
    const sn_pack_header *header = (const void *)sections->pack.bytes;
    const char *label = sections->label;
    size_t size = sections->pack.size;
    size_t magic_size = size < sizeof header->magic ? size : sizeof header->magic;
    if (size < 4 || memcmp(header, SN_PACK_MAGIC, 4) != 0) {
        return SN_REFUSE(sections->error, SN_ERROR_CORRUPT,
                         "%s: byte 0: this is not a pack; make one with `sinew bake`", label);
    }
    if (memcmp(header, SN_PACK_MAGIC, magic_size) != 0) {
        return SN_DAMAGED(sections, header->magic + 4,
                          "its first bytes were changed, as by a copy in text mode");
    }
    if (size >= sizeof *header && header->version != SN_PACK_VERSION) {
        return SN_REFUSE(
            sections->error, SN_ERROR_UNSUPPORTED,
            "%s: byte 8: the pack has format version %lu, and this Sinew reads version "
            "%d; update Sinew, or bake the pack again",
            label, (unsigned long)header->version, SN_PACK_VERSION);
    }
    if (size < sizeof *header || size < header->size) {
        return SN_REFUSE(sections->error, SN_ERROR_CORRUPT,
                         "%s: byte %zu: the pack is truncated here; copy or bake it again", label,
                         size);
    }
    if (size > header->size || size > SN_MAX_PACK_SIZE) {
        return SN_DAMAGED(sections, &header->size, "it is longer than its header says");
    }
    if (header->checksum != sn_pack_checksum(header, size)) {
        return SN_DAMAGED(sections, &header->checksum, "its checksum does not match");
    }
    return true;
}

// Sections are listed and laid out in the order of their numbers, so none can overlap another.
static bool read_table(sn_sections *sections) {
    const sn_pack_header *header = (const void *)sections->pack.bytes;
    const sn_section_entry *table = (const void *)(header + 1);
    if (!sn_span_holds(sections->pack, sizeof *header, header->section_count, sizeof *table)) {
        return SN_DAMAGED(sections, &header->section_count, "its table of sections is too long");
    }
    for (int i = 0; i < SN_SECTION_COUNT; i++)
        sections->spans[i] = (sn_span){sections->pack.bytes, 0};

    size_t end = sizeof *header + header->section_count * sizeof *table;
    for (uint32_t i = 0; i < header->section_count; i++) {
        const sn_section_entry *entry = &table[i];
        if (entry->section >= SN_SECTION_COUNT || (i > 0 && entry->section <= entry[-1].section)) {
            return SN_DAMAGED(sections, entry, "a section is unknown or out of order");
        }
        if (entry->offset % SN_CACHE_LINE != 0 || entry->offset < end ||
            !sn_span_holds(sections->pack, entry->offset, entry->size, 1)) {
            return SN_DAMAGED(sections, entry, "a section lies out of place");
        }
        sections->spans[entry->section] =
            (sn_span){sections->pack.bytes + entry->offset, entry->size};
        end = (size_t)entry->offset + entry->size;
    }
    return true;
}

bool sn_open_sections(sn_sections *sections) {
    if (!check_header(sections) || !read_table(sections)) return false;
    sn_span names = sections->spans[SN_SECTION_NAMES];
    if (names.size == 0 || names.bytes[0] != 0 || names.bytes[names.size - 1] != 0) {
        return SN_DAMAGED(sections, names.bytes, "its names are not terminated");
    }
    return true;
}

const void *sn_section_records(const sn_sections *sections, sn_section section, size_t record_size,
                               int32_t *count) {
    sn_span span = sections->spans[section];
    if (span.size % record_size != 0) {
        sn_report_damage(sections, span.bytes, "a section ends in the middle of a record");
        return NULL;
    }
    *count = (int32_t)(span.size / record_size);
    return span.bytes;
}
