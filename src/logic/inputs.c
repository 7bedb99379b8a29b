#include "logic/inputs.h"

#include "base/geometry.h"
#include "logic/bits.h"

#include <float.h>

// A smoothed value arrives when it is this near to its goal, or this share of it.
#define ARRIVAL 1e-5

typedef struct intake {
    const sn_logic *logic;
    float *values;
    const float *goals;
    sn_time dt;
    uint64_t changed;
} intake;

static float as_float(double value) {
    return (float)sn_clamp(value, -FLT_MAX, FLT_MAX) + 0.0f;
}

static bool take_trigger(intake *in, const sn_input_record *input) {
    const sn_logic *logic = in->logic;
    sn_trigger *trigger = &logic->triggers[input->slot];
    if (logic->next_inputs[input->slot] != 0) {
        logic->next_inputs[input->slot] = 0;
        *trigger = (sn_trigger)(input->buffer > 0 ? input->buffer : 1) << SN_MAX_LAYERS;
        in->changed |= sn_slot_bit(input->slot);
    } else if (*trigger != 0 && input->buffer == 0 &&
               logic->state->stage != SN_STAGE_FIRST_INSTANT) {
        *trigger = 0; // its step lasted no time, but was not given up before it was seen
        logic->memo->lapsed |= sn_slot_bit(input->slot);
    }
    logic->memo->triggers_live |= *trigger != 0;
    return *trigger != 0 && input->buffer == 0;
}

static void to_model_space(const sn_root *root, const sn_input_record *input, float *value) {
    sn_dquat back = {0, -sn_sin(root->yaw / 2), 0, sn_cos(root->yaw / 2)};
    sn_dvec3 p =
        sn_rotate(back, (sn_dvec3){value[0] - root->x, value[1] - root->y, value[2] - root->z});
    sn_dquat q = {0, 0, 0, 1};
    if (input->type == SN_INPUT_TRANSFORM) {
        q = sn_quat_normalize(
            sn_quat_multiply(back, (sn_dquat){value[3], value[4], value[5], value[6]}));
    }
    const double parts[SN_MAX_INPUT_FLOATS] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w};
    for (int32_t i = 0; i < sn_slots_of(input->type); i++) value[i] = as_float(parts[i]);
}

// Steps are mostly of one length, so the exponential is mostly known.
static double decay_of(const intake *in, sn_input index, float smooth) {
    sn_decay_memo *known =
        &in->logic->memo->decays[(size_t)index % SN_COUNT_OF(in->logic->memo->decays)];
    if (known->smooth != smooth) {
        *known =
            (sn_decay_memo){smooth, sn_exp_negative((double)in->dt / (double)SN_SECOND / smooth)};
    }
    return known->decay;
}

// Moves a slot toward its goal, and returns whether it is still short of it.
SN_INLINE bool approach(intake *in, int32_t slot, float goal, double decay) {
    float *value = &in->values[slot];
    if (*value == goal) return false;
    double gap = ((double)*value - goal) * decay;
    float next = (float)(goal + gap);
    // A float can stall short of its goal, when a step's progress is less than its last bit.
    bool arrives =
        fabs(gap) <= ARRIVAL * (1 + fabs((double)goal)) || (next == *value && decay < 0.999);
    *value = arrives ? goal : next + 0.0f;
    in->changed |= sn_slot_bit(slot);
    return !arrives;
}

// Returns whether it may change again though the game sets nothing.
static bool take_values(intake *in, sn_input index, const sn_input_record *input) {
    const float *goals = in->goals + input->slot;
    double decay = input->smooth > 0 ? decay_of(in, index, input->smooth) : 0;
    int32_t count = sn_slots_of(input->type);
    if (count == 1) return approach(in, input->slot, *goals, decay);

    float values[SN_MAX_INPUT_FLOATS] = {0};
    for (int32_t i = 0; i < count; i++) values[i] = goals[i];
    bool restless = input->in_world;
    if (restless) to_model_space(&in->logic->state->root, input, values);
    for (int32_t i = 0; i < count; i++) restless |= approach(in, input->slot + i, values[i], decay);
    return restless;
}

uint64_t sn_take_inputs(const sn_logic *logic, sn_time dt) {
    const sn_graph *graph = &logic->pack->graph;
    intake in = {logic, logic->inputs, logic->next_inputs, dt, 0};
    const sn_input_record *records = graph->inputs;
    const int32_t count = graph->input_count;
    uint64_t waiting = logic->memo->restless, still_restless = 0;
    if (logic->memo->dt != dt) {
        logic->memo->dt = dt;
        for (size_t i = 0; i < SN_COUNT_OF(logic->memo->decays); i++)
            logic->memo->decays[i].smooth = 0;
    }
    for (; waiting != 0; waiting &= waiting - 1) {
        for (sn_input i = sn_lowest_bit(waiting); i < count; i += 64) {
            const sn_input_record *input = &records[i];
            bool restless = input->type == SN_INPUT_TRIGGER ? take_trigger(&in, input)
                                                            : take_values(&in, i, input);
            if (restless) still_restless |= waiting & (~waiting + 1);
        }
    }
    logic->memo->restless = still_restless;
    return in.changed;
}

void sn_age_triggers(const sn_logic *logic, sn_time span) {
    bool any_live = false;
    for (int32_t i = 0; i < logic->pack->graph.trigger_count; i++) {
        sn_trigger *trigger = &logic->triggers[i];
        if (*trigger == 0) continue;
        *trigger = sn_life_of(*trigger) > span ? *trigger - ((sn_trigger)span << SN_MAX_LAYERS) : 0;
        any_live |= *trigger != 0;
        if (*trigger == 0) logic->memo->lapsed |= sn_slot_bit(i);
    }
    logic->memo->triggers_live = any_live;
}
