// A signal is sampled at its curves' keys, on both sides of a jump, at each frame where it bends
// between keys, and between frames where it bends sharply. Keys that lie as close as frames do are
// a recording: they get nothing finer, which would double a clip's size to follow what nobody
// posed.
#include "formats/fbx/sampler.h"

#include "base/hash.h"
#include "base/ticks.h"

#define RECORDED_GAP (SN_SECOND / 20)

// How far a line may stray, as a share of the value. Each halving allows this many times more, so
// only wild turns reach the deepest.
#define TOLERANCE 1e-4
enum { LAXITY = 16, MAX_HALVINGS = 4 };

static void *enlarged(sn_fbx_document *document, const void *items, size_t *room, size_t size) {
    const size_t count = *room, larger = count ? 2 * count : 256;
    void *copy = sn_fbx_alloc(document, &document->scratch, larger, size);
    if (!copy) return NULL;
    if (count) memcpy(copy, items, count * size);
    *room = larger;
    return copy;
}

static void watch_source(sn_fbx_sampler *s, const sn_fbx_source *source) {
    for (int axis = 0; axis < 3; axis++) {
        if (!source->curves[axis] || !source->curves[axis]->varies) continue;
        if (s->curve_count == s->curve_room) {
            void *curves = enlarged(s->fbx->document, s->curves, &s->curve_room, sizeof(void *));
            if (!curves) return;
            s->curves = curves;
        }
        s->curves[s->curve_count++] = source->curves[axis];
    }
}

void sn_fbx_watch(sn_fbx_sampler *s, const sn_fbx_dial *dial) {
    s->cost += 2;
    for (const sn_fbx_source *source = dial->sources; source; source = source->next) {
        if (!sn_fbx_spend(s->fbx->document, NULL, 1, 4)) return;
        s->is_animated = true;
        s->cost += 16;
        watch_source(s, source);
        if (source->layer->blend == SN_FBX_REPLACES) continue;
        s->is_layered = true;
        s->cost += 48;
        if (source->layer->weight->sources) watch_source(s, source->layer->weight->sources);
    }
}

static bool spend(const sn_fbx_sampler *s, uint64_t values) {
    return sn_fbx_spend(s->fbx->document, s->take->record->name.at, values,
                        (s->cost + SN_FBX_LEAST_COST) * (s->probe_weight ? s->probe_weight : 1));
}

// Here a sample's time is on the file's timeline.
static sn_fbx_sample sample_at(const sn_fbx_signal *signal, sn_time time) {
    return (sn_fbx_sample){time, signal->value_at(signal->subject, time)};
}

// q and -q are one rotation; neighbours get the nearer.
static sn_dquat beside(const sn_fbx_signal *signal, sn_dquat value, sn_dquat other) {
    if (signal->kind != SN_TRACK_ROTATION || sn_quat_dot(value, other) >= 0) return value;
    return (sn_dquat){0 - value.x, 0 - value.y, 0 - value.z, 0 - value.w};
}

static bool add(sn_fbx_sampler *s, const sn_fbx_signal *signal, sn_fbx_sample sample) {
    if (s->count == s->room) {
        void *samples = enlarged(s->fbx->document, s->samples, &s->room, sizeof sample);
        if (!samples) return false;
        s->samples = samples;
    }
    if (s->count > 0) sample.value = beside(signal, sample.value, s->samples[s->count - 1].value);
    s->samples[s->count++] = sample;
    return true;
}

static bool is_near_halfway(const sn_fbx_signal *signal, sn_dquat from, sn_dquat middle,
                            sn_dquat to, double tolerance) {
    sn_dquat line = sn_quat_sum(from, 0.5, beside(signal, to, from), 0.5);
    if (signal->kind == SN_TRACK_ROTATION) line = sn_quat_normalize(line);
    const sn_dquat off = sn_quat_sum(line, 1, beside(signal, middle, line), -1);
    const double size = sn_max(sn_quat_dot(from, from), sn_quat_dot(to, to));
    return sn_quat_dot(off, off) <=
           tolerance * tolerance * (signal->kind == SN_TRACK_MORPH ? sn_max(size, 1) : size);
}

