#include "logic/inputs.h"

#include "base/geometry.h"
#include "logic/bits.h"

#include <float.h>

// A smoothed value this near to its goal, for a goal of 1 or less, arrives.
#define ARRIVAL 1e-5

typedef struct intake {
    const sn_logic *logic;
    sn_time dt;
    uint64_t changed;
} intake;

static float as_float(double value) {
    return (float)sn_clamp(value, -FLT_MAX, FLT_MAX) + 0.0f;
}

static void put(intake *in, int32_t slot, float value) {
    if (in->logic->inputs[slot] == value) return;
    in->logic->inputs[slot] = value;
    in->changed |= sn_slot_bit(slot);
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

static float smoothed(const intake *in, const sn_input_record *input, float value, float goal) {
    sn_logic_memo *memo = in->logic->memo;
    if (memo->dt != in->dt || memo->smooth != input->smooth) {
        memo->dt = in->dt;
        memo->smooth = input->smooth;
        memo->decay = sn_exp_negative((double)in->dt / (double)SN_SECOND / input->smooth);
    }
    double gap = ((double)value - goal) * memo->decay;
    float next = as_float(goal + gap);
    // A float can stall short of its goal, when a step's progress is less than its last bit.
    bool stalled = next == value && memo->decay < 0.999;
    return stalled || fabs(gap) <= ARRIVAL * sn_max(1, fabs((double)goal)) ? goal : next;
}

// Returns whether it may change again though the game sets nothing.
static bool take_values(intake *in, const sn_input_record *input) {
    const sn_logic *logic = in->logic;
    const float *goals = logic->next_inputs + input->slot;
    int32_t count = sn_slots_of(input->type);
    float turned[SN_MAX_INPUT_FLOATS] = {0};
    bool restless = input->in_world && count >= 3;
    if (restless) {
        for (int32_t i = 0; i < count; i++) turned[i] = goals[i];
        to_model_space(&logic->state->root, input, turned);
        goals = turned;
    }
    for (int32_t i = 0; i < count; i++) {
        float value = logic->inputs[input->slot + i];
        if (value == goals[i]) continue;
        value = input->smooth > 0 ? smoothed(in, input, value, goals[i]) : goals[i];
        restless |= value != goals[i];
        put(in, input->slot + i, value);
    }
    return restless;
}

uint64_t sn_take_inputs(const sn_logic *logic, sn_time dt) {
    const sn_graph *graph = &logic->pack->graph;
    intake in = {logic, dt, 0};
    uint64_t waiting = logic->memo->restless;
    logic->memo->restless = 0;
    for (; waiting != 0; waiting &= waiting - 1) {
        for (sn_input i = sn_lowest_bit(waiting); i < graph->input_count; i += 64) {
            const sn_input_record *input = &graph->inputs[i];
            bool restless = input->type == SN_INPUT_TRIGGER ? take_trigger(&in, input)
                                                            : take_values(&in, input);
            if (restless) sn_disturb_input(logic, i);
        }
    }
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
