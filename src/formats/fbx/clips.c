// Each take becomes a clip, with a track for whatever its curves reach.
#include "formats/fbx/meshes.h"
#include "formats/fbx/sampler.h"

static sn_dquat rotation_value(const void *node, sn_time time) {
    return sn_fbx_joint_rotation(node, time);
}

static sn_dquat translation_value(const void *node, sn_time time) {
    return sn_fbx_as_value(sn_fbx_joint_translation(node, time));
}

static sn_dquat scale_value(const void *node, sn_time time) {
    return sn_fbx_as_value(sn_fbx_joint_scale(node, time));
}

static sn_dquat undoing_value(const void *node, sn_time time) {
    return sn_fbx_as_value(sn_fbx_undoing_scale(node, time));
}

static sn_dquat weight_value(const void *weight, sn_time time) {
    return (sn_dquat){sn_fbx_weight_at(weight, time), 0, 0, 0};
}

// Tracks of a recording all have the same times, and the baker is quicker if it can see so.
static const sn_time *keep_times(const sn_fbx_sampler *s, const sn_scene_clip *clip) {
    for (int32_t i = clip->track_count - 1; i >= 0 && i >= clip->track_count - 4; i--) {
        const sn_track *track = &clip->tracks[i];
        if ((size_t)track->key_count != s->count) continue;
        size_t key = 0;
        while (key < s->count && track->times[key] == s->samples[key].time) key++;
        if (key == s->count) return track->times;
    }
    sn_time *times = SN_FBX_KEPT(s->fbx->document, sn_time, s->count);
    for (size_t i = 0; times && i < s->count; i++) times[i] = s->samples[i].time;
    return times;
}

static bool add_track(sn_fbx_sampler *s, sn_scene_clip *clip, int32_t target,
                      sn_fbx_signal signal) {
    if (!sn_fbx_sample_signal(s, signal)) return false;
    if (s->count == 0) return true;
    const size_t width = (size_t)sn_track_width(signal.kind);
    const sn_time *times = keep_times(s, clip);
    float *values = SN_FBX_KEPT(s->fbx->document, float, s->count *width);
    if (!times || !values) return false;
    for (size_t i = 0; i < s->count; i++) {
        const sn_dquat v = s->samples[i].value;
        const double parts[4] = {v.x, v.y, v.z, v.w};
        for (size_t part = 0; part < width; part++)
            values[i * width + part] = sn_fbx_narrow(parts[part]);
    }
    clip->tracks[clip->track_count++] =
        (sn_track){signal.kind, target, SN_INTERPOLATE_LINEAR, (int32_t)s->count, times, values};
    return true;
}

// Through the signals of the sampler's take.
typedef struct walk {
    sn_fbx_sampler *sampler;
    sn_scene_clip *clip; // which gets their tracks; or NULL, and then `look` is given them
    bool (*look)(sn_fbx_sampler *sampler, sn_fbx_signal signal);
} walk;

static bool visit(const walk *w, int32_t target, sn_fbx_signal signal) {
    return w->clip ? add_track(w->sampler, w->clip, target, signal) : w->look(w->sampler, signal);
}

static void watch_rotation(sn_fbx_sampler *s, const sn_fbx_node *node) {
    sn_fbx_watch(s, &node->dials[SN_FBX_ROTATION]);
    sn_fbx_watch(s, &node->dials[SN_FBX_PRE_ROTATION]);
    sn_fbx_watch(s, &node->dials[SN_FBX_POST_ROTATION]);
}

static void watch_whole_scale(sn_fbx_sampler *s, const sn_fbx_node *node) {
    s->cost += (size_t)node->depth;
    for (; node; node = sn_fbx_scale_giver(node)) sn_fbx_watch(s, &node->dials[SN_FBX_SCALING]);
}

static bool visit_translation(const walk *w, const sn_fbx_node *node) {
    sn_fbx_sampler *s = w->sampler;
    const bool has_pivots = sn_fbx_has_pivots(node), is_unscaled = sn_fbx_hangs_unscaled(node);
    sn_fbx_watch(s, &node->dials[SN_FBX_TRANSLATION]);
    for (int i = SN_FBX_ROTATION; has_pivots && i < SN_FBX_NODE_DIALS; i++)
        sn_fbx_watch(s, &node->dials[i]);
    if (is_unscaled) watch_whole_scale(s, node->parent);
    return visit(w, node->joint,
                 (sn_fbx_signal){SN_TRACK_TRANSLATION, translation_value, node,
                                 !has_pivots && !is_unscaled});
}