// Adds `to`, after what a line from the last sample would miss.
static bool add_halving(sn_fbx_sampler *s, const sn_fbx_signal *signal, sn_fbx_sample to,
                        int halvings, double tolerance) {
    const sn_fbx_sample from = s->samples[s->count - 1];
    if (halvings == 0 || to.time - from.time < 2) return add(s, signal, to);
    if (!spend(s, 1)) return false;
    const sn_fbx_sample middle = sample_at(signal, from.time + (to.time - from.time) / 2);
    if (is_near_halfway(signal, from.value, middle.value, to.value, tolerance)) {
        return add(s, signal, to);
    }
    return add_halving(s, signal, middle, halvings - 1, tolerance * LAXITY) &&
           add_halving(s, signal, to, halvings - 1, tolerance * LAXITY);
}

static double period_of(const sn_fbx_sampler *s) {
    return (double)SN_SECOND / s->fbx->fps;
}

static int halvings_for(const sn_fbx_sampler *s, sn_time length) {
    return length > RECORDED_GAP && (double)length / period_of(s) > 1.1 ? MAX_HALVINGS : 0;
}

static bool spend_on_frames(const sn_fbx_sampler *s, double frames) {
    if (frames <= SN_FBX_MAX_FRAMES) return spend(s, (uint64_t)frames);
    return SN_FBX_FAIL(s->fbx->document, s->take->record->name.at,
                       "take \"%.*s\" bends for %.0f frames between two keys, and the limit is "
                       "%d; shorten it",
                       SN_FBX_QUOTE(s->take->name), frames, SN_FBX_MAX_FRAMES);
}

// Adds `to`, after each frame that is well clear of it and of the last sample.
static bool add_frames(sn_fbx_sampler *s, const sn_fbx_signal *signal, sn_fbx_sample to) {
    const sn_time from = s->samples[s->count - 1].time;
    const double period = period_of(s);
    const int halvings = halvings_for(s, to.time - from);
    if (!spend_on_frames(s, (double)(to.time - from) / period)) return false;
    const int64_t last = sn_round((double)to.time / period - 0.55);
    for (int64_t frame = sn_round((double)from / period + 0.55); frame <= last; frame++) {
        const sn_time time = sn_snap_ticks(sn_round((double)frame * period));
        if (!add_halving(s, signal, sample_at(signal, time), halvings, TOLERANCE)) return false;
    }
    return add_halving(s, signal, to, halvings, TOLERANCE);
}

static sn_fbx_span shared_span(const sn_fbx_sampler *s, sn_time time) {
    sn_fbx_span all = {.end = s->take->stop};
    for (size_t i = 0; i < s->curve_count; i++) {
        const sn_fbx_span span = sn_fbx_span_from(s->curves[i], time);
        if (span.course > all.course) all.course = span.course;
        all.jumps_at_start |= span.jumps_at_start;
        if (span.end > all.end) continue;
        all.jumps_at_end = span.jumps_at_end || (span.end == all.end && all.jumps_at_end);
        all.end = span.end;
    }
    return all;
}

static bool is_line(const sn_fbx_sampler *s, const sn_fbx_signal *signal, sn_fbx_span span) {
    return span.course == SN_FBX_LEVEL ||
           (span.course == SN_FBX_STRAIGHT && signal->is_linear && !s->is_layered);
}

// Two samples at one time make a jump.
static bool add_span(sn_fbx_sampler *s, const sn_fbx_signal *signal, sn_time start,
                     sn_fbx_span span) {
    if (!spend(s, 1)) return false;
    if (span.jumps_at_start && span.end > start + 1) {
        const sn_fbx_sample held = {start + 1, s->samples[s->count - 1].value};
        if (!add(s, signal, held) || !add(s, signal, sample_at(signal, start + 1))) return false;
    }
    sn_fbx_sample to = sample_at(signal, span.end - span.jumps_at_end);
    to.time = span.end;
    if (!(is_line(s, signal, span) ? add(s, signal, to) : add_frames(s, signal, to))) return false;
    return !span.jumps_at_end || add(s, signal, sample_at(signal, span.end));
}

