#include "support/running.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The hips go `z` forward while the knee bends by `bend`.
static void write_take(sn_context *context, const char *name, int z, int bend) {
    scratch_text(
        context, name,
        sn_format(context,
                  "HIERARCHY\nROOT hips {\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
                  "JOINT knee {\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
                  "End Site {\nOFFSET 0 1 0\n}\n}\n}\nMOTION\nFrames: 3\nFrame Time: 0.5\n"
                  "0 0 0 0 0 0\n0 0 %d %d 0 0\n0 0 %d 0 %d 0\n",
                  z, bend, 2 * z, bend));
}

static void write_graph(sn_context *context) {
    static const char *const files[] = {"rig.bvh", "a.bvh", "b.bvh", "c.bvh", "d.bvh", "e.bvh"};
    for (int i = 0; i < 6; i++) write_take(context, files[i], i, 10 * i + 5);
    scratch_text(
        context, "g.yaml",
        "sinew: 1\ncharacter: rig.bvh\nsockets: {tip: knee}\nslots: {emote: walk}\nclips:\n"
        "  walk: {file: a.bvh, root_motion: true, loop: true, events: [{at: 0.5, name: step}]}\n"
        "  run: {file: b.bvh, root_motion: true, windows: {cancel: [0.1, 0.4]}}\n"
        "  lean: {file: c.bvh, additive: 'odd, one'}\n"
        "  'odd, one': {file: d.bvh}\n"
        "  dance_1: {file: e.bvh, stream: true, fallback: walk}\n"
        "  dance_2: {duration: 1, stream: true, keys: {knee: {rotate_x: 30}}}\n"
        "layers: [{states: {go: walk, show: emote}}]\n");
}

static bool are_same(sn_context *context, const char *first, const char *second) {
    size_t size, other_size;
    const char *bytes = scratch_bytes(context, first, &size),
               *other = scratch_bytes(context, second, &other_size);
    return size == other_size && memcmp(bytes, other, size) == 0;
}

// As a build would: "first.snp", and "0.snp" onward. Returns how many of those.
static size_t bake_apart(sn_context *context, const char *source) {
    output_of(context, sn_format(context, "bake %s --no-poses -o first.snp", source));
    json_t *clips = value_at(
        json_of(context, sn_format(context, "bake %s --list -o list.txt", source)), "clips");
    for (size_t i = 0; i < json_array_size(clips); i++) {
        output_of(context, sn_format(context, "bake %s --clips %s -o %zu.snp", source,
                                     json_string_value(json_array_get(clips, i)), i));
    }
    return json_array_size(clips);
}

static void assert_links_to_the_whole(sn_context *context, const char *source) {
    const size_t count = bake_apart(context, source);
    output_of(context, sn_format(context, "bake %s -o whole.snp", source));
    assert_false(are_same(context, "first.snp", "whole.snp"));
    const char **parts = SN_NEW(context, const char *, count);
    for (size_t i = 0; i < count; i++) parts[i] = sn_format(context, "%zu.snp", i);
    for (uint64_t round = 0, draw = 1; round < 4; round++) {
        const char *list = "";
        for (size_t left = count; left > 0; left--) {
            draw = draw * 6364136223846793005u + 1442695040888963407u;
            const char **chosen = &parts[(draw >> 33) % left], *part = *chosen;
            *chosen = parts[left - 1];
            parts[left - 1] = part;
            list = sn_format(context, "%s%s%s", list, part, round % 2 ? "\r\n" : "\n");
        }
        scratch_text(context, "parts.txt", list);
        assert_int_equal(
            count_at(json_of(context, "link first.snp --parts parts.txt -o linked.snp"), "missing"),
            0);
        assert_true(are_same(context, "linked.snp", "whole.snp"));
    }
}

TEST(parts_link_to_the_pack_of_one_bake_in_any_order) {
    write_graph(context);
    assert_links_to_the_whole(context, "g.yaml");
    assert_string_equal(scratch_bytes(context, "list.txt", NULL), "walk\nrun\nlean\n#3\nrig\n");
    assert_links_to_the_whole(context, "g.yaml --library");
    assert_string_equal(scratch_bytes(context, "list.txt", NULL), "dance_1\ndance_2\n");
    scratch_text(context, "v.yaml", "extends: g.yaml\nclips: {run: null, rig: {mirror: true}}\n");
    assert_links_to_the_whole(context, "v.yaml --tolerance 0.01");
}

