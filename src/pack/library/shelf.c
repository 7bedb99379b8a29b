#include "pack/library/shelf.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "pack/library/loan.h"
#include "pack/pack.h"

#include <string.h>

// A table as it stands, and how many records it may gain.
typedef struct growth {
    const void *records;
    size_t count, more, size;
} growth;

static void retire(sn_pack *pack, sn_shelf_table table) {
    void *bytes = pack->shelf.rooms[table].bytes, **place = pack->shelf.old_names;
    if (table != SN_SHELF_NAMES) {
        sn_release(&pack->allocator, bytes);
        return;
    }
    while (*place) place++;
    *place = bytes;
}

// Returns where the table now lies, moved or not. A failure clears `*fits`.
static const void *grown(sn_pack *pack, sn_shelf_table table, growth g, bool *fits,
                         sn_error *error) {
    sn_room *room = &pack->shelf.rooms[table];
    const uint64_t needed = ((uint64_t)g.count + g.more) * g.size;
    if (!*fits || (room->bytes && needed <= room->capacity)) return g.records;
    if (needed > SN_MAX_PACK_SIZE) {
        *fits = SN_REFUSE(error, SN_ERROR_ARGUMENT,
                          "the timing of the libraries' clips would pass 2 GiB");
        return g.records;
    }
    void *bytes = sn_allocate(&pack->allocator, 2 * (size_t)needed, error);
    *fits = bytes != NULL;
    if (!bytes) return g.records;
    if (g.count > 0) memcpy(bytes, g.records, g.count * g.size);
    retire(pack, table);
    *room = (sn_room){bytes, 2 * (size_t)needed};
    return bytes;
}

#define GROW(table, field, count, more)                                                            \
    pack->field = grown(                                                                           \
        pack, table,                                                                               \
        (growth){pack->field, (size_t)pack->count, (size_t)library->more, sizeof *pack->field},    \
        &fits, error)

// A forger could give all identities one place, were it not salted. No result depends on places.
static int32_t *place_in_index(const sn_pack *pack, uint64_t identity) {
    const sn_shelf *shelf = &pack->shelf;
    uint64_t salted = identity ^ (uintptr_t)shelf->index;
    for (uint32_t at = (uint32_t)sn_random(&salted);; at++) {
        int32_t *place = &shelf->index[at & (shelf->index_size - 1)];
        if (*place == SN_NONE || pack->clips.records[*place].identity == identity) return place;
    }
}

void sn_index_clip(sn_pack *pack, int32_t clip) {
    int32_t *place = place_in_index(pack, pack->clips.records[clip].identity);
    if (*place == SN_NONE && pack->graph.scores[clip].slot == SN_NONE) *place = clip;
}

int32_t sn_clip_of_identity(const sn_pack *pack, uint64_t identity) {
    return pack->shelf.index ? *place_in_index(pack, identity) : SN_NONE;
}

// The index stays at most half full. The pointers to poses have as much room as it has, and those
// to loans follow them.
static bool reserve_index(sn_pack *pack, uint32_t clip_count, sn_error *error) {
    sn_shelf *shelf = &pack->shelf;
    uint32_t size = shelf->index_size ? shelf->index_size : 16;
    while (size < 2 * clip_count) size *= 2;
    if (size == shelf->index_size) return true;
    int32_t *index = sn_allocate(&pack->allocator, size * sizeof *index, error);
    const sn_clip_poses **poses =
        index ? sn_allocate(&pack->allocator, size * sizeof(void *), error) : NULL;
    if (!poses) {
        sn_release(&pack->allocator, index);
        return false;
    }
    memcpy(poses, pack->clips.poses, (size_t)pack->clips.count * sizeof(void *));
    const sn_loan **loans = (const sn_loan **)(poses + size / 2);
    for (int32_t i = 0; i < pack->clips.count; i++) loans[i] = sn_loan_of(&pack->clips, i);
    pack->clips.loans = loans;
    sn_release(&pack->allocator, (void *)pack->clips.poses);
    sn_release(&pack->allocator, shelf->index);
    pack->clips.poses = poses;
    shelf->index = index;
    shelf->index_size = size;
    for (uint32_t i = 0; i < size; i++) index[i] = SN_NONE;
    for (int32_t i = 0; i < pack->clips.count; i++) sn_index_clip(pack, i);
    return true;
}

