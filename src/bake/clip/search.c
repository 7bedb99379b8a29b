// Finds, segment by segment, few bits that keep a clip within the bound. Levers and steering make
// the guess; what decides is the runtime's own output, against the source, at every slot.
#include "bake/clip/trial.h"

#include <float.h>

// Shares of the tolerance that leaving frames out may take. The bold one costs about a bit for each
// key that stays, so it must leave many out.
#define BOLD_THINNING 0.65
#define MILD_THINNING 0.2

#define NO_LEEWAY 1e-12
// A miss by less than this factor may be rounding's luck, which other keys can change.
#define HOPELESS 1.25

typedef struct piece {
    unsigned char *bytes;
    size_t size;
    int32_t frame_count;
    sn_trial_result verdict;
} piece;

typedef struct searcher {
    const sn_clip_job *job;
    sn_segment_job segment;
    sn_trial trial;
    piece best, tried; // each has room for any segment
} searcher;

static unsigned char *new_segment_memory(const sn_clip_job *job) {
    return sn_alloc(job->context, sn_segment_capacity(job) + SN_POSES_MARGIN, 1);
}

static bool begin_search(const sn_clip_job *job, const sn_clip_poses *head, searcher *s) {
    sn_context *context = job->context;
    const int32_t frames = sn_longest_segment(job) + 1, joints = job->scene->joint_count;
    *s = (searcher){.job = job,
                    .segment = {.clip = job,
                                .exact = SN_NEW(context, sn_exact_pose, frames),
                                .leeway = SN_NEW(context, double, joints + 1),
                                .fits = SN_NEW(context, sn_fit, job->track_count),
                                .model = SN_NEW(context, sn_dmatrix, frames * joints),
                                .aims = sn_new_aims(job, frames)},
                    .best.bytes = new_segment_memory(job),
                    .tried.bytes = new_segment_memory(job)};
    sn_segment_job *segment = &s->segment;
    bool done = segment->exact && segment->leeway && segment->fits && segment->model &&
                segment->aims && s->best.bytes && s->tried.bytes &&
                sn_exact_pose_init(context, job->scene, &segment->line) &&
                sn_trial_init(job, head, &s->trial);
    for (int32_t i = 0; done && i < frames; i++)
        done = sn_exact_pose_init(context, job->scene, &segment->exact[i]);
    for (int32_t i = 0; done && i < job->track_count; i++) {
        if (job->tracks[i].storage != SN_RANGED) continue;
        segment->fits[i].keys = sn_alloc(context, (size_t)frames, sizeof *segment->fits[i].keys);
        done = segment->fits[i].keys != NULL;
    }
    return done;
}

// Takes leeway from the joints that are off, and less of it from each joint above them. The later
// the round, the more, and the further up.
static void tighten(searcher *s, int round) {
    const int32_t joint_count = s->job->scene->joint_count;
    double *cuts = s->trial.shares;
    for (int32_t i = 0; i <= joint_count; i++) {
        cuts[i] = cuts[i] > 1 ? sn_min(1 - 1 / cuts[i] + 0.03 * (1 + round * round), 0.9) : 0;
    }
    for (int32_t i = joint_count; i >= 0; i--) {
        s->segment.leeway[i] *= 1 - cuts[i];
        const int32_t parent = i < joint_count ? s->job->scene->joints[i].parent : SN_NONE;
        if (parent == SN_NONE) continue;
        const bool fades = round < 2 && s->job->joints[i].is_steered;
        cuts[parent] = sn_max(cuts[parent], fades ? cuts[i] * 0.7 : cuts[i]);
    }
}

