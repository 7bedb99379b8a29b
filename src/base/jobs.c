#include "base/jobs.h"

#include "base/atomic.h"
#include "base/float_mode.h"
#include "base/memory.h"

// Fills a cache line, so that taking an item does not disturb the caller's stack around it.
typedef struct task {
    _Alignas(SN_CACHE_LINE) sn_atomic items_left;
    int32_t item_count;
    void (*work)(void *context, int32_t worker, int32_t item);
    void *context;
} task;

int32_t sn_worker_count(const sn_jobs *jobs) {
    if (!jobs || !jobs->start || !jobs->wait || jobs->thread_count < 1) return 1;
    return jobs->thread_count < SN_MAX_THREADS ? jobs->thread_count : SN_MAX_THREADS;
}

static void work_as(task *shared, int32_t worker) {
    const task own = {
        .item_count = shared->item_count, .work = shared->work, .context = shared->context};
    sn_float_mode host = sn_float_mode_enter();
    for (int32_t left; (left = sn_atomic_take(&shared->items_left)) >= 0;) {
        own.work(own.context, worker, own.item_count - 1 - left);
    }
    sn_float_mode_leave(host);
}

static void help(void *shared, int32_t index) {
    work_as(shared, index + 1);
}

void sn_share_out(const sn_jobs *jobs, int32_t item_count,
                  void (*work)(void *context, int32_t worker, int32_t item), void *context) {
    task shared = {{item_count}, item_count, work, context};
    int32_t workers = sn_worker_count(jobs);
    if (workers == 1 || item_count <= 1) {
        work_as(&shared, 0);
        return;
    }
    if (workers > item_count) workers = item_count;
    uint64_t ticket = jobs->start(jobs->user, help, &shared, workers - 1);
    work_as(&shared, 0);
    jobs->wait(jobs->user, ticket);
}
