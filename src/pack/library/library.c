// Attaching a library: its timing is copied for good, and its poses are only borrowed.
#include "sinew/library.h"

#include "base/memory.h"
#include "pack/library/loan.h"
#include "pack/pack.h"
#include "sinew/sockets.h"

#include <string.h>

// Where the library's records begin in the pack's tables.
typedef struct merger {
    sn_pack *pack;
    const sn_pack *library;
    const sn_lending *lending; // or NULL
    sn_name names;
    int32_t keys, events, fields;
    int32_t windows[SN_MAX_WINDOWS]; // the pack's bit for each of the library's, or SN_NONE
    int16_t sockets[SN_MAX_SOCKETS]; // likewise
} merger;

static void *room_of(const sn_pack *pack, sn_shelf_table table) {
    return pack->shelf.rooms[table].bytes;
}

static int32_t place_of(const sn_pack *pack, const sn_pack *library) {
    const sn_attachment *libraries = room_of(pack, SN_SHELF_LIBRARIES);
    for (int32_t i = 0; i < pack->shelf.library_count; i++) {
        if (libraries[i].library == library) return i;
    }
    return SN_NONE;
}

// Clips store only what leaves the rest pose, so that has to be the very same.
bool sn_has_same_rig(const sn_pack *pack, const sn_pack *library, sn_error *error) {
    const sn_rig *own = &pack->rig, *other = &library->rig;
    static const char advice[] = "bake it from a graph with the same character and curves, or "
                                 "attach it with sn_attach_retargeted";
    if (own->joint_count != other->joint_count || own->morph_count != other->morph_count) {
        return SN_REFUSE(error, SN_ERROR_ARGUMENT,
                         "the library is for another rig: it has %d joints and %d morphs, and the "
                         "pack has %d and %d; %s",
                         other->joint_count, other->morph_count, own->joint_count, own->morph_count,
                         advice);
    }
    for (int32_t i = 0; i < own->joint_count; i++) {
        const char *name = sn_name_in(pack, own->joints[i].name);
        const sn_transform rests[] = {sn_joint_in_tiles(own->rest, i),
                                      sn_joint_in_tiles(other->rest, i)};
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what is asked
        const bool rest_alike = memcmp(rests, rests + 1, sizeof *rests) == 0;
        if (rest_alike && own->joints[i].parent == other->joints[i].parent) continue;
        return SN_REFUSE(error, SN_ERROR_ARGUMENT,
                         "the library is for another rig: joint \"%.80s\" has another parent or "
                         "rest pose there; %s",
                         name, advice);
    }
    for (int32_t i = 0; i < own->morph_count; i++) {
        const char *name = sn_name_in(pack, own->morphs[i].name);
        if (sn_morph_in_tiles(own, own->rest, i) == sn_morph_in_tiles(other, other->rest, i) &&
            strcmp(name, sn_name_in(library, other->morphs[i].name)) == 0)
            continue;
        return SN_REFUSE(error, SN_ERROR_ARGUMENT,
                         "the library is for another rig: morph \"%.80s\" has another name or rest "
                         "weight there; %s",
                         name, advice);
    }
    return true;
}

// Masks weigh root motion at one joint, which must not depend on the order of attaching.
static bool check_travel(const sn_pack *pack, const sn_pack *library, sn_error *error) {
    if (pack->travels.count == 0 || library->travels.count == 0) return true;
    const int32_t own = pack->travels.records->joint, other = library->travels.records->joint;
    return own == other ||
           SN_REFUSE(error, SN_ERROR_ARGUMENT,
                     "the library takes root motion from \"%.80s\", and the pack from \"%.80s\"; "
                     "name that as the `joint` of its clips' `root_motion`",
                     sn_get_joint(pack, other).name, sn_get_joint(pack, own).name);
}

