// The files of a chain of `extends`: their paths, their mistakes and their cycles.
#include "support/running.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_folder(sn_context *context, const char *name) {
    assert_int_equal(mkdir(scratch_path(context, name), 0777), 0);
}

TEST(a_path_is_relative_to_the_file_that_wrote_it_and_all_are_in_the_depfile) {
    make_folder(context, "far");
    write_arm(context);
    // The same name in two folders, and the far one is twice as slow.
    char *slow = sn_format(context, "%s", scratch_bytes(context, "arm.bvh", NULL));
    strstr(slow, "0.5")[0] = '1';
    strstr(slow, "1.5")[2] = '0';
    scratch_text(context, "far/arm.bvh", slow);
    scratch_text(context, "far/first.yaml", "sinew: 1\nclips: {slow: {file: arm.bvh}}\n");
    scratch_text(context, "far/second.yaml", "extends: first.yaml\ncharacter: ../arm.bvh\n");
    scratch_text(context, "third", "{extends: far/second.yaml, clips: {quick: {file: arm.bvh}}}");
    json_t *info = json_of(context, "info third");
    assert_string_equal(text_at(info, "clips/0/name"), "slow");
    assert_near(number_at(info, "clips/0/duration"), 2, 0);
    assert_near(number_at(info, "clips/1/duration"), 1, 0);
    output_of(context, "bake third -o out.snp --depfile out.d");
    static const char *const read[] = {" third",          " far/second.yaml", " far/first.yaml",
                                       " far/../arm.bvh", " far/arm.bvh",     " arm.bvh"};
    for (size_t i = 0; i < SN_COUNT_OF(read); i++) {
        assert_contains(scratch_bytes(context, "out.d", NULL), read[i]);
    }
    assert_contains(failure_of(context, 2, "bake third -o far/first.yaml"), "would destroy");
}

TEST(a_cycle_is_named_in_full_by_whatever_path) {
    make_folder(context, "sub");
    scratch_text(context, "top.yaml", "extends: a.yaml\n");
    scratch_text(context, "a.yaml", "sinew: 1\nextends: sub/b.yaml\n");
    assert_int_equal(symlink("a.yaml", scratch_path(context, "link.yaml")), 0);
    assert_int_equal(symlink("..", scratch_path(context, "sub/up")), 0);
    static const char *const ways_back[] = {"../a.yaml", "./../sub/../a.yaml", "../link.yaml",
                                            "up/a.yaml"};
    for (size_t i = 0; i < SN_COUNT_OF(ways_back); i++) {
        scratch_text(context, "sub/b.yaml", sn_format(context, "\nextends: %s\n", ways_back[i]));
        assert_string_equal(
            failure_of(context, 1, "info top.yaml"),
            sn_format(context,
                      "sub/b.yaml:2:10: `extends` forms a cycle: a.yaml extends sub/b.yaml, which "
                      "extends sub/%s, which is a.yaml; remove one link\n",
                      ways_back[i]));
    }
    scratch_text(context, "a.yaml", "extends: a.yaml\n");
    assert_contains(failure_of(context, 1, "play a.yaml"), "cycle: a.yaml extends a.yaml;");
}

TEST(a_chain_has_up_to_sixteen_files) {
    scratch_text(context, "1.yaml", "sinew: 1\ninputs: {i1: 0}\n");
    for (int i = 2; i <= 17; i++) {
        scratch_text(
            context, sn_format(context, "%d.yaml", i),
            sn_format(context, "extends: %d.yaml\ninputs: {i%d: 0, i1: %d}\n", i - 1, i, i));
    }
    json_t *info = json_of(context, "info 16.yaml");
    assert_int_equal(count_at(info, "inputs"), 16);
    assert_near(number_at(info, "inputs/0/default"), 16, 0);
    assert_string_equal(text_at(info, "inputs/15/name"), "i16");
    assert_contains(failure_of(context, 1, "info 17.yaml"),
                    "2.yaml:1:10: a chain of `extends` can have 16 files");
}

