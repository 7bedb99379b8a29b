// Every modifier on every driver, under seeded calls, steps and rollbacks. SINEW_SOAK sets the
// number of actors' steps in each of the two runs.
#include "support/cast.h"
#include "support/playtest.h"
#include "support/typed.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { USUAL_STEPS = 7000, ROUNDS = 20, ACTORS = 64 };

// Even in a short run, so that the test has written to all of its own buffers.
enum { LEAST_FIRST_ROUND = 1000 };

#define INPUTS                                                                                     \
    "pace: {default: 1, min: 0, max: 3}, aiming: {default: 1, min: 0, max: 1},"                    \
    "aim: {type: vector, default: [0.3, 1.2, 0.5], smooth: 0.1},"                                  \
    "grasp: {type: transform, default: [-0.2, 1.2, 0.3]}, enemy: {type: vector, space: world},"    \
    "way: {type: vector, space: world, smooth: 0.2}, wind: {type: vector, space: world},"          \
    "knock: trigger, hit: trigger, hurt: false, leaning: true, push: [0, 0, -1]"

#define AIMING                                                                                     \
    "{type: warp, window: lunge, target: enemy, distance: 0.8},"                                   \
    "{type: orient, direction: aim}, {type: feet, speed: pace}, {type: look_at, target: enemy},"   \
    "{type: grip, target: grasp, grip: right_hand, palm: left_hand, other_weight: effort},"        \
    "{type: reach, chain: left_hand, target: grasp, pole: [1, 0.5, -0.5], soft: 0.05,"             \
    " weight: aiming},"                                                                            \
    "{type: billboard, joint: cape, target: enemy},"

#define SWAYING                                                                                    \
    "{type: impact, trigger: hit, point: [0, 1.2, 0.1], direction: push},"                         \
    "{type: spring, chains: tail, wind: wind,"                                                     \
    " colliders: [right_hand, {on: thigh.l, to: shin.l, radius: 0.08}]},"

// Each driver wears each outfit. The dearer its step, the fewer wear it: `full_body` costs about
// thirty bare steps, and a ragdoll six.
static const struct outfit {
    int wearers;
    const char *modifiers;
} outfits[] = {
    {5, ""},
    {5, AIMING},
    {3,
     "{type: stride, velocity: way}," SWAYING "{type: cloth, columns: cape, wind: wind, rate: 60}"},
    {2, "{type: ragdoll, when: knock, hit: hit, impulse: [40, 10, -90], at: chest, get_up: chop},"
        "{type: ragdoll, when: hurt, joints: upper_arm.l, power: 0.2}," SWAYING},
    {1, AIMING "{type: full_body, weight: leaning, effectors: [{joint: left_hand, target: aim}]},"
               "{type: reach, chain: [tail, tail_4], target: aim, tries: 2, limits: [{cone: 40,"
               " twist: 10}, {joint: tail_3, hinge: [1, 0, 0], range: [0, 100]}]}"}};

// The packs go by driver and then by outfit, so the machine's come first.
enum { OUTFITS = SN_COUNT_OF(outfits), LIBRARY = (CAST_SEQUENCER + 1) * OUTFITS, STRANGER, PACKS };

// The stack may yet go deeper.
enum { RESIDENT_SLACK = 128 << 10 };

typedef struct heap {
    int64_t calls, live;
    int filling; // of new memory, which no result may depend on
} heap;

static void *allocate(void *user, size_t size) {
    heap *h = user;
    h->calls++, h->live++;
    return memset(malloc(size), h->filling, size);
}

static void release(void *user, void *memory) {
    ((heap *)user)->live--;
    free(memory);
}

// Without the pages of files, since code is read in when it first runs.
static long resident_bytes(void) {
    char line[128] = "", *at = line;
    FILE *file = fopen("/proc/self/statm", "r");
    assert_true(file && fgets(line, sizeof line, file) && fclose(file) == 0);
    (void)strtol(at, &at, 10);
    const long resident = strtol(at, &at, 10);
    return (resident - strtol(at, &at, 10)) * sysconf(_SC_PAGESIZE);
}

static void lend_library(sn_pack *const *packs, bool is_lent) {
    for (int i = 0; i < OUTFITS; i++) {
        assert_true(is_lent ? sn_attach_library(packs[i], packs[LIBRARY], NULL)
                            : sn_detach_library(packs[i], packs[LIBRARY]));
    }
}

