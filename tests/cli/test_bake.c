#include "support/running.h"

#include <unistd.h>

static void copy_arm(sn_context *context, const char *name) {
    write_arm(context);
    scratch_text(context, name, scratch_bytes(context, "arm.bvh", NULL));
}

TEST(the_report_gives_the_sizes_and_an_error_within_the_tolerance) {
    write_arm(context);
    json_t *report = json_of(context, "bake arm.bvh -o arm.snp --tolerance 0.002 --shell 0.5");
    size_t size;
    scratch_bytes(context, "arm.snp", &size);
    assert_int_equal(number_at(report, "bytes"), size);
    assert_near(number_at(report, "tolerance"), 0.002, 0);
    assert_near(number_at(report, "shell"), 0.5, 0);
    assert_string_equal(text_at(report, "clips/0/name"), "arm");
    assert_in_range(number_at(report, "clips/0/bytes"), 1, size);
    assert_int_equal(number_at(report, "clips/0/raw_bytes"), 3 * 3 * 40);
    assert_near(number_at(report, "clips/0/max_error"), 0.001, 0.001);
    assert_contains(output_of(context, "bake arm.bvh -o arm.snp"), "max error");
}

TEST(a_preset_gives_the_tolerance_unless_one_is_given) {
    write_arm(context); // 2 tall
    const double usual = number_at(json_of(context, "bake arm.bvh -o arm.snp"), "tolerance");
    assert_near(usual, 0.0001 * 2 / 1.8, 1e-12);
    assert_near(number_at(json_of(context, "bake arm.bvh -o arm.snp --preset mobile"), "tolerance"),
                10 * usual, 1e-12);
    assert_near(
        number_at(json_of(context, "bake arm.bvh -o arm.snp --preset mobile --tolerance 0.5"),
                  "tolerance"),
        0.5, 0);
    assert_contains(failure_of(context, 2, "bake arm.bvh -o arm.snp --preset phone"),
                    "desktop or mobile");
    assert_contains(failure_of(context, 2, "info arm.snp --preset mobile"), "already baked");
}

TEST(any_number_of_threads_writes_the_same_pack) {
    copy_arm(context, "second.bvh");
    output_of(context, "bake arm.bvh second.bvh -o one.snp --threads 1");
    output_of(context, "bake arm.bvh second.bvh -o many.snp --threads 5");
    size_t size, other_size;
    const char *one = scratch_bytes(context, "one.snp", &size);
    const char *many = scratch_bytes(context, "many.snp", &other_size);
    assert_int_equal(size, other_size);
    assert_memory_equal(one, many, size);
}

TEST(later_files_add_their_clips) {
    copy_arm(context, "second.bvh");
    output_of(context, "bake arm.bvh second.bvh -o both.snp --scale 0.5");
    json_t *pose = json_of(context, "pose both.snp --clip second --time 1");
    assert_numbers(pose, "joints/2/position", 1e-3, -0.5, 0.5, 0);
}

TEST(no_mesh_leaves_the_meshes_out) {
    scratch_text(context, "ball.yaml", "sinew: 1\nbody: [{joint: root, ellipsoid: 0.5}]\n");
    double whole = number_at(json_of(context, "bake ball.yaml -o whole.snp"), "bytes");
    double bare = number_at(json_of(context, "bake ball.yaml -o bare.snp --no-mesh"), "bytes");
    assert_true(bare < whole);
    assert_int_equal(count_at(json_of(context, "info whole.snp"), "meshes"), 1);
    assert_int_equal(count_at(json_of(context, "info bare.snp"), "meshes"), 0);
}

TEST(the_depfile_lists_every_file_read_in_make_s_spelling) {
    copy_arm(context, "a b#$:.bvh");
    scratch_text(context, "g.yaml", "sinew: 1\ncharacter: \"a b#$:.bvh\"\n");
    output_of(context, "bake g.yaml arm.bvh -o '5% x.snp' --depfile x.d");
    assert_string_equal(scratch_bytes(context, "x.d", NULL),
                        "5\\%\\ x.snp: g.yaml \\\n  a\\ b\\#$$\\:.bvh \\\n  arm.bvh\n");
}

TEST(a_name_that_would_start_a_make_command_is_refused) {
    copy_arm(context, "a;b.bvh");
    const char *message = failure_of(context, 1, "bake a;b.bvh -o x.snp --depfile x.d");
    assert_contains(message, "x.d: a Make rule cannot name \"a;b.bvh\"");
    assert_false(scratch_exists(context, "x.snp") || scratch_exists(context, "x.d"));
}

TEST(no_output_may_be_an_input_by_any_name) {
    write_arm(context);
    const char *before = scratch_bytes(context, "arm.bvh", NULL);
    scratch_text(context, "g.yaml", "sinew: 1\ncharacter: arm.bvh\n");
    assert_int_equal(symlink("arm.bvh", scratch_path(context, "link.png")), 0);
    static const char *const lines[] = {"bake arm.bvh -o ./arm.bvh", "bake g.yaml -o arm.bvh",
                                        "bake arm.bvh -o link.png", "render arm.bvh -o link.png",
                                        "bake arm.bvh -o x.snp --depfile arm.bvh"};
    for (size_t i = 0; i < SN_COUNT_OF(lines); i++) {
        assert_contains(failure_of(context, 2, lines[i]), "would destroy the input \"arm.bvh\"");
    }
    assert_string_equal(scratch_bytes(context, "arm.bvh", NULL), before);
    assert_contains(failure_of(context, 2, "bake arm.bvh -o x --depfile x"), "a name of its own");
    assert_contains(failure_of(context, 2, "bake arm.bvh -o x --depfile ./x"), "a name of its own");
}

TEST(a_failed_bake_leaves_the_old_output_whole) {
    write_arm(context);
    write_hero(context);
    output_of(context, "bake arm.bvh -o arm.snp");
    scratch_text(context, "old.snp", "the old pack");
    scratch_text(context, "cut.bvh", "HIERARCHY\nROOT base {\n");
    static const char *const cases[][2] = {
        {"cut.bvh", "cut.bvh:"},
        {"arm.bvh cut.bvh", "cut.bvh:"},
        {"arm.bvh hero.yaml", "hero.yaml:"},
        {"arm.snp", "arm.snp: is already a pack"},
        {"arm.bvh arm.snp", "arm.snp: is already a pack"},
        {"arm.bvh --depfile no/x.d", "no/x.d: cannot be written"}};
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        const char *line = sn_format(context, "bake %s -o old.snp", cases[i][0]);
        assert_contains(failure_of(context, 1, line), cases[i][1]);
        assert_string_equal(scratch_bytes(context, "old.snp", NULL), "the old pack");
    }
}

int main(void) {
    RUN_TESTS(CASE(the_report_gives_the_sizes_and_an_error_within_the_tolerance),
              CASE(a_preset_gives_the_tolerance_unless_one_is_given),
              CASE(any_number_of_threads_writes_the_same_pack), CASE(later_files_add_their_clips),
              CASE(no_mesh_leaves_the_meshes_out),
              CASE(the_depfile_lists_every_file_read_in_make_s_spelling),
              CASE(a_name_that_would_start_a_make_command_is_refused),
              CASE(no_output_may_be_an_input_by_any_name),
              CASE(a_failed_bake_leaves_the_old_output_whole));
}
