// Each rule of `sinew check` on our own graphs, with its exceptions.
#include "support/checking.h"

#include <stdio.h>
#include <string.h>

typedef struct example {
    const char *states, *transitions, *findings;
} example;

#define INPUTS                                                                                     \
    "inputs: {x: 0, y: 0, rate: 1, on: true, off: false, go: trigger, aim: [1, 2, 3],\n"           \
    "  hit: {type: trigger, buffer: 0.2}, lean: {min: -1, max: 1}, slow: {smooth: 0.5}}\n"         \
    "clips: {once: {duration: 1, windows: {w: [0.2, 0.4]}}, half: {duration: 0.5},\n"              \
    "  loop: {duration: 1, loop: true}, still: {duration: 0}}\n"

static checked check_layer(sn_context *context, const char *states, const char *transitions) {
    return check_graph(context,
                       sn_format(context, INPUTS "layers:\n- states: {%s}\n  transitions: [%s]\n",
                                 states, transitions));
}

static void check_examples(sn_context *context, const example *examples, size_t count) {
    for (const example *e = examples; e < SN_END(examples, count); e++) {
        const checked c = check_layer(context, e->states, e->transitions);
        const char *found = findings_of(context, &c.report);
        if (strcmp(found, e->findings) != 0)
            fail_msg("{%s} [%s]\ngives \"%s\", not \"%s\"", e->states, e->transitions, found,
                     e->findings);
    }
}

#define CHECK_EXAMPLES(...)                                                                        \
    static const example examples[] = {__VA_ARGS__};                                               \
    check_examples(context, examples, SN_COUNT_OF(examples))

#define AB "a: loop, b: loop"
#define ABC "a: loop, b: loop, c: loop"
#define BACK "{from: any, to: a, when: go}, "
#define IF(condition)                                                                              \
    "{from: a, to: b, when: " condition ", at: end}, " BACK "{from: a, to: a, when: hit}"
#define NEVER "UNREACHABLE b; DEAD-TRANSITION a b"

TEST(conditions_are_decided_over_floats_and_ranges) {
    CHECK_EXAMPLES({AB, IF("x > 5 and x < 2"), NEVER}, {AB, IF("on and not on"), NEVER},
                   {AB, IF("x > 1 and x < 1.0000001"), NEVER}, // 1 + 2^-23 is the next float
                   {AB, IF("x > 1 and x < 1.0000003"), ""}, {AB, IF("lean > 1"), NEVER},
                   {AB, IF("lean >= 1"), ""}, {AB, IF("lean * 3 + 1 > 4"), NEVER},
                   {AB, IF("lean * 3 + 1 == 2.5"), ""}, {AB, IF("x < y and y < x"), NEVER},
                   {AB, IF("x + y > 3 and x + y < 2"), NEVER}, {AB, IF("x * y > 6 and x < -1"), ""},
                   {AB, IF("x * x < 0"), NEVER}, {AB, IF("x / y > 4 and x < 1"), ""},
                   {AB, IF("(on == off) and on and not off"), NEVER},
                   {AB, IF("aim.y < -2 and aim.z > 7"), ""}, {AB, IF("slow == 3"), ""});
}

TEST(arithmetic_that_is_too_hard_is_undecided_and_no_finding) {
    const checked c = check_layer(context, AB, IF("x - y > 1 and y - x > 1"));
    const char *found = findings_of(context, &c.report);
    assert_int_equal(found[0], '?');
    assert_contains(found, "No script was found that enters \"b\", and no proof that none does.");
}

TEST(an_earlier_transition_can_always_win) {
    CHECK_EXAMPLES(
        {ABC, BACK "{from: a, to: b, when: x > 1}, {from: a, to: c, when: x > 5}",
         "UNREACHABLE c; DEAD-TRANSITION a c"},
        {ABC, BACK "{from: a, to: c, when: x > 5}, {from: a, to: b, when: x > 1}", ""},
        {ABC,
         "{from: b, to: c, when: hit}, {from: any, to: a, when: hit}, {from: a, to: b, when: go}",
         "UNREACHABLE c; DEAD-TRANSITION b c"},
        {ABC, BACK "{from: a, to: b, after: 1.5}, {from: a, to: c, after: 2}",
         "UNREACHABLE c; DEAD-TRANSITION a c"},
        {ABC, BACK "{from: a, to: c, after: 2}, {from: a, to: b, after: 1.5}",
         "UNREACHABLE c; DEAD-TRANSITION a c"},
        {ABC, BACK "{from: a, to: c, after: 20}, {from: a, to: b, after: 1.5, when: on}", ""},
        // The values that lead into b also lead straight out of it.
        {ABC ", d: loop",
         BACK
         "{from: a, to: b, when: x > 2}, {from: b, to: c, when: x > 1}, {from: b, to: d, at: end}",
         "UNREACHABLE d; DEAD-TRANSITION b d"});
}