static void play_until(playtest *t, const heap *h, int64_t steps) {
    const int64_t calls = h->calls;
    while (t->steps < steps) {
        play_frame(t);
        if (t->ledger.not_finite)
            fail_msg("%s is not finite by step %lld", t->ledger.not_finite, (long long)t->steps);
    }
    assert_int_equal(h->calls, calls);
}

// Every fourth round goes without the library's poses.
static void play_rounds(playtest *t, const heap *h, sn_pack *const *packs, int64_t steps) {
    const int64_t first = steps / ROUNDS > LEAST_FIRST_ROUND ? steps / ROUNDS : LEAST_FIRST_ROUND;
    play_until(t, h, first);
    const int64_t live = h->live;
    const long resident = resident_bytes();
    for (int round = 2; round <= ROUNDS; round++) {
        const bool detaches = round % 4 == 0;
        if (detaches) lend_library(packs, false);
        play_until(t, h, first + (steps - first) * (round - 1) / (ROUNDS - 1));
        if (detaches) lend_library(packs, true);
        assert_int_equal(h->live, live);
    }
    const long growth = resident_bytes() - resident;
    print_message("%lld steps, %lld poses, %lld events, %lld rollbacks; %ld more bytes resident; "
                  "hash %016llx\n",
                  (long long)t->steps, (long long)t->poses, (long long)t->events,
                  (long long)t->rollbacks, growth, (unsigned long long)t->ledger.hash);
#ifndef SN_SANITIZED
    assert_true(growth <= RESIDENT_SLACK);
#endif
}

static uint64_t soak(sn_context *context, const sn_baked *baked, int64_t steps, int filling) {
    heap h = {.filling = filling};
    const sn_pack_desc desc = {.allocator = {allocate, release, &h}};
    sn_pack *packs[PACKS];
    const sn_pack *actors[ACTORS];
    for (int i = 0; i < PACKS; i++)
        packs[i] = sn_pack_view(baked[i].bytes, baked[i].size, &desc, NULL);
    for (int i = 0, count = 0; count < ACTORS; i++) {
        if (i / LIBRARY < outfits[i % OUTFITS].wearers) actors[count++] = packs[i % LIBRARY];
    }
    lend_library(packs, true);
    for (int i = 0; i < OUTFITS; i++)
        assert_true(sn_attach_retargeted(packs[i], packs[STRANGER], NULL));
    sn_workspace *workspace = sn_workspace_create(
        actors[0], &(sn_workspace_desc){.packs = actors, .pack_count = ACTORS}, NULL);

    playtest *t = open_playtest(context, actors, ACTORS, workspace, 1);
    play_rounds(t, &h, packs, steps);
    assert_true(t->poses > steps / 2 && t->events > steps / 100 && t->rollbacks > steps / 100);

    sn_workspace_destroy(workspace);
    for (int i = 0; i < PACKS; i++) sn_pack_close(packs[i]);
    assert_int_equal(h.live, 0);
    return t->ledger.hash;
}

static sn_baked dress(sn_context *context, cast_member driver, const struct outfit *outfit) {
    const sn_scene scene = graph_from(
        context, sn_format(context, "extends: %s\ninputs: {%s}\nmodifiers: [%s]", cast_path(driver),
                           *outfit->modifiers ? INPUTS : "", outfit->modifiers));
    sn_baked baked = {0};
    assert_done(context, sn_bake(context, &scene, NULL, &baked));
    return baked;
}

TEST(a_long_game_stays_finite_does_not_grow_and_repeats) {
    const char *wanted = getenv("SINEW_SOAK");
    const int64_t steps = wanted ? strtoll(wanted, NULL, 10) : USUAL_STEPS;
    sn_baked baked[PACKS];
    for (int i = 0; i < LIBRARY; i++)
        baked[i] = dress(context, (cast_member)(i / OUTFITS), &outfits[i % OUTFITS]);
    baked[LIBRARY] = bake_cast(context, CAST_LIBRARY);
    baked[STRANGER] = bake_cast(context, CAST_STRANGER);
    const uint64_t first = soak(context, baked, steps, 0xff);
    assert_int_equal(soak(context, baked, steps, 0x5a), first);
}

int main(void) {
    (void)prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L); // or touching one byte may add 2 MB
    RUN_TESTS(CASE(a_long_game_stays_finite_does_not_grow_and_repeats));
}