// No two may share a bit, or their opens and closes would not come in pairs.
static void match_windows(merger *m) {
    uint64_t taken = 0;
    for (int32_t i = 0; i < m->library->graph.window_count; i++) {
        m->windows[i] = SN_NONE;
        for (int32_t bit = 0; m->windows[i] == SN_NONE && bit < m->pack->graph.window_count;
             bit++) {
            if ((taken >> bit & 1) ||
                strcmp(sn_window_name(m->pack, bit), sn_window_name(m->library, i)) != 0)
                continue;
            m->windows[i] = bit;
            taken |= (uint64_t)1 << bit;
        }
    }
}

static void match_sockets(merger *m) {
    for (int32_t i = 0; i < m->library->socket_count; i++)
        m->sockets[i] =
            (int16_t)sn_find_socket(m->pack, sn_name_in(m->library, m->library->sockets[i].name));
}

static int32_t socket_for(const merger *m, int32_t socket) {
    return socket == SN_NONE ? SN_NONE : m->sockets[socket];
}

static bool check_cue(const merger *m, const char *clip, const sn_cue_record *cue,
                      sn_error *error) {
    if (cue->kind != SN_CUE_EVENT) {
        return m->windows[cue->index] != SN_NONE ||
               SN_REFUSE(error, SN_ERROR_ARGUMENT,
                         "the library's clip \"%.80s\" has the window \"%.80s\", which the graph "
                         "lacks; list it under a slot's `windows`, or make it two events",
                         clip, sn_window_name(m->library, cue->index));
    }
    const int32_t socket = m->library->graph.events[cue->index].sockets[0];
    return socket == SN_NONE || socket_for(m, socket) != SN_NONE ||
           SN_REFUSE(error, SN_ERROR_ARGUMENT,
                     "the library's clip \"%.80s\" has an event at the socket \"%.80s\", which the "
                     "graph lacks",
                     clip, sn_get_socket(m->library, socket).name);
}

static bool is_new(const merger *m, int32_t clip) {
    return m->library->graph.scores[clip].slot == SN_NONE &&
           sn_attached_clip(m->pack, m->library, clip) == SN_NONE;
}

// Returns how many are new, or SN_NONE.
static int32_t check_clips(const merger *m, sn_error *error) {
    const sn_pack *library = m->library;
    int32_t count = 0;
    for (int32_t i = 0; i < library->clips.own_count; i++) {
        if (!is_new(m, i)) continue;
        const sn_score_record *score = &library->graph.scores[i];
        for (int32_t k = 0; k < score->cue_count; k++) {
            if (!check_cue(m, sn_get_clip(library, i).name,
                           &library->graph.cues[score->first_cue + k], error))
                return SN_NONE;
        }
        count++;
    }
    return count;
}

static int32_t label_for(const merger *m, int32_t label) {
    sn_graph *graph = &m->pack->graph;
    int32_t *place = sn_place_of_label(m->pack, sn_label_name(m->library, label));
    if (*place == 0) {
        ((sn_name *)room_of(m->pack, SN_SHELF_LABELS))[graph->label_count] =
            m->names + m->library->graph.labels[label];
        *place = ++graph->label_count;
    }
    return *place - 1;
}

static void add_events(const merger *m) {
    const sn_graph *from = &m->library->graph;
    sn_graph *to = &m->pack->graph;
    sn_field_record *fields = room_of(m->pack, SN_SHELF_FIELDS);
    sn_event_record *events = room_of(m->pack, SN_SHELF_EVENTS);
    for (int32_t i = 0; i < from->field_count; i++) {
        sn_field_record *field = &fields[to->field_count++];
        *field = from->fields[i];
        field->key += m->names;
        field->text += m->names;
    }
    for (int32_t i = 0; i < from->event_count; i++) {
        sn_event_record *event = &events[to->event_count++];
        *event = from->events[i];
        event->first_field += m->fields;
        for (int side = 0; side < 2; side++) {
            event->labels[side] = label_for(m, event->labels[side]);
            event->sockets[side] = socket_for(m, event->sockets[side]);
        }
        if (event->sockets[1] == SN_NONE) event->sockets[1] = event->sockets[0];
    }
}

