// The game's own say over layers, mixed with the graph's.
#include "golden/chapters.h"
#include "golden/figure.h"
#include "golden/troupe.h"

static bool command(sn_actor *actor, int32_t draw) {
    int32_t layer = pick(1, draw, 2);
    sn_time time = pick(2, draw, SN_SECOND / 3);
    float amount = noise(3, draw);
    const sn_play_desc play = {.loop = draw % 3 == 0,
                               .once = draw % 3 == 1,
                               .speed = 2 * amount,
                               .start = time / 2,
                               .fade = time,
                               .fade_out = time / 3};
    switch (pick(4, draw, 24)) {
    case 0: return sn_play(actor, layer, pick(5, draw, 3), &play);
    case 1: return sn_stop(actor, layer, time);
    case 2: return sn_go_to_state(actor, layer, pick(5, draw, 2), time);
    case 3: return sn_seek_layer(actor, layer, time);
    case 4: return sn_set_layer_speed(actor, layer, 0.75f + 1.5f * amount);
    case 5: return sn_set_layer_weight(actor, layer, amount * amount);
    default: return true;
    }
}

void commands_chapter(golden *g) {
    troupe *t = new_troupe(g, bake_fighter(g), 5);
    for (int32_t step = 0; step < 120; step++) {
        for (int32_t i = 0; i < t->count; i++) REQUIRE(command(t->actors[i], step * t->count + i));
        if (step % 5 == 0) pose_troupe(t); // a command shows at once
        play_step(t, step);
    }
}
