// Crowds on either side of every vector width, of actors and of bare clips, and each output alone.
#include "golden/chapters.h"
#include "golden/figure.h"
#include "golden/troupe.h"

static void pose_bare_clips(troupe *t, int32_t each) {
    sn_clip_sample *samples = TAKE(t->g, sn_clip_sample, (size_t)each * (size_t)t->count);
    for (int32_t i = 0; i < each * t->count; i++) {
        samples[i] = (sn_clip_sample){.clip = pick(each, i, 4) - 1,
                                      .weight = i % 11 ? 1 + noise(20, i) : 0,
                                      .time = pick(21, i, SN_SECOND)};
    }
    REQUIRE(sn_pose_clips(t->pack, samples, each, t->count, t->workspace, &t->poses));
    note_poses(t->g, t->pack, &t->poses, t->count);
}

static void pose_each_output_alone(troupe *t) {
    const sn_pose_out all = new_poses(t->g, t->pack, t->count);
    const sn_pose_out alone[] = {{.local = all.local},
                                 {.model = all.model},
                                 {.skinning = all.skinning},
                                 {.morph_weights = all.morph_weights}};
    for (size_t i = 0; i < SN_COUNT_OF(alone); i++) {
        REQUIRE(sn_pose_crowd(t->actors, t->count, t->workspace, &alone[i]));
    }
    note_poses(t->g, t->pack, &all, t->count);
}

void crowds_chapter(golden *g) {
    static const int32_t sizes[] = {1, 2, 3, 5, 7, 9, 15, 16, 17, 33, 67};
    const sn_pack *pack = bake_fighter(g);
    for (size_t i = 0; i < SN_COUNT_OF(sizes); i++) {
        troupe *t = new_troupe(g, pack, sizes[i]);
        for (int32_t step = 0; step < 8; step++) play_step(t, step);
        pose_each_output_alone(t);
        for (int32_t each = 1; each <= 3; each++) pose_bare_clips(t, each);
        if (sizes[i] < 8) pose_bare_clips(t, SN_MAX_BLEND);
    }
}