TEST(so_do_those_of_real_files) {
    if (!have_assets()) skip();
    char assets[PATH_MAX];
    assert_non_null(realpath(ASSETS, assets));
    assert_int_equal(symlink(assets, scratch_path(context, "assets")), 0);
    assert_links_to_the_whole(context, "assets/characters/Fox.glb");
    scratch_text(
        context, "g.yaml",
        "sinew: 1\ncharacter: {file: assets/bvh/accad/Male1_A7_Crouch.bvh, scale: 0.01}\nclips:\n"
        "  walk: {file: assets/bvh/accad/Male1_B3_Walk.bvh, scale: 0.01, root_motion: true, "
        "footsteps: auto}\n"
        "  skip: {file: assets/bvh/accad/Male1_A13_Skipping.bvh, scale: 0.01, in_place: true, "
        "range: [0, 1]}\n");
    assert_links_to_the_whole(context, "g.yaml");
}

static const char *files_of(sn_context *context, const char *clip) {
    output_of(context, sn_format(context, "bake g.yaml --clips %s -o p --depfile p.d", clip));
    char *text = (char *)scratch_bytes(context, "p.d", NULL), *end = text;
    for (const char *at = text; *at; at++) {
        if (*at != '\\' && *at != '\n' && (*at != ' ' || end[-1] != ' ')) *end++ = *at;
    }
    *end = 0;
    return text + strlen("p: g.yaml ");
}

TEST(a_part_reads_only_the_files_that_its_clip_depends_on) {
    write_graph(context);
    assert_string_equal(files_of(context, "run"), "rig.bvh b.bvh");
    assert_string_equal(files_of(context, "lean"), "rig.bvh c.bvh d.bvh");
    assert_string_equal(files_of(context, "#3"), "rig.bvh d.bvh");
    assert_string_equal(files_of(context, "dance_*,rig"), "rig.bvh e.bvh");
    assert_int_equal(unlink(scratch_path(context, "a.bvh")), 0);
    assert_string_equal(files_of(context, "run"), "rig.bvh b.bvh");
}

TEST(a_clip_that_cannot_settle_the_root_joint_reads_those_that_can) {
    write_graph(context);
    write_take(context, "b.bvh", 0, 20); // it stands still
    assert_string_equal(files_of(context, "run"), "rig.bvh b.bvh a.bvh");
    assert_links_to_the_whole(context, "g.yaml");
    scratch_text(context, "base.yaml", scratch_bytes(context, "g.yaml", NULL));
    scratch_text(context, "g.yaml",
                 "extends: base.yaml\nclips: {walk: {root_motion: {joint: hips}}}\n");
    assert_string_equal(files_of(context, "run"), "base.yaml rig.bvh b.bvh");
    assert_links_to_the_whole(context, "g.yaml");
}

TEST(missing_parts_are_named_and_streamed_ones_wait_to_be_asked_for) {
    write_graph(context);
    bake_apart(context, "g.yaml");
    output_of(context, "bake g.yaml --library -o dances.snp");
    const run_result run =
        run_sinew(context, "link first.snp 0.snp 2.snp 4.snp dances.snp -o o.snp");
    assert_int_equal(run.status, 0);
    assert_string_equal(
        run.err, "warning: o.snp: clip \"run\" is still without poses, since no part has them\n");
    assert_int_equal(count_at(json_of(context, "info o.snp"), "not_resident"), 3);
    output_of(context, "link o.snp 1.snp dances.snp --streamed -o all.snp");
    assert_int_equal(count_at(json_of(context, "info all.snp"), "not_resident"), 0);
    assert_string_equal(
        output_of(context, "play all.snp --clip dance_1 --joints knee --json"),
        output_of(context, "play g.yaml --library dances.snp --clip dance_1 --joints knee --json"));
}

TEST(unknown_clips_are_appended_with_their_events_and_travel) {
    write_graph(context);
    scratch_text(
        context, "more.yaml",
        "extends: g.yaml\nclips:\n  x: {file: e.bvh, root_motion: true, events: [{at: 0.25, "
        "name: clap, socket: tip, data: {loud: yes}}]}\n  y: {file: c.bvh, additive: x}\n  z: "
        "{file: d.bvh}\n");
    output_of(context, "bake g.yaml -o g.snp");
    output_of(context, "bake more.yaml --clips y -o y.snp");
    output_of(context, "bake more.yaml --clips z -o z.snp");
    output_of(context, "link g.snp y.snp z.snp -o one.snp");
    output_of(context, "link g.snp z.snp y.snp z.snp -o two.snp");
    assert_true(are_same(context, "one.snp", "two.snp"));
    json_t *steps = json_lines_of(context, "play one.snp --clip x --rate 4");
    assert_string_equal(text_at(steps, "0/events/0/name"), "clap");
    assert_numbers(steps, "3/root/position", 1e-4, 0, 0, 10);
    assert_true(
        json_equal(value_at(json_of(context, "pose one.snp --clip z --time 0.5"), "joints"),
                   value_at(json_of(context, "pose more.yaml --clip z --time 0.5"), "joints")));
}

