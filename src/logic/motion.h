// What a state plays, as the inputs stand: its clips and their weights, its length and its speed.
#ifndef SN_LOGIC_MOTION_H
#define SN_LOGIC_MOTION_H

#include "logic/state.h"

#define SN_MAX_MIXED_CLIPS 2

// The clips that have weight; it sums to 1 unless there are none.
typedef struct sn_mix {
    int32_t count;
    int32_t clips[SN_MAX_MIXED_CLIPS];
    double weights[SN_MAX_MIXED_CLIPS];
} sn_mix;

static inline const sn_motion_record *sn_motion_of(const sn_graph *graph, int32_t state) {
    return &graph->motions[graph->states[state].motion];
}

sn_mix sn_motion_mix(const sn_logic *logic, const sn_motion_record *motion);
int32_t sn_motion_speed(const sn_logic *logic, const sn_motion_record *motion);

// In thousandths, and within the limit.
int32_t sn_round_speed(double speed);

// A ping-pong's pass is there and back.
sn_time sn_clip_pass(const sn_pack *pack, int32_t clip);

// The weighted mean of the clips' passes.
sn_time sn_mix_length(const sn_pack *pack, const sn_mix *mix);

#endif
