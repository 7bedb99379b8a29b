#include "support/random_graph.h"

#include "actor/actor.h"

#define PICK(seed, array) ((array)[pick_below(seed, SN_COUNT_OF(array))])

int pick_below(uint64_t *seed, size_t count) {
    return (int)(sn_random(seed) % count);
}

static const char *random_state(sn_context *context, uint64_t *seed, graph_manners manners) {
    static const char *const clips[] = {"once",  "half", "film",  "loop",
                                        "short", "pong", "still", "spot"};
    static const char *const speeds[] = {"1", "1", "1", "rate", "rate", "-1", "0.333", "2.5", "0"};
    const char *chosen[3];
    for (int i = 0; i < 3; i++) chosen[i] = PICK(seed, clips);
    int kind = pick_below(seed, 8);
    const char *motion = sn_format(context, "play: %s", chosen[0]);
    if (kind == 0 && manners == ANY_GRAPH) motion = "play: none";
    if (kind >= 5) {
        motion = sn_format(
            context, "blend: x, points: [{at: 0, play: %s}, {at: 2, play: %s}, {at: -1, play: %s}]",
            chosen[0], chosen[1], chosen[2]);
    }
    const char *speed = PICK(seed, speeds);
    return sn_format(context, "{%s, speed: %s, terminal: %s}", motion, speed,
                     pick_below(seed, 10) ? "false" : "true");
}

static const char *random_transition(sn_context *context, uint64_t *seed, graph_manners manners,
                                     int state_count) {
    static const char *const conditions[] = {"true",
                                             "true",
                                             "true",
                                             "on",
                                             "not on",
                                             "x > 0.5",
                                             "go",
                                             "hit and not off",
                                             "x / y < 1 or off",
                                             "not base.s0",
                                             "not go"};
    static const char *const ats[] = {"",           "",          "at: end, ", "at: end, ",
                                      "at: 0.25, ", "at: 70%, ", "at: 7f, ",  "at: 0, "};
    static const char *const afters[] = {
        "after: 0.11, ", "after: 20f, ", "after: 1.5, ", "after: 130%, ", "", "", "", ""};
    static const char *const fades[] = {
        "0", "0.1", "0.7", "40%", "0.5, ease: ease-in-out", "9f, ease: [0.3, -0.5, 0.6, 1.8]"};
    int from = pick_below(seed, (size_t)state_count + 1),
        to = pick_below(seed, (size_t)state_count);
    // An orderly graph takes time on every way back to an earlier state.
    bool must_wait = manners == ORDERLY_GRAPH && to <= from;
    const char *when =
        conditions[pick_below(seed, SN_COUNT_OF(conditions) - (manners == ORDERLY_GRAPH))];
    const char *at = PICK(seed, ats), *fade = PICK(seed, fades);
    const char *after = afters[pick_below(seed, must_wait ? 3 : SN_COUNT_OF(afters))];
    const char *source = from < state_count    ? sn_format(context, "s%d", from)
                         : pick_below(seed, 2) ? "any, restart: true"
                                               : "any, except: [s1]";
    return sn_format(context, "{from: %s, to: s%d, when: %s, %s%sfade: %s}", source, to, when, at,
                     after, fade);
}

const char *random_graph(sn_context *context, uint64_t *seed, graph_manners manners) {
    int state_count = 2 + pick_below(seed, 5);
    const char *states = "", *transitions = "";
    for (int i = 0; i < state_count; i++) {
        states = sn_format(context, "%ss%d: %s, ", states, i, random_state(context, seed, manners));
    }
    for (int i = state_count + pick_below(seed, 10); i > 0; i--) {
        transitions = sn_format(context, "%s%s, ", transitions,
                                random_transition(context, seed, manners, state_count));
    }
    return machine(context, states, transitions);
}

void steer_randomly(const player *p, uint64_t *seed) {
    static const float numbers[] = {0, 1, 1, 2, -1, 0.37f, 1.618f, -0.4f, 7};
    for (sn_input i = 0; i < sn_input_count(p->pack); i++) {
        if (pick_below(seed, 3) > 0) continue;
        // Only the call of the input's own type does anything.
        sn_set_number(p->actor, i, PICK(seed, numbers));
        sn_set_bool(p->actor, i, pick_below(seed, 2));
        sn_set_vector(p->actor, i, (sn_vec3){PICK(seed, numbers), 0, 1});
        sn_fire(p->actor, i);
    }
    int chance = pick_below(seed, 40);
    if (chance < 10) sn_stop(p->actor, 0, random_step(seed));
    if (chance > 0) return;
    sn_play_desc desc = {.loop = pick_below(seed, 2)};
    desc.speed = PICK(seed, numbers);
    desc.start = random_step(seed);
    desc.fade = random_step(seed);
    sn_play(p->actor, 0, pick_below(seed, 8), &desc);
}

sn_time random_step(uint64_t *seed) {
    switch (pick_below(seed, 8)) {
    case 0: return 0;
    case 1: return pick_below(seed, 3 * SN_SECOND);
    case 2: return SN_SECOND / 4 * pick_below(seed, 8);
    default: return SN_SECOND / 60 * (1 + pick_below(seed, 6));
    }
}

static void assert_sound_plan(const player *p) {
    sn_plan plan;
    sn_actor_plan(p->actor, &plan);
    float weights[SN_MAX_PLAN_DEPTH] = {0};
    int32_t depth = 0;
    for (const sn_plan_step *at = plan.steps; at < plan.steps + plan.count; at++) {
        if (at->op == SN_PLAN_BLEND) {
            assert_in_range(at->count, 2, depth);
            double total = 0;
            for (int32_t i = 0; i < at->count; i++) total += weights[--depth];
            assert_near(total, 1, 2e-5);
        } else if (at->clip != SN_NONE) {
            assert_in_range(at->clip, 0, sn_get_pack_info(p->pack).clip_count - 1);
            assert_in_range(at->time, 0, sn_get_clip(p->pack, at->clip).duration);
        }
        assert_true(at->weight > 0 && depth < SN_MAX_PLAN_DEPTH);
        weights[depth++] = at->weight;
    }
    assert_int_equal(depth, 1);
}

void play_randomly(const player *p, uint64_t *seed, int step_count) {
    for (int i = 0; i < step_count; i++) {
        assert_sound_plan(p);
        assert_non_null(state_of(p));
        steer_randomly(p, seed);
        sn_event item;
        sn_events events = {&item, 1, 0};
        sn_step result = sn_advance(p->actor, random_step(seed), &events);
        if (result.unfinished)
            assert_false(sn_advance(p->actor, result.time_left, NULL).unfinished);
    }
}