static bool visit_scale(const walk *w, const sn_fbx_node *node) {
    sn_fbx_sampler *s = w->sampler;
    const bool is_unscaled = sn_fbx_hangs_unscaled(node);
    const bool divides = !is_unscaled && node->parent && node->inherit == SN_FBX_COMPENSATES;
    if (is_unscaled) {
        watch_whole_scale(s, node);
    } else {
        sn_fbx_watch(s, &node->dials[SN_FBX_SCALING]);
    }
    if (divides) sn_fbx_watch(s, &node->parent->dials[SN_FBX_SCALING]);
    return visit(w, node->joint,
                 (sn_fbx_signal){SN_TRACK_SCALE, scale_value, node, !is_unscaled && !divides});
}

static bool visit_node(const walk *w, const sn_fbx_node *node) {
    sn_fbx_sampler *s = w->sampler;
    watch_rotation(s, node);
    if (!visit(w, node->joint, (sn_fbx_signal){SN_TRACK_ROTATION, rotation_value, node, false}) ||
        !visit_translation(w, node) || !visit_scale(w, node)) {
        return false;
    }
    if (node->unscaled_joint == SN_NONE) return true;
    watch_whole_scale(s, node);
    return visit(w, node->unscaled_joint,
                 (sn_fbx_signal){SN_TRACK_SCALE, undoing_value, node, false});
}

static bool visit_morph(const walk *w, int32_t morph) {
    sn_fbx_sampler *s = w->sampler;
    const sn_fbx_weight *weight = &s->fbx->weights[morph];
    sn_fbx_watch(s, weight->channel->dial);
    return visit(w, morph,
                 (sn_fbx_signal){SN_TRACK_MORPH, weight_value, weight,
                                 weight->shape == weight->channel->main});
}

static bool visit_take(const walk *w, const sn_fbx_take *take) {
    const sn_fbx *fbx = w->sampler->fbx;
    bool done = true;
    w->sampler->take = take;
    sn_fbx_enter_take(take);
    for (int32_t i = 0; done && i < fbx->node_count; i++)
        done = visit_node(w, &fbx->nodes[fbx->node_order[i]]);
    for (int32_t i = 0; done && i < fbx->scene->morph_count; i++) done = visit_morph(w, i);
    sn_fbx_leave_take(take);
    return done;
}

// It leaves the budget as it found it.
static bool look_ahead(sn_fbx *fbx, bool (*look)(sn_fbx_sampler *, sn_fbx_signal)) {
    const uint64_t spent = fbx->document->spent;
    sn_fbx_sampler sampler = {.fbx = fbx, .bound = (double)spent};
    bool fits = true;
    for (int32_t i = 0; fits && i < fbx->take_count; i++)
        fits = visit_take(&(walk){&sampler, NULL, look}, &fbx->takes[i]);
    fbx->document->spent = spent;
    return fits;
}

// Sampling a whole budget's worth takes up to a minute, so too much is refused before any is done.
static bool check_sampling(sn_fbx *fbx) {
    sn_fbx_document *document = fbx->document;
    const uint64_t signals =
        (uint64_t)fbx->take_count * (uint64_t)(3 * fbx->node_count + fbx->scene->morph_count);
    if (signals * SN_FBX_LEAST_COST > document->budget - document->spent)
        return sn_fbx_spend(document, NULL, signals, SN_FBX_LEAST_COST);
    if (!look_ahead(fbx, sn_fbx_bound_signal) && !look_ahead(fbx, sn_fbx_foresee_signal))
        return false;
    document->leeway = document->budget / 2;
    return true;
}

// `room` has space for every track that there could be.
static bool make_clip(sn_fbx_sampler *s, const sn_fbx_take *take, sn_track *room,
                      sn_scene_clip *clip) {
    const sn_fbx *fbx = s->fbx;
    *clip = (sn_scene_clip){.name = sn_fbx_keep_text(fbx->document, take->name),
                            .place = sn_in_file(fbx->scene->file),
                            .duration = take->stop - take->start,
                            .fps = fbx->fps,
                            .tracks = room};
    if (!visit_take(&(walk){s, clip, NULL}, take)) return false;
    clip->tracks = SN_FBX_KEPT(fbx->document, sn_track, clip->track_count);
    if (clip->tracks) memcpy(clip->tracks, room, (size_t)clip->track_count * sizeof *room);
    return clip->tracks != NULL;
}

bool sn_fbx_make_clips(sn_fbx *fbx) {
    sn_scene *scene = fbx->scene;
    sn_track *room =
        SN_FBX_SCRATCH(fbx->document, sn_track, 3 * scene->joint_count + scene->morph_count);
    scene->clips = SN_FBX_KEPT(fbx->document, sn_scene_clip, fbx->take_count);
    sn_fbx_sampler sampler = {.fbx = fbx};
    bool done = room && scene->clips && check_sampling(fbx);
    for (int32_t i = 0; done && i < fbx->take_count; i++)
        done = make_clip(&sampler, &fbx->takes[i], room, &scene->clips[scene->clip_count++]);
    return done;
}