// Leaves its last attempt in `tried`. False if it was to stop when a round gains nothing, and did.
static bool fit_frames(searcher *s, uint64_t stored, double leeway, int rounds, bool may_stall) {
    sn_segment_job *segment = &s->segment;
    segment->stored = stored;
    segment->frame_count = 0;
    for (int32_t slot = 0; slot < segment->slot_count; slot++) {
        if (stored >> slot & 1) segment->slots[segment->frame_count++] = slot;
    }
    for (int32_t i = 0; i <= s->job->scene->joint_count; i++) segment->leeway[i] = leeway;
    const bool is_thinned = segment->frame_count < segment->slot_count;
    bool has_stalled = false;
    for (int round = 0; round < rounds && !has_stalled; round++) {
        const double before = s->trial.verdict.worst;
        sn_quantize_segment(segment);
        s->tried.size = sn_encode_segment(segment, s->tried.bytes);
        sn_try_segment(&s->trial, segment, (const sn_segment *)s->tried.bytes);
        if (s->trial.verdict.worst <= 1 || (is_thinned && s->trial.verdict.worst > 2)) break;
        has_stalled = may_stall && round > 0 && s->trial.verdict.worst > 0.99 * before;
        tighten(s, round);
    }
    s->tried.frame_count = segment->frame_count;
    s->tried.verdict = s->trial.verdict;
    return !has_stalled;
}

static bool holds(const piece *p) {
    return p->size > 0 && p->verdict.worst <= 1;
}

static void keep_if_better(searcher *s) {
    if (holds(&s->best) && (!holds(&s->tried) || s->best.size <= s->tried.size)) return;
    const piece spare = s->best;
    s->best = s->tried;
    s->tried = spare;
}

static void try_thinning(searcher *s, uint64_t stored, double error) {
    enum { ROUNDS = 5 };
    fit_frames(s, stored, 1 - 0.45 * error / s->job->thrift, ROUNDS, false);
    keep_if_better(s);
}

// When more bits stop helping, the floats themselves may be to blame, as down a very long chain.
// One try with all bits tells, and spares the other rounds.
static void try_all_frames(searcher *s, uint64_t all) {
    enum { ROUNDS = 14 }; // by when every key has all its bits
    if (!fit_frames(s, all, 1, ROUNDS, true)) {
        fit_frames(s, all, NO_LEEWAY, 1, false);
        if (s->tried.verdict.worst < HOPELESS) fit_frames(s, all, 1, ROUNDS, false);
    }
    keep_if_better(s);
}

// Leaves the segment in `best`.
static void search_segment(searcher *s, int32_t first_slot, int32_t last_slot) {
    const sn_clip_job *job = s->job;
    sn_segment_job *segment = &s->segment;
    const int32_t count = last_slot - first_slot + 1;
    segment->first_slot = first_slot, segment->slot_count = count;
    for (int32_t i = 0; i < count; i++)
        sn_evaluate(job->scene, job->clip, job->times[first_slot + i], &segment->exact[i]);
    s->best.size = 0;

    double error = 0;
    const uint64_t all = ((uint64_t)1 << count) - 1;
    const uint64_t bold = sn_thin_frames(segment, BOLD_THINNING * job->thrift, &error);
    const int32_t bold_count = (int32_t)sn_count_bits(bold);
    const bool tries_bold = 8 * bold_count <= 7 * count;
    if (tries_bold) try_thinning(s, bold, error);
    const uint64_t mild =
        bold == all ? all : sn_thin_frames(segment, MILD_THINNING * job->thrift, &error);
    if (holds(&s->best) && (mild == bold || 3 * bold_count <= 2 * (int32_t)sn_count_bits(mild)))
        return;
    if (mild != all && !(tries_bold && mild == bold)) try_thinning(s, mild, error);
    if (mild == all || !holds(&s->best)) try_all_frames(s, all);
}

static bool report_miss(const sn_clip_job *job, const sn_trial_result *verdict) {
    bool is_fatal = job->is_demanded || verdict->at_most >= FLT_MAX;
    (is_fatal ? sn_report_error
              : sn_warn)(job->context, job->clip->place,
                         "clip \"%s\" is off by up to %.3g with every bit of a float, which is "
                         "above the tolerance of "
                         "%.3g; move it nearer to the origin, or raise --tolerance",
                         job->clip->name, verdict->at_most, verdict->tolerance);
    return !is_fatal;
}

static bool refuse_size(const sn_clip_job *job) {
    return SN_FAIL(job->context, job->clip->place,
                   "clip \"%s\" is larger than a pack's limit of 2 GiB; shorten it",
                   job->clip->name);
}

