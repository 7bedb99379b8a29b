// The Knight and the Mage, as variants of one graph.
#include "formats/files.h"
#include "support/families.h"
#include "support/takes.h"

static const char *const paths[] = {"examples/variants/knight.yaml", "examples/variants/mage.yaml"};

TEST(each_is_under_ten_lines_and_follows_the_script) {
    for (size_t i = 0; i < SN_COUNT_OF(paths); i++) {
        sn_file file;
        assert_true(sn_read_file(&(sn_reader){.context = context}, paths[i], (sn_place){0}, &file));
        int lines = 0;
        for (size_t at = 0; at < file.size; at++) lines += file.bytes[at] == '\n';
        assert_true(lines < 10);
        bake_for_takes(context, paths[i]);
        json_t *take = take_of_file(context, "examples/variants/enemy.script");
        assert_string_equal(states_in(context, take, 0), "move@1 dead@290");
        // Half of the chop's 32 frames, or of the spell's 28, at 30 a second, from steps 50 and
        // 200.
        assert_string_equal(events_in(context, take, "hit"),
                            i == 0 ? "strike@81 strike@231" : "strike@77 strike@227");
    }
}

TEST(the_knight_s_handles_drive_both_in_one_crowd) {
    const sn_pack *packs[] = {pack_of_file(context, paths[0]), pack_of_file(context, paths[1])};
    assert_shares_handles(packs[0], packs[1], 6);
    assert_int_not_equal(sn_find_joint(packs[0], "grip"), sn_find_joint(packs[1], "grip"));
    assert_mixes_in_a_crowd(context, packs, 2, sn_input_count(packs[0]));
}

TEST(a_character_with_meshes_takes_the_place_of_a_rig_and_its_body) {
    scratch_text(context, "base.yaml", "sinew: 1\nrig: [{name: a}]\nbody: [{joint: a, box: 1}]\n");
    const char *text = sn_format(context, "extends: base.yaml\ncharacter: '%s'\n",
                                 project_path(context, ASSETS "characters/Fox.glb"));
    const sn_pack *pack = pack_of_file(context, scratch_text(context, "fox.yaml", text));
    assert_int_equal(sn_get_pack_info(pack).mesh_count, 1);
    assert_string_not_equal(sn_get_mesh(pack, 0).name, "body");
}

int main(void) {
    if (!have_assets()) return TEST_SKIPPED;
    RUN_TESTS(CASE(each_is_under_ten_lines_and_follows_the_script),
              CASE(the_knight_s_handles_drive_both_in_one_crowd),
              CASE(a_character_with_meshes_takes_the_place_of_a_rig_and_its_body));
}
