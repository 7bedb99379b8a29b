// Attaching and detaching.
#include "pack/pack.h"
#include "support/creatures.h"
#include "support/random_graph.h"
#include "support/shelving.h"

#include <stdlib.h>
#include <string.h>

#define HOST                                                                                       \
    "layers: [{play: emote}]\nslots: {emote: {fallback: once, windows: [cancel]}}\nsockets: "      \
    "{hand: arm}"
#define RICH                                                                                       \
    "a: {duration: 1, root_motion: true, windows: {cancel: [0.2, 0.4]}, keys: {root: {move_z: "    \
    "[[0, 0], [1, 2]]}}, "                                                                         \
    "events: [{at: 0.5, name: left, type: footstep, socket: hand, data: {k: v}}]}, "               \
    "b: {duration: 0.5, loop: pingpong, additive: a, keys: {arm: {rotate_z: [[0, 0], [0.5, "       \
    "30]]}}}"

static const char *refusal(sn_context *context, sn_pack *pack, const sn_pack *library) {
    const int32_t clips = sn_get_pack_info(pack).clip_count, labels = sn_label_count(pack);
    sn_error error;
    assert_false(sn_attach_library(pack, library, &error));
    assert_int_equal(sn_get_pack_info(pack).clip_count, clips);
    assert_int_equal(sn_label_count(pack), labels);
    return sn_format(context, "%s", error.message);
}

TEST(library_that_does_not_fit_is_refused_by_name) {
    sn_pack *pack = open_graph(context, HOST, NULL), *fitting = open_library(context, RICH);
    const sn_pack *crab = play_crab(context, 1, 1, "").pack;
    assert_contains(refusal(context, pack, crab), "another rig: it has 19 joints");
    assert_int_equal(sn_attached_clip(pack, crab, 0), SN_NONE);
    const char *longer =
        scratch_text(context, "longer.yaml",
                     "sinew: 1\nrig: [{name: root}, {name: arm, parent: root, at: [0, 2, 0]}]");
    assert_contains(refusal(context, pack, play_file(context, longer, NULL).pack),
                    "joint \"arm\" has another parent or rest pose");
    assert_contains(
        refusal(context, pack, open_library(context, "c: {duration: 1, windows: {glow: [0, 1]}}")),
        "\"c\" has the window \"glow\"");
    assert_contains(
        refusal(context, open_graph(context, "slots: {s: {fallback: once, windows: cancel}}", NULL),
                fitting),
        "at the socket \"hand\"");
    assert_contains(refusal(context, pack, pack), "another as its library");
    assert_contains(refusal(context, pack, NULL), "another as its library");
    attach(pack, fitting);
    assert_contains(refusal(context, pack, fitting), "attached already");
    assert_contains(
        refusal(
            context, pack,
            open_library(
                context,
                "c: {duration: 1, root_motion: true, keys: {arm: {move_z: [[0, 0], [1, 2]]}}}")),
        "root motion from \"arm\", and the pack from \"root\"");
    assert_contains(refusal(context, open_graph(context, HOST, NULL), pack), "cannot serve as one");
}

TEST(clip_that_two_libraries_hold_outlasts_either) {
    sn_pack *pack = open_graph(context, HOST, NULL), *first = open_library(context, RICH),
            *second = open_library(context, "c: {duration: 1}, " RICH);
    attach(pack, first), attach(pack, second);
    const int32_t a = sn_attached_clip(pack, first, 0);
    assert_int_equal(sn_attached_clip(pack, second, 1), a);
    assert_true(sn_detach_library(pack, first) && sn_is_resident(pack, a));
    assert_true(sn_detach_library(pack, second) && !sn_is_resident(pack, a));
}

