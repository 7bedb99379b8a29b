// Where segments end. A short one has narrow ranges and so narrow keys, but each has a header and
// repeats a frame. The cheapest way through the clip is found from an estimate of the bits.
#include "bake/clip/segment.h"

#include <float.h>

typedef struct extent {
    float low[SN_ROWS], high[SN_ROWS];
} extent;

// A segment's poses are held in double precision while it is made.
int32_t sn_longest_segment(const sn_clip_job *job) {
    const int64_t pages =
        (1 << 18) / SN_PAGE_SLOTS / (job->scene->joint_count + job->scene->morph_count / SN_ROWS);
    const int64_t slots = SN_PAGE_SLOTS * sn_clamp_int(pages, 1, SN_SEGMENT_SLOTS / SN_PAGE_SLOTS);
    return (int32_t)sn_clamp_int(slots, 1, job->slot_count - 1);
}

// The base-2 logarithm to within 0.09, read off a float's bits; 0 up to 1.
static double bits_for(double levels) {
    const float value = (float)sn_clamp(levels, 1, 0x1p60);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits * 0x1p-23 - 127;
}

static void widen(extent *e, const sn_lane_track *track, int32_t from, int32_t to) {
    for (int32_t slot = from; slot <= to; slot++) {
        for (int row = 0; row < SN_ROWS; row++) {
            const float value = track->keys[slot][row];
            e->low[row] = value < e->low[row] ? value : e->low[row];
            e->high[row] = value > e->high[row] ? value : e->high[row];
        }
    }
}

// Only three numbers of a rotation are stored, which vary about as its three widest rows do.
static double frame_bits(const sn_lane_track *track, const extent *e) {
    double sum = 0, least = DBL_MAX;
    for (int row = 0; row < SN_ROWS; row++) {
        const double bits = bits_for(((double)e->high[row] - e->low[row]) / track->grain + 1);
        sum += bits;
        least = sn_min(least, bits);
    }
    return sn_is_rotation(track) ? sum - least : sum;
}

static double header_bits(const sn_clip_job *job) {
    size_t bytes = sizeof(sn_segment);
    for (const sn_patch *patch = job->patches; patch < job->patches + job->patch_count; patch++) {
        bytes += sn_size_of_ranges(SN_PACE_USUAL, sn_rows_of(patch->kind), patch->count);
    }
    return 8.0 * (double)bytes;
}

static int32_t slot_at(const sn_clip_job *job, int32_t page) {
    return (int32_t)sn_clamp_int((int64_t)page * SN_PAGE_SLOTS, 0, job->slot_count - 1);
}

// Adds to `costs[i]` the track's bits in a segment of `i + 1` pages.
static void add_costs(const sn_clip_job *job, const sn_lane_track *track, int32_t page,
                      int32_t count, double *costs) {
    const int32_t first = slot_at(job, page);
    extent e;
    memcpy(e.low, track->keys[first], sizeof e.low);
    memcpy(e.high, track->keys[first], sizeof e.high);
    for (int32_t i = 0; i < count; i++) {
        const int32_t last = slot_at(job, page + i + 1);
        widen(&e, track, slot_at(job, page + i) + 1, last);
        costs[i] += frame_bits(track, &e) * (last - first + 1);
    }
}

const int32_t *sn_cut_segments(const sn_clip_job *job) {
    const int32_t page_count = (int32_t)sn_page_count((uint32_t)job->slot_count - 1);
    const int32_t longest = (int32_t)sn_page_count((uint32_t)sn_longest_segment(job));
    const double header = header_bits(job);
    int32_t *ends = SN_NEW(job->context, int32_t, page_count);
    double *to_the_end = SN_NEW(job->context, double, page_count + 1);
    if (!ends || !to_the_end) return NULL;
    for (int32_t page = page_count - 1; page >= 0; page--) {
        const int32_t count = page_count - page < longest ? page_count - page : longest;
        double costs[SN_SEGMENT_SLOTS / SN_PAGE_SLOTS] = {0};
        for (const sn_lane_track *t = job->tracks; t < job->tracks + job->track_count; t++) {
            if (!t->is_held) add_costs(job, t, page, count, costs);
        }
        for (int32_t i = 0; i < count; i++) {
            const double cost = header + costs[i] + to_the_end[page + i + 1];
            if (i > 0 && cost >= to_the_end[page]) continue;
            to_the_end[page] = cost;
            ends[page] = slot_at(job, page + i + 1);
        }
    }
    return ends;
}
