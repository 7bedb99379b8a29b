#include "document/match/match.h"

#include "pack/match/matches.h"
#include "pack/modifiers/modifiers.h"

static const sn_vocabulary match_keys = {
    "a match",
    SN_WORDS("files", "clips", "except", "mirror", "velocity", "facing", "trajectory", "joints",
             "weights", "rate", "horizon", "interval", "blend", "response", "stay", "posture",
             "contact", "drive", "correction", "lock_feet", SN_MATCH_FILE_KEYS)};

// In the order of sn_feature_group.
static const sn_vocabulary weight_keys = {
    "a match's weights", SN_WORDS("trajectory", "facing", "positions", "velocities")};

static const sn_vocabulary correction_keys = {
    "a correction", SN_WORDS("pace", "stride", "turn", "distance", "angle")};

static const sn_vocabulary drives = {"a way to drive", SN_WORDS("root", "code")};

static const sn_graph_match defaults = {.locks_feet = true,
                                        .weights = {2, 0.6, 2, 2.2},
                                        .rate = 30,
                                        .horizon = 0.9,
                                        .interval = 0.1,
                                        .blend = 0.25,
                                        .response = 0.35,
                                        .stay = 0.1,
                                        .posture = 1,
                                        .contact = 4,
                                        .pace = 0.15,
                                        .stride = 0.1,
                                        .turn = 90,
                                        .distance = -1,
                                        .angle = 45};

typedef struct number_rule {
    const char *key;
    double *number;
    double low, high;
    bool is_time;
} number_rule;

static void read_numbers(sn_context *context, const sn_record *record, const number_rule *rules,
                         size_t count) {
    for (const number_rule *rule = rules; rule < rules + count; rule++) {
        const sn_field field = sn_record_get(record, rule->key);
        if (!(rule->is_time ? sn_field_seconds : sn_field_number)(context, field, rule->number) ||
            (*rule->number >= rule->low && *rule->number <= rule->high))
            continue;
        const char *wanted = sn_format(context, "a %s from %g to %g",
                                       rule->is_time ? "time" : "number", rule->low, rule->high);
        if (wanted) sn_field_refuse(context, field, wanted);
    }
}

static void read_weights(sn_context *context, sn_field field, sn_graph_match *match) {
    sn_record record;
    if (!sn_open_record(context, field, &weight_keys, &record)) return;
    for (int group = 0; group < SN_FEATURE_GROUP_COUNT; group++) {
        const number_rule rule = {weight_keys.known[group], &match->weights[group], 0, 100, false};
        read_numbers(context, &record, &rule, 1);
    }
}

static void read_correction(sn_context *context, sn_field field, sn_graph_match *m) {
    sn_record record;
    if (sn_field_says(field, "none")) {
        m->pace = m->stride = m->turn = m->distance = m->angle = 0;
        return;
    }
    if (!sn_open_record(context, field, &correction_keys, &record)) return;
    const number_rule rules[] = {{"pace", &m->pace, 0, 0.5, false},
                                 {"stride", &m->stride, 0, 1, false},
                                 {"turn", &m->turn, 0, 3600, false},
                                 {"distance", &m->distance, 0, 1000, false},
                                 {"angle", &m->angle, 0, 180, false}};
    read_numbers(context, &record, rules, SN_COUNT_OF(rules));
    if (!m->is_code_driven)
        sn_record_forbid_all(context, &record, SN_WORDS("distance", "angle"),
                             "is only for `drive: code`");
}

static void read_tuning(sn_context *context, const sn_record *record, sn_graph_match *m) {
    const number_rule rules[] = {
        {"rate", &m->rate, 5, 1000, false},         {"horizon", &m->horizon, 0.1, 10, true},
        {"interval", &m->interval, 0, 10, true},    {"blend", &m->blend, 0, 10, true},
        {"response", &m->response, 0.01, 10, true}, {"stay", &m->stay, 0, 1000, false},
        {"posture", &m->posture, 0, 1000, false},   {"contact", &m->contact, 0, 100, false}};
    read_numbers(context, record, rules, SN_COUNT_OF(rules));
    sn_field_bool(context, sn_record_get(record, "mirror"), &m->mirror);
    sn_field_bool(context, sn_record_get(record, "lock_feet"), &m->locks_feet);
    m->is_code_driven = sn_field_choice(context, sn_record_get(record, "drive"), &drives) == 1;
    read_weights(context, sn_record_get(record, "weights"), m);
    read_correction(context, sn_record_get(record, "correction"), m);
    const sn_field joints = sn_record_get(record, "joints");
    m->joint_count = sn_field_words(context, joints, "a joint's name or role", &m->joints);
    if (m->joint_count > SN_MAX_MATCH_JOINTS) sn_field_refuse(context, joints, "at most 8 joints");
}

