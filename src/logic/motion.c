#include "logic/motion.h"

#include "base/scalar.h"

static sn_mix only(int32_t clip) {
    return (sn_mix){.count = 1, .clips = {clip}, .weights = {1}};
}

static sn_mix mix_along_line(const sn_point_record *points, int32_t count, float at) {
    int32_t above = 0;
    while (above < count - 1 && points[above].at < at) above++;
    const sn_point_record *high = &points[above];
    if (above == 0 || high->at <= at) return only(high->clip);

    const sn_point_record *low = high - 1;
    double width = (double)high->at - low->at;
    return (sn_mix){.count = 2,
                    .clips = {low->clip, high->clip},
                    .weights = {((double)high->at - at) / width, ((double)at - low->at) / width}};
}

sn_mix sn_motion_mix(const sn_logic *logic, const sn_motion_record *motion) {
    const sn_point_record *points = logic->pack->graph.points + motion->first_point;
    if (motion->point_count == 0) return (sn_mix){0};
    if (motion->point_count == 1) return only(points->clip);
    return mix_along_line(points, motion->point_count, logic->inputs[motion->blend_slot]);
}

int32_t sn_round_speed(double speed) {
    return (int32_t)sn_round(sn_clamp(speed, -SN_MAX_SPEED, SN_MAX_SPEED) * SN_SPEED_UNIT);
}

int32_t sn_motion_speed(const sn_logic *logic, const sn_motion_record *motion) {
    if (motion->speed_slot == SN_NONE) return motion->speed;
    return sn_round_speed(logic->inputs[motion->speed_slot]);
}

sn_time sn_clip_pass(const sn_pack *pack, int32_t clip) {
    sn_time duration = pack->clips.records[clip].duration;
    return pack->clips.records[clip].loop == SN_LOOP_PINGPONG ? 2 * duration : duration;
}

sn_time sn_mix_length(const sn_pack *pack, const sn_mix *mix) {
    if (mix->count == 0) return 0;
    sn_time first = sn_clip_pass(pack, mix->clips[0]);
    double excess = 0;
    for (int32_t i = 1; i < mix->count; i++) {
        excess += mix->weights[i] * (double)(sn_clip_pass(pack, mix->clips[i]) - first);
    }
    // Snapped like any other time, so that a float's error in a weight cannot cost a whole step.
    return excess == 0 ? first : sn_seconds(((double)first + excess) / (double)SN_SECOND);
}