// Fills a piece for each page at which a segment begins, and `verdict` for them all.
static bool search_segments(const sn_clip_job *job, const sn_clip_poses *head, piece *pieces,
                            sn_trial_result *verdict) {
    const int32_t *ends = sn_cut_segments(job);
    searcher s;
    if (!ends || !begin_search(job, head, &s)) return false;
    for (int32_t slot = 0; slot < job->slot_count - 1; slot = ends[slot / SN_PAGE_SLOTS]) {
        piece *kept = &pieces[slot / SN_PAGE_SLOTS];
        search_segment(&s, slot, ends[slot / SN_PAGE_SLOTS]);
        *kept = s.best;
        kept->bytes = sn_alloc(job->context, kept->size, 1);
        if (!kept->bytes) return false;
        memcpy(kept->bytes, s.best.bytes, kept->size);
        const double at_shell = sn_max(verdict->at_shell, kept->verdict.at_shell);
        if (kept->verdict.worst > verdict->worst) *verdict = kept->verdict;
        verdict->at_shell = at_shell;
        if (verdict->worst > 1 && job->is_demanded) break;
    }
    return verdict->worst <= 1 || report_miss(job, verdict);
}

// The size is a whole number of cache lines, so that it is all that the blob takes in a pack.
static bool join_pieces(const sn_clip_job *job, const sn_clip_poses *head, size_t head_size,
                        const piece *pieces, sn_baked_clip *baked) {
    const uint32_t page_count = sn_page_count(sn_last_slot(head));
    uint64_t size = head_size + SN_POSES_MARGIN;
    for (uint32_t i = 0; i < page_count; i++) size += pieces[i].size;
    if (size > SN_MAX_PACK_SIZE - SN_CACHE_LINE) return refuse_size(job);
    baked->size = (uint32_t)sn_align((size_t)size, SN_CACHE_LINE);
    unsigned char *bytes = sn_alloc(job->context, baked->size, 1);
    if (!bytes) return false;
    sn_clip_poses *poses = memcpy(bytes, head, head_size);
    uint32_t *pages = (uint32_t *)(bytes + poses->pages), at = (uint32_t)head_size;
    poses->frame_count = 1;
    for (uint32_t i = 0; i < page_count; i++) {
        pages[i] = pieces[i].size ? at : pages[i - 1];
        if (pieces[i].size == 0) continue;
        memcpy(bytes + at, pieces[i].bytes, pieces[i].size);
        at += (uint32_t)pieces[i].size;
        poses->frame_count += (uint32_t)pieces[i].frame_count - 1;
    }
    baked->poses = poses;
    return true;
}

// A clip in which nothing moves needs only its two ends. One of no length has two all the same.
static bool shorten_if_still(sn_clip_job *job) {
    for (const sn_lane_track *t = job->tracks; t < job->tracks + job->track_count; t++) {
        if (t->spread > 0) return true;
    }
    job->slot_count = 2;
    job->times = SN_NEW(job->context, sn_time, 2);
    if (job->times) job->times[1] = job->clip->duration > 0 ? job->clip->duration : 1;
    return job->times != NULL;
}

bool sn_bake_clip(sn_clip_job *job, sn_baked_clip *baked) {
    if (!sn_choose_frames(job) || !sn_gather_tracks(job) || !shorten_if_still(job) ||
        !sn_plan_tracks(job) || !sn_plan_patches(job)) {
        return false;
    }
    size_t head_size = 0;
    sn_trial_result verdict = {0};
    const sn_clip_poses *head = sn_encode_head(job, &head_size);
    piece *pieces = head ? SN_NEW(job->context, piece, sn_page_count(sn_last_slot(head))) : NULL;
    if (!pieces || !search_segments(job, head, pieces, &verdict)) return false;
    const uint64_t frame_bytes = (uint64_t)job->rig->joint_count * sizeof(sn_transform) +
                                 (uint64_t)job->rig->morph_count * sizeof(float);
    baked->raw_bytes = frame_bytes * (uint64_t)job->source_frame_count;
    baked->max_error = (float)verdict.at_shell;
    return join_pieces(job, head, head_size, pieces, baked);
}