TEST(stale_and_foreign_parts_are_refused_and_the_output_stays) {
    write_graph(context);
    bake_apart(context, "g.yaml");
    scratch_text(context, "o.snp", "old");
    output_of(context, "bake g.yaml --clips lean --tolerance 0.2 -o rough.snp");
    assert_contains(failure_of(context, 1, "link first.snp rough.snp 2.snp -o o.snp"),
                    "other poses for clip \"lean\"");
    write_take(context, "a.bvh", 7, 7);
    write_take(context, "b.bvh", 8, 8);
    output_of(context, "bake g.yaml --no-poses -o first.snp");
    const char *errors = failure_of(context, 1, "link first.snp 0.snp 1.snp 2.snp -o o.snp");
    assert_contains(errors, "0.snp: is stale: its clip \"walk\"");
    assert_contains(errors, "1.snp: is stale: its clip \"run\"");
    assert_null(strstr(errors, "2.snp"));
    write_hero(context);
    output_of(context, "bake hero.yaml --library -o hero.snp");
    assert_contains(failure_of(context, 1, "link first.snp hero.snp -o o.snp"),
                    "hero.snp: does not fit first.snp");
    assert_contains(failure_of(context, 1, "link first.snp g.yaml -o o.snp"),
                    "g.yaml: is not a pack");
    scratch_text(context, "parts.txt", "2.snp\n\nlost.snp\n");
    assert_contains(failure_of(context, 1, "link first.snp --parts parts.txt -o o.snp"),
                    "parts.txt:3:1");
    assert_contains(failure_of(context, 2, "link first.snp 2.snp -o 2.snp"), "would destroy");
    assert_string_equal(scratch_bytes(context, "o.snp", NULL), "old");
}

TEST(a_library_holds_the_clips_that_were_asked_for) {
    write_graph(context);
    json_t *later = json_of(context, "bake rig.bvh a.bvh b.bvh --library -o l.snp");
    assert_int_equal(count_at(later, "clips"), 2);
    assert_string_equal(text_at(later, "clips/0/name"), "a");
    assert_string_equal(run_sinew(context, "bake a.bvh a.bvh --library -o l.snp").err, "");
    assert_contains(output_of(context, "info l.snp"), "l.snp: library");
    assert_int_equal(
        count_at(json_of(context, "bake g.yaml --clips run,dance_* --clips #0 -o l.snp"), "clips"),
        4);
    assert_contains(failure_of(context, 1, "bake g.yaml --clips wlak -o l.snp"),
                    "did you mean \"walk\"");
    assert_contains(failure_of(context, 1, "bake g.yaml --clips emote -o l.snp"), "is a slot");
    assert_contains(failure_of(context, 2, "bake g.yaml --clips a,,b -o l.snp"), "commas");
}

TEST(commands_say_which_clips_have_no_poses) {
    write_graph(context);
    json_t *info = json_of(context, "info g.yaml");
    assert_true(json_is_false(value_at(info, "library")));
    assert_string_equal(text_at(info, "slots/0/fallback"), "walk");
    assert_string_equal(text_at(info, "not_resident/0/shows"), "walk");
    assert_true(json_is_null(value_at(info, "not_resident/1/shows")));
    assert_contains(run_sinew(context, "pose g.yaml --clip dance_1").err,
                    "its fallback \"walk\" shows");
    assert_contains(run_sinew(context, "play g.yaml --clip dance_2").err, "the rest pose shows");
    scratch_text(context, "s", "1 @bind emote dance_1\n");
    assert_contains(run_sinew(context, "play g.yaml --script s").err, "\"dance_1\" has no poses");
    assert_string_equal(run_sinew(context, "play g.yaml --clip dance_2 --library g.yaml").err, "");
}

int main(void) {
    RUN_TESTS(CASE(parts_link_to_the_pack_of_one_bake_in_any_order),
              CASE(so_do_those_of_real_files),
              CASE(a_part_reads_only_the_files_that_its_clip_depends_on),
              CASE(a_clip_that_cannot_settle_the_root_joint_reads_those_that_can),
              CASE(missing_parts_are_named_and_streamed_ones_wait_to_be_asked_for),
              CASE(unknown_clips_are_appended_with_their_events_and_travel),
              CASE(stale_and_foreign_parts_are_refused_and_the_output_stays),
              CASE(a_library_holds_the_clips_that_were_asked_for),
              CASE(commands_say_which_clips_have_no_poses));
}
