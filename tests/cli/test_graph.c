#include "draw/graph/graph.h"
#include "support/running.h"

static const char *drawn(sn_context *context, const char *file, const char *output) {
    json_t *report = json_of(context, sn_format(context, "graph %s -o %s", file, output));
    size_t size;
    const char *text = scratch_bytes(context, output, &size);
    assert_int_equal(number_at(report, "bytes"), size);
    return text;
}

TEST(the_extension_chooses_what_is_written_and_a_pack_gives_the_same) {
    write_hero(context);
    output_of(context, "bake hero.yaml -o hero.snp");
    static const char *const cases[][2] = {
        {"a.dot", "digraph"}, {"a.SVG", "</svg>"}, {"a.md", "# Hero\n"}};
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        const char *text = drawn(context, "hero.yaml", cases[i][0]);
        assert_contains(text, cases[i][1]);
        assert_string_equal(drawn(context, "hero.snp", cases[i][0]), text);
    }
    assert_contains(output_of(context, "graph hero.yaml -o a.dot"), "3 states, 3 transitions");
    assert_contains(failure_of(context, 2, "graph hero.yaml -o a.png"), "must end in .svg");
}

TEST(a_model_has_a_chart_but_no_diagram) {
    write_arm(context);
    assert_contains(drawn(context, "arm.bvh", "a.md"), "| arm | | once | 1 | 60 |");
    assert_contains(failure_of(context, 1, "graph arm.bvh -o a.svg"), "has no states to draw");
    write_model(context, "'nodes': [{}]");
    assert_contains(failure_of(context, 1, "graph model.gltf -o a.md"), "no states and no clips");
}

TEST(without_graphviz_only_the_picture_is_refused) {
    write_hero(context);
    scratch_text(context, "old.svg", "the old picture");
    run_setting bare = {.variable = "PATH", .value = scratch_path(context, "")};
    run_result result = run_sinew_with(context, bare, "graph hero.yaml -o old.svg");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "install graphviz");
    assert_string_equal(scratch_bytes(context, "old.svg", NULL), "the old picture");
    assert_int_equal(run_sinew_with(context, bare, "graph hero.yaml -o a.dot").status, 0);
}

TEST(too_many_states_are_refused_as_a_picture_but_not_as_dot) {
    sn_prose graph = {.context = context};
    sn_say(&graph, "sinew: 1\nlayers:\n  - name: base\n    states:\n");
    for (int i = 0; i <= SN_MAX_DRAWN_STATES; i++) sn_say(&graph, "      state%d: none\n", i);
    scratch_text(context, "big.yaml", graph.text);
    assert_contains(failure_of(context, 1, "graph big.yaml -o a.svg"),
                    "201 states and 0 transitions are over");
    assert_contains(drawn(context, "big.yaml", "a.dot"), "state200");
}

int main(void) {
    RUN_TESTS(CASE(the_extension_chooses_what_is_written_and_a_pack_gives_the_same),
              CASE(a_model_has_a_chart_but_no_diagram),
              CASE(without_graphviz_only_the_picture_is_refused),
              CASE(too_many_states_are_refused_as_a_picture_but_not_as_dot));
}
