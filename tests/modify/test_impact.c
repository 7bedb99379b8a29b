#include "base/turns.h"
#include "pack/modifiers/impact.h"
#include "pack/pack.h"
#include "support/staging.h"
#include "support/typed.h"

#include <string.h>

// A pole of 1 m, which a push of 1 at its top sets off at 0.1 radians a second.
#define POLE                                                                                       \
    "sinew: 1\nrig: [{name: base}, {name: top, parent: base, at: [0, 1, 0]}]\n"                    \
    "inputs: {hit: {type: trigger, buffer: 0.2}, at: {type: vector, space: world}, along: {type: " \
    "vector, space: world}}\n"
#define SWAYS                                                                                      \
    "modifiers: [{type: impact, joints: base, strength: 0.1, trigger: hit, point: at, direction: " \
    "along}]"
#define WALKER "extends: examples/modifiers/impact.yaml\n"

static stage *pole(sn_context *context, const char *script) {
    return open_stage(context, pack_of_text(context, POLE SWAYS), script, (sn_ground){0});
}

// At 2 Hz and half the critical damping.
static double lean_after(double seconds) {
    const double natural = 4 * SN_PI, ringing = natural * sqrt(0.75);
    return seconds < 0 ? 0 : 0.1 * exp(-natural / 2 * seconds) * sin(ringing * seconds) / ringing;
}

#define TWO_HITS "1 @root 5 0 0 90\n1 at 5 1 0\n1 along 1 0 0\n1 hit\n7 @hit 5 1 0 2 0 0\n"
#define LEAN(s) (in_world(s, "top").position.x - 5)

TEST(hits_add_up_and_decay_as_the_closed_form_does) {
    stage *s = pole(context, TWO_HITS);
    for (int i = 1; i <= 60; i++) {
        run_stage(s, 1);
        assert_near(LEAN(s), sin(lean_after(i / 60.0) + 2 * lean_after((i - 6) / 60.0)), 1e-7);
    }
    run_stage(s, 150);
    assert_near(in_model(s, "top").position.z, 0, 0);
}

TEST(none_is_lost_while_nothing_is_posed) {
    stage *s = pole(context, TWO_HITS);
    for (int i = 0; i < 9; i++) {
        sn_begin_scripted_step(&s->run);
        sn_go_on_with_step(&s->run, &(sn_events){s->events, 64, 0});
    }
    run_stage(s, 1);
    assert_near(LEAN(s), sin(lean_after(10 / 60.0) + 2 * lean_after(4 / 60.0)), 1e-7);
}

TEST(a_hit_rolls_back) {
    stage *s = pole(context, "1 @root 5 0 0\n2 @save\n2 @hit 5 1 0 1 0 0\n6 @restore");
    run_stage(s, 5);
    assert_true(LEAN(s) > 0.003);
    run_stage(s, 1);
    assert_near(LEAN(s), 0, 0);
}

TEST(the_call_is_recorded) {
    stage *s = pole(context, "");
    const size_t size = sn_recording_size(s->player.pack, 8);
    const sn_recording *recording =
        sn_start_recording(s->player.actor, sn_alloc(context, size, 1), size, NULL);
    assert_false(sn_hit(s->player.actor, (sn_vec3){NAN, 0, 0}, (sn_vec3){1, 0, 0}));
    assert_true(sn_hit(s->player.actor, (sn_vec3){0, 0.9f, 0}, (sn_vec3){0.3f, 0, -1}));
    run_stage(s, 3);
    char script[512];
    assert_true(sn_write_script(recording, script, sizeof script) < sizeof script);
    sn_stop_recording(s->player.actor);
    stage *again = pole(context, script);
    run_stage(again, 3);
    assert_contains(script, "@hit");
    assert_true(sn_logic_hash(again->player.actor) == sn_logic_hash(s->player.actor));
    assert_memory_equal(again->model, s->model, 2 * sizeof *s->model);
}

TEST(a_hit_on_one_arm_leaves_the_other_on_its_shoulder) {
    const sn_pack *pack = pack_of_text(context, WALKER);
    stage *s = open_stage(context, pack, "1 @hit 0.3 0.85 0.03 0 0 -1", (sn_ground){0});
    stage *bare = open_stage(context, pack, "", (sn_ground){0});
    run_stage(s, 6), run_stage(bare, 6);
    assert_true(in_model(s, "hand.l").position.z < in_model(bare, "hand.l").position.z - 0.08);
    assert_near(
        sn_distance_between(in_model(s, "hand.r").position, in_model(s, "head").position),
        sn_distance_between(in_model(bare, "hand.r").position, in_model(bare, "head").position),
        1e-5);
}

