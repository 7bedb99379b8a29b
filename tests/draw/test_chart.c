#include "draw/graph/graph.h"
#include "support/acting.h"

#include <string.h>

static bool chart(sn_context *context, const char *graph, sn_prose *out) {
    *out = (sn_prose){.context = context};
    return sn_draw_chart(&(sn_subject){play_graph(context, graph).pack, "g.yaml", .title = "Title"},
                         out);
}

static const char *chart_of(sn_context *context, const char *graph) {
    sn_prose out;
    assert_done(context, chart(context, graph, &out));
    return out.text;
}

static const char *fighter =
    "inputs: {go: trigger, x: 0}\n"
    "clips:\n"
    "  jab:\n"
    "    duration: 1\n"
    "    events: [{at: 0.2, name: impact, type: hit, data: {damage: 3}}]\n"
    "    windows: {cancel: [0.5, 0.9]}\n"
    "  walk: {duration: 2, loop: true, events: [{at: 0.5, name: left, type: footstep}]}\n"
    "  spare: {duration: 0.5, loop: pingpong, events: [{at: 0.125, name: ping}]}\n"
    "layers:\n"
    "  - name: base\n"
    "    states:\n"
    "      quick: {play: jab, speed: 2, enter: [shout]}\n"
    "      back: {play: jab, speed: -1}\n"
    "      move: {blend: x, points: [{at: 0, play: walk}, {at: 1, play: walk, speed: 4}]}\n"
    "    transitions:\n"
    "      - {from: quick, to: move, at: end, fade: 0.1}\n"
    "      - {from: quick, to: back, when: go, during: cancel}\n"
    "      - {from: back, to: move, at: 0.1}\n";

// A timeline has 31 cells, so a tenth of a pass is three.
TEST(a_state_s_times_follow_its_speed) {
    const char *text = chart_of(context, fighter);
    assert_contains(
        text,
        "| quick | jab × 2 | once | 0.5 | 30 | `===============================` |\n"
        "| | hit impact | | 0.1 | 6 | `......*........................` |\n"
        "| | window cancel | | 0.25 to 0.45 | 15 to 27 | `...............[-----------]...` |\n"
        "| | to move at end, fade 0.1 s | | 0.5 | 30 | `..............................>` |\n"
        "| | to back during cancel, when go | | | | |\n");
    assert_contains(text, "| | hit impact | | 0.8 | 48 |");
    assert_contains(text, "| | window cancel | | 0.1 to 0.5 | 6 to 30 |");
    assert_contains(text, "| | to move at 0.1 s | | 0.9 | 54 |");
    assert_contains(text, "| repeat | 0.5 to 2 | 30 to 120 | |\n");
}

TEST(a_ping_pong_s_pass_is_there_and_back) {
    const char *text = chart_of(context, fighter);
    assert_contains(text, "| spare | | pingpong | 1 | 60 |");
    assert_contains(text, "| ping | custom | | | spare | 0.125 | 7.5 | |\n| ping | custom | | | "
                          "spare | 0.875 | 52.5 | |\n");
}

TEST(the_matrix_has_every_event_against_every_state_that_fires_it) {
    const char *text = chart_of(context, fighter);
    assert_contains(text, "| layer | state | shout | impact | cancel | (end) | left |\n");
    assert_contains(text, "| base | quick | x | x | x | x | |\n| base | back | | x | x | x | |\n| "
                          "base | move | | | | | x |\n");
    assert_contains(text,
                    "| impact | hit | base | quick | jab | 0.2 | 12 | damage: 3 |\n"
                    "| impact | hit | base | back | jab | 0.2 | 12 | damage: 3 |\n"
                    "| left | footstep | base | move | walk | 0.5 | 30 | left foot |\n| ping ");
    assert_contains(text, "| cancel | close | base | quick | jab | 0.9 | 54 | |\n");
    assert_contains(text, "| cancel | open | base | back | jab | 0.9 | 54 | |\n");
    assert_contains(text, "| shout | enter | base | quick | | on entry | | |\n");
}

TEST(names_are_never_markup) {
    const char *text = chart_of(context, "clips: {\"a|b\\\\|<i>&amp;`*x*` _y_ [z](u)\\n#\": "
                                         "{duration: 1}, snake_case: {duration: 1}}\n");
    assert_contains(
        text, "\n| a\\|b&#92;\\|&#60;i>&#38;amp;\\`\\*x\\*\\` \\_y\\_ \\[z\\](u)?\\# | | once |");
    assert_contains(text, "\n| snake_case | | once |");
}

TEST(a_chart_of_too_many_rows_is_refused) {
    sn_prose graph = {.context = context}, out;
    sn_say(&graph, "clips:\n  a:\n    duration: 1\n    events:\n");
    for (int i = 0; i < 500; i++) sn_say(&graph, "      - {at: 0, name: e}\n");
    sn_say(&graph, "layers:\n  - name: base\n    states:\n");
    for (int i = 0; i < SN_MAX_CHART_ROWS / 500; i++) sn_say(&graph, "      s%d: a\n", i);
    assert_false(chart(context, graph.text, &out));
    assert_contains(messages_of(context), "over the limit of 200000");
}

int main(void) {
    RUN_TESTS(CASE(a_state_s_times_follow_its_speed), CASE(a_ping_pong_s_pass_is_there_and_back),
              CASE(the_matrix_has_every_event_against_every_state_that_fires_it),
              CASE(names_are_never_markup), CASE(a_chart_of_too_many_rows_is_refused));
}