TEST(ranges_of_one_input_that_touch_or_nest_are_still_rivals) {
    CHECK_EXAMPLES(
        {ABC, BACK "{from: a, to: b, when: x <= 2}, {from: a, to: c, when: x == 2}",
         "UNREACHABLE c; DEAD-TRANSITION a c"},
        {ABC, BACK "{from: a, to: b, when: x < 2}, {from: a, to: c, when: x == 2}", ""},
        {ABC, BACK "{from: a, to: b, when: x >= 2}, {from: a, to: c, when: x == 2 and on}",
         "UNREACHABLE c; DEAD-TRANSITION a c"},
        {ABC, BACK "{from: a, to: b, when: x < 1 or x > 3}, {from: a, to: c, when: x == 4}",
         "UNREACHABLE c; DEAD-TRANSITION a c"});
}

TEST(a_state_with_thousands_of_transitions_is_decided) {
    enum { COUNT = 3500, ROOM = 48 };
    char *transitions = sn_alloc(context, COUNT + 2, ROOM), *end = transitions;
    end += sprintf(end, BACK);
    for (int i = 0; i < COUNT; i++)
        end += sprintf(end, "{from: a, to: b, when: x == %d}, ", i * 37 % COUNT + 1);
    sprintf(end, "{from: a, to: c, when: x == 1234}");
    const checked c = check_layer(context, ABC, transitions);
    assert_string_equal(findings_of(context, &c.report), "UNREACHABLE c; DEAD-TRANSITION a c");
}

// On its way up, `slow` is under 1 for a while, and the first transition holds.
TEST(a_witness_allows_for_an_input_on_its_way) {
    const checked c = check_layer(context, ABC,
                                  BACK "{from: a, to: b, when: slow < 1 and off}, "
                                       "{from: a, to: c, when: off and slow > 0}");
    const sn_state_report *last = &c.report.machines[0].layers[0].states[2];
    assert_non_null(last->witness);
    const player p = replay(context, c.pack, last->witness, 0);
    assert_state(&p, "c");
}

TEST(a_trigger_is_used_up_and_lapses) {
    CHECK_EXAMPLES(
        {AB, "{from: a, to: b, when: go}, {from: b, to: a, when: go}", ""},
        {AB, "{from: any, to: a, when: hit, restart: true}, {from: a, to: b, when: go, at: end}",
         NEVER},
        {AB, "{from: any, to: a, when: go, restart: true}, {from: a, to: b, when: hit, at: end}",
         ""},
        {"a: once, b: loop, c: loop",
         "{from: any, to: a, when: hit}, {from: a, to: b, when: go, at: end}, {from: a, to: c, at: "
         "end}",
         NEVER},
        {"a: once, b: loop, c: loop",
         "{from: any, to: a, when: go}, {from: a, to: b, when: hit, at: end}, {from: a, to: c, at: "
         "end}",
         ""});
}

TEST(windows_speeds_and_offsets_decide_what_comes_first) {
    CHECK_EXAMPLES({"a: once, b: loop, c: loop",
                    BACK "{from: a, to: b, when: on, during: w}, {from: a, to: c, at: 0.1}", NEVER},
                   {"a: once, b: loop, c: loop",
                    BACK "{from: a, to: b, when: on, during: w}, {from: a, to: c, at: 0.3}", ""},
                   {"a: {play: once, start: 0.4}, b: loop",
                    IF("on") ", {from: a, to: b, during: w}", "DEAD-TRANSITION a b"},
                   {"a: {play: once, speed: 0}, b: loop", IF("on"), NEVER},
                   {"a: {play: once, speed: lean}, b: loop", IF("on"), ""},
                   {"a: {play: once, time: y}, b: loop", IF("on"), ""},
                   {"a: {play: once, speed: -1}, b: loop, c: loop",
                    BACK "{from: a, to: b, at: 0.3}, {from: a, to: c, at: 0.6}", NEVER});
}

