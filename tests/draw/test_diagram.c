#include "base/hash.h"
#include "draw/graph/graph.h"
#include "support/acting.h"

#include <string.h>

static const char *draw(sn_context *context, const char *graph, const char *title,
                        bool (*format)(const sn_subject *subject, sn_prose *out)) {
    sn_prose out = {.context = context};
    sn_subject subject = {play_graph(context, graph).pack, "g.yaml", .title = title};
    assert_done(context, format(&subject, &out));
    return out.text;
}

// The line of DOT that holds `part`.
static const char *line_with(sn_context *context, const char *dot, const char *part) {
    assert_contains(dot, part);
    const char *start = strstr(dot, part);
    return sn_copy_text(context, start, strcspn(start, "\n"));
}

static int count_in(const char *text, const char *part) {
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part)) count++;
    return count;
}

// States go by number: idle 0, air 1, air/up 2, air/down 3, hurt 4, dead 5.
static const char *nested_graph(sn_context *context) {
    return machine(context,
                   "idle: loop, air: {states: {up: half, down: loop}, transitions: [{from: up, to: "
                   "down, at: end}]}, "
                   "hurt: {play: once, speed: 2}, dead: {play: once, terminal: true}",
                   "{from: any, except: [air/up], to: hurt, when: hit, restart: true}, "
                   "{from: [idle, hurt], to: air, when: go and x < 1, fade: 0.25}, "
                   "{from: air, to: dead, after: 3, fade: 0.5, via: inertia}, {from: air, to: "
                   "air/up, when: go}");
}

TEST(an_arrow_is_a_transition_as_it_was_written) {
    const char *dot = draw(context, nested_graph(context), "", sn_draw_dot);
    assert_int_equal(count_in(dot, " -> "), 6 + 2); // and two entry marks
    assert_contains(line_with(context, dot, "s2 -> s3"), ">at end<");
    const char *any = line_with(context, dot, "any6 -> s4");
    assert_contains(any, ">hit<");
    assert_contains(any, ">restarts, except air/up<");
    const char *into = line_with(context, dot, "s4 -> entry1");
    assert_contains(into, ">go and x &#60; 1<");
    assert_contains(into, ">fade 0.25 s<");
    assert_contains(into, "lhead=cluster1");
    const char *out = line_with(context, dot, "s3 -> s5");
    assert_contains(out, ">after 3 s<");
    assert_contains(out, ">inertia 0.5 s<");
    assert_contains(out, "ltail=cluster1");
    assert_contains(dot, ">from anywhere in air<");
}

TEST(a_state_shows_what_it_plays_and_how_it_ends) {
    const char *dot = draw(context, nested_graph(context), "", sn_draw_dot);
    assert_contains(line_with(context, dot, "  s0 ["), ">1 s, loops<");
    assert_contains(line_with(context, dot, "  s4 ["), ">once × 2<");
    assert_contains(line_with(context, dot, "  s5 ["), "peripheries=2");
    assert_contains(dot, "entry6 -> s0");
    assert_contains(dot, "entry1 -> s2");
}

TEST(a_crowded_layer_draws_a_list_of_sources_once) {
    const char *graph =
        machine(context, "a: none, b: none, c: none",
                "{from: [a, b, c], to: a, when: go}, {from: [a, b], to: c, when: hit}, "
                "{from: c, to: c, when: hit, fade: 1}, {from: a, to: b, when: go}");
    const char *dot = draw(context, graph, "", sn_draw_dot);
    assert_int_equal(count_in(dot, " -> "), 4 + 1);
    assert_int_equal(count_in(line_with(context, dot, "from0 ["), "<TR>"), 3);
    assert_contains(line_with(context, dot, "from3 -> s2"), ">hit<");
    assert_contains(line_with(context, dot, "s2 -> s2"), ">fade 1 s<");
}

TEST(graphviz_draws_every_cluster_state_and_arrow) {
    const char *svg = draw(context, nested_graph(context), "", sn_draw_svg);
    assert_int_equal(count_in(svg, "class=\"cluster\""), 2);
    assert_int_equal(count_in(svg, "class=\"node\""), 5 + 2 + 1); // entry marks, and `any`
    assert_int_equal(count_in(svg, "class=\"edge\""), 6 + 2);
}

TEST(names_come_out_of_graphviz_as_they_went_in) {
    const char *graph =
        machine(context,
                "\"<b>\\\"q\\\"\": none, \"\\\\N\\\\n\\\\\": none, \"a&amp;b&#60;\": none, "
                "\"]]>{|}\": none, \"x\\ny\\e\\uFFFF\": none",
                "");
    const char *svg = draw(context, graph, "\\G</text>", sn_draw_svg);
    static const char *const texts[] = {">&lt;b&gt;&quot;q&quot;<",
                                        ">\\N\\n\\<",
                                        ">a&amp;amp;b&amp;#60;<",
                                        ">]]&gt;{|}<",
                                        ">x?y?\?<",
                                        ">\\G&lt;/text&gt;<"};
    for (size_t i = 0; i < SN_COUNT_OF(texts); i++) assert_contains(svg, texts[i]);
}

TEST(no_title_upsets_graphviz) {
    static const char *const pieces[] = {"<",    ">", "&", "\"", "\\", "]", " ", "\n",
                                         "\xff", "é", "N", ";",  "#",  "-", "!", "/"};
    const char *graph = machine(context, "idle: loop", "");
    uint64_t dice = 1;
    for (int round = 0; round < 12; round++) {
        sn_prose title = {.context = context};
        for (int i = 0; i < 1 << round; i++)
            sn_say(&title, "%s", pieces[sn_random(&dice) % SN_COUNT_OF(pieces)]);
        assert_contains(draw(context, graph, title.text, sn_draw_svg), ">idle<");
    }
}

int main(void) {
    RUN_TESTS(CASE(a_crowded_layer_draws_a_list_of_sources_once),
              CASE(an_arrow_is_a_transition_as_it_was_written),
              CASE(a_state_shows_what_it_plays_and_how_it_ends),
              CASE(graphviz_draws_every_cluster_state_and_arrow),
              CASE(names_come_out_of_graphviz_as_they_went_in), CASE(no_title_upsets_graphviz));
}
