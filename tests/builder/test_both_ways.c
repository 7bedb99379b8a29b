// The fixture graph, which uses the keys of the format, built again in C.
#include "formats/import.h"
#include "formats/script/script.h"
#include "sinew/builder.h"
#include "support/acting.h"
#include "support/built_fixture.h"
#include "support/scenes.h"
#include "support/typed.h"

#include <string.h>

static const sn_pack *pack_of(sn_context *context, sn_builder *b) {
    sn_error error = {0};
    size_t size = 0;
    const void *bytes = sn_builder_bake(b, NULL, &size, &error);
    assert_string_equal(error.message, "");
    assert_null(sn_get_builder_message(b, 0).text);
    const sn_pack *pack = view_in_context(context, sn_copy_text(context, bytes, size), size, NULL);
    sn_builder_destroy(b);
    assert_non_null(pack);
    return pack;
}

static const sn_pack *built_fixture(sn_context *context) {
    sn_builder *b = sn_builder_create(&(sn_builder_desc){.name = "Fixture"}, NULL);
    build_fixture(b);
    return pack_of(context, b);
}

static const sn_pack *baked(sn_context *context, const sn_scene *scene) {
    sn_baked pack;
    assert_done(context, sn_bake(context, scene, NULL, &pack));
    return view_in_context(context, pack.bytes, pack.size, NULL);
}

static const sn_pack *written_fixture(sn_context *context) {
    sn_file file;
    sn_scene scene;
    assert_done(context, sn_read_file(&(sn_reader){.context = context},
                                      "tests/fixtures/v1/lever.yaml", (sn_place){0}, &file) &&
                             try_graph_file(context, &file, &scene));
    return baked(context, &scene);
}

static sn_pose_out posed(const player *p) {
    sn_workspace *workspace = sn_workspace_create(p->pack, NULL, NULL);
    sn_pose_out out = pose_memory(p->context, p->pack, 1);
    assert_true(sn_pose(p->actor, workspace, &out));
    sn_workspace_destroy(workspace);
    return out;
}

static const sn_vec3 *skinned(const player *p) {
    sn_pose_out out = posed(p);
    sn_vec3 *positions = SN_NEW(p->context, sn_vec3, sn_get_mesh(p->pack, 0).vertex_count);
    sn_skin_desc desc = {
        .skinning = out.skinning, .morph_weights = out.morph_weights, .positions = positions};
    assert_true(sn_skin_mesh(p->pack, 0, &desc));
    return positions;
}

static uint64_t hash_of(const player *p) {
    sn_pose_out out = posed(p);
    return sn_pose_hash(p->actor, out.model, out.morph_weights);
}

TEST(a_file_and_the_builder_play_the_same_bits) {
    static const char text[] = "1 extra 0.8\n1 velocity 0.5 0 1\n20 flipped true\n30 attack\n"
                               "50 dodge\n60 dodge\n70 lean 0.3\n90 wrist.goto wander 0.1\n"
                               "100 lean 2\n130 speed 3.5\n150 grounded false\n";
    player players[] = {play_pack(context, written_fixture(context)),
                        play_pack(context, built_fixture(context))};
    sn_file file = typed_file(context, text, sizeof text - 1);
    sn_script script;
    assert_done(context, sn_read_script(context, &file, players[0].pack, &script));
    for (int32_t at = 1, next = 0; at <= 200; at++) {
        for (; next < script.count && script.entries[next].step == at; next++) {
            for (int i = 0; i < 2; i++)
                assert_true(sn_apply_happening(players[i].actor, &script.entries[next].happening));
        }
        for (int i = 0; i < 2; i++) steps(&players[i], 1, 60);
        assert_int_equal(sn_logic_hash(players[0].actor), sn_logic_hash(players[1].actor));
        assert_int_equal(hash_of(&players[0]), hash_of(&players[1]));
        if (at == 80) assert_string_equal(state_on(&players[1], 1), "combat/aim");
    }
    assert_string_equal(state_on(&players[1], 1), "jog");
    assert_state(&players[1], "down");
    assert_contains(players[1].events, "sheathe");
    assert_string_equal(players[0].events, players[1].events);
    size_t size = (size_t)sn_get_mesh(players[0].pack, 0).vertex_count * sizeof(sn_vec3);
    assert_memory_equal(skinned(&players[0]), skinned(&players[1]), size);
}

static const sn_pack *plain_model(sn_context *context) {
    sn_scene scene = graph_from(
        context, "sinew: 1\nrig: [{name: root}, {name: arm, parent: root, at: [0, 1, 0]}]\n"
                 "body: [{joint: arm, box: 0.5, morphs: {grow: {box: 1}}}]\n"
                 "clips: {turn: {curves: {grow: [[0, 0], [1, 1]]},\n"
                 "  keys: {root: {rotate_z: [[0, 0, ease-in], [1, 90, hold], [2, 0]]}}}}\n"
                 "layers: [{play: turn}]\n");
    return baked(context, &scene);
}

TEST(a_pack_gives_its_rig_meshes_and_clips) {
    const sn_pack *model = plain_model(context);
    sn_builder *b =
        sn_builder_create(&(sn_builder_desc){.character = {.pack = model, .scale = 2}}, NULL);
    sn_build_layer(b, &(sn_layer_desc){.motion = {.play = "turn"}});
    player source = play_pack(context, model), twice = play_pack(context, pack_of(context, b));
    for (int i = 0; i < 16; i++) {
        step(&source, 0.13);
        step(&twice, 0.13);
        const sn_vec3 *small = skinned(&source), *large = skinned(&twice);
        for (int32_t v = 0; v < sn_get_mesh(model, 0).vertex_count; v++) {
            assert_near(large[v].x, 2 * small[v].x, 2e-3);
            assert_near(large[v].y, 2 * small[v].y, 2e-3);
        }
    }
}

TEST(a_clip_may_come_from_another_pack_and_a_mesh_be_hidden) {
    sn_builder *b =
        sn_builder_create(&(sn_builder_desc){.character = {.pack = plain_model(context)},
                                             .hide = SN_ARRAY(sn_text, "body")},
                          NULL);
    sn_build_clip(b, &(sn_clip_desc){.name = "late",
                                     .file = {.pack = plain_model(context)},
                                     .from = "turn",
                                     .range = {SN_IN_SECONDS(1)}});
    sn_build_layer(b, &(sn_layer_desc){.motion = {.play = "late"}});
    player p = play_pack(context, pack_of(context, b));
    step(&p, 0.5);
    assert_int_equal(sn_get_pack_info(p.pack).mesh_count, 0);
    assert_int_equal(sn_get_clip(p.pack, 0).duration, SN_SECOND);
    assert_near(posed_joint(&p, "arm").m[0][3], -1, 1e-3);
}

int main(void) {
    RUN_TESTS(CASE(a_file_and_the_builder_play_the_same_bits),
              CASE(a_pack_gives_its_rig_meshes_and_clips),
              CASE(a_clip_may_come_from_another_pack_and_a_mesh_be_hidden));
}
