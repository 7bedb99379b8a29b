// One instant of some layers under the rules of play, for all values of the inputs at once. Each
// way that it can go is visited with the solver holding what the inputs must then be.
#ifndef SN_CHECK_INSTANT_H
#define SN_CHECK_INSTANT_H

#include "check/inquiry.h"

typedef struct sn_stance {
    int32_t state, phase;
    sn_gates gates;
    bool is_halted;
    bool is_new;             // its phase begins at this instant
    sn_gate_set just_opened; // by the passing of time, so the runtime looks at what waits for them

} sn_stance;

typedef struct sn_instant {
    sn_inquiry *inquiry;
    sn_cast cast;
    sn_stance stances[SN_MAX_CAST];
    bool is_mid_step;   // so only a buffered trigger can be live
    bool is_eager;      // for a search: where a gate may be shut, prefer inputs that do not need it
    int32_t move_limit; // ways with more moves are passed over; 0 for no limit
    int64_t last_effort;
    bool ran_out, was_limited;
    void *user;
    void (*on_edge)(struct sn_instant *now, int32_t edge); // may be NULL
    void (*on_rest)(struct sn_instant *now);
    bool (*passes_over)(struct sn_instant *now, int32_t edge); // as a first move; may be NULL

    int32_t moves, depth, use_count;
    int32_t *entered; // for each state
    uint32_t *used;   // for each variable, a bit for each of the cast
} sn_instant;

// Gives it its memory; the caller has set the fields above.
bool sn_prepare_instant(sn_context *context, sn_instant *now);

void sn_run_instant(sn_instant *now);

// Supposes that no transition has been holding, although a trigger may have lapsed unnoticed.
// Returns whether that could matter. When eager, it supposes as much as it can.
bool sn_suppose_rest(sn_instant *now);

#endif