TEST(a_trap_is_a_finding_with_the_contracts_exceptions) {
    CHECK_EXAMPLES(
        {"a: loop", "", ""}, {AB, "{from: a, to: b, when: go}", "NO-EXIT b"},
        {"a: loop, b: {play: once, terminal: true}", "{from: a, to: b, when: go}", ""},
        {"a: loop, b: {terminal: true, states: {c: once}}", "{from: a, to: b, when: go}", ""},
        {AB, "{from: a, to: b, at: end}, {from: b, to: a, at: end}", "NO-EXIT a b"},
        {AB, "{from: a, to: b, when: on, at: end}, {from: b, to: a, at: end}", ""},
        {AB, "{from: a, to: b, when: lean <= 1, at: end}, {from: b, to: a, at: end}",
         "NO-EXIT a b"},
        {ABC,
         "{from: a, to: b, at: end}, {from: b, to: c, when: on}, {from: c, to: b, when: not on}",
         "NO-EXIT b c"},
        {AB, "{from: a, to: b, when: go}, {from: b, to: a, when: lean > 2}",
         "NO-EXIT b; DEAD-TRANSITION b a"},
        {"a: loop, m: {states: {p: once, q: once}, transitions: [{from: p, to: q, at: end}]}",
         "{from: a, to: m, when: go}, {from: m, to: a, after: 5}", ""});
}

TEST(spins_take_no_time_and_flickers_no_clips_end) {
    CHECK_EXAMPLES(
        {AB, "{from: a, to: b}, {from: b, to: a}", "NO-EXIT a b; SPIN a b"},
        {AB, "{from: a, to: b, when: x >= 1}, {from: b, to: a, when: x <= 1, fade: 0.3}",
         "SPIN a b"},
        {AB, "{from: a, to: b, when: x > 1}, {from: b, to: a, when: x <= 1}", ""},
        {AB, BACK "{from: any, to: b, when: on, restart: true}", "SPIN b"},
        {"a: still, b: still", "{from: a, to: b, when: on, at: end}, {from: b, to: a, at: end}",
         "SPIN a b"},
        {AB, "{from: a, to: b, when: on, at: 0}, {from: b, to: a, at: 0}", "SPIN a b"},
        {AB, "{from: a, to: b, when: off}, {from: b, to: a, after: 0.1}", "FLICKER a b"},
        {AB, "{from: a, to: b, when: slow > 2}, {from: b, to: a, after: 0.1}", "FLICKER a b"},
        {AB, "{from: a, to: b, when: off}, {from: b, to: a, after: 1}", ""},
        {AB, "{from: a, to: b, when: go}, {from: b, to: a, after: 0.1}", ""});
}

static const char *findings_with_layers(sn_context *context, const char *base, const char *top) {
    const checked c = check_graph(
        context, sn_format(context,
                           INPUTS "layers:\n- {name: base, states: {" ABC "}, transitions: [%s]}\n"
                                  "- {name: top, states: {p: loop, q: loop}, transitions: [%s]}\n",
                           base, top));
    return findings_of(context, &c.report);
}

TEST(layers_are_checked_together_where_they_ask_about_each_other) {
    const char *base = BACK "{from: a, to: b, when: on}, {from: b, to: c, when: on}";
    assert_string_equal(
        findings_with_layers(context, base,
                             "{from: p, to: q, when: base.c}, {from: q, to: p, when: base.a}"),
        "");
    assert_string_equal(
        findings_with_layers(context, base,
                             "{from: p, to: q, when: base.b}, {from: p, to: p, when: go}"),
        "UNREACHABLE q; DEAD-TRANSITION p q");
    assert_string_equal(
        findings_with_layers(context,
                             "{from: a, to: b, when: top.p}, {from: b, to: a, when: top.q}, {from: "
                             "any, to: c, when: go}, {from: c, to: a, when: hit}",
                             "{from: p, to: q, when: base.b}, {from: q, to: p, when: base.a}"),
        "SPIN a b; FLICKER p q");
}

