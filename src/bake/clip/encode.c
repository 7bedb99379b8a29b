// Lays a clip out as pack/clips.h describes: header, patches, times, buckets, tables, frames.
#include "bake/clip/job.h"

#include <string.h>

enum { LARGEST_KEY = 32767, HALF_WORD = 65536 };

// A patch in the making, with the tracks of its tile.
typedef struct draft {
    const sn_lane_track *tracks;
    int32_t track_count;
    sn_precision level;  // SN_COARSE, or SN_FINE for the patch that refines it
    int32_t first, span; // the lanes that have keys
    size_t first_word;   // in a frame
} draft;

typedef struct encoder {
    const sn_clip_job *job;
    int32_t draft_count;
    draft *drafts;
    size_t frame_words, table_size;
    sn_clip_poses *poses;
} encoder;

static void add_draft(encoder *e, const sn_lane_track *tracks, int32_t count, sn_precision level) {
    draft d = {
        .tracks = tracks, .track_count = count, .level = level, .first_word = e->frame_words};
    bool leaves_rest = false;
    for (const sn_lane_track *track = tracks; track < tracks + count; track++) {
        leaves_rest |= track->precision != SN_AT_REST;
        if (track->precision < level) continue;
        if (d.span == 0) d.first = track->lane;
        d.span = track->lane - d.first + 1;
    }
    if (level == SN_FINE ? d.span == 0 : !leaves_rest) return;
    e->drafts[e->draft_count++] = d;
    e->frame_words += 2 * (size_t)d.span;
    e->table_size +=
        (level == SN_COARSE ? sizeof(sn_tile) : 0) + (d.span ? SN_LANES * sizeof(float) : 0);
}

static bool draft_patches(encoder *e) {
    const sn_clip_job *job = e->job;
    e->drafts = SN_NEW(job->context, draft, 2 * job->rig->tile_count);
    for (int32_t first = 0, end = 0; e->drafts && first < job->track_count; first = end) {
        while (end < job->track_count && job->tracks[end].tile == job->tracks[first].tile) end++;
        add_draft(e, &job->tracks[first], end - first, SN_COARSE);
        add_draft(e, &job->tracks[first], end - first, SN_FINE);
    }
    return e->drafts != NULL;
}

static void *place_at(const encoder *e, size_t offset) {
    return (unsigned char *)e->poses + offset;
}

// What the sampler multiplies a key by. It reads each as the high half of a word, hence HALF_WORD.
static float step_of(const sn_lane_track *track, sn_precision level) {
    float coarse = (float)(track->spread / LARGEST_KEY / HALF_WORD);
    return level == SN_FINE ? coarse / HALF_WORD : coarse;
}

static int64_t quantize(double value, float step) {
    return step > 0 ? sn_clamp_int(sn_round(value / step / HALF_WORD), -LARGEST_KEY, LARGEST_KEY)
                    : 0;
}

static uint32_t key_of(const sn_lane_track *track, sn_precision level, int32_t frame, int row) {
    float step = step_of(track, SN_COARSE);
    int64_t key = quantize((double)track->keys[frame][row] - track->middle[row], step);
    if (level == SN_FINE) { // what is left, after the sampler's own rounding
        float coarse = track->middle[row] + step * (float)(key * HALF_WORD);
        key = quantize((double)track->keys[frame][row] - coarse, step_of(track, SN_FINE));
    }
    return (uint32_t)key & 0xffffu;
}

static void write_keys(const encoder *e, const draft *d, const sn_lane_track *track) {
    uint32_t *word =
        (uint32_t *)place_at(e, e->poses->frames) + d->first_word + (track->lane - d->first);
    for (int32_t frame = 0; frame < e->job->frame_count; frame++, word += e->frame_words) {
        word[0] = key_of(track, d->level, frame, 0) << 16 | key_of(track, d->level, frame, 1);
        word[d->span] = key_of(track, d->level, frame, 2) << 16 | key_of(track, d->level, frame, 3);
    }
}

// Adding 0 turns -0 into 0. Vector widths differ in how many idle lanes a refining patch adds 0 to,
// and that would show on a -0.
static void write_base(const encoder *e, const draft *d, sn_tile *base) {
    *base = *e->job->rig->rest[d->tracks->tile];
    for (const sn_lane_track *track = d->tracks; track < d->tracks + d->track_count; track++) {
        for (int row = 0; row < SN_ROWS && track->precision != SN_AT_REST; row++) {
            base->rows[row][track->lane] = track->middle[row];
        }
    }
    for (int i = 0; i < SN_ROWS * SN_LANES; i++) base->rows[i / SN_LANES][i % SN_LANES] += 0.0f;
}

