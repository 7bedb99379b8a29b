// `@lod`, `@park` and `@wake` in scripts.
#include "support/running.h"

static json_t *play(sn_context *context, const char *file, const char *script) {
    scratch_text(context, "s.script", script);
    return json_lines_of(
        context, sn_format(context, "play %s --script s.script --steps 9 --joints #2", file));
}

TEST(any_level_plays_on_a_bare_model_with_the_same_logic) {
    write_arm(context);
    json_t *plain = play(context, "arm.bvh", ""),
           *far = play(context, "arm.bvh", "2 @lod 2\n4 @lod 99\n6 @park\n");
    for (int i = 0; i < 9; i++) {
        const char *path = sn_format(context, "%d/logic_hash", i);
        assert_string_equal(text_at(far, path), text_at(plain, path));
    }
}

static json_t *tip_at(json_t *lines, size_t step) {
    json_t *joints = value_at(json_array_get(lines, step - 1), "joints");
    return json_object_iter_value(json_object_iter(joints));
}

TEST(a_parked_actor_keeps_its_last_pose_or_else_rests) {
    write_arm(context);
    json_t *plain = play(context, "arm.bvh", ""),
           *parked = play(context, "arm.bvh", "1 @park\n3 @wake\n5 @park\n8 @wake\n");
    assert_numbers(tip_at(parked, 2), "position", 1e-6, 0, 2, 0);
    assert_true(json_equal(tip_at(parked, 7), tip_at(plain, 4)));
    assert_false(json_equal(tip_at(parked, 7), tip_at(plain, 7)));
    assert_string_equal(text_at(parked, "7/hash"), text_at(plain, "7/hash"));
}

int main(void) {
    RUN_TESTS(CASE(any_level_plays_on_a_bare_model_with_the_same_logic),
              CASE(a_parked_actor_keeps_its_last_pose_or_else_rests));
}
