// Hit boxes and the gaps between them, hit-stop, and poses between steps.
#include "golden/chapters.h"
#include "golden/figure.h"
#include "golden/troupe.h"

enum { ACTORS = 4, STEPS = 80 };

static void note_blades(troupe *t) {
    const int32_t blade = sn_find_socket(t->pack, "blade");
    sn_socket_place places[ACTORS];
    for (int32_t i = 0; i < ACTORS; i++) {
        REQUIRE(sn_locate_sockets(t->actors[i], t->workspace, &blade, 1, &places[i]));
        NOTE(t->g, places[i].model);
        NOTE(t->g, places[i].start);
        NOTE(t->g, places[i].end);
        for (int32_t other = 0; other <= i; other++) {
            const double gap = sn_gap_between(&places[i], &places[other]);
            NOTE(t->g, gap);
        }
    }
}

static void note_between(troupe *t, float fraction) {
    REQUIRE(sn_pose_between(t->actors, ACTORS, fraction, t->workspace, &t->poses));
    note_poses(t->g, t->pack, &t->poses, ACTORS);
    for (int32_t i = 0; i < ACTORS; i++) {
        const sn_root root = sn_root_between(t->actors[i], fraction);
        NOTE(t->g, root);
    }
}

void fighting_chapter(golden *g) {
    troupe *t = new_troupe(g, bake_fighter(g), ACTORS);
    for (int32_t i = 0; i < ACTORS; i++)
        REQUIRE(sn_set_root(t->actors[i], (sn_root){0.75 * i, 0, 0.25 * i, 1.5 * i}));
    int32_t frozen_steps = 0;
    for (int32_t step = 0; step < STEPS; step++) {
        if (step % 7 == 3)
            sn_freeze(t->actors[step % ACTORS], (1 + pick(3, step, 12)) * (SN_SECOND / 100));
        steer(t, step);
        advance_troupe(t, step_length(step));
        for (int32_t i = 0; i < ACTORS; i++) {
            note_integer(g, "frozen for", sn_frozen_for(t->actors[i]));
            frozen_steps += sn_frozen_for(t->actors[i]) > 0;
        }
        note_blades(t);
        note_between(t, (noise(4, step) + 1) / 2);
        note_between(t, 1);
    }
    REQUIRE(frozen_steps > 0 && t->events_seen[SN_EVENT_HIT] > 0);
}
