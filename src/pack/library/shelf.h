// What a pack has learnt from libraries. Its tables of clips, cues, events and names move into
// memory of their own and grow, so the logic reads a library's clip as it does any other.
#ifndef SN_PACK_SHELF_H
#define SN_PACK_SHELF_H

#include "pack/clip/clips.h"

typedef enum sn_shelf_table {
    SN_SHELF_NAMES,
    SN_SHELF_CLIPS,
    SN_SHELF_SCORES,
    SN_SHELF_TRAVELS,
    SN_SHELF_TRAVEL_KEYS,
    SN_SHELF_CUES,
    SN_SHELF_EVENTS,
    SN_SHELF_FIELDS,
    SN_SHELF_LABELS,
    SN_SHELF_LABEL_INDEX,
    SN_SHELF_LIBRARIES,
    SN_SHELF_TABLES
} sn_shelf_table;

typedef struct sn_room {
    void *bytes; // NULL while the table is the pack's own
    size_t capacity;
} sn_room;

typedef struct sn_shelf {
    sn_room rooms[SN_SHELF_TABLES];
    // Names that were handed out must last, so their outgrown rooms are kept. Each is twice the
    // last.
    void *old_names[32];
    int32_t *index;      // clips by their identities: open addressing, with SN_NONE for a gap
    uint32_t index_size; // 0, or a power of two
    int32_t library_count;
} sn_shelf;

// Makes room for all that a library could add. If that fails, the pack's tables hold what they did.
bool sn_reserve_shelf(sn_pack *pack, const sn_pack *library, sn_error *error);

// Adds a clip that has been appended to the index, unless one of that identity is there.
void sn_index_clip(sn_pack *pack, int32_t clip);

// SN_NONE if there is none, and always before the first library.
int32_t sn_clip_of_identity(const sn_pack *pack, uint64_t identity);

// Where the index of labels has the first of that name, or would have it: 1 more than its number,
// or 0. Only after `sn_reserve_shelf`.
int32_t *sn_place_of_label(const sn_pack *pack, const char *name);

void sn_free_shelf(sn_pack *pack);

// What shows for a clip at a time.
typedef struct sn_shown_clip {
    int32_t clip; // SN_NONE for the rest pose
    sn_time time;
} sn_shown_clip;

// The clip itself if its poses are resident, or else the first of these whose are, at the same
// share of its length: its fallback, that of the slot `listed` (if that is one), and that one's.
sn_shown_clip sn_show_clip(const sn_pack *pack, int32_t listed, int32_t clip, sn_time time);

#endif
