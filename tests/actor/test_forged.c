// Packs and snapshots that pass every check, and are made to stall or mislead what plays them.
#include "actor/actor.h"
#include "actor/posing/pose_memory.h"
#include "builder/unpack.h"
#include "pack/clip/poses.h"
#include "pack/pack.h"
#include "support/cast.h"
#include "support/playtest.h"
#include "support/scenes.h"
#include "support/staging.h"

#include <math.h>
#include <string.h>

// As a peer would send it, after it has edited its own actor.
static void send_round(const player *p) {
    const size_t size = sn_snapshot_size(p->pack);
    void *snapshot = sn_alloc(p->context, size, 1);
    sn_error error;
    assert_true(sn_save(p->actor, snapshot, size));
    if (!sn_restore(p->actor, snapshot, size, &error)) fail_msg("%s", error.message);
}

// Were time to go on while the clock stood, the wait would stay one tick long for ever.
TEST(a_wait_that_outlasts_the_clock_holds_up_no_step) {
    player p =
        play_machine(context, "m: {states: {a: loop}}, b: loop", "{from: m, to: b, after: 1}");
    p.actor->logic.state->clock = SN_MAX_CLOCK - (SN_SECOND - 1);
    send_round(&p);
    step(&p, 3600);
    assert_int_equal(sn_actor_time(p.actor), SN_MAX_CLOCK);
    assert_string_equal(state_of(&p), "m/a");
}

TEST(a_count_of_events_that_wraps_delivers_each_once) {
    player p = play_machine(context, "a: {play: loop, enter: [x1, x2, x3]}", "");
    p.actor->logic.state->tally = (sn_event_tally){.count = UINT32_MAX, .delivered = UINT32_MAX};
    send_round(&p);
    for (int i = 1; i <= 3; i++) {
        sn_event event = {.name = ""};
        assert_int_equal(sn_advance(p.actor, 0, &(sn_events){&event, 1, 0}).unfinished, i < 3);
        assert_string_equal(event.name, sn_format(context, "x%d", i));
    }
}

// Each word in turn, in an inertial transition at level 0, and between two keys at level 1.
TEST(no_one_number_in_a_memory_of_poses_makes_a_pose_overflow) {
    const sn_pack *pack = cast_pack(context, CAST_MACHINE);
    const size_t size = sn_snapshot_size(pack), first = size - sn_pose_memory_size(pack);
    char *honest = sn_alloc(context, size, 1), *forged = sn_alloc(context, size, 1);
    sn_pose_out out = pose_memory(context, pack, 1);
    out.bounds = SN_NEW(context, sn_bounds, 1);
    const size_t floats = 12 * (size_t)sn_joint_count(pack);
    for (int32_t level = 0; level < 2; level++) {
        player p = play_pack(context, pack);
        sn_set_lod_level(p.actor, level);
        for (int frame = 0; frame < 14; frame++) {
            if (frame < 12) fire(&p, frame < 11 ? "attack" : "dodge");
            step(&p, 1 / 60.0);
            assert_true(sn_pose(p.actor, workspace_for(pack), &out));
        }
        assert_true(sn_copy_state(p.actor, honest, size));
        int taken = 0;
        for (size_t i = 0; i < sn_history_size(pack) / 2; i++) {
            memcpy(forged, honest, size);
            memcpy(forged + first + i / 2 * 4, &(float){i % 2 ? 3e38f : 1e18f}, 4);
            if (!sn_seal(forged, size) || !sn_restore(p.actor, forged, size, NULL)) continue;
            taken++;
            sn_advance(p.actor, SN_SECOND / 60, NULL);
            assert_true(sn_pose(p.actor, workspace_for(pack), &out));
            assert_true(sn_all_finite((const float *)out.model, floats) &&
                        isfinite(out.bounds->radius));
        }
        assert_true(taken > 0);
    }
}