static void forget_dials(sn_fbx_sampler *s) {
    s->is_animated = s->is_layered = false;
    s->curve_count = s->cost = 0;
}

bool sn_fbx_sample_signal(sn_fbx_sampler *s, sn_fbx_signal signal) {
    s->count = 0;
    bool done =
        spend(s, 1) && (!s->is_animated || add(s, &signal, sample_at(&signal, s->take->start)));
    for (sn_time time = s->take->start; done && s->curve_count > 0 && time < s->take->stop;) {
        const sn_fbx_span span = shared_span(s, time);
        done = add_span(s, &signal, time, span);
        time = span.end;
    }
    for (size_t i = 0; i < s->count; i++) s->samples[i].time -= s->take->start;
    forget_dials(s);
    return done;
}

// A sample is kept as a key, and lies meanwhile in an array that doubles.
enum { KEY_SIZE = sizeof(sn_time) + sizeof(sn_quat), ROOM_FOR_SAMPLE = 4 * sizeof(sn_fbx_sample) };

bool sn_fbx_bound_signal(sn_fbx_sampler *s, sn_fbx_signal signal) {
    (void)signal;
    double keys = 0;
    for (size_t i = 0; i < s->curve_count; i++) keys += s->curves[i]->count;
    const double frames = keys > 0 ? (double)(s->take->stop - s->take->start) / period_of(s) : 0;
    const double samples = 1 + 4 * keys + frames * (1 << MAX_HALVINGS);
    s->bound += samples * (double)(s->cost + SN_FBX_LEAST_COST + KEY_SIZE);
    s->bound += sn_max(samples - s->most_samples, 0) * ROOM_FOR_SAMPLE;
    s->most_samples = sn_max(samples, s->most_samples);
    forget_dials(s);
    return s->bound <= (double)s->fbx->document->budget;
}

// Only its values tell how often a frame is halved, so some are, and each stands for those that
// were passed over. Returns the samples that this adds.
static double probe_frames(sn_fbx_sampler *s, const sn_fbx_signal *signal, sn_time start,
                           sn_time end) {
    enum { PROBED_BYTES = 1 << 23 }; // of any budget
    const uint64_t stride = 1 + s->fbx->document->budget / PROBED_BYTES;
    const sn_time period = sn_round(period_of(s));
    double added = 0;
    s->probe_weight = stride;
    for (; s->next_probe < end - start && !s->fbx->document->failed;
         s->next_probe += period * (sn_time)(1 + sn_random(&s->chance) % (2 * stride - 1))) {
        const sn_time from = start + s->next_probe / period * period;
        const sn_time to = end - from < period ? end : from + period;
        s->count = 0;
        if (add(s, signal, sample_at(signal, from)) &&
            add_halving(s, signal, sample_at(signal, to), MAX_HALVINGS, TOLERANCE))
            added += (double)((s->count - 2) * stride);
    }
    s->probe_weight = 0;
    s->next_probe -= end - start;
    return added;
}

bool sn_fbx_foresee_signal(sn_fbx_sampler *s, sn_fbx_signal signal) {
    double samples = s->is_animated;
    bool fits = spend(s, 1);
    for (sn_time time = s->take->start; fits && s->curve_count > 0 && time < s->take->stop;) {
        const sn_fbx_span span = shared_span(s, time);
        const double frames =
            is_line(s, &signal, span) ? 0 : (double)(span.end - time) / period_of(s);
        fits = spend(s, 1) && spend_on_frames(s, frames);
        samples += sn_max(frames, 1) + 2 * span.jumps_at_start + span.jumps_at_end;
        if (fits && frames > 0 && halvings_for(s, span.end - time) > 0)
            samples += probe_frames(s, &signal, time, span.end);
        time = span.end;
    }
    const double bytes =
        samples * KEY_SIZE + sn_max(samples - s->most_samples, 0) * ROOM_FOR_SAMPLE;
    s->most_samples = sn_max(samples, s->most_samples);
    forget_dials(s);
    return fits && sn_fbx_spend(s->fbx->document, s->take->record->name.at, (uint64_t)bytes, 1);
}
