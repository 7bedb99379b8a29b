// `sinew diff`, and the snapshots that `play` writes and starts from.
#include "support/running.h"

#include <string.h>

static void write_scripts(sn_context *context) {
    write_hero(context);
    scratch_text(context, "a.script", "5 speed 1\n20 speed 2\n30 @end\n");
    scratch_text(context, "b.script", "5 speed 1\n21 speed 2\n40 @end\n");
}

static json_t *differing(sn_context *context, const char *line) {
    run_result result = run_sinew(context, sn_format(context, "%s --json", line));
    assert_int_equal(result.status, 1);
    assert_string_equal(result.err, "");
    return json_loads(result.out, 0, NULL);
}

TEST(two_scripts_give_the_first_step_and_field) {
    write_scripts(context);
    run_result result = run_sinew(context, "diff hero.yaml a.script b.script");
    assert_int_equal(result.status, 1);
    const char *line = "step 20: inputs.speed.set: 2 against 1\n";
    assert_memory_equal(result.out, line, strlen(line));
    json_t *json = differing(context, "diff hero.yaml a.script b.script");
    assert_true(json_is_false(value_at(json, "same")));
    assert_near(number_at(json, "step"), 20, 0);
    assert_string_equal(text_at(json, "differences/1/field"), "inputs.speed.value");
    json_decref(json);
    assert_string_equal(output_of(context, "diff hero.yaml a.script b.script --steps 19"),
                        "The same for 19 steps.\n");
}

TEST(scripts_are_compared_up_to_the_earlier_end) {
    write_scripts(context);
    scratch_text(context, "c.script", "5 speed 1\n20 speed 2\n31 attack\n");
    assert_near(number_at(json_of(context, "diff hero.yaml c.script a.script"), "step"), 30, 0);
}

TEST(play_goes_on_from_the_state_that_it_saved) {
    write_scripts(context);
    json_t *whole = json_lines_of(context, "play hero.yaml --script a.script --steps 45");
    output_of(context, "play hero.yaml --script a.script --save a.sns");
    json_t *rest = json_lines_of(context, "play hero.yaml --restore a.sns --steps 15");
    assert_string_equal(text_at(rest, "14/hash"), text_at(whole, "44/hash"));
    assert_contains(failure_of(context, 1, "play hero.yaml --restore a.script"),
                    "a.script: this is not a snapshot");
    failure_of(context, 2, "play hero.yaml --script a.script --save a.script");
}

TEST(snapshots_are_compared_with_each_other_and_with_a_script_s_end) {
    write_scripts(context);
    output_of(context, "play hero.yaml --script a.script --save a.sns");
    output_of(context, "play hero.yaml --script a.script --seed 9 --save b.sns");
    assert_string_equal(output_of(context, "diff hero.yaml a.sns a.script"), "The same.\n");
    assert_contains(run_sinew(context, "diff hero.yaml a.sns b.sns").out, "seed: 0 against 9\n");
    write_arm(context);
    assert_contains(failure_of(context, 1, "diff arm.bvh a.sns b.sns"),
                    "a.sns: the snapshot is of another graph");
    assert_contains(failure_of(context, 2, "diff hero.yaml a.sns"), "two snapshots or scripts");
}

TEST(a_script_s_seed_and_rate_stand_in_for_the_options) {
    write_hero(context);
    scratch_text(context, "s", "1 @seed 9\n1 @rate 144\n7 @end\n");
    assert_string_equal(output_of(context, "play hero.yaml --script s --rate 30 --json"),
                        output_of(context, "play hero.yaml --seed 9 --rate 144 --steps 7 --json"));
}

int main(void) {
    RUN_TESTS(CASE(two_scripts_give_the_first_step_and_field),
              CASE(scripts_are_compared_up_to_the_earlier_end),
              CASE(play_goes_on_from_the_state_that_it_saved),
              CASE(snapshots_are_compared_with_each_other_and_with_a_script_s_end),
              CASE(a_script_s_seed_and_rate_stand_in_for_the_options));
}
