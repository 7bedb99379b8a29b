// From the logic's playheads to the plan of a pose: a fade is a blend of the states' own blends.
#include "actor/actor.h"

#include "logic/layer.h"

_Static_assert(SN_MAX_LAYERS == 1, "the plan has no step that lays one layer over another");
_Static_assert((SN_MAX_MIXED_CLIPS + 1) * SN_PLAYHEADS + 1 <= SN_MAX_PLAN_STEPS &&
                   SN_PLAYHEADS - 1 + SN_MAX_MIXED_CLIPS <= SN_MAX_PLAN_DEPTH,
               "the fullest layer fits a plan");

static void plan_playhead(const sn_logic *logic, const sn_playhead *playhead, float weight,
                          sn_plan *plan) {
    sn_mix mix = sn_playhead_mix(logic, playhead);
    int32_t count = 0;
    for (int32_t i = 0; i < mix.count; i++) {
        float share = (float)mix.weights[i];
        if (share <= 0) continue;
        sn_plan_sample(plan, mix.clips[i], sn_clip_time(logic->pack, playhead, mix.clips[i]),
                       share);
        count++;
    }
    sn_plan_blend(plan, count, weight);
}

static void plan_layer(const sn_logic *logic, const sn_layer_state *layer, sn_plan *plan) {
    double weights[SN_PLAYHEADS];
    sn_fade_weights(&logic->pack->graph, layer, weights);
    int32_t count = 0;
    for (int32_t i = 0; i < layer->playhead_count; i++) {
        float weight = (float)weights[i];
        if (weight <= 0) continue;
        plan_playhead(logic, &layer->playheads[i], weight, plan);
        count++;
    }
    sn_plan_blend(plan, count, 1);
}

void sn_actor_plan(const sn_actor *actor, sn_plan *plan) {
    sn_logic logic = sn_actor_logic(actor);
    plan->count = 0;
    plan_layer(&logic, &logic.layers[0], plan);
}
