#include "base/atomic.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/stopwatch.h"
#include "support/testing.h"

#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_ITEMS = 300 };

// Plain memory on purpose: ThreadSanitizer then sees any overlap, and any result read too early.
typedef struct tally {
    int32_t worker_limit;
    int32_t visits[MOST_ITEMS];
    int32_t done_by[SN_MAX_THREADS];
    sn_atomic inside[SN_MAX_THREADS];
    sn_atomic faults;
} tally;

static void visit(void *context, int32_t worker, int32_t item) {
    tally *t = context;
    if (worker < 0 || worker >= t->worker_limit || sn_atomic_add(&t->inside[worker], 1) != 1) {
        sn_atomic_add(&t->faults, 1);
        return;
    }
    t->visits[item]++;
    t->done_by[worker]++;
    sn_atomic_add(&t->inside[worker], -1);
}

static bool shares_out_rightly(const sn_jobs *jobs, int32_t count) {
    tally t = {.worker_limit = sn_worker_count(jobs) < count ? sn_worker_count(jobs) : count};
    sn_share_out(jobs, count, visit, &t);
    int32_t done = 0;
    for (int32_t i = 0; i < SN_MAX_THREADS; i++) done += t.done_by[i];
    for (int32_t i = 0; i < MOST_ITEMS; i++) {
        if (t.visits[i] != (i < count)) return false;
    }
    return done == count && sn_atomic_load(&t.faults) == 0;
}

static sn_pool *pool_of(int32_t threads) {
    sn_pool *pool = sn_pool_create(&(sn_pool_desc){.thread_count = threads}, NULL);
    assert_non_null(pool);
    return pool;
}

static void nap(long microseconds) {
    nanosleep(&(struct timespec){.tv_nsec = microseconds * 1000}, NULL);
}

// A host with no threads, which runs a batch backwards, either when it starts or when it is
// awaited.
typedef struct serial_host {
    bool late;
    sn_job *job;
    void *context;
    int32_t left;
    uint64_t started, awaited;
} serial_host;

static void run_backwards(serial_host *host) {
    while (host->left > 0) host->job(host->context, --host->left);
}

static uint64_t serial_start(void *user, sn_job *job, void *context, int32_t count) {
    serial_host *host = user;
    assert_in_range(count, 1, SN_MAX_THREADS - 1);
    host->job = job, host->context = context, host->left = count;
    if (!host->late) run_backwards(host);
    return ++host->started << 40;
}

static void serial_wait(void *user, uint64_t ticket) {
    serial_host *host = user;
    assert_int_equal(ticket, ++host->awaited << 40);
    run_backwards(host);
}

TEST(without_a_job_system_the_caller_does_everything) {
    const sn_jobs empty = {.thread_count = 8};
    const sn_jobs negative = {.start = serial_start, .wait = serial_wait, .thread_count = -1};
    const sn_jobs *const all[] = {NULL, &empty, &negative, sn_pool_jobs(NULL)};
    for (size_t i = 0; i < SN_COUNT_OF(all); i++) {
        assert_int_equal(sn_worker_count(all[i]), 1);
        assert_true(shares_out_rightly(all[i], 0) && shares_out_rightly(all[i], 17));
    }
}

TEST(a_host_may_run_every_job_inside_start_or_inside_wait) {
    for (int late = 0; late < 2; late++) {
        serial_host host = {.late = late};
        sn_jobs jobs = {.start = serial_start, .wait = serial_wait, .user = &host};
        for (jobs.thread_count = 2; jobs.thread_count < 2000; jobs.thread_count *= 3) {
            for (int32_t n = 0; n < MOST_ITEMS; n++) assert_true(shares_out_rightly(&jobs, n));
        }
        assert_true(host.started > 0 && host.started == host.awaited);
    }
}

TEST(a_pool_does_each_item_once_whether_awake_or_asleep) {
    uint64_t seed = 5;
    for (int32_t threads = 1; threads < 10; threads += threads / 3 + 1) {
        sn_pool *pool = pool_of(threads);
        assert_int_equal(sn_worker_count(sn_pool_jobs(pool)), threads);
        for (int round = 0; round < 400; round++) {
            int32_t count = (int32_t)(sn_random_unit(&seed) * MOST_ITEMS);
            assert_true(shares_out_rightly(sn_pool_jobs(pool), count));
            if (round % 8 == 0) nap(round); // on both sides of the moment when they fall asleep
        }
        sn_pool_destroy(pool);
    }
}

enum { MEETING_SIZE = 4 };

typedef struct meeting {
    sn_atomic arrived;
    bool met[MEETING_SIZE];
    float third[MEETING_SIZE];
} meeting;

static float minus_a_third(void) {
    volatile float one = -1, three = 3;
    return one / three;
}

// No item ends until all have begun, so each needs a thread of its own.
static void meet(void *context, int32_t worker, int32_t item) {
    meeting *m = context;
    sn_atomic_add(&m->arrived, 1);
    for (int i = 0; i < 200000 && sn_atomic_load(&m->arrived) < MEETING_SIZE; i++) nap(100);
    if (worker) nap(2000); // long enough for the caller to fall asleep
    m->met[item] = sn_atomic_load(&m->arrived) == MEETING_SIZE;
    m->third[item] = minus_a_third();
}

