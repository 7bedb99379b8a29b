// Clips as timelines. Rive keeps whatever was written last, so each keys every channel that any
// moves.
#include "formats/rive/writer/writing.h"

enum { SAMPLE_RATE = 60, LINEAR = 1, MAX_SPAN = 240 };

// How far a channel may stray from its samples: in pixels, radians and shares.
static const float tolerances[2][SN_CHANNEL_COUNT] = {
    {0.02f, 0.02f, 0.0005f, 1, 1},          // of a bone
    {0.25f, 0.25f, 0.015f, 0.015f, 0.015f}, // of a shape
};

static const uint32_t properties[2][SN_CHANNEL_COUNT] = {
    {SN_RIVE_P_ROOT_X, SN_RIVE_P_ROOT_Y, SN_RIVE_P_ROTATION, SN_RIVE_P_SCALE_X, SN_RIVE_P_SCALE_Y},
    {SN_RIVE_P_X, SN_RIVE_P_Y, SN_RIVE_P_ROTATION, SN_RIVE_P_SCALE_X, SN_RIVE_P_SCALE_Y},
};

bool sn_rive_fires_on_entry(const sn_rive_writing *w, int32_t clip, const sn_cue_record *cue) {
    return cue->kind == SN_CUE_EVENT && cue->time == 0 &&
           w->scene->clips[clip].loop == SN_LOOP_ONCE;
}

static bool fits_rate(const sn_rive_writing *w, int32_t clip, uint32_t fps) {
    int32_t count;
    const sn_cue_record *cues = sn_rive_cues_of(w->graph, clip, &count);
    for (int32_t i = 0; i < count; i++) {
        if (cues[i].kind == SN_CUE_EVENT && cues[i].time % (SN_SECOND / fps) != 0) return false;
    }
    return w->scene->clips[clip].duration % (SN_SECOND / fps) == 0;
}

static uint32_t frame_at(sn_time time, uint32_t fps) {
    sn_time period = SN_SECOND / fps;
    return (uint32_t)((time + period / 2) / period);
}

// Rive counts in whole frames, so it gets the first rate on which the length and the events fall.
static bool add_reel(sn_rive_writing *w, int32_t clip, int32_t mask) {
    static const uint32_t rates[] = {60, 120, 300, 600, 1200, 3600};
    size_t r = 0;
    while (r + 1 < SN_COUNT_OF(rates) && !fits_rate(w, clip, rates[r])) r++;
    sn_rive_reel reel = {.clip = clip,
                         .mask = mask,
                         .fps = rates[r],
                         .stride = rates[r] / SAMPLE_RATE,
                         .frames = frame_at(w->scene->clips[clip].duration, rates[r])};
    reel.sample_count = (int32_t)((reel.frames + reel.stride - 1) / reel.stride + 1);
    w->reels = sn_grow(w->context, w->reels, (size_t)w->reel_count, sizeof reel);
    if (w->reels) w->reels[w->reel_count++] = reel;
    return w->reels != NULL;
}

int32_t sn_rive_find_reel(const sn_rive_writing *w, int32_t clip, int32_t mask) {
    for (int32_t i = w->reel_count - 1; i >= 0 && w->reels[i].clip >= clip; i--) {
        if (w->reels[i].clip == clip && w->reels[i].mask == mask) return i;
    }
    return SN_RIVE_NONE;
}

// For each clip, a bit for each kept layer that plays it.
static uint64_t *find_users(const sn_rive_writing *w) {
    uint64_t *users = SN_NEW(w->context, uint64_t, w->scene->clip_count);
    for (int32_t l = 0; users && l < w->graph->layer_count; l++) {
        const sn_layer_record *layer = &w->graph->layers[l];
        for (int32_t s = 0; w->keeps_layer[l] && s < layer->state_count; s++) {
            const sn_state_record *state = &w->graph->states[layer->first_state + s];
            if (state->motion == SN_NONE) continue;
            int32_t count;
            const sn_node_record *leaves = sn_rive_leaves_of(w->graph, state, &count);
            for (int32_t i = 0; i < count; i++) {
                if (leaves[i].kind == SN_NODE_CLIP) users[leaves[i].clip] |= (uint64_t)1 << l;
            }
        }
    }
    return users;
}

// A clip that no state plays is there for the host to play, unless it is no pose by itself.
bool sn_rive_choose_reels(sn_rive_writing *w) {
    const uint64_t *users = find_users(w);
    for (int32_t clip = 0; users && clip < w->scene->clip_count; clip++) {
        const sn_clip_options *options = &w->scene->clips[clip].options;
        bool is_spare = !users[clip] && options->additive == SN_ADDITIVE_NO && !options->is_slot;
        if (is_spare && !add_reel(w, clip, SN_NONE)) return false;
        for (int32_t l = 0; l < w->graph->layer_count; l++) {
            int32_t mask = w->graph->layers[l].mask;
            if (!(users[clip] >> l & 1) || sn_rive_find_reel(w, clip, mask) != SN_RIVE_NONE)
                continue;
            if (!add_reel(w, clip, mask)) return false;
        }
    }
    return users != NULL;
}

static bool is_shape(const sn_rive_writing *w, int32_t channel) {
    return channel / SN_CHANNEL_COUNT >= w->scene->joint_count;
}

static float tolerance_of(const sn_rive_writing *w, int32_t channel) {
    return tolerances[is_shape(w, channel)][channel % SN_CHANNEL_COUNT];
}

static float sample_of(const sn_rive_writing *w, const sn_rive_reel *reel, int32_t channel,
                       int32_t sample) {
    return reel->samples[(size_t)sample * (size_t)w->channel_count + (size_t)channel];
}

