#include "support/acting.h"

#include <float.h>
#include <math.h>

enum { LEAN, GROUNDED, JUMP, TARGET };

static const char graph[] = "inputs: {lean: {default: 0.5, min: -1, max: 1}, grounded: true, jump: "
                            "trigger, target: [0, 1.5, 2]}\n"
                            "layers:\n"
                            "- states: {a: {play: once, speed: lean}, b: none}\n"
                            "  transitions: [{from: a, to: b, when: target.z > 2}]";

TEST(inputs_are_described_in_the_files_order) {
    const sn_pack *pack = play_graph(context, graph).pack;
    assert_int_equal(sn_input_count(pack), 4);
    assert_int_equal(sn_find_input(pack, "jump"), JUMP);
    assert_int_equal(sn_find_input(pack, "Jump"), SN_NONE);
    assert_int_equal(sn_find_input(pack, NULL), SN_NONE);
    sn_input_info lean = sn_get_input(pack, LEAN), target = sn_get_input(pack, TARGET);
    assert_true(lean.initial[0] == 0.5f && lean.min == -1 && lean.max == 1);
    assert_true(target.initial[1] == 1.5f && target.max == FLT_MAX);
    assert_string_equal(target.name, "target");
    assert_string_equal(sn_input_type_name(target.type), "vector");
    assert_string_equal(sn_input_type_name((sn_input_type)5), "");
    assert_string_equal(sn_get_input(pack, 4).name, "");
}

TEST(number_starts_at_its_default_and_is_clamped) {
    player p = play_graph(context, graph);
    step(&p, 0.2);
    assert_clip_time(&p, "once", 0.1);
    set_input(&p, "lean", 50);
    assert_near(playing(&p, "once").speed, 0.5, 0); // until the next step
    step(&p, 0.2);
    assert_clip_time(&p, "once", 0.3);
}

TEST(vector_reaches_conditions) {
    player p = play_graph(context, graph);
    step(&p, 0);
    assert_state(&p, "a");
    assert_true(sn_set_vector(p.actor, TARGET, (sn_vec3){0, 0, 3}));
    step(&p, 0);
    assert_state(&p, "b");
}

TEST(wrong_calls_change_nothing) {
    player p = play_graph(context, graph);
    uint64_t before = sn_logic_hash(p.actor);
    assert_false(sn_set_number(p.actor, LEAN, NAN));
    assert_false(sn_set_number(p.actor, LEAN, -INFINITY));
    assert_false(sn_set_number(p.actor, GROUNDED, 0));
    assert_false(sn_set_number(p.actor, SN_NONE, 0));
    assert_false(sn_set_bool(p.actor, JUMP, true));
    assert_false(sn_set_vector(p.actor, TARGET, (sn_vec3){1, 1, NAN}));
    assert_false(sn_set_vector(p.actor, LEAN, (sn_vec3){0, 0, 0}));
    assert_false(sn_fire(p.actor, GROUNDED));
    assert_false(sn_fire(p.actor, 4));
    assert_int_equal(sn_logic_hash(p.actor), before);
}

TEST(both_zeros_hash_alike) {
    player plus = play_graph(context, graph), minus = play_pack(context, plus.pack);
    set_input(&plus, "lean", 0.0f);
    set_input(&minus, "lean", -0.0f);
    assert_int_equal(sn_logic_hash(plus.actor), sn_logic_hash(minus.actor));
}

int main(void) {
    RUN_TESTS(CASE(inputs_are_described_in_the_files_order),
              CASE(number_starts_at_its_default_and_is_clamped), CASE(vector_reaches_conditions),
              CASE(wrong_calls_change_nothing), CASE(both_zeros_hash_alike));
}