// Hard hits on the head from each side in turn.
static void check_feet(sn_context *context, const char *name, const char *graph) {
    const sn_pack *pack = pack_of_text(context, graph);
    stage *s = open_stage(context, pack, "", (sn_ground){0}),
          *bare = open_stage(context, pack, "", (sn_ground){0});
    const char *struck = sn_find_joint_by_role_name(pack, "head") == SN_NONE ? "hips" : "head";
    double slide = 0, sway = 0;
    for (int i = 0; i < 120; i++) {
        run_stage(s, 1), run_stage(bare, 1);
        const sn_dvec3 at = in_model(bare, struck).position;
        if (i % 15 == 0)
            sn_hit(s->player.actor, sn_vec3_of(at),
                   (sn_vec3){2 * sinf((float)i), 0.3f, 2 * cosf((float)i)});
        sway = fmax(sway, sn_distance_between(in_model(s, struck).position, at));
        for (int32_t joint = 0; joint < pack->rig.joint_count; joint++) {
            if (sn_get_joint_role(pack, joint).role != SN_ROLE_FOOT) continue;
            slide = fmax(slide, sn_distance_between(sn_dmatrix_of(&s->model[joint]).position,
                                                    sn_dmatrix_of(&bare->model[joint]).position));
        }
    }
    print_message("%-9s sways %.0f mm, and its feet move %.4f mm\n", name, 1000 * sway,
                  1000 * slide);
    assert_true(sway > 0.05 * sn_get_pack_info(pack).height);
    assert_near(slide, 0, 1e-3);
}

#define HIT(file, clip)                                                                            \
    "sinew: 1\ncharacter: {file: " ASSETS "characters/" file "}\nlayers: [{play: " clip            \
    "}]\nmodifiers: [{type: impact}]"

TEST(feet_stay_put) {
    check_feet(context, "Walker", WALKER);
    if (!have_assets()) skip();
    check_feet(context, "Knight", HIT("Knight.glb", "Idle"));
    check_feet(context, "mannequin", HIT("UAL/AnimationLibrary_Godot_Standard.gltf", "Idle_Loop"));
    check_feet(context, "Fox", HIT("Fox.glb, scale: 0.01", "Survey"));
    check_feet(context, "Dragon", HIT("Dragon.glb", "Walk"));
    check_feet(context, "Spider", HIT("Spider.glb", "Walk"));
}

TEST(the_plain_functions_sway_likewise) {
    const sn_pack *pack = pack_of_text(context, POLE);
    sn_local_pose *pose = sn_local_pose_create(pack, NULL);
    sn_impact_desc desc = {(int32_t[]){0}, 1, .strength = 0.1f};
    sn_impact_state state = {0};
    sn_matrix model[2];
    assert_true(sn_impact_hit(pose, &state, &desc, (sn_vec3){0, 1, 0}, (sn_vec3){1, 0, 0}));
    assert_true(sn_impact_sway(pose, &state, &desc, SN_SECOND / 10, 0.5f));
    sn_to_model(pose, model);
    assert_near(model[1].m[0][3], sin(lean_after(0.1) / 2), 1e-7);
    assert_false(sn_impact_sway(pose, &state, &desc, 0, 2));
    desc.joints = (int32_t[]){2};
    assert_false(sn_impact_sway(pose, &state, &desc, 0, 1));
    sn_local_pose_destroy(pose);
}

TEST(the_laws_hold) {
    check_modifier_laws(context, pack_of_text(context, WALKER), 1, 300);
}

TEST(mistakes_are_named_where_they_stand) {
    static const mistake mistakes[] = {
        {"modifiers: [^{type: impact, joints: base, trigger: hit}]", "go together"},
        {"modifiers: [{type: impact, joints: base, trigger: ^at, point: at, direction: along}]",
         "trigger"},
        {"modifiers: [{type: impact, joints: base, trigger: hit, point: ^top, direction: along}]",
         "no input"},
        {"modifiers: [{type: impact, joints: ^bas}]", "did you mean \"base\""},
        {"modifiers: [{type: impact, joints: base, damping: ^0}]", "from 0.05 to 1"},
    };
    check_mistakes(read_and_check, NULL, POLE, mistakes, SN_COUNT_OF(mistakes));
}

// Each word up to the first joint becomes -2 as an index, which is a NaN as a float.
TEST(a_damaged_record_is_refused) {
    extern const sn_modifier_format sn_impact_format;
    const sn_pack *pack = pack_of_text(context, WALKER);
    sn_modifier modifier = pack->modifiers.items[0];
    const sn_impact_data sound = *(const sn_impact_data *)modifier.data;
    for (size_t at = 0; at <= offsetof(sn_impact_data, joints); at += 4) {
        sn_impact_data damaged = sound;
        memcpy((char *)&damaged + at, &(int32_t){-2}, 4);
        modifier.data = &damaged;
        assert_false(sn_impact_format.load(pack, &modifier));
    }
    modifier.data = &sound;
    assert_true(sn_impact_format.load(pack, &modifier));
}

int main(void) {
    RUN_TESTS(CASE(hits_add_up_and_decay_as_the_closed_form_does),
              CASE(none_is_lost_while_nothing_is_posed), CASE(a_hit_rolls_back),
              CASE(the_call_is_recorded), CASE(a_hit_on_one_arm_leaves_the_other_on_its_shoulder),
              CASE(feet_stay_put), CASE(the_plain_functions_sway_likewise), CASE(the_laws_hold),
              CASE(mistakes_are_named_where_they_stand), CASE(a_damaged_record_is_refused));
}
