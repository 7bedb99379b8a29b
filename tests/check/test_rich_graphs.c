// Graphs with blends, varying speeds, timers and followers are too large for brute force, so these
// are played at random. SINEW_GRAPHS sets how many.
#include "actor/actor.h"
#include "support/checking.h"
#include "support/random_graph.h"

#include <stdlib.h>

enum { USUAL_COUNT = 6, RUNS = 10, STEPS = 100 };

static void steer(const player *p, uint64_t *seed) {
    static const float numbers[] = {0, 1, 1, 2, -1, 0.37f, 7};
    for (sn_input i = 0; i < sn_input_count(p->pack); i++) {
        if (pick_below(seed, 4) > 0) continue;
        sn_set_number(p->actor, i, numbers[pick_below(seed, SN_COUNT_OF(numbers))]);
        sn_set_bool(p->actor, i, pick_below(seed, 2));
        sn_fire(p->actor, i);
    }
}

// A layer shows its state, and the transition whose fade it is in.
static void assert_foreseen(const checked *c, const player *p, int32_t index, long graph) {
    const sn_layer_report *layer = &c->report.machines->layers[index];
    const sn_layer_state *playing = &p->actor->logic.layers[index];
    for (const sn_state_report *s = layer->states; s < SN_END(layer->states, layer->state_count);
         s++) {
        if (s->index == sn_current_state(playing) && s->entered == SN_NEVER_HAPPENS)
            fail_msg("graph %ld enters %s of layer %d", graph, s->name, index);
    }
    if (playing->playhead_count == 1 || playing->fade_transition == SN_NONE) return;
    int32_t arrow = c->pack->graph.transitions[playing->fade_transition].arrow;
    for (int32_t i = 0; i < index; i++) arrow -= c->report.machines->layers[i].arrow_count;
    if (layer->arrows[arrow].taken == SN_NEVER_HAPPENS)
        fail_msg("graph %ld takes transition %d of layer %d", graph, arrow, index);
}

TEST(nothing_happens_that_was_said_never_to) {
    const char *wanted = getenv("SINEW_GRAPHS");
    int proofs = 0;
    for (long graph = 1; graph <= (wanted ? strtol(wanted, NULL, 10) : USUAL_COUNT); graph++) {
        const sn_mark mark = sn_context_mark(context);
        uint64_t seed = (uint64_t)graph;
        const checked c = check_graph(context, random_graph(context, &seed, ANY_GRAPH));
        for (int32_t i = 0; i < c.report.finding_count; i++)
            proofs += c.report.findings[i].rule == SN_RULE_DEAD_TRANSITION;
        for (int run = 0; run < RUNS; run++) {
            const player p = play_pack(context, c.pack);
            for (int i = 0; i < STEPS; i++) {
                steer(&p, &seed);
                sn_advance(p.actor, random_step(&seed), NULL);
                for (int32_t l = 0; l < sn_layer_count(c.pack); l++)
                    assert_foreseen(&c, &p, l, graph);
            }
        }
        sn_context_rewind(context, mark);
    }
    assert_true(proofs > 0);
}

int main(void) {
    RUN_TESTS(CASE(nothing_happens_that_was_said_never_to));
}
