#include "formats/rive/player/player.h"
#include "formats/rive/stage/stage.h"
#include "support/rive_files.h"

#include <math.h>
#include <string.h>

enum { IDLE = FIRST_ID, WAVE, DROP };

static sn_rive_player *start(sn_context *context, sn_file file, bool binds_data, bool has_stage) {
    sn_rive *rive = SN_NEW(context, sn_rive, 1);
    assert_done(context, sn_read_rive(context, &file, rive));
    sn_rive_player_desc desc = {.binds_data = binds_data,
                                .stage = has_stage ? sn_rive_stage_create(context, rive, 0) : NULL};
    sn_rive_player *player = sn_rive_player_create(context, rive, desc);
    assert_non_null(player);
    sn_rive_play_frame(player, 0);
    return player;
}

static float angle_of(const sn_rive_player *player) {
    return sn_rive_stage_local(player->desc.stage, PUPPET_UPPER).rotation;
}

TEST(a_mix_an_event_and_an_exit_time_come_when_they_should) {
    sn_rive_player *player = start(context, whole_puppet(context, false), false, true);
    sn_rive_set_input(player, PUPPET_WAVING, true);
    sn_rive_play_frame(player, 0.125f);
    assert_int_equal(player->layers->current, WAVE);
    sn_rive_set_input(player, PUPPET_WAVING, false);
    sn_rive_play_frame(player, 0.125f);
    assert_near(angle_of(player), 0.125 * 0.5, 1e-6);
    for (int eighths = 2; eighths <= 8; eighths++) {
        assert_int_equal(player->layers->current, WAVE);
        sn_rive_play_frame(player, 0.125f);
        assert_int_equal(player->report_count, eighths == 4);
    }
    assert_int_equal(player->layers->current, IDLE);
}

TEST(a_trigger_is_lost_in_a_mix) {
    sn_rive_player *player = start(context, whole_puppet(context, false), false, false);
    sn_rive_set_input(player, PUPPET_WAVING, true);
    sn_rive_play_frame(player, 0);
    sn_rive_set_input(player, PUPPET_WAVING, false);
    sn_rive_set_input(player, PUPPET_HIT, 1);
    sn_rive_play_frame(player, 0.1f);
    sn_rive_play_frame(player, 2);
    assert_int_equal(player->layers->current, IDLE);
}

TEST(data_drives_conditions_and_properties_only_once_it_is_bound) {
    for (int is_bound = 0; is_bound < 2; is_bound++) {
        sn_rive_player *player = start(context, whole_puppet(context, false), is_bound, true);
        assert_near(player->desc.stage->worlds[PUPPET_EASE + 1].e, is_bound ? 70 : 0, 0);
        sn_rive_set_input(player, PUPPET_HIT, 1);
        sn_rive_play_frame(player, 0);
        assert_int_equal(player->layers->current, DROP);
        sn_rive_set_datum(player, PUPPET_MOOD, 1);
        sn_rive_play_frame(player, 0);
        assert_int_equal(player->layers->current, is_bound ? IDLE : DROP);
    }
}

// Each member is a lerp onto what is there: idle leaves 0, and wave at 0.5 s adds a quarter of 0.5.
TEST(a_blend_weighs_the_two_members_round_its_input) {
    sn_rive_player *player = start(context, whole_puppet(context, false), false, true);
    sn_rive_set_input(player, PUPPET_SPEED, 1);
    sn_rive_play_frame(player, 0);
    sn_rive_play_frame(player, 0.5f);
    assert_near(sn_rive_playheads(player, 1, false)->weight, 0.75, 0);
    assert_near(angle_of(player), 0.125, 1e-6);
}

TEST(ik_puts_the_tip_on_its_goal) {
    const sn_rive_stage *stage =
        start(context, whole_puppet(context, true), false, true)->desc.stage;
    assert_near(stage->worlds[PUPPET_HAND].e, 150, 0.001);
    assert_near(stage->worlds[PUPPET_HAND].f, 250, 0.001);
    assert_near(hypotf(stage->worlds[PUPPET_LOWER].e - 100, stage->worlds[PUPPET_LOWER].f - 200),
                50, 0.001);
}

TEST(a_cycle_that_takes_no_time_gives_up) {
    sn_rive_encoder encoder = start_puppet(context), *e = &encoder;
    add_puppet_machine(e);
    add_layer(e, "body");
    PUT(e, TIMELINE_STATE, SET(STATE_TIMELINE, PUPPET_IDLE));
    PUT(e, TRANSITION, SET(STATE_TO, IDLE)); // to itself, so never
    PUT(e, TRANSITION, SET(STATE_TO, WAVE));
    PUT(e, BOOL_CONDITION, SET(CONDITION_INPUT, PUPPET_WAVING));
    PUT(e, TIMELINE_STATE, SET(STATE_TIMELINE, PUPPET_WAVE));
    PUT(e, TRANSITION, SET(STATE_TO, IDLE));
    sn_rive_player *player = start(context, encoded_file(e), false, false);
    assert_int_equal(player->outcomes->move_count, 1);
    sn_rive_set_input(player, PUPPET_WAVING, true);
    sn_rive_play_frame(player, 0);
    assert_true(player->outcomes->gave_up);
}

TEST(the_state_is_one_block_that_no_stage_changes) {
    sn_rive_player *posed = start(context, whole_puppet(context, true), true, true);
    sn_rive_player *bare = start(context, whole_puppet(context, true), true, false);
    void *saved = memcpy(sn_alloc(context, bare->state_size, 1), bare->state, bare->state_size);
    sn_rive_player *const order[] = {posed, bare, bare};
    for (size_t i = 0; i < SN_COUNT_OF(order); i++) {
        memcpy(order[i]->state, saved, bare->state_size);
        for (int step = 0; step < 40; step++) {
            sn_rive_set_input(order[i], step % 3, step % 7 > 2);
            sn_rive_play_frame(order[i], 0.07f);
        }
        assert_memory_equal(order[i]->state, posed->state, bare->state_size);
        assert_memory_not_equal(order[i]->state, saved, bare->state_size);
    }
}

int main(void) {
    RUN_TESTS(CASE(a_mix_an_event_and_an_exit_time_come_when_they_should),
              CASE(a_trigger_is_lost_in_a_mix),
              CASE(data_drives_conditions_and_properties_only_once_it_is_bound),
              CASE(a_blend_weighs_the_two_members_round_its_input),
              CASE(ik_puts_the_tip_on_its_goal), CASE(a_cycle_that_takes_no_time_gives_up),
              CASE(the_state_is_one_block_that_no_stage_changes));
}