int32_t *sn_place_of_label(const sn_pack *pack, const char *name) {
    const sn_room *room = &pack->shelf.rooms[SN_SHELF_LABEL_INDEX];
    for (size_t at = (size_t)sn_hash((uintptr_t)room->bytes, name, strlen(name));; at++) {
        int32_t *place = (int32_t *)room->bytes + at % (room->capacity / sizeof *place);
        if (*place == 0 || strcmp(sn_name_in(pack, pack->graph.labels[*place - 1]), name) == 0)
            return place;
    }
}

// This too stays at most half full.
static void reserve_label_index(sn_pack *pack, const sn_pack *library, bool *fits,
                                sn_error *error) {
    const size_t count = (size_t)pack->graph.label_count + (size_t)library->graph.label_count;
    if (!grown(pack, SN_SHELF_LABEL_INDEX, (growth){NULL, 0, count + 1, 2 * sizeof(int32_t)}, fits,
               error))
        return;
    for (int32_t i = pack->graph.label_count; i > 0; i--)
        *sn_place_of_label(pack, sn_name_in(pack, pack->graph.labels[i - 1])) = i;
}

bool sn_reserve_shelf(sn_pack *pack, const sn_pack *library, sn_error *error) {
    const size_t clip_count = (size_t)pack->clips.count + (size_t)library->clips.count;
    const size_t travel_count = (size_t)pack->travels.count;
    const growth travels = {pack->travels.records, travel_count, clip_count - travel_count,
                            sizeof(sn_travel_record)};
    const growth libraries = {pack->shelf.rooms[SN_SHELF_LIBRARIES].bytes,
                              (size_t)pack->shelf.library_count, 1, sizeof(sn_attachment)};
    bool fits = reserve_index(pack, (uint32_t)clip_count, error);
    GROW(SN_SHELF_NAMES, names, names_size, names_size);
    GROW(SN_SHELF_CLIPS, clips.records, clips.count, clips.count);
    GROW(SN_SHELF_SCORES, graph.scores, clips.count, clips.count);
    GROW(SN_SHELF_TRAVEL_KEYS, travels.keys, travels.key_count, travels.key_count);
    GROW(SN_SHELF_CUES, graph.cues, graph.cue_count, graph.cue_count);
    GROW(SN_SHELF_EVENTS, graph.events, graph.event_count, graph.event_count);
    GROW(SN_SHELF_FIELDS, graph.fields, graph.field_count, graph.field_count);
    GROW(SN_SHELF_LABELS, graph.labels, graph.label_count, graph.label_count);
    pack->travels.records = grown(pack, SN_SHELF_TRAVELS, travels, &fits, error);
    reserve_label_index(pack, library, &fits, error);
    grown(pack, SN_SHELF_LIBRARIES, libraries, &fits, error);
    return fits;
}

void sn_free_shelf(sn_pack *pack) {
    sn_shelf *shelf = &pack->shelf;
    const sn_attachment *libraries = shelf->rooms[SN_SHELF_LIBRARIES].bytes;
    for (int32_t i = 0; i < shelf->library_count; i++)
        sn_release(&pack->allocator, libraries[i].lending);
    for (int i = 0; i < SN_SHELF_TABLES; i++) sn_release(&pack->allocator, shelf->rooms[i].bytes);
    for (size_t i = 0; i < SN_COUNT_OF(shelf->old_names); i++)
        sn_release(&pack->allocator, shelf->old_names[i]);
    sn_release(&pack->allocator, shelf->index);
}

sn_shown_clip sn_show_clip(const sn_pack *pack, int32_t listed, int32_t clip, sn_time time) {
    if (sn_can_show(pack, clip)) return (sn_shown_clip){clip, time};
    const sn_score_record *scores = pack->graph.scores;
    const int32_t of_slot =
        scores[listed].slot == SN_NONE ? SN_NONE : sn_fallback_of(&scores[listed]);
    const int32_t choices[] = {sn_fallback_of(&scores[clip]), of_slot,
                               of_slot == SN_NONE ? SN_NONE : sn_fallback_of(&scores[of_slot])};
    const sn_time duration = pack->clips.records[clip].duration;
    const double share = duration > 0 ? sn_clamp((double)time / (double)duration, 0, 1) : 0;
    for (size_t i = 0; i < SN_COUNT_OF(choices); i++) {
        if (choices[i] == SN_NONE || !sn_can_show(pack, choices[i])) continue;
        return (sn_shown_clip){choices[i],
                               sn_round(share * (double)pack->clips.records[choices[i]].duration)};
    }
    return (sn_shown_clip){SN_NONE, 0};
}