TEST(clips_of_one_name_stay_apart_and_their_names_stay_put) {
    enum { COUNT = 150 };
    sn_pack *pack = open_graph(context, HOST, NULL);
    const char *names[COUNT];
    int32_t numbers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const sn_pack *library = open_library(
            context,
            sn_format(context, "take: {duration: 1, keys: {arm: {move_x: [[0, %d]]}}}", i));
        attach(pack, library);
        numbers[i] = sn_attached_clip(pack, library, 0);
        names[i] = sn_get_clip(pack, numbers[i]).name;
    }
    player p = play_pack(context, pack);
    for (int i = 0; i < COUNT; i++) {
        assert_string_equal(names[i], "take");
        assert_true(sn_bind(p.actor, 0, numbers[i]));
        assert_near(posed_joint(&p, "arm").m[0][3], i, 1e-4);
    }
}

typedef struct budget {
    int left, live;
} budget;

static void *allocate_within(void *user, size_t size) {
    budget *b = user;
    if (b->left-- <= 0) return NULL;
    b->live++;
    return malloc(size);
}

static void release_within(void *user, void *memory) {
    ((budget *)user)->live--;
    free(memory);
}

// The library's bytes are freed before the clip is played, so a sanitizer sees what was not copied.
TEST(every_failed_allocation_leaves_the_pack_whole) {
    const sn_baked host = bake_graph(context, HOST);
    const sn_span bytes = open_library(context, RICH)->bytes;
    bool done = false;
    for (int allowed = 0; !done; allowed++) {
        budget b = {.left = 1000};
        sn_pack *pack =
            sn_pack_view(host.bytes, host.size,
                         &(sn_pack_desc){.allocator = {allocate_within, release_within, &b}}, NULL);
        void *copy = malloc(bytes.size);
        assert_non_null(copy);
        sn_pack *library =
            sn_pack_view(memcpy(copy, bytes.bytes, bytes.size), bytes.size, NULL, NULL);
        sn_error error;
        b.left = allowed;
        done = sn_attach_library(pack, library, &error);
        if (!done) assert_int_equal(error.status, SN_ERROR_MEMORY);
        assert_true(!done || allowed > 5);
        b.left = 1000;
        if (!done) attach(pack, library);
        assert_true(sn_detach_library(pack, library));
        sn_pack_close(library);
        free(copy);
        player p = play_pack(context, pack);
        bind_slot(&p, "emote", "a");
        step(&p, 0.6);
        assert_events(&p, "+cancel@0.2 -cancel@0.4 left@0.5");
        assert_near(sn_get_root(p.actor).z, 1.2, 1e-5);
        sn_pack_close(pack);
        assert_int_equal(b.live, 0);
    }
}

TEST(forged_library_is_refused_or_plays_safely) {
    const sn_baked host = bake_graph(context, HOST);
    const sn_span bytes = open_library(context, RICH)->bytes;
    uint64_t seed = 1;
    int played = 0;
    for (int round = 0; round < 6000; round++) {
        sn_mark mark = sn_context_mark(context);
        sn_pack_header *forged = memcpy(sn_alloc(context, bytes.size, 1), bytes.bytes, bytes.size);
        uint32_t *word = (uint32_t *)forged + pick_below(&seed, bytes.size / 4);
        *word =
            round % 2 ? (uint32_t)pick_below(&seed, 5) - 1 : *word ^ 1u << pick_below(&seed, 32);
        forged->checksum = sn_pack_checksum(forged, bytes.size);
        const sn_pack *library = view_in_context(context, forged, bytes.size, NULL);
        sn_pack *pack = (sn_pack *)view_in_context(context, host.bytes, host.size, NULL);
        if (library && sn_attach_library(pack, library, NULL)) {
            player p = play_pack(context, pack);
            assert_true(sn_bind(p.actor, 0, sn_attached_clip(pack, library, round / 2 % 2)));
            play_randomly(&p, &seed, 2);
            posed_joint(&p, "arm");
            played++;
        }
        sn_context_rewind(context, mark);
    }
    assert_in_range(played, 500, 5500);
}

int main(void) {
    RUN_TESTS(CASE(library_that_does_not_fit_is_refused_by_name),
              CASE(clip_that_two_libraries_hold_outlasts_either),
              CASE(clips_of_one_name_stay_apart_and_their_names_stay_put),
              CASE(every_failed_allocation_leaves_the_pack_whole),
              CASE(forged_library_is_refused_or_plays_safely));
}
