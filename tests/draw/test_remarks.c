#include "draw/graph/graph.h"
#include "support/acting.h"
#include "support/rive_files.h"

#include <string.h>

// The line of the diagram that begins with `start`.
static const char *line_of(sn_context *context, sn_subject subject, const char *start) {
    sn_prose out = {.context = context};
    assert_done(context, sn_draw_dot(&subject, &out));
    assert_contains(out.text, start);
    const char *line = strstr(out.text, start);
    return sn_copy_text(context, line, strcspn(line, "\n"));
}

TEST(remarks_mark_a_graph_s_states_and_arrows) {
    const sn_remark remarks[] = {{{0, 1, SN_NONE}, "<stuck>", false},
                                 {{0, SN_NONE, 0}, "dead", true}};
    sn_subject subject = {
        play_machine(context, "a: once, b: half", "{from: a, to: b, when: go}").pack, "g.yaml", "",
        .remark_count = 2, .remarks = remarks};
    assert_contains(line_of(context, subject, " s1 [label"), "&#60;stuck&#62;");
    assert_contains(line_of(context, subject, " s0 -> s1"), "dead");
    assert_contains(line_of(context, subject, " s0 -> s1"), "penwidth");
    assert_null(strstr(line_of(context, subject, " s0 [label"), "penwidth"));
}

TEST(remarks_mark_one_layer_of_a_rive_machine) {
    const sn_remark remarks[] = {{{1, FIRST_ID, SN_NONE}, "stuck", false},
                                 {{0, FIRST_ID, 1}, "dead", false}};
    sn_file file = whole_puppet(context, false);
    sn_rive rive;
    assert_done(context, sn_read_rive(context, &file, &rive));
    sn_subject subject = {NULL, "p.riv", "", rive.artboards, rive.artboards->machines, 2, remarks};
    assert_contains(line_of(context, subject, "  s1_3 [label"), "stuck");
    assert_contains(line_of(context, subject, "s0_3 -> s0_5"), "dead");
    assert_null(strstr(line_of(context, subject, "  s0_3 [label"), "penwidth"));
}

int main(void) {
    RUN_TESTS(CASE(remarks_mark_a_graph_s_states_and_arrows),
              CASE(remarks_mark_one_layer_of_a_rive_machine));
}