static float scaled(double length, const sn_lending *lending) {
    return sn_to_float(length * lending->scale);
}

static void add_travel_keys(const merger *m) {
    const sn_travels *from = &m->library->travels;
    sn_travel_key *keys = (sn_travel_key *)room_of(m->pack, SN_SHELF_TRAVEL_KEYS) + m->keys;
    for (int32_t i = 0; i < from->key_count; i++) {
        const sn_travel_key key = keys[i] = from->keys[i];
        if (!m->lending) continue;
        const sn_dvec3 v = sn_rotate(m->lending->turn, (sn_dvec3){key.x, key.y, key.z});
        keys[i] = (sn_travel_key){scaled(v.x, m->lending), scaled(v.y, m->lending),
                                  scaled(v.z, m->lending), key.yaw};
    }
    m->pack->travels.key_count += from->key_count;
}

static void add_travel(const merger *m, int32_t clip) {
    const sn_travels *from = &m->library->travels;
    sn_travels *to = &m->pack->travels;
    sn_travel_record *records = room_of(m->pack, SN_SHELF_TRAVELS), record = {0};
    if (sn_clip_travels(from, clip)) {
        record = from->records[clip];
        record.first_key += m->keys;
        if (m->lending) record.joint = m->lending->travel_joint;
    } else if (to->count == 0) {
        return;
    }
    if (to->count > 0) record.joint = records->joint;
    while (to->count < m->pack->clips.count)
        records[to->count++] = (sn_travel_record){.joint = record.joint};
    records[to->count++] = record;
}

static void add_clip(const merger *m, int32_t clip) {
    sn_pack *pack = m->pack;
    const sn_graph *from = &m->library->graph;
    sn_clip_record *record = (sn_clip_record *)room_of(pack, SN_SHELF_CLIPS) + pack->clips.count;
    sn_score_record *score = (sn_score_record *)room_of(pack, SN_SHELF_SCORES) + pack->clips.count;
    sn_cue_record *cues = room_of(pack, SN_SHELF_CUES);
    *record = m->library->clips.records[clip];
    record->name += m->names;
    *score = from->scores[clip];
    score->first_cue = pack->graph.cue_count;
    score->fallback = 0;
    if (m->lending) score->design_speed = scaled(score->design_speed, m->lending);
    for (int32_t i = 0; i < score->cue_count; i++) {
        sn_cue_record cue = from->cues[from->scores[clip].first_cue + i];
        cue.index = cue.kind == SN_CUE_EVENT ? m->events + cue.index : m->windows[cue.index];
        cues[pack->graph.cue_count++] = cue;
    }
    add_travel(m, clip);
    pack->graph.score_count++;
    sn_index_clip(pack, pack->clips.count++);
}

static void add_clips(const merger *m) {
    sn_pack *pack = m->pack;
    const sn_pack *library = m->library;
    memcpy((char *)room_of(pack, SN_SHELF_NAMES) + m->names, library->names, library->names_size);
    pack->names_size += library->names_size;
    add_travel_keys(m);
    add_events(m);
    const int32_t first = pack->clips.count;
    for (int32_t i = 0; i < library->clips.own_count; i++) {
        if (sn_clip_of_identity(pack, library->clips.records[i].identity) == SN_NONE &&
            is_new(m, i))
            add_clip(m, i);
    }
    sn_score_record *scores = room_of(pack, SN_SHELF_SCORES);
    for (int32_t i = first; i < pack->clips.count; i++)
        scores[i].reference = sn_attached_clip(pack, library, scores[i].reference);
}

static void set_poses(sn_pack *pack, int32_t clip, const sn_clip_poses *poses,
                      const sn_loan *loan) {
    pack->clips.poses[clip] = poses;
    pack->clips.loans[clip] = loan;
}