TEST(a_slot_may_last_any_time) {
#define PLAYING(clip)                                                                              \
    "layers:\n- states: {a: " clip ", b: loop, c: loop}\n  transitions: [" BACK                    \
    "{from: a, to: b, after: 2}, {from: a, to: c, at: end}]\n"
    const char *fixed = INPUTS PLAYING("once"),
               *bound = INPUTS "slots: {move: once}\n" PLAYING("move");
    const checked first = check_graph(context, fixed), second = check_graph(context, bound);
    assert_string_equal(findings_of(context, &first.report), NEVER);
    assert_int_equal(findings_of(context, &second.report)[0], '?');
    assert_contains(second.report.assumptions[1], "slot");
}

TEST(a_witness_is_short_and_replays) {
    static const struct {
        const char *transitions, *script;
    } cases[] = {{"{from: a, to: b, when: go}, {from: b, to: c, when: on}", "1 go\n"},
                 {"{from: a, to: b, when: go}, {from: b, to: c, when: go}", "1 go\n2 go\n"},
                 {"{from: a, to: b, when: x > 2.5}, {from: b, to: c, when: x < 2.7 and off}",
                  "1 x 2.6\n1 off true\n"},
                 {"{from: a, to: b, at: end}, {from: b, to: c, after: 30}", "1 @dt 31\n"},
                 {"{from: a, to: b}, {from: b, to: c}", "# no input is needed\n"}};
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        const checked c = check_layer(context, ABC, cases[i].transitions);
        const sn_finding *trap = finding_of(&c.report, SN_RULE_NO_EXIT);
        assert_string_equal(sn_script_of(context, trap->witness), cases[i].script);
        const player p = replay(context, c.pack, trap->witness, 0);
        assert_state(&p, "c");
    }
}

TEST(what_nothing_uses_is_a_note) {
    const checked c =
        check_graph(context, "inputs: {a: 0, b: 0, c: 1, d: 1, e: true, idle: trigger}\n"
                             "clips: {one: {duration: 1}, two: {duration: 1}, spare: {duration: "
                             "1}, ref: {duration: 1},\n"
                             "        add: {duration: 1, additive: ref}, fallback: {duration: 1}}\n"
                             "slots: {move: fallback}\n"
                             "layers:\n- {blend: a, speed: b, points: [{at: 0, play: one, mirror: "
                             "e}, {at: 1, play: two, speed: c}, {at: 2, play: move}]}\n"
                             "- {name: top, play: add, weight: d, mode: additive}\n");
    assert_int_equal(c.report.finding_count, 2);
    assert_string_equal(c.report.findings[0].name, "g.yaml:MO-UNUSED:input idle");
    assert_string_equal(c.report.findings[1].name, "g.yaml:MO-UNUSED:clip spare");
    assert_int_equal(c.report.findings[1].severity, SN_NOTE);
    assert_int_equal(c.report.findings[1].place.line, 2);
}

TEST(a_clip_that_only_a_level_plays_is_used) {
    const checked c =
        check_graph(context, "clips: {a: {duration: 1}, sway: {duration: 1, loop: true}}\n"
                             "lod: [{from: 10, idle: sway}]\nlayers: [{play: a}]\n");
    assert_int_equal(c.report.finding_count, 0);
}

int main(void) {
    RUN_TESTS(CASE(conditions_are_decided_over_floats_and_ranges),
              CASE(arithmetic_that_is_too_hard_is_undecided_and_no_finding),
              CASE(an_earlier_transition_can_always_win),
              CASE(ranges_of_one_input_that_touch_or_nest_are_still_rivals),
              CASE(a_state_with_thousands_of_transitions_is_decided),
              CASE(a_witness_allows_for_an_input_on_its_way), CASE(a_trigger_is_used_up_and_lapses),
              CASE(windows_speeds_and_offsets_decide_what_comes_first),
              CASE(a_trap_is_a_finding_with_the_contracts_exceptions),
              CASE(spins_take_no_time_and_flickers_no_clips_end),
              CASE(layers_are_checked_together_where_they_ask_about_each_other),
              CASE(a_slot_may_last_any_time), CASE(a_witness_is_short_and_replays),
              CASE(what_nothing_uses_is_a_note), CASE(a_clip_that_only_a_level_plays_is_used));
}
