// Each call that is given a struct refuses it if its reserved room is not zero.
#include "sinew/builder.h"
#include "support/acting.h"
#include "support/cast.h"

#include <string.h>

#define LAST_BYTE(desc) ((unsigned char *)&(desc).reserved + sizeof(desc).reserved - 1)

// `call` works, and then fails for one bit of `desc`.
#define assert_guarded(desc, call)                                                                 \
    do {                                                                                           \
        assert_true(call);                                                                         \
        *LAST_BYTE(desc) = 1;                                                                      \
        assert_false(call);                                                                        \
        *LAST_BYTE(desc) = 0;                                                                      \
    } while (0)

// The same for a call that fills `error`, and whose result `destroy` frees.
#define assert_creation_guarded(type, desc, call, destroy)                                         \
    do {                                                                                           \
        sn_error error = {0};                                                                      \
        destroy(call);                                                                             \
        assert_string_equal(error.message, "");                                                    \
        *LAST_BYTE(desc) = 1;                                                                      \
        assert_null(call);                                                                         \
        assert_int_equal(error.status, SN_ERROR_ARGUMENT);                                         \
        assert_contains(error.message, #type ": `reserved` is not zero");                          \
        *LAST_BYTE(desc) = 0;                                                                      \
    } while (0)

TEST(creating) {
    const sn_baked baked = bake_cast(context, CAST_TUMBLER);
    sn_pack_desc opening = {0};
    assert_creation_guarded(sn_pack_desc, opening,
                            sn_pack_view(baked.bytes, baked.size, &opening, &error), sn_pack_close);
    const sn_pack *pack = view_in_context(context, baked.bytes, baked.size, NULL);
    sn_actor_desc actor = {0};
    assert_creation_guarded(sn_actor_desc, actor, sn_actor_create(pack, &actor, &error),
                            sn_actor_destroy);
    sn_pool_desc pool = {.thread_count = 1};
    assert_creation_guarded(sn_pool_desc, pool, sn_pool_create(&pool, &error), sn_pool_destroy);
    sn_jobs jobs = {0};
    sn_workspace_desc room = {.jobs = &jobs};
    assert_creation_guarded(sn_workspace_desc, room, sn_workspace_create(pack, &room, &error),
                            sn_workspace_destroy);
    assert_creation_guarded(sn_jobs, jobs, sn_workspace_create(pack, &room, &error),
                            sn_workspace_destroy);
    sn_profiler_desc profiler = {.packs = &pack, .pack_count = 1};
    assert_creation_guarded(sn_profiler_desc, profiler, sn_profiler_create(&profiler, &error),
                            sn_profiler_destroy);
    const int32_t tail = sn_find_joint(pack, "tail");
    sn_collider ball = {.radius = 0.1f};
    sn_swing_desc swing = {
        .roots = &tail, .root_count = 1, .colliders = &ball, .collider_count = 1};
    assert_creation_guarded(sn_swing_desc, swing, sn_swing_create(pack, &swing, &error),
                            sn_swing_destroy);
    assert_creation_guarded(sn_collider, ball, sn_swing_create(pack, &swing, &error),
                            sn_swing_destroy);
}

TEST(playing_and_posing) {
    const player p = play_pack(context, cast_pack(context, CAST_MACHINE));
    sn_play_desc play = {0};
    assert_guarded(play, sn_play(p.actor, 0, 0, &play));
    sn_lod_rule rule = {0};
    assert_guarded(rule, sn_choose_lods(&p.actor, &(float){0}, 1, &rule, NULL));
    sn_pose_out out = {.skinning = SN_NEW(context, sn_matrix, sn_binding_count(p.pack))};
    assert_guarded(out, sn_pose(p.actor, workspace_for(p.pack), &out));
    sn_skin_desc skin = {.skinning = out.skinning,
                         .positions =
                             SN_NEW(context, sn_vec3, sn_get_mesh(p.pack, 0).vertex_count)};
    assert_guarded(skin, sn_skin_mesh(p.pack, 0, &skin));
    sn_physics physics = {0};
    sn_world world = {.physics = &physics};
    assert_guarded(world, sn_set_world(p.actor, &world));
    assert_guarded(physics, sn_set_world(p.actor, &world));
}

TEST(telling_a_creature) {
    player p = play_pack(context, cast_pack(context, CAST_CREATURE));
    sn_movement movement = {0};
    assert_guarded(movement, sn_creature_move(p.actor, &movement));
    sn_attack attack = {.victim = 1};
    assert_guarded(attack, sn_creature_swing(p.actor, &attack));
    sn_events events = {SN_NEW(context, sn_event, 64), 64, 0};
    sn_advance(p.actor, SN_SECOND, &events);
    sn_roster roster = {.units = &p.actor, .count = 1};
    assert_guarded(roster, sn_deliver_messages(&events, 1, &roster));
    sn_spell_cast cast = {0};
    assert_guarded(cast, sn_creature_cast(p.actor, &cast));
}

static sn_ik_limb arm_of(sn_context *context, const sn_pack *pack, char side) {
    return (sn_ik_limb){.joints = {sn_find_joint(pack, sn_format(context, "upper_arm.%c", side)),
                                   sn_find_joint(pack, sn_format(context, "forearm.%c", side)),
                                   sn_find_joint(pack, sn_format(context, "hand.%c", side))}};
}

TEST(placing_limbs) {
    const sn_pack *pack = cast_pack(context, CAST_CLIMBER);
    sn_local_pose *pose = sn_local_pose_create(pack, NULL);
    const sn_ik_limb arm = arm_of(context, pack, 'l');
    sn_reach_desc reach = {.limb = arm};
    assert_guarded(reach, sn_reach(pose, &reach, 1));
    sn_ik_joint links[] = {{.joint = arm.joints[0]}, {.joint = arm.joints[2]}};
    sn_chain_desc chain = {.joints = links, .joint_count = 2};
    assert_guarded(chain, sn_reach_chain(pose, &chain, 1));
    assert_guarded(links[1], sn_reach_chain(pose, &chain, 1));
    sn_look_desc look = {.joints = arm.joints, .joint_count = 3};
    assert_guarded(look, sn_look_at(pose, &look, 1));
    sn_grip_desc grip = {.arm = arm, .other_arm = arm_of(context, pack, 'r')};
    assert_guarded(grip, sn_grip(pose, &grip, 1));
    sn_effector hand = {.joint = arm.joints[2]};
    sn_full_body_desc body = {.effectors = &hand, .effector_count = 1};
    assert_guarded(body, sn_full_body(pose, &body, 1));
    assert_guarded(hand, sn_full_body(pose, &body, 1));

    const int32_t modifier = sn_find_modifier(pack, "feet");
    sn_feet_state *state = SN_NEW(context, sn_feet_state, 1);
    sn_world world = {0};
    sn_feet_clip clip = {0};
    sn_feet_desc feet = {.world = &world, .clips = &clip, .clip_count = 1};
    assert_guarded(feet, sn_place_feet(pose, modifier, state, &feet, 1));
    assert_guarded(clip, sn_place_feet(pose, modifier, state, &feet, 1));
    assert_guarded(world, sn_place_feet(pose, modifier, state, &feet, 1));
    sn_local_pose_destroy(pose);
}

TEST(simulating) {
    player p = play_pack(context, cast_pack(context, CAST_TUMBLER));
    sn_local_pose *pose = sn_local_pose_create(p.pack, NULL);
    sn_world world = {0};

    const int32_t walker = sn_find_modifier(p.pack, "stride");
    sn_stride_state *steps = SN_NEW(context, sn_stride_state, 1);
    sn_stride_desc stride = {.world = &world};
    assert_guarded(stride, sn_stride(pose, walker, steps, &stride, 1, NULL));
    assert_guarded(world, sn_stride(pose, walker, steps, &stride, 1, NULL));

    sn_impact_state sway = {0};
    sn_impact_desc impact = {0};
    assert_guarded(impact, sn_impact_sway(pose, &sway, &impact, 1, 1));

    const int32_t fall = sn_find_modifier(p.pack, "fall");
    sn_ragdoll_desc doll = {.world = &world};
    void *bodies = sn_alloc(context, sn_ragdoll_state_size(p.pack, fall), 1);
    assert_guarded(doll, sn_ragdoll(pose, fall, bodies, &doll, 0, NULL));
    assert_guarded(world, sn_ragdoll(pose, fall, bodies, &doll, 0, NULL));
    fire(&p, "knock");
    step(&p, 0.1);
    sn_ragdoll_report report = {0};
    assert_guarded(report, sn_report_ragdoll(p.actor, fall, &report));

    const int32_t tail = sn_find_joint(p.pack, "tail");
    sn_swing *swing =
        sn_swing_create(p.pack, &(sn_swing_desc){.roots = &tail, .root_count = 1}, NULL);
    void *particles = sn_alloc(context, sn_swing_state_size(swing), 1);
    sn_swing_pose_desc frame = {.world = &world};
    assert_guarded(frame, sn_swing_pose(swing, pose, particles, &frame, 1));
    assert_guarded(world, sn_swing_pose(swing, pose, particles, &frame, 1));
    sn_swing_destroy(swing);
    sn_local_pose_destroy(pose);
}

// One of each of the builder's descriptors, all reached from some call.
typedef struct descriptors {
    sn_builder_desc top;
    sn_joint_desc joint;
    sn_mask_desc mask;
    sn_socket_desc socket;
    sn_shape_morph_desc morph;
    sn_shape_desc shape;
    sn_channel_desc channel;
    sn_track_desc track;
    sn_event_desc event;
    sn_retarget_desc retarget;
    sn_clip_desc clip; // with an sn_source_desc and an sn_cleanup_desc
    sn_slot_desc slot;
    sn_input_desc input;
    sn_matched_clip_desc matched;
    sn_match_desc match;
    sn_transition_desc transition;
    sn_state_desc state; // with an sn_motion_desc and an sn_machine_desc
    sn_modifier_desc modifier;
    sn_creature_role_desc role; // with an sn_variation_desc
    sn_spell_desc spell;        // with an sn_kit_desc
    sn_creature_desc creature;
    sn_command_desc command;
    sn_group_desc group;
    sn_sound_desc sound;
    sn_sequencer_desc sequencer;
    sn_layer_desc layer;
    sn_lod_desc lod;
    sn_jobs jobs;
    sn_bake_desc bake;
} descriptors;

static void link_up(descriptors *d) {
    d->shape = (sn_shape_desc){.morphs = &d->morph, .morph_count = 1};
    d->clip.channels = &d->channel, d->clip.tracks = &d->track, d->clip.events = &d->event;
    d->clip.channel_count = d->clip.track_count = d->clip.event_count = 1;
    d->clip.retarget = &d->retarget;
    d->match = (sn_match_desc){.clips = &d->matched, .clip_count = 1};
    d->state.motion.match = &d->match;
    d->role.name = d->group.name = "a";
    d->creature.roles = &d->role, d->creature.spells = &d->spell;
    d->creature.role_count = d->creature.spell_count = 1;
    d->group.commands = &d->command, d->group.command_count = 1;
    d->sequencer.groups = &d->group, d->sequencer.sounds = &d->sound;
    d->sequencer.group_count = d->sequencer.sound_count = 1;
    d->layer.machine.states = &d->state, d->layer.machine.transitions = &d->transition;
    d->layer.machine.state_count = d->layer.machine.transition_count = 1;
    d->layer.creature = &d->creature, d->layer.sequencer = &d->sequencer;
    d->bake.jobs = &d->jobs;
}

// They make no graph, so there are other messages too.
static bool is_room_refused(const descriptors *d) {
    sn_builder *b = sn_builder_create(&d->top, NULL);
    sn_build_joint(b, &d->joint), sn_build_mask(b, &d->mask), sn_build_socket(b, &d->socket);
    sn_build_shape(b, &d->shape), sn_build_clip(b, &d->clip), sn_build_slot(b, &d->slot);
    sn_build_input(b, &d->input), sn_build_modifier(b, &d->modifier);
    sn_build_layer(b, &d->layer), sn_build_lod(b, &d->lod);
    sn_error error;
    assert_null(sn_builder_bake(b, &d->bake, &(size_t){0}, &error));
    bool is_refused = false;
    const char *text = error.message;
    for (int32_t i = 0; text; text = sn_get_builder_message(b, i++).text)
        is_refused |= strstr(text, "`reserved` is not zero") != NULL;
    sn_builder_destroy(b);
    return is_refused;
}

TEST(building) {
    descriptors *d = SN_NEW(context, descriptors, 1);
    link_up(d);
#define AT(member)                                                                                 \
    { #member, LAST_BYTE(d->member) }
    const struct {
        const char *name;
        unsigned char *byte;
    } rooms[] = {
        // clang-format off
        AT(top), AT(top.character), AT(joint), AT(mask), AT(socket), AT(morph), AT(shape),
        AT(channel), AT(track), AT(event), AT(retarget), AT(clip), AT(clip.file), AT(clip.cleanup),
        AT(slot), AT(input), AT(matched), AT(match), AT(transition), AT(state), AT(state.motion),
        AT(state.machine), AT(modifier), AT(role), AT(role.motion), AT(spell), AT(spell.kits[1]),
        AT(creature), AT(command), AT(group), AT(sound), AT(sequencer), AT(layer), AT(lod),
        AT(jobs), AT(bake)
        // clang-format on
    };
    assert_false(is_room_refused(d));
    for (size_t i = 0; i < SN_COUNT_OF(rooms); i++) {
        *rooms[i].byte = 1;
        if (!is_room_refused(d)) fail_msg("the room of %s is not checked", rooms[i].name);
        *rooms[i].byte = 0;
    }
}

int main(void) {
    RUN_TESTS(CASE(creating), CASE(playing_and_posing), CASE(telling_a_creature),
              CASE(placing_limbs), CASE(simulating), CASE(building));
}
