#include "pose/inertia.h"

#include "base/memory.h"
#include "base/scalar.h"
#include "pose/kernels.h"

#include <string.h>

// After a longer gap, nobody has seen the last pose lately.
#define LONGEST_GAP (SN_SECOND / 4)

// The old velocity is spent within this, so a long transition flings no further than a short one.
#define LONGEST_COAST 0.25

// Over less than this, a difference of poses is mostly rounding.
#define SHORTEST_STEP 0.0005

// In metres a second, or quarter radians.
#define CAPTURE_JITTER 1.0f

typedef enum history { NO_POSE, ONE_POSE, ONE_VELOCITY, TWO_VELOCITIES } history;
typedef enum offset_stage { NO_OFFSET, NEW_OFFSET, FITTED_OFFSET } offset_stage;

struct sn_inertia {
    sn_time last;               // of the last pose
    sn_time begin, end;         // of the decay
    sn_inertia_request request; // as that pose saw it
    uint32_t history, stage;
    float rows[];
};

size_t sn_inertia_size(const sn_rig *rig) {
    return sn_align(sizeof(sn_inertia) + sn_inertia_float_count(rig) * sizeof(float), 8);
}

static float float_at(const void *bytes, size_t index) {
    float value;
    memcpy(&value, (const char *)bytes + sizeof(sn_inertia) + index * sizeof value, sizeof value);
    return value;
}

static bool has_rotation(const sn_rig *rig, const void *bytes, int32_t joint) {
    double squares = 0;
    for (int32_t row = 0; row < SN_ROWS; row++) {
        double value = float_at(bytes, (size_t)row * (size_t)rig->joint_count + (size_t)joint);
        squares += value * value;
    }
    return squares > 1e-12 && squares < 1e12;
}

bool sn_inertia_is_sound(const sn_rig *rig, const void *bytes) {
    sn_inertia head;
    memcpy(&head, bytes, sizeof head);
    if (head.history > TWO_VELOCITIES || head.stage > FITTED_OFFSET) return false;
    if (head.stage != NO_OFFSET && !(head.begin <= head.last && head.last < head.end)) return false;
    for (size_t i = 0, count = sn_inertia_float_count(rig); i < count; i++) {
        if (!(fabsf(float_at(bytes, i)) <= SN_MAX_RESTORED)) return false;
    }
    for (int32_t i = 0; head.history != NO_POSE && i < rig->joint_count; i++) {
        if (!has_rotation(rig, bytes, i)) return false;
    }
    return true;
}

// `from` is not after `to`. Unsigned, so that no pair of times overflows.
static uint64_t ticks_between(sn_time from, sn_time to) {
    return (uint64_t)to - (uint64_t)from;
}

static double seconds_between(sn_time from, sn_time to) {
    return (double)ticks_between(from, to) / (double)SN_SECOND;
}

// Hermite's two cubics: one starts at 1 and level, the other at 0 with a slope of 1, and both end
// at 0 and level.
static sn_decay decay_at(const sn_inertia *inertia, sn_time time, sn_decay *slope) {
    const double length = seconds_between(inertia->begin, inertia->end);
    const double passed = seconds_between(inertia->begin, time);
    const double s = passed / length, r = sn_min(passed / sn_min(length, LONGEST_COAST), 1);
    if (slope) {
        *slope = (sn_decay){(float)(-6 * s * (1 - s) / length), (float)((1 - r) * (1 - 3 * r))};
    }
    return (sn_decay){(float)((1 - s) * (1 - s) * (1 + 2 * s)),
                      (float)(passed * (1 - r) * (1 - r))};
}

// After a rollback, one serial may stand for another request.
static bool is_same_request(const sn_inertia_request *a, const sn_inertia_request *b) {
    return a->serial == b->serial && a->start == b->start && a->length == b->length;
}

static sn_time later_by(sn_time time, uint64_t ticks) {
    return (sn_time)((uint64_t)time + ticks);
}

// The decay begins at the last pose and not at the request, so each step makes some headway even
// if each brings a new request. A rollback may bring one that poses have already passed, or take
// one away. The cut then shows only now, and gets its whole time from here.
static void take_request(sn_inertia *inertia, const sn_inertia_request *request) {
    const bool undoes = request->serial < inertia->request.serial;
    const sn_time start = undoes || request->start < inertia->last ? inertia->last : request->start;
    const sn_time length = undoes ? inertia->request.length : request->length;
    inertia->begin = inertia->last;
    inertia->end = later_by(start, (uint64_t)length);
    inertia->request = *request;
    inertia->stage = NEW_OFFSET;
}

// A rollback that finds a hit-stop in the past leaves less time lived than the last pose saw.
static void set_back(sn_inertia *inertia, sn_time now) {
    const uint64_t shift = ticks_between(inertia->last, now); // wraps round, so it subtracts
    inertia->begin = later_by(inertia->begin, shift);
    inertia->end = later_by(inertia->end, shift);
    inertia->last = now;
}

static sn_inertia_step move_on(sn_inertia *inertia, const sn_inertia_request *request,
                               sn_time now) {
    const bool is_new = !is_same_request(request, &inertia->request);
    if (is_new) take_request(inertia, request);
    if (now < inertia->last) set_back(inertia, now);
    if (now >= inertia->end) inertia->stage = NO_OFFSET;

    sn_inertia_step step = {.is_live = inertia->stage != NO_OFFSET,
                            .measures = now > inertia->last,
                            .doubts = inertia->history == TWO_VELOCITIES,
                            .jitter = request->is_in_capture ? CAPTURE_JITTER : 0,
                            .seconds =
                                (float)sn_max(seconds_between(inertia->last, now), SHORTEST_STEP)};
    step.cuts = step.is_live && is_new;
    step.refits = inertia->stage == NEW_OFFSET && !is_new && step.measures;
    if (step.refits) {
        step.last = decay_at(inertia, inertia->last, &step.last_slope);
        inertia->begin = inertia->last;
        inertia->stage = FITTED_OFFSET;
    }
    if (step.is_live) step.now = decay_at(inertia, now, NULL);

    // The velocity before last is kept where a live offset keeps its rate.
    if (step.measures && inertia->history < TWO_VELOCITIES) inertia->history++;
    if (step.is_live && inertia->history == TWO_VELOCITIES) inertia->history = ONE_VELOCITY;
    inertia->last = now;
    return step;
}

void sn_apply_inertia(const sn_kernels *kernels, const sn_rig *rig, sn_inertia *inertia,
                      const sn_inertia_request *request, sn_time now, const sn_tiled_pose *pose) {
    const uint64_t gap =
        now < inertia->last ? ticks_between(now, inertia->last) : ticks_between(inertia->last, now);
    if (inertia->history == NO_POSE || gap > LONGEST_GAP) {
        memset(inertia, 0, sn_inertia_size(rig));
        *inertia = (sn_inertia){.last = now, .request = *request, .history = ONE_POSE};
    }
    const sn_inertia_step step = move_on(inertia, request, now);
    kernels->inertia(rig, &step, inertia->rows, pose);
}
