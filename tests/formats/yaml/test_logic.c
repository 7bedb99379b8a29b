#include "support/typed.h"

#include <float.h>

TEST(inputs_have_short_and_long_forms) {
    const sn_scene_graph *graph =
        graph_from(context, "sinew: 1\ninputs:\n"
                            "  a: -.5\n  b: True\n  c: trigger\n  d: [1, 2, 3]\n"
                            "  e: {type: number, min: 2, max: 3}\n  f: {default: no}\n"
                            "  g: {type: vector, default: [4, 5, 6], space: model}\n  on: bool\n")
            .graph;
    static const struct {
        sn_input_type type;
        float first, last;
    } expected[] = {{SN_INPUT_NUMBER, -0.5f, 0}, {SN_INPUT_BOOL, 1, 0},   {SN_INPUT_TRIGGER, 0, 0},
                    {SN_INPUT_VECTOR, 1, 3},     {SN_INPUT_NUMBER, 2, 0}, {SN_INPUT_BOOL, 0, 0},
                    {SN_INPUT_VECTOR, 4, 6},     {SN_INPUT_BOOL, 0, 0}};
    assert_int_equal(graph->input_count, SN_COUNT_OF(expected));
    for (int32_t i = 0; i < graph->input_count; i++) {
        const sn_graph_input *input = &graph->inputs[i];
        assert_int_equal(input->type, expected[i].type);
        assert_near(input->initial[0], expected[i].first, 0);
        assert_near(input->initial[2], expected[i].last, 0);
        assert_near(input->min, i == 4 ? 2 : -FLT_MAX, 0);
        assert_near(input->max, i == 4 ? 3 : FLT_MAX, 0);
    }
    assert_string_equal(graph->inputs[7].name.text, "on");
}

TEST(a_layer_of_one_motion_is_a_machine_of_one_state) {
    const sn_graph_layer *layers =
        graph_from(context, "sinew: 1\nlayers:\n"
                            "  - {play: Walk, speed: -2}\n"
                            "  - {name: legs, blend: x, points: [{at: 1, play: Run}]}\n")
            .graph->layers;
    assert_string_equal(layers[0].name.text, "base");
    assert_int_equal(layers[0].state_count, 1);
    assert_string_equal(layers[0].states[0].name.text, "Walk");
    assert_near(layers[0].states[0].motion.speed.constant, -2, 0);
    assert_string_equal(layers[1].states[0].name.text, "legs");
    assert_near(layers[1].states[0].motion.speed.constant, 1, 0);
}

TEST(mistakes_at_the_top) {
    static const mistake mistakes[] = {
        {"^", "a graph is a mapping that begins with `sinew: 1`"},
        {"^- sinew: 1", "a graph is a mapping"},
        {"^name: a", "a graph needs `sinew: 1`"},
        {"sinew: ^2\nnew_key: 1", "graph format 2 is not supported by this version of Sinew"},
        {"sinew: ^one", "`sinew` needs the format's version, 1"},
        {"sinew: 1\n^layer: []", "unknown key `layer` in a graph; did you mean \"layers\"?"},
        {"sinew: 1\nlayers: ^{name: a}", "a list of layers, each begun with `- `, not a mapping"},
        {"sinew: 1\nlayers: [{play: a}, ^{play: b}]", "a layer needs `name`"},
    };
    assert_graph_mistakes("", mistakes);
}

TEST(mistakes_in_an_input) {
    static const mistake mistakes[] = {
        {" ^triger", "is not an input's type; did you mean \"trigger\"?"},
        {" ^0,5", "write decimals with a point"},
        {" ^.inf", "`x` needs a number"},
        {" ^nan", "is not an input's type"},
        {"^", "`x` needs a default, or a type such as trigger, but has no value"},
        {" {type: bool, default: ^2}", "`default` needs true or false"},
        {" {type: bool, ^min: 0}", "`min` is only for a number"},
        {" {type: trigger, ^default: true}", "`default` is not for a trigger"},
        {" {min: 1, max: ^0}", "a number that is `min` or more"},
        {" {default: ^2, max: 1}", "a number from `min` to `max`"},
    };
    assert_graph_mistakes("sinew: 1\ninputs:\n  x:", mistakes);
}

TEST(mistakes_in_a_layer) {
    static const mistake mistakes[] = {
        {"^name: a", "a layer needs `states`, `play` or `blend`"},
        {"play:^ #2",
         "`play` needs a clip's name, or none, but has no value; `#` starts a comment"},
        {"{play: a, ^entry: a}", "`entry` is only for a layer with `states`"},
        {"{^play: a, states: {a: none}}", "`play` cannot stand beside `states`"},
        {"states: ^[a, b]", "a mapping of one or more names to states, not a list of 2"},
        {"states: {a: ^{terminal: true}}", "a state needs `play`"},
        {"states: {a: {^paly: b}}", "did you mean \"play\"?"},
        {"states: {a: ^{blend: x}}", "a blend needs `points`"},
        {"states: {a: {play: b, ^points: []}}", "`points` is only for a `blend`"},
        {"{blend: x, points: [^{at: 0}]}", "a point needs `play`"},
        {"play: a\n    speed: ^1,5", "write decimals with a point"},
    };
    assert_graph_mistakes("sinew: 1\nlayers:\n  - ", mistakes);
}