static void read_steering(sn_context *context, const sn_record *record, sn_graph_match *match) {
    static const char wanted[] = "the name of a vector input";
    const sn_field trajectory = sn_record_get(record, "trajectory");
    sn_field_word(context, sn_record_get(record, "facing"), wanted, &match->facing);
    if (!trajectory.node) {
        sn_field_word(context, sn_record_need(context, record, "velocity"), wanted,
                      &match->velocity);
        return;
    }
    sn_record_forbid(context, record, "velocity", "cannot stand beside `trajectory`; keep one");
    if (!sn_field_is(trajectory, SN_VALUE_LIST) || trajectory.node->count != SN_MATCH_SAMPLES) {
        sn_field_refuse(context, trajectory, "three vector or transform inputs, the nearest first");
        return;
    }
    for (int32_t i = 0; i < SN_MATCH_SAMPLES; i++)
        sn_field_word(context, sn_field_item(trajectory, i), "an input's name",
                      &match->trajectory[i]);
}

// The baker counts them exactly, but only after it has traced the travel of every clip.
static void check_frame_count(const sn_graph_reader *r, const sn_graph_match *match) {
    double frames = 0;
    for (const sn_matched_clip *m = match->clips; m < match->clips + match->clip_count; m++) {
        const sn_scene_clip *clip = &r->scene->clips[m->clip];
        double seconds = sn_to_seconds(clip->duration);
        for (int32_t i = 0; i < m->gap_count; i++)
            seconds -= sn_to_seconds(m->gaps[i].to - m->gaps[i].from);
        const double rate = clip->fps > 0 ? sn_min(match->rate, clip->fps) : match->rate;
        frames += sn_max(seconds, 0) * rate * (match->mirror ? 2 : 1);
        if (frames <= SN_MAX_FRAMES_MATCHED) continue;
        sn_report_error(r->context, m->place,
                        "a match can have %d frames, mirror images included; lower its `rate`, or "
                        "give it fewer clips",
                        SN_MAX_FRAMES_MATCHED);
        return;
    }
}

sn_graph_match *sn_read_match(sn_graph_reader *r, sn_field field) {
    const int32_t errors_before = r->context->error_count;
    sn_graph_match *match = SN_NEW(r->context, sn_graph_match, 1);
    sn_record record;
    if (!match || !sn_open_record(r->context, field, &match_keys, &record)) return NULL;
    *match = defaults;
    read_steering(r->context, &record, match);
    read_tuning(r->context, &record, match);
    if (match->locks_feet) r->locking_match = field.node;
    if (r->rig_is_faulty || r->clips_are_faulty) return NULL;
    sn_read_matched_clips(r, &record, match);
    if (r->context->error_count == errors_before) check_frame_count(r, match);
    return r->context->error_count == errors_before ? match : NULL;
}

void sn_imply_feet(const sn_graph_reader *r, sn_scene_graph *graph) {
    const int32_t count = graph->modifier_count;
    if (!r->locking_match || count >= SN_MAX_MODIFIERS) return;
    for (int32_t i = 0; i < count; i++) {
        if (graph->modifiers[i].type == SN_MODIFIER_FEET) return;
    }
    const sn_graph_modifier feet = {
        SN_MODIFIER_FEET, SN_NONE, {.place = r->locking_match->place}, true};
    sn_add_modifier(r->context, graph, &feet);
    if (graph->modifier_count == count) return;
    for (int32_t i = count; i > 0; i--) graph->modifiers[i] = graph->modifiers[i - 1];
    graph->modifiers[0] = feet;
}
