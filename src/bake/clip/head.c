// Lays out what comes before a clip's segments: its patches, its timeline and its own bases.
#include "bake/clip/segment.h"

// The most ticks that a slot may lie from its frame's time. Key times are rounded to the clock, so
// a rate that does not divide it gives gaps that differ by one.
#define LEEWAY 2.0

// Whether so little moves across the gap that those ticks do not matter.
static bool is_calm(const sn_clip_job *job, int32_t slot) {
    double tolerances = 0;
    for (const sn_lane_track *t = job->tracks; t < job->tracks + job->track_count; t++) {
        if (t->is_held) continue;
        tolerances +=
            2 * sn_track_move(t, slot) /
            (t->joint == SN_NONE ? job->morph_tolerance : job->joints[t->joint].strictest);
    }
    const double gap = (double)(job->times[slot + 1] - job->times[slot]);
    return sn_max(tolerances, 1) * LEEWAY <= SN_TIMING_SHARE * gap;
}

// The last slot of a run that begins at `first`. Each slot on the way narrows the spacings that
// would pass near enough to it.
static int32_t end_of_run(const sn_clip_job *job, int32_t first) {
    double least = 0, most = (double)SN_MAX_CLIP_DURATION;
    bool was_calm = is_calm(job, first);
    int32_t last = first + 1;
    for (; last + 1 < job->slot_count; last++) {
        const bool calm = is_calm(job, last);
        const double elapsed = (double)(job->times[last] - job->times[first]);
        const double leeway = was_calm && calm ? LEEWAY : 0;
        least = sn_max(least, (elapsed - leeway) / (last - first));
        most = sn_min(most, (elapsed + leeway) / (last - first));
        const double spacing =
            (double)(job->times[last + 1] - job->times[first]) / (last + 1 - first);
        if (spacing < least || spacing > most) break;
        was_calm = calm;
    }
    return last;
}

// The first slot of each run, and the clip's last; or NULL.
static uint32_t *find_runs(const sn_clip_job *job, uint32_t *count) {
    uint32_t *slots = SN_NEW(job->context, uint32_t, job->slot_count);
    for (int32_t slot = 0; slots && slot + 1 < job->slot_count;) {
        slot = end_of_run(job, slot);
        slots[++*count] = (uint32_t)slot;
    }
    return slots;
}

static void *place_at(sn_clip_poses *poses, size_t offset) {
    return (unsigned char *)poses + offset;
}

static void write_timeline(const sn_clip_job *job, const uint32_t *runs, sn_clip_poses *poses) {
    sn_time *times = place_at(poses, poses->times);
    uint32_t *buckets = place_at(poses, poses->buckets);
    memcpy(place_at(poses, poses->slots), runs, (poses->run_count + 1) * sizeof *runs);
    for (uint32_t i = 0; i <= poses->run_count; i++) times[i] = job->times[runs[i]];
    const uint64_t count = sn_bucket_count(times[poses->run_count], poses->bucket_shift);
    for (uint64_t i = 0; i < count; i++)
        buckets[i] = sn_run_of_bucket(poses, i, i > 0 ? buckets[i - 1] : 0);
}

static bool brings_base(const sn_clip_job *job, int32_t index) {
    const sn_patch *patch = &job->patches[index];
    return patch->first == 0 && job->bases[index] != job->rig->rest[patch->tile];
}

static void write_patches(const sn_clip_job *job, size_t base, sn_clip_poses *poses) {
    for (int32_t i = 0; i < job->patch_count; i++) {
        sn_patch *patch = &poses->patches[i];
        *patch = job->patches[i];
        if (patch->first > 0) patch->base = patch[-1].base;
        if (!brings_base(job, i)) continue;
        patch->base = (uint32_t)base;
        memcpy(place_at(poses, base), job->bases[i], sizeof(sn_tile));
        base += sizeof(sn_tile);
    }
}

sn_clip_poses *sn_encode_head(const sn_clip_job *job, size_t *size) {
    const sn_time last_time = job->times[job->slot_count - 1];
    sn_clip_poses header = {.patch_count = (uint16_t)job->patch_count};
    const uint32_t *runs = find_runs(job, &header.run_count);
    if (!runs) return NULL;
    // There are at most as many buckets as runs.
    header.bucket_shift =
        sn_bit_length((uint64_t)(last_time / sn_clamp_int(header.run_count, 1, INT32_MAX)));
    header.times =
        (uint32_t)sn_align(sizeof header + header.patch_count * sizeof(sn_patch), sizeof(sn_time));
    header.slots = header.times + (header.run_count + 1) * (uint32_t)sizeof(sn_time);
    header.buckets = header.slots + (header.run_count + 1) * (uint32_t)sizeof(uint32_t);
    header.pages = header.buckets +
                   (uint32_t)(sn_bucket_count(last_time, header.bucket_shift) * sizeof(uint32_t));
    *size = header.pages + sn_page_count((uint32_t)job->slot_count - 1) * sizeof(uint32_t);

    size_t first_base = sn_align(*size, SN_CACHE_LINE), base_count = 0;
    for (int32_t i = 0; i < job->patch_count; i++) base_count += brings_base(job, i);
    if (base_count > 0) *size = first_base + base_count * sizeof(sn_tile);
    sn_clip_poses *poses = sn_alloc(job->context, *size, 1);
    if (!poses) return NULL;
    *poses = header;
    write_timeline(job, runs, poses);
    write_patches(job, first_base, poses);
    return poses;
}