TEST(mistakes_in_a_transition) {
    static const mistake mistakes[] = {
        {"^{to: a}", "a transition needs `from`"},
        {"{^form: a, to: a}", "did you mean \"from\"?"},
        {"{from: ^[], to: a}", "`from` needs a state's name, not a list of 0"},
        {"{from: a, to: ^[a]}", "`to` needs a state's name"},
        {"{from: a, to: a, ^except: a}", "`except` is only for `from: any`"},
        {"from: a\n    to: a\n    when: ^!grounded", "write `not`"},
        {"{from: a, to: a, when: \"^\"}", "`when` needs a condition"},
        {"{from: a, to: a, fade: ^-0.1}", "`fade` needs a time of 0 or more"},
        {"{from: a, to: a, at: ^finish}", "`at` needs a time"},
        {"{from: a, to: a, restart: ^maybe}", "true or false"},
    };
    assert_graph_mistakes("sinew: 1\nlayers:\n- states: {a: none}\n  transitions:\n  - ", mistakes);
}

#define LATER(text)                                                                                \
    { text, "is not supported by this version of Sinew" }
#define LATER_IN_STATE(key) LATER("layers: [{states: {a: {^" key ": 1}}}]")

TEST(what_the_format_reserves_is_refused_by_name) {
    static const mistake mistakes[] = {
        {"^sockets: {}", "`sockets` is not supported by this version of Sinew"},
        LATER("^masks: {}"),
        LATER("^modifiers: []"),
        LATER("^extends: a.yaml"),
        LATER("^joints: {}"),
        LATER("inputs: {a: {^smooth: 1}}"),
        LATER("inputs: {a: {type: trigger, ^buffer: 1}}"),
        LATER("inputs: {a: {type: ^transform}}"),
        LATER("inputs: {a: {type: vector, space: ^world}}"),
        LATER("clips: {a: {^events: []}}"),
        LATER("clips: {a: {^windows: {}}}"),
        LATER("clips: {a: {^additive: rest}}"),
        LATER("clips: {a: {^root_motion: true}}"),
        LATER("layers: [{^mask: a}]"),
        LATER("layers: [{^space: model}]"),
        LATER("layers: [{^creature: {}}]"),
        LATER("layers: [{^sequencer: {}}]"),
        LATER("layers: [{play: a, mode: ^additive}]"),
        LATER("layers: [{play: a, weight: ^0.5}]"),
        LATER("layers: [{play: a, weight: ^fade}]"),
        LATER("layers: [{blend: ^[x, y], points: []}]"),
        LATER("layers: [{blend: x, points: [{at: 0, ^blend: y}]}]"),
        LATER("layers: [{states: {a: none}, transitions: [{^via: inertia}]}]"),
        LATER("layers: [{states: {a: none}, transitions: [{^during: cancel}]}]"),
        LATER_IN_STATE("tags"),
        LATER_IN_STATE("enter"),
        LATER_IN_STATE("exit"),
        LATER_IN_STATE("random"),
        LATER_IN_STATE("match"),
        LATER_IN_STATE("states"),
        LATER_IN_STATE("time"),
        LATER_IN_STATE("sync"),
    };
    assert_graph_mistakes("sinew: 1\n", mistakes);
}

TEST(one_run_reports_every_mistake) {
    static const char text[] = "sinew: 1\nnmae: a\ninputs: {a: 1, a: 2, b: triger}\n"
                               "layers: [{play: a, speed: [], mask: b}]\n";
    sn_file file = typed_file(context, text, sizeof text - 1);
    assert_false(try_graph_file(context, &file, &(sn_scene){0}));
    assert_int_equal(context->error_count, 5);
    static const char *const places[] = {":2:1: ", ":3:16: ", ":3:25: ", ":4:27: ", ":4:31: "};
    for (size_t i = 0; i < SN_COUNT_OF(places); i++)
        assert_contains(messages_of(context), places[i]);
}

int main(void) {
    RUN_TESTS(CASE(inputs_have_short_and_long_forms),
              CASE(a_layer_of_one_motion_is_a_machine_of_one_state), CASE(mistakes_at_the_top),
              CASE(mistakes_in_an_input), CASE(mistakes_in_a_layer), CASE(mistakes_in_a_transition),
              CASE(what_the_format_reserves_is_refused_by_name),
              CASE(one_run_reports_every_mistake));
}
