// `joints:`, a graph's own names for its rig's joints.
#include "support/acting.h"
#include "support/running.h"

#include <string.h>

#define RIG                                                                                        \
    "sinew: 1\n"                                                                                   \
    "rig: [{name: J0}, {name: J1, parent: J0, at: [1, 1, 0]}, {name: J2, parent: J0, at: [-1, 1, " \
    "0]}]\n"

static const char *uses(sn_context *context, const char *top, const char *left, bool mirrors) {
    const char *other = mirrors ? ", mirror: true" : "}, {joint: J2, box: 0.1";
    return sn_format(context,
                     "masks: {m: {%s: 0.5}}\nsockets: {s: %s}\nroles: {hips: %s}\n"
                     "body: [{joint: %s, box: 0.1%s}]\n"
                     "clips:\n"
                     "  c: {root_motion: {joint: %s}, keys: {%s: {move_z: [[0, 0], [1, 1]]}},\n"
                     "      tracks: [{target: %s, kind: scale, times: [0], values: [2, 2, 2]}]}\n"
                     "layers: [{play: c, mask: m}]\n",
                     top, left, top, left, other, top, top, left);
}

static const char *report_of(sn_context *context, const char *text, const char *command) {
    scratch_text(context, "g.yaml", text);
    return output_of(context, command);
}

TEST(an_alias_serves_wherever_the_joint_s_own_name_does) {
    const char *own = sn_format(context, RIG "%s", uses(context, "J0", "J1", false));
    const char *aliased = sn_format(context, RIG "joints: {top: J0, arm.l: J1, arm.r: J2}\n%s",
                                    uses(context, "top", "arm.l", true));
    static const char *const commands[] = {"play g.yaml --json --steps 9 --joints J0,J1,J2",
                                           "pose g.yaml --json --clip c --time 0.5 --vertices"};
    for (size_t i = 0; i < SN_COUNT_OF(commands); i++) {
        const char *expected = report_of(context, own, commands[i]);
        assert_string_equal(report_of(context, aliased, commands[i]), expected);
    }
    json_t *info = json_of(context, "info g.yaml");
    assert_string_equal(text_at(info, "joints/1/name"), "J1");
    assert_string_equal(text_at(info, "aliases/arm.l"), "J1");
    assert_string_equal(text_at(info, "sockets/0/joint"), "J1");
    assert_string_equal(text_at(info, "roles/hips"), "J0");
    assert_contains(output_of(context, "info g.yaml"), "arm.r  J2");
}

TEST(a_pack_keeps_aliases_and_they_come_before_the_file_s_names) {
    write_arm(context);
    scratch_text(context, "g.yaml",
                 "sinew: 1\ncharacter: arm.bvh\njoints: {base: elbow, elbow: base, grip: elbow}\n"
                 "clips: {again: {file: arm.bvh}}\nlayers: [{play: again}]\n");
    output_of(context, "bake g.yaml -o g.snp --header g.h");
    assert_contains(scratch_bytes(context, "g.h", NULL), "G_JOINT_GRIP = 1");
    size_t size = 0;
    const char *bytes = scratch_bytes(context, "g.snp", &size);
    const sn_pack *pack = view_in_context(context, bytes, size, NULL);
    assert_int_equal(sn_find_joint(pack, "base"), 1);
    assert_int_equal(sn_find_joint(pack, "elbow"), 0);
    assert_string_equal(sn_get_joint(pack, 0).name, "base");
    assert_int_equal(sn_joint_alias_count(pack), 3);
    assert_string_equal(sn_get_joint_alias(pack, 2).name, "grip");
    assert_int_equal(sn_get_joint_alias(pack, 3).joint, SN_NONE);
    // The borrowed clip still turns the file's elbow, and not the joint that the graph calls so.
    json_t *take = json_lines_of(context, "play g.snp --rate 1 --steps 1 --joints grip,elbow");
    assert_numbers(take, "0/joints/grip/position", 1e-4, 0, 1, 0);
    assert_numbers(take, "0/joints/grip/rotation", 1e-4, 0, 0, 0.70711, 0.70711);
    assert_numbers(take, "0/joints/elbow/rotation", 1e-4, 0, 0, 0, 1);
}

TEST(a_wrong_alias_is_blamed_once) {
    scratch_text(context, "g.yaml",
                 sn_format(context, RIG "joints: {top: J0, arm.l: j1, arm.r: J2}\n%s",
                           uses(context, "top", "arm.l", true)));
    assert_string_equal(failure_of(context, 1, "info g.yaml"),
                        "g.yaml:3:26: no joint \"j1\"; did you mean \"J1\"?\n");
}

#define SCALE(target) "{target: " target ", kind: scale, times: [0], values: [1, 1, 1]}"

TEST(a_joint_cannot_be_given_values_under_two_names) {
    static const char *const cases[][2] = {
        {"clips: {c: {keys: {J1: {move_x: 1}, arm: {move_y: 1}}}}",
         "4:37: \"arm\" is joint \"J1\""},
        {"clips: {c: {tracks: [" SCALE("arm") ", " SCALE("J1") "]}}", "under another name"},
        {"masks: {m: {J1: 1, arm: 0}}", "4:20: mask \"m\" names \"arm\" twice"}};
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        scratch_text(context, "g.yaml",
                     sn_format(context, RIG "joints: {arm: J1}\n%s", cases[i][0]));
        assert_contains(failure_of(context, 1, "info g.yaml"), cases[i][1]);
    }
}

int main(void) {
    RUN_TESTS(CASE(an_alias_serves_wherever_the_joint_s_own_name_does),
              CASE(a_pack_keeps_aliases_and_they_come_before_the_file_s_names),
              CASE(a_wrong_alias_is_blamed_once),
              CASE(a_joint_cannot_be_given_values_under_two_names));
}