static void lend_poses(sn_pack *pack, sn_attachment from) {
    for (int32_t i = 0; i < from.library->clips.own_count; i++) {
        int32_t clip = sn_attached_clip(pack, from.library, i);
        if (clip != SN_NONE && !pack->clips.poses[clip])
            set_poses(pack, clip, from.library->clips.poses[i],
                      from.lending ? &from.lending->loans[i] : NULL);
    }
}

static bool check_pair(const sn_pack *pack, const sn_pack *library, sn_error *error) {
    if (!pack || !library || pack == library)
        return SN_REFUSE(error, SN_ERROR_ARGUMENT,
                         "attaching needs a pack, and another as its library");
    if (place_of(pack, library) != SN_NONE)
        return SN_REFUSE(error, SN_ERROR_ARGUMENT, "the library is attached already");
    if (library->shelf.index) {
        return SN_REFUSE(
            error, SN_ERROR_ARGUMENT,
            "a pack that has been given libraries cannot serve as one; attach those instead");
    }
    return library->clips.count <= SN_MAX_KNOWN_CLIPS - pack->clips.count ||
           SN_REFUSE(error, SN_ERROR_ARGUMENT, "with its libraries a pack can know %d clips",
                     SN_MAX_KNOWN_CLIPS);
}

bool sn_attach(sn_pack *pack, sn_attachment attachment, sn_error *error) {
    const sn_pack *library = attachment.library;
    if (!check_pair(pack, library, error) ||
        !(attachment.lending ||
          (sn_has_same_rig(pack, library, error) && check_travel(pack, library, error))) ||
        !sn_reserve_shelf(pack, library, error))
        return false;
    merger m = {.pack = pack,
                .library = library,
                .lending = attachment.lending,
                .names = (sn_name)pack->names_size,
                .keys = pack->travels.key_count,
                .events = pack->graph.event_count,
                .fields = pack->graph.field_count};
    match_windows(&m);
    match_sockets(&m);
    const int32_t new_count = check_clips(&m, error);
    if (new_count == SN_NONE) return false;
    if (new_count > 0) add_clips(&m);
    ((sn_attachment *)room_of(pack, SN_SHELF_LIBRARIES))[pack->shelf.library_count++] = attachment;
    lend_poses(pack, attachment);
    return true;
}

bool sn_attach_library(sn_pack *pack, const sn_pack *library, sn_error *error) {
    return sn_attach(pack, (sn_attachment){library, NULL}, error);
}

bool sn_detach_library(sn_pack *pack, const sn_pack *library) {
    const int32_t place = pack ? place_of(pack, library) : SN_NONE;
    if (place == SN_NONE) return false;
    for (int32_t i = 0; i < library->clips.own_count; i++) {
        int32_t clip = sn_attached_clip(pack, library, i);
        if (clip != SN_NONE && pack->clips.poses[clip] == library->clips.poses[i])
            set_poses(pack, clip, NULL, NULL);
    }
    // Another may have the same clips.
    sn_attachment *libraries = room_of(pack, SN_SHELF_LIBRARIES);
    sn_release(&pack->allocator, libraries[place].lending);
    const int32_t count = --pack->shelf.library_count;
    for (int32_t i = place; i < count; i++) libraries[i] = libraries[i + 1];
    for (int32_t i = 0; i < count; i++) lend_poses(pack, libraries[i]);
    return true;
}

// An identity can be forged, and poses must never be read with another's length.
int32_t sn_attached_clip(const sn_pack *pack, const sn_pack *library, int32_t clip) {
    if (!sn_is_index(clip, library->clips.own_count)) return SN_NONE;
    const sn_clip_record *record = &library->clips.records[clip];
    int32_t known = sn_clip_of_identity(pack, record->identity);
    return known != SN_NONE && pack->clips.records[known].duration == record->duration ? known
                                                                                       : SN_NONE;
}

bool sn_is_resident(const sn_pack *pack, int32_t clip) {
    return sn_is_index(clip, pack->clips.count) && pack->clips.poses[clip];
}