// The clip has an event in every tick. After its first 1,000 a layer may have 1,000 more, and a
// million for each second that is left.
TEST(a_short_step_has_a_short_allowance_of_happenings) {
    player p = play_with_clips(
        context, "blur: {duration: 1, loop: true, events: [{at: 0.5, name: e}]}", "a: blur", "");
    const int32_t clip = sn_find_clip(p.pack, "blur");
    ((sn_clip_record *)&p.pack->clips.records[clip])->duration = 1;
    ((sn_cue_record *)&p.pack->graph.cues[p.pack->graph.scores[clip].first_cue])->time = 1;
    p = play_pack(context, p.pack);
    enum { ROOM = 20000 };
    sn_events events = {SN_NEW(context, sn_event, ROOM), ROOM, 0};
    for (int i = 0; i < 2; i++, events.count = 0) {
        assert_false(sn_advance(p.actor, SN_SECOND / 100, &events).unfinished);
        assert_in_range(events.count, 11900, 12100);
    }
}

// Each frame of one clip is listed as the other's, and both as of a set that is not wanted. So
// every search is urgent, and every jump opens or closes the window.
TEST(a_match_whose_searches_never_end_takes_its_step) {
    const sn_pack *pack = pack_of_text(
        context,
        "extends: tests/cast/figure.yaml\ninputs: {stick: [0, 0, 0], odd: false}\n"
        "clips:\n"
        "  a: {duration: 1, loop: true, windows: {w: [0, 1]}, keys: {thigh.l: {rotate_x: 60}}}\n"
        "  b: {duration: 1, loop: true}\n"
        "layers: [{match: {clips: [a, b, {name: walk, tags: odd}], velocity: stick}}]");
    const sn_database d = sn_database_of(&pack->graph, 0);
    sn_passage_record *odd = (sn_passage_record *)d.passages, *a = odd + 1, *b = odd + 2;
    assert_true(a->frame_count == b->frame_count && a->set == b->set && a->set != odd->set);
    for (int32_t i = 0, *frames = (int32_t *)d.frames; i < d.record->leaf_count * SN_LANES; i++) {
        if (frames[i] < a->first_frame) continue;
        frames[i] += frames[i] < b->first_frame ? a->frame_count : -a->frame_count;
    }
    a->set = b->set = odd->set;
    ((sn_pack_header *)pack->bytes.bytes)->checksum =
        sn_pack_checksum(pack->bytes.bytes, pack->bytes.size);
    player p =
        play_pack(context, view_in_context(context, pack->bytes.bytes, pack->bytes.size, NULL));
    steps(&p, 10, 60);
    assert_contains(p.events, "-w@");
}

static void check_reload(sn_context *context, const sn_pack *from, const sn_pack *to) {
    const sn_pack *packs[] = {from, to};
    sn_workspace *workspace =
        sn_workspace_create(from, &(sn_workspace_desc){.packs = packs, .pack_count = 2}, NULL);
    playtest *t = open_playtest(context, packs, 2, workspace, 3);
    for (int i = 0; i < 40; i++) {
        play_frame(t);
        sn_advance(t->actors[0], 0, NULL);
        assert_true(sn_reload(t->actors[1], t->actors[0], NULL, NULL, NULL));
        check_restores(t, 1);
    }
}

// An identity is a hash against accidents, so a forger can give a pack any.
TEST(a_reload_does_not_trust_identities) {
    static const char *const edits[][2] = {
        {"matcher",
         "layers: [{name: base, states: {free: {match: {clips: [stand], mirror: false}}}}]"},
        {"matcher", "clips: {walk: {duration: 0.3}, run: {duration: 0.3}, stand: {duration: 0.3}}"},
        {"sequencer", "layers: [{name: arms, sequencer: {groups: {swing: [frame 1]}}}]"},
        {"creature", "layers: [{name: body, creature: {spells: {bolt: null, frost: null}}}]"}};
    for (size_t i = 0; i < SN_COUNT_OF(edits); i++) {
        const char *base = sn_format(context, "extends: tests/cast/%s.yaml\n", edits[i][0]);
        const sn_pack *from = pack_of_text(context, base);
        sn_pack *to =
            (sn_pack *)pack_of_text(context, sn_format(context, "%s%s", base, edits[i][1]));
        assert_int_not_equal(to->graph.identity, from->graph.identity);
        to->graph.identity = from->graph.identity;
        check_reload(context, from, to);
    }
}

