// The one way in which work is spread over threads.
#ifndef SN_BASE_JOBS_H
#define SN_BASE_JOBS_H

#include "sinew/jobs.h"

// From 1 to SN_MAX_THREADS. `jobs` may be NULL.
int32_t sn_worker_count(const sn_jobs *jobs);

// Calls `work` once for each item, in the default floating-point mode, and returns when all are
// done. Items go out in rising order to whichever worker is free; the calling thread is worker 0.
// `worker` is below both `sn_worker_count(jobs)` and `item_count`, and calls with the same one
// never overlap, so it can index scratch memory. `jobs` may be NULL.
void sn_share_out(const sn_jobs *jobs, int32_t item_count,
                  void (*work)(void *context, int32_t worker, int32_t item), void *context);

#endif
