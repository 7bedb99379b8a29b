// Times several libraries on one workload, in turn, on the same clips, times and weights.
#ifndef SN_BENCH_RACE_H
#define SN_BENCH_RACE_H

#include "peer.h"
#include "scene/context.h"

enum { MAX_ROUNDS = 501 };

typedef struct weight {
    size_t bytes;
    double seconds, max_error;
    int32_t frames_over; // the bound
} weight;

typedef struct runner {
    const bench_peer *peer;
    const char *build; // an instruction set, or a module's name
    int variant;
    void *library;

    bool ran;
    double least, median; // ns for each character; for skinning, each vertex
    double distance;      // the furthest that it put anything from where the first runner did
    weight weight;
    double rounds[MAX_ROUNDS];
} runner;

// In nanoseconds.
double bench_now(void);

bool bench_wants_round(int rounds_done, double end);

// Fills `least` and `median` from the rounds.
void bench_sum_up(runner *r, int rounds);

// Runs rounds for about `seconds`, and at least five.
bool race(sn_context *context, const bench_set *set, bench_workload workload, int32_t count,
          double seconds, runner *runners, int runner_count);

#endif