TEST(all_threads_wake_and_work_at_once_in_the_default_float_mode) {
    fesetround(FE_UPWARD); // which the pool's threads inherit
    sn_pool *pool = pool_of(MEETING_SIZE);
    meeting meetings[3] = {0};
    for (int i = 0; i < 3; i++) {
        nap(3000);
        sn_share_out(sn_pool_jobs(pool), MEETING_SIZE, meet, &meetings[i]);
    }
    volatile float afterwards = minus_a_third();
    fesetround(FE_TONEAREST);
    sn_pool_destroy(pool);
    assert_true(afterwards == -0x1.555554p-2f);
    for (int i = 0; i < 3 * MEETING_SIZE; i++) {
        assert_true(meetings[i / MEETING_SIZE].met[i % MEETING_SIZE]);
        assert_true(meetings[i / MEETING_SIZE].third[i % MEETING_SIZE] == -0x1.555556p-2f);
    }
}

typedef struct rivals {
    const sn_jobs *jobs;
    sn_atomic right;
} rivals;

static void share_out_again(void *context, int32_t worker, int32_t item) {
    (void)worker;
    rivals *r = context;
    sn_atomic_add(&r->right, shares_out_rightly(r->jobs, 20 + item));
}

static void *compete(void *context) {
    rivals *r = context;
    for (int i = 0; i < 100; i++) sn_share_out(r->jobs, 5, share_out_again, r);
    return NULL;
}

TEST(a_pool_may_be_used_from_several_threads_and_from_its_own_jobs) {
    sn_pool *pool = pool_of(3);
    rivals r = {.jobs = sn_pool_jobs(pool)};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) assert_int_equal(pthread_create(&threads[i], NULL, compete, &r), 0);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    assert_int_equal(sn_atomic_load(&r.right), 3 * 100 * 5);
    sn_pool_destroy(pool);
}

static void mark(void *marks, int32_t index) {
    ((int32_t *)marks)[index]++;
}

TEST(a_host_may_give_the_pool_more_jobs_than_threads) {
    for (int32_t threads = 1; threads < 4; threads++) {
        sn_pool *pool = pool_of(threads);
        const sn_jobs *jobs = sn_pool_jobs(pool);
        int32_t marks[100] = {0};
        uint64_t first = jobs->start(jobs->user, mark, marks, 60);
        jobs->wait(jobs->user, jobs->start(jobs->user, mark, marks + 60, 40));
        jobs->wait(jobs->user, first);
        for (int i = 0; i < 100; i++) assert_int_equal(marks[i], 1);
        sn_pool_destroy(pool);
    }
}

TEST(an_idle_pool_uses_no_processor) {
    sn_pool *pool = pool_of(4);
    assert_true(shares_out_rightly(sn_pool_jobs(pool), 100));
    clock_t before = clock();
    nap(300000);
    assert_true(clock() - before < CLOCKS_PER_SEC / 30);
    sn_pool_destroy(pool);
}

typedef struct ledger {
    int allowed, taken, returned;
} ledger;

static void *take(void *user, size_t size) {
    ledger *l = user;
    return l->taken++ < l->allowed ? malloc(size) : NULL;
}

static void give_back(void *user, void *memory) {
    ((ledger *)user)->returned++;
    free(memory);
}

TEST(a_pool_allocates_once_from_the_host) {
    ledger l = {.allowed = 1};
    const sn_pool_desc desc = {.thread_count = 3, .allocator = {take, give_back, &l}};
    sn_pool *pool = sn_pool_create(&desc, NULL);
    assert_non_null(pool);
    assert_true(shares_out_rightly(sn_pool_jobs(pool), 100));
    sn_pool_destroy(pool);
    assert_true(l.taken == 1 && l.returned == 1);

    sn_error error;
    assert_null(sn_pool_create(&desc, &error));
    assert_int_equal(error.status, SN_ERROR_MEMORY);
}

TEST(bad_options_are_refused) {
    const sn_pool_desc bad[] = {
        {.thread_count = -1}, {.thread_count = SN_MAX_THREADS + 1}, {.allocator.allocate = take}};
    for (size_t i = 0; i < SN_COUNT_OF(bad); i++) {
        sn_error error;
        assert_null(sn_pool_create(&bad[i], &error));
        assert_int_equal(error.status, SN_ERROR_ARGUMENT);
    }
}

TEST(the_default_pool_has_a_thread_for_each_processor) {
    sn_pool *pool = sn_pool_create(NULL, NULL);
    assert_in_range(sn_processor_count(), 1, SN_MAX_THREADS);
    assert_int_equal(sn_pool_jobs(pool)->thread_count, sn_processor_count());
    sn_pool_destroy(pool);
    sn_pool_destroy(NULL);
}

TEST(the_stopwatch_counts_nanoseconds) {
    int64_t before = sn_nanoseconds();
    nap(20000);
    assert_in_range(sn_nanoseconds() - before, 20000000, INT64_C(19000000000));
}

int main(void) {
    RUN_TESTS(CASE(without_a_job_system_the_caller_does_everything),
              CASE(a_host_may_run_every_job_inside_start_or_inside_wait),
              CASE(a_pool_does_each_item_once_whether_awake_or_asleep),
              CASE(all_threads_wake_and_work_at_once_in_the_default_float_mode),
              CASE(a_pool_may_be_used_from_several_threads_and_from_its_own_jobs),
              CASE(a_host_may_give_the_pool_more_jobs_than_threads),
              CASE(an_idle_pool_uses_no_processor), CASE(a_pool_allocates_once_from_the_host),
              CASE(bad_options_are_refused), CASE(the_default_pool_has_a_thread_for_each_processor),
              CASE(the_stopwatch_counts_nanoseconds));
}
