// Groups a clip's tracks into patches, for the tiles that leave the rest pose.
#include "bake/clip/job.h"

#include <float.h>

#define FURTHEST_NUMBER 32000 // within what an origin holds

// Added to a rest value that is far away, a number would lose the bits that matter.
static bool needs_own_base(const sn_lane_track *track) {
    if (track->storage != SN_RANGED) return track->storage == SN_IN_BASE;
    return !sn_is_rotation(track) && track->from_rest > 4 * track->spread &&
           track->from_rest * 0x1p-20 > track->grain;
}

static sn_tile *make_base(const sn_clip_job *job, const sn_lane_track *tracks, int32_t count) {
    sn_tile *base = SN_NEW(job->context, sn_tile, 1);
    if (!base) return NULL;
    *base = *job->rig->rest[tracks->tile];
    for (const sn_lane_track *track = tracks; track < tracks + count; track++) {
        for (int row = 0; row < SN_ROWS && track->storage != SN_AT_REST; row++)
            base->rows[row][track->lane] = track->middle[row];
    }
    return base;
}

// Those that a tile's patches have in common.
static sn_patch blank_patch(const sn_lane_track *tracks, int32_t count, bool has_base) {
    sn_patch patch = {.tile = (uint16_t)tracks->tile, .kind = SN_PATCH_BASE};
    double furthest = 0;
    for (const sn_lane_track *track = tracks; track < tracks + count; track++) {
        if (track->storage != SN_RANGED) continue;
        patch.kind = track->joint == SN_NONE ? SN_PATCH_WEIGHTS
                     : sn_is_rotation(track) ? SN_PATCH_ROTATIONS
                                             : SN_PATCH_VECTORS;
        furthest = sn_max(furthest, has_base ? track->spread : track->from_rest);
        if (!sn_is_rotation(track)) patch.unit = (float)sn_max(furthest / FURTHEST_NUMBER, FLT_MIN);
    }
    return patch;
}

static bool rests_at_identity(const sn_tile *base, int lane) {
    return base->rows[0][lane] == 0 && base->rows[1][lane] == 0 && base->rows[2][lane] == 0;
}

// Rotations are quickest to sample if all eight lanes are set. Numbers of 0 give the identity, so
// lanes that rest there are added, if they take few bytes over the whole clip.
static uint32_t widened(const sn_clip_job *job, const sn_patch *patch, const sn_tile *base,
                        uint32_t lanes) {
    enum { MOST_ADDED_LANE_SLOTS = 400 };
    const int64_t added = SN_PATCH_LANES - (int64_t)sn_count_bits(lanes);
    if (patch->kind != SN_PATCH_ROTATIONS || added > SN_PATCH_LANES / 2 ||
        added * job->slot_count > MOST_ADDED_LANE_SLOTS) {
        return lanes;
    }
    for (int i = 0; i < SN_PATCH_LANES; i++) {
        if (!(lanes >> i & 1) && !rests_at_identity(base, patch->first + i)) return lanes;
    }
    return (1u << SN_PATCH_LANES) - 1;
}

static void add_patch(sn_clip_job *job, sn_patch patch, const sn_tile *base, sn_lane_track *tracks,
                      int32_t count) {
    uint32_t lanes = 0;
    for (sn_lane_track *track = tracks; track < tracks + count; track++) {
        if (track->storage != SN_RANGED ||
            track->lane / SN_PATCH_LANES != patch.first / SN_PATCH_LANES)
            continue;
        track->patch = job->patch_count;
        lanes |= 1u << track->lane % SN_PATCH_LANES;
    }
    lanes = widened(job, &patch, base, lanes);
    for (int i = 0; i < SN_PATCH_LANES; i++) {
        if (lanes >> i & 1) patch.places |= (SN_LANE_IS_SET + patch.count++) << 4 * i;
    }
    job->bases[job->patch_count] = base;
    job->patches[job->patch_count++] = patch;
}

static bool add_patches(sn_clip_job *job, sn_lane_track *tracks, int32_t count) {
    bool has_base = false;
    for (const sn_lane_track *track = tracks; track < tracks + count; track++)
        has_base |= needs_own_base(track);
    const sn_patch blank = blank_patch(tracks, count, has_base);
    if (!has_base && blank.kind == SN_PATCH_BASE) return true;
    const sn_tile *base = has_base ? make_base(job, tracks, count) : job->rig->rest[blank.tile];
    if (!base) return false;
    const int32_t lanes =
        blank.kind == SN_PATCH_BASE ? 1 : sn_lanes_in_tile(job->rig->joint_count, blank.tile);
    for (sn_patch patch = blank; patch.first < lanes; patch.first += SN_PATCH_LANES)
        add_patch(job, patch, base, tracks, count);
    return true;
}

bool sn_plan_patches(sn_clip_job *job) {
    const int32_t most = job->rig->tile_count * (SN_LANES / SN_PATCH_LANES);
    job->patches = SN_NEW(job->context, sn_patch, most);
    job->bases = SN_NEW(job->context, const sn_tile *, most);
    if (!job->patches || !job->bases) return false;
    for (int32_t first = 0, end = 0; first < job->track_count; first = end) {
        while (end < job->track_count && job->tracks[end].tile == job->tracks[first].tile) end++;
        if (!add_patches(job, &job->tracks[first], end - first)) return false;
    }
    return true;
}