static sn_patch write_patch(const encoder *e, const draft *d, uint32_t *table) {
    sn_patch patch = {.tile = (uint16_t)d->tracks->tile, .lanes = (uint16_t)(d->first + d->span)};
    if (d->level == SN_COARSE) {
        patch.lanes = (uint16_t)sn_lanes_in_tile(e->job->rig->joint_count, patch.tile);
        patch.base = *table;
        *table += (uint32_t)sizeof(sn_tile);
        write_base(e, d, place_at(e, patch.base));
    }
    if (d->span == 0) return patch;

    patch.steps = *table;
    *table += (uint32_t)(SN_LANES * sizeof(float));
    patch.words[0] = 4 * ((int32_t)d->first_word - d->first);
    patch.words[1] = patch.words[0] + 4 * d->span;
    float *steps = place_at(e, patch.steps);
    for (const sn_lane_track *track = d->tracks; track < d->tracks + d->track_count; track++) {
        if (track->precision < d->level) continue;
        steps[track->lane] = step_of(track, d->level);
        write_keys(e, d, track);
    }
    return patch;
}

static void write_timeline(const encoder *e, const sn_time *times, uint64_t bucket_count) {
    const sn_clip_poses *poses = e->poses;
    memcpy(place_at(e, poses->times), times, poses->frame_count * sizeof *times);
    uint32_t *buckets = place_at(e, poses->buckets), frame = 0;
    for (uint64_t i = 0; i < bucket_count; i++) {
        frame = sn_frame_of_bucket(poses, i, frame);
        buckets[i] = frame;
    }
}

// Buckets are no wider than the mean gap between frames, so evenly spaced frames have one each.
static uint32_t bucket_shift_for(sn_time last_time, uint32_t frame_count) {
    uint32_t shift = 0;
    while ((sn_time)2 << shift <= last_time / (frame_count - 1)) shift++;
    return shift;
}

const sn_clip_poses *sn_encode_clip(const sn_clip_job *job, size_t *size) {
    encoder e = {.job = job};
    if (!draft_patches(&e)) return NULL;
    // A clip in which nothing moves needs only its two ends.
    const sn_time ends[2] = {0, job->clip->duration > 0 ? job->clip->duration : 1};
    uint32_t frame_count = e.frame_words ? (uint32_t)job->frame_count : 2;
    uint32_t shift = bucket_shift_for(ends[1], frame_count);
    uint64_t bucket_count = sn_bucket_count(ends[1], shift);

    size_t times =
        sn_align(sizeof *e.poses + (size_t)e.draft_count * sizeof(sn_patch), sizeof(sn_time));
    size_t buckets = times + frame_count * sizeof(sn_time);
    size_t tables = sn_align(buckets + (size_t)bucket_count * sizeof(uint32_t), SN_CACHE_LINE);
    size_t frames = tables + e.table_size;
    uint64_t end = frames + 4 * ((uint64_t)frame_count * e.frame_words + SN_LANES);
    if (end > SN_MAX_PACK_SIZE) {
        sn_report_error(job->context, job->clip->place,
                        "clip \"%s\" is larger than a pack's limit of 2 GiB; shorten it",
                        job->clip->name);
        return NULL;
    }
    *size = (size_t)end;
    e.poses = sn_alloc(job->context, *size, 1);
    if (!e.poses) return NULL;
    *e.poses = (sn_clip_poses){.frame_count = frame_count,
                               .frame_size = (uint32_t)(4 * e.frame_words),
                               .frames = (uint32_t)frames,
                               .times = (uint32_t)times,
                               .buckets = (uint32_t)buckets,
                               .bucket_shift = shift,
                               .patch_count = (uint32_t)e.draft_count};
    write_timeline(&e, e.frame_words ? job->times : ends, bucket_count);
    uint32_t table = (uint32_t)tables;
    for (int32_t i = 0; i < e.draft_count; i++)
        e.poses->patches[i] = write_patch(&e, &e.drafts[i], &table);
    return e.poses;
}
