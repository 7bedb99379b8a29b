#include "pack/poses.h"

#include "base/scalar.h"
#include "pack/pack.h"

static bool times_are_sound(sn_span blob, const sn_clip_poses *poses, sn_time duration) {
    if (poses->frame_count < 2 || poses->times % sizeof(sn_time) != 0 ||
        !sn_span_holds(blob, poses->times, poses->frame_count, sizeof(sn_time))) {
        return false;
    }
    const sn_time *times = sn_in_poses(poses, poses->times);
    for (uint32_t i = 1; i < poses->frame_count; i++) {
        if (times[i] <= times[i - 1]) return false;
    }
    return times[0] == 0 && times[poses->frame_count - 1] == (duration > 0 ? duration : 1);
}

static bool buckets_are_sound(sn_span blob, const sn_clip_poses *poses) {
    const sn_time *times = sn_in_poses(poses, poses->times);
    if (poses->bucket_shift > 60) return false;
    uint64_t count = sn_bucket_count(times[poses->frame_count - 1], poses->bucket_shift);
    if (!sn_span_holds(blob, poses->buckets, count, sizeof(uint32_t))) return false;
    const uint32_t *buckets = sn_in_poses(poses, poses->buckets);
    uint32_t frame = 0;
    for (uint64_t i = 0; i < count; i++) {
        frame = sn_frame_of_bucket(poses, i, frame);
        if (buckets[i] != frame) return false;
    }
    return true;
}

static bool floats_are_sound(sn_span blob, uint32_t offset, size_t count) {
    return sn_span_holds(blob, offset, count, sizeof(float)) &&
           sn_all_finite((const float *)(blob.bytes + offset), count);
}

// A whole row of lanes is read at `word`, in the first frame as in the last.
static bool words_are_sound(sn_span blob, const sn_clip_poses *poses, int32_t word) {
    int64_t first = (int64_t)poses->frames + word;
    int64_t last = first + (int64_t)(poses->frame_count - 1) * poses->frame_size;
    return word % 4 == 0 && first >= 0 && last + SN_LANES * 4 <= (int64_t)blob.size;
}

static bool patch_is_sound(const sn_rig *rig, sn_span blob, const sn_clip_poses *poses,
                           uint32_t index) {
    const sn_patch *patch = &poses->patches[index];
    const sn_patch *before = index > 0 ? patch - 1 : NULL;
    int32_t lanes = sn_lanes_in_tile(rig->joint_count, patch->tile);
    if (patch->tile >= rig->tile_count || patch->lanes > lanes) return false;
    if (patch->base == 0) {
        bool refines = before && before->tile == patch->tile && before->base && before->steps;
        if (!refines || patch->steps == 0) return false;
    } else if (patch->lanes != lanes || (before && before->tile >= patch->tile) ||
               !floats_are_sound(blob, patch->base, (size_t)SN_ROWS * SN_LANES)) {
        return false;
    }
    return patch->steps == 0 || (floats_are_sound(blob, patch->steps, SN_LANES) &&
                                 words_are_sound(blob, poses, patch->words[0]) &&
                                 words_are_sound(blob, poses, patch->words[1]));
}

static bool check_poses(const sn_sections *sections, const sn_rig *rig, sn_span blob,
                        sn_time duration) {
    const sn_clip_poses *poses = (const void *)blob.bytes;
    if (!times_are_sound(blob, poses, duration) || !buckets_are_sound(blob, poses)) {
        return SN_DAMAGED(sections, poses, "a clip's frame times are wrong");
    }
    uint64_t frame_bytes = (uint64_t)poses->frame_count * poses->frame_size;
    if (poses->frame_size % 4 != 0 || !sn_span_holds(blob, poses->frames, frame_bytes, 1) ||
        !sn_span_holds(blob, sizeof *poses, poses->patch_count, sizeof(sn_patch))) {
        return SN_DAMAGED(sections, poses, "a clip's frames run past its end");
    }
    for (uint32_t i = 0; i < poses->patch_count; i++) {
        if (!patch_is_sound(rig, blob, poses, i)) {
            return SN_DAMAGED(sections, &poses->patches[i], "a clip's tracks are wrong");
        }
    }
    return true;
}

bool sn_load_poses(const sn_sections *sections, sn_pack *pack) {
    for (int32_t i = 0; i < pack->clips.count; i++) {
        const sn_clip_record *clip = &pack->clips.records[i];
        sn_span blob = {sections->spans[SN_SECTION_POSES].bytes + clip->poses, clip->poses_size};
        if (blob.size == 0) continue;
        if (blob.size < sizeof(sn_clip_poses))
            return SN_DAMAGED(sections, clip, "a clip's poses lie out of place");
        if (!check_poses(sections, &pack->rig, blob, clip->duration)) return false;
        pack->clips.poses[i] = (const sn_clip_poses *)blob.bytes;
    }
    return true;
}