// Identities that agree in their low bits must not fall in one run of the index.
TEST(forged_identities_do_not_crowd_the_index_of_clips) {
    enum { CLIPS = 400 };
    const char *text = "clips:\n";
    for (int i = 0; i < CLIPS; i++) text = sn_format(context, "%s  c%d: {duration: 0}\n", text, i);
    sn_pack *pack = (sn_pack *)play_graph(context, "").pack;
    const sn_pack *library = play_graph(context, text).pack;
    for (int i = 0; i < CLIPS; i++)
        ((sn_clip_record *)library->clips.records)[i].identity = SN_IDENTITY_BIT | (uint64_t)i
                                                                                       << 32;
    assert_true(sn_attach_library(pack, library, NULL));
    assert_int_equal(sn_attached_clip(pack, library, CLIPS - 1), sn_clip_count(pack) - 1);
    for (uint32_t i = 0, run = 0; i < pack->shelf.index_size; i++) {
        run = pack->shelf.index[i] == SN_NONE ? 0 : run + 1;
        assert_true(run < CLIPS / 2);
    }
}

static size_t offset_of_section(const sn_pack *pack, sn_section section) {
    const sn_section_entry *entry = (const void *)(pack->bytes.bytes + sizeof(sn_pack_header));
    while (entry->section != section) entry++;
    return entry->offset;
}

#define assert_not_unpacked(field, type, value, fault)                                             \
    check_not_unpacked(context, pack, field, &(type){value}, sizeof(type), fault)

static void check_not_unpacked(sn_context *context, const sn_pack *pack, const void *field,
                               const void *value, size_t size, const char *fault) {
    const sn_span bytes = pack->bytes;
    sn_pack_header *copy = memcpy(sn_alloc(context, bytes.size, 1), bytes.bytes, bytes.size);
    memcpy((char *)copy + ((const unsigned char *)field - bytes.bytes), value, size);
    copy->checksum = sn_pack_checksum(copy, bytes.size);
    const sn_pack *forged = view_in_context(context, copy, bytes.size, NULL);
    assert_non_null(forged);
    assert_false(sn_unpack(context, forged, "forged.snp", &(sn_scene){0}));
    assert_contains(messages_of(context), fault);
}

TEST(what_would_be_no_sound_scene_is_not_unpacked) {
    const sn_pack *pack =
        pack_of_text(context, "extends: tests/cast/figure.yaml\nbody: [{joint: chest, box: 0.3}]");
    assert_done(context, sn_unpack(context, pack, "sound.snp", &(sn_scene){0}));
    assert_not_unpacked(sn_get_joint(pack, 3).name, unsigned char, 0xff, "not UTF-8");
    assert_not_unpacked(sn_get_mesh(pack, 0).weights, float, 0.5f, "sum to 1");

    const sn_clip_record *chop = &pack->clips.records[sn_find_clip(pack, "chop")];
    const unsigned char *poses = pack->bytes.bytes + offset_of_section(pack, SN_SECTION_POSES);
    const sn_patch *patch = ((const sn_clip_poses *)(poses + chop->poses))->patches;
    while (patch->kind != SN_PATCH_VECTORS || patch->count == 0) patch++;
    assert_not_unpacked(&patch->unit, float, 3e38f, "not finite");
}

int main(void) {
    RUN_TESTS(CASE(a_wait_that_outlasts_the_clock_holds_up_no_step),
              CASE(a_count_of_events_that_wraps_delivers_each_once),
              CASE(no_one_number_in_a_memory_of_poses_makes_a_pose_overflow),
              CASE(a_short_step_has_a_short_allowance_of_happenings),
              CASE(a_match_whose_searches_never_end_takes_its_step),
              CASE(a_reload_does_not_trust_identities),
              CASE(forged_identities_do_not_crowd_the_index_of_clips),
              CASE(what_would_be_no_sound_scene_is_not_unpacked));
}