static uint32_t frame_of(const sn_rive_reel *reel, int32_t sample) {
    return sample + 1 == reel->sample_count ? reel->frames : (uint32_t)sample * reel->stride;
}

static bool stays_at(const sn_rive_writing *w, const sn_rive_reel *reel, int32_t channel,
                     int32_t from, float value) {
    for (int32_t i = from; i < reel->sample_count; i++) {
        if (fabsf(sample_of(w, reel, channel, i) - value) > tolerance_of(w, channel)) return false;
    }
    return true;
}

static bool is_straight(const sn_rive_writing *w, const sn_rive_reel *reel, int32_t channel,
                        int32_t from, int32_t to) {
    float a = sample_of(w, reel, channel, from), b = sample_of(w, reel, channel, to);
    float span = (float)(frame_of(reel, to) - frame_of(reel, from));
    for (int32_t i = from + 1; i < to; i++) {
        float between = a + (b - a) * (float)(frame_of(reel, i) - frame_of(reel, from)) / span;
        if (fabsf(between - sample_of(w, reel, channel, i)) > tolerance_of(w, channel))
            return false;
    }
    return true;
}

static void put_track(sn_rive_writing *w, const sn_rive_reel *reel, int32_t channel) {
    SN_RIVE_PUT(
        &w->out, SN_RIVE_T_KEYED_PROPERTY,
        SN_RIVE_SET(KEYED_KEY, properties[is_shape(w, channel)][channel % SN_CHANNEL_COUNT]));
    for (int32_t from = 0, to;; from = to) {
        float value = sample_of(w, reel, channel, from);
        bool is_last = stays_at(w, reel, channel, from + 1, value);
        SN_RIVE_PUT(&w->out, SN_RIVE_T_NUMBER_KEY, SN_RIVE_SET(FRAME, frame_of(reel, from)),
                    SN_RIVE_SET(INTERPOLATION, is_last ? 0 : LINEAR),
                    SN_RIVE_SET(KEY_NUMBER, value));
        if (is_last) return;
        to = from + 1;
        while (to + 1 < reel->sample_count && to - from < MAX_SPAN &&
               is_straight(w, reel, channel, from, to + 1))
            to++;
    }
}

static void put_part(sn_rive_writing *w, const sn_rive_reel *reel, int32_t part,
                     const bool *moves) {
    int32_t joint =
        part < w->scene->joint_count ? part : w->pieces[part - w->scene->joint_count].joint;
    bool is_named = false;
    if (sn_mask_weight(&w->pack->masks, reel->mask, joint) == 0) return;
    for (int32_t channel = part * SN_CHANNEL_COUNT; channel < (part + 1) * SN_CHANNEL_COUNT;
         channel++) {
        if (!moves[channel]) continue;
        if (!is_named)
            SN_RIVE_PUT(&w->out, SN_RIVE_T_KEYED_OBJECT, SN_RIVE_SET(KEYED_ID, w->part_ids[part]));
        is_named = true;
        put_track(w, reel, channel);
    }
}

// A ping-pong's cues list the way back as well, which Rive works out for itself.
static void put_keyed_events(sn_rive_writing *w, const sn_rive_reel *reel) {
    int32_t count;
    const sn_cue_record *cues = sn_rive_cues_of(w->graph, reel->clip, &count);
    for (int32_t i = 0; i < count && cues[i].time <= w->scene->clips[reel->clip].duration; i++) {
        if (cues[i].kind != SN_CUE_EVENT || sn_rive_fires_on_entry(w, reel->clip, &cues[i]))
            continue;
        SN_RIVE_PUT(&w->out, SN_RIVE_T_KEYED_OBJECT,
                    SN_RIVE_SET(KEYED_ID, w->event_ids[cues[i].index]));
        SN_RIVE_PUT(&w->out, SN_RIVE_T_KEYED_PROPERTY,
                    SN_RIVE_SET(KEYED_KEY, SN_RIVE_P_EVENT_TRIGGER));
        SN_RIVE_PUT(&w->out, SN_RIVE_T_CALLBACK_KEY,
                    SN_RIVE_SET(FRAME, frame_at(cues[i].time, reel->fps)));
    }
}

bool sn_rive_put_timelines(sn_rive_writing *w) {
    bool *moves = SN_NEW(w->context, bool, w->channel_count);
    if (!moves) return false;
    for (const sn_rive_reel *reel = w->reels; reel && reel < SN_END(w->reels, w->reel_count);
         reel++) {
        for (int32_t c = 0; c < w->channel_count; c++)
            moves[c] = moves[c] || !stays_at(w, reel, c, 0, w->rest[c]);
    }
    for (const sn_rive_reel *reel = w->reels; reel && reel < SN_END(w->reels, w->reel_count);
         reel++) {
        const sn_scene_clip *clip = &w->scene->clips[reel->clip];
        sn_rive_loop loop = reel->frames == 0 || clip->loop == SN_LOOP_ONCE ? SN_RIVE_ONE_SHOT
                            : clip->loop == SN_LOOP_REPEAT                  ? SN_RIVE_LOOP
                                                                            : SN_RIVE_PING_PONG;
        SN_RIVE_PUT(&w->out, SN_RIVE_T_TIMELINE, SN_RIVE_TEXT(ANIMATION_NAME, clip->name),
                    SN_RIVE_SET(FPS, reel->fps), SN_RIVE_SET(FRAMES, reel->frames),
                    SN_RIVE_SET(LOOP, loop));
        for (int32_t part = 0; part < w->channel_count / SN_CHANNEL_COUNT; part++)
            put_part(w, reel, part, moves);
        put_keyed_events(w, reel);
    }
    return true;
}
