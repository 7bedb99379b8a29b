// A snapshot's own bytes, which may travel between platforms, and rolling back to one.
#include "golden/chapters.h"
#include "golden/figure.h"
#include "golden/troupe.h"

enum { ACTORS = 3, AHEAD = 9 };

static uint64_t play_ahead(troupe *t, int32_t first) {
    for (int32_t step = first; step < first + AHEAD; step++) play_step(t, step);
    return sn_pose_hash(t->actors[0], t->poses.model, t->poses.morph_weights);
}

void snapshots_chapter(golden *g) {
    const sn_pack *pack = bake_fighter(g);
    troupe *first = new_troupe(g, pack, ACTORS), *second = new_troupe(g, pack, ACTORS);
    size_t size = sn_snapshot_size(pack);
    unsigned char *snapshot = TAKE(g, unsigned char, size);
    for (int32_t step = 0; step < 10 * AHEAD; step += AHEAD) {
        for (int32_t i = 0; i < ACTORS; i++) {
            REQUIRE(sn_save(first->actors[i], snapshot, size));
            NOTE_ARRAY(g, snapshot, size);
            REQUIRE(sn_restore(second->actors[i], snapshot, size, NULL));
        }
        uint64_t once = play_ahead(first, step);
        REQUIRE(play_ahead(second, step) == once);
        play_step(second, step); // it runs on, and is rolled back
    }
}