TEST(each_mistake_is_in_its_own_file_and_the_base_s_come_first) {
    scratch_text(context, "base.yaml",
                 "sinew: 1\n\n\nlayers:\n"
                 "  - states: {a: {play: gone, sped: 2}, b: lost}\n");
    scratch_text(context, "v.yaml",
                 "extends: base.yaml\n"
                 "layers: [{states: {c: absent}}]\n");
    const char *messages = failure_of(context, 1, "info v.yaml");
    static const char *const expected[] = {"base.yaml:5:30: unknown key `sped`",
                                           "base.yaml:5:43: no clip \"lost\"",
                                           "v.yaml:2:23: no clip \"absent\""};
    for (size_t i = 0; i < SN_COUNT_OF(expected); i++) {
        assert_contains(messages, expected[i]);
        messages = strstr(messages, expected[i]);
    }
}

TEST(what_a_variant_cannot_do_is_said_at_its_place) {
    write_arm(context);
    write_model(context, "\"nodes\": [{}]");
    output_of(context, "bake arm.bvh -o arm.snp");
    scratch_text(context, "new.yaml", "sinew: 2\n");
    scratch_text(context, "bare.yaml", "name: Bare\n");
    scratch_text(context, "broken.yaml", "sinew: 1\nname: [\n");
    scratch_text(context, "base.yaml",
                 "sinew: 1\ninputs: {x: 0}\nsockets: {s: root}\nmasks: {m: [root]}\n"
                 "clips: {walk: {duration: 1}}\nlayers: [{states: {idle: walk}}]\n");
#define OVER "extends: base.yaml\n"
    static const char *const cases[][2] = {
        {"extends: gone.yaml", "v.yaml:1:10: cannot read \"gone.yaml\""},
        {"extends: [base.yaml]", "v.yaml:1:10: `extends` needs the path of one graph file"},
        {"extends: .", "v.yaml:1:10: cannot read \".\": it is a folder"},
        {"extends: arm.snp", "v.yaml:1:10: \"arm.snp\" is not a graph file"},
        {"extends: arm.bvh", "v.yaml:1:10: \"arm.bvh\" is not a graph file"},
        {"extends: model.gltf", "v.yaml:1:10: \"model.gltf\" is not a graph file"},
        {"sinew: 1\nextends: new.yaml", "new.yaml:1:8: graph format 2 is not supported"},
        {"extends: bare.yaml", "bare.yaml:1:1: a graph needs `sinew: 1`"},
        {"extends: broken.yaml", "broken.yaml:"},
        {OVER "inputs: {x: trigger}", "v.yaml:2:13: this input is a number in base.yaml"},
        {OVER "inputs: {x: null}", "v.yaml:2:10: a variant cannot remove `x`"},
        {OVER "sockets: {s: null}", "v.yaml:2:11: a variant cannot remove `s`"},
        {OVER "masks: null", "v.yaml:2:1: a variant cannot remove `masks`"},
        {OVER "layers: null", "give it `play: none`"},
        {OVER "clips: {wlak: null}",
         "v.yaml:2:9: no key to remove in the base is called \"wlak\"; did"},
        {OVER "clips: {walk: null}", "base.yaml:6:26: no clip \"walk\""},
        {OVER "layers: [{name: base}, {name: base, play: walk}]", "v.yaml:2:31: a second layer"},
        {OVER "layers:\n- states:\n    idle: #2", "v.yaml:4:10: `idle` needs a clip's name"},
        {OVER "layers: [{states: {idle: {play: walk, random: [walk]}}}]", "cannot stand beside"},
    };
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        scratch_text(context, "v.yaml", cases[i][0]);
        assert_contains(failure_of(context, 1, "info v.yaml"), cases[i][1]);
    }
}

int main(void) {
    RUN_TESTS(CASE(a_path_is_relative_to_the_file_that_wrote_it_and_all_are_in_the_depfile),
              CASE(a_cycle_is_named_in_full_by_whatever_path),
              CASE(a_chain_has_up_to_sixteen_files),
              CASE(each_mistake_is_in_its_own_file_and_the_base_s_come_first),
              CASE(what_a_variant_cannot_do_is_said_at_its_place));
}
