#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE // for sched_getaffinity
#endif

#include "base/pool_system.h"

#if !SN_HAVE_THREADS

bool sn_thread_start(sn_thread *thread) {
    (void)thread;
    return false;
}

void sn_thread_join(sn_thread *thread) {
    (void)thread;
}

void sn_bell_init(sn_bell *bell) {
    (void)bell;
}

void sn_bell_destroy(sn_bell *bell) {
    (void)bell;
}

void sn_bell_sleep(sn_bell *bell, bool (*until)(const void *context), const void *context) {
    (void)bell, (void)until, (void)context;
}

void sn_bell_ring(sn_bell *bell) {
    (void)bell;
}

void sn_thread_yield(void) {
}

long sn_system_processors(void) {
    return 1;
}

#elif defined(_WIN32)
#include <process.h>

static unsigned __stdcall enter(void *argument) {
    const sn_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool sn_thread_start(sn_thread *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void sn_thread_join(sn_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void sn_bell_init(sn_bell *bell) {
    InitializeSRWLock(&bell->lock);
    InitializeConditionVariable(&bell->rung);
}

void sn_bell_destroy(sn_bell *bell) {
    (void)bell;
}

void sn_bell_sleep(sn_bell *bell, bool (*until)(const void *context), const void *context) {
    AcquireSRWLockExclusive(&bell->lock);
    while (!until(context)) SleepConditionVariableSRW(&bell->rung, &bell->lock, INFINITE, 0);
    ReleaseSRWLockExclusive(&bell->lock);
}

void sn_bell_ring(sn_bell *bell) {
    AcquireSRWLockExclusive(&bell->lock);
    ReleaseSRWLockExclusive(&bell->lock);
    WakeAllConditionVariable(&bell->rung);
}

void sn_thread_yield(void) {
    SwitchToThread();
}

long sn_system_processors(void) {
    DWORD_PTR allowed = 0, all = 0;
    long count = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    for (; allowed; allowed &= allowed - 1) count++;
    // A process that spans several groups of processors has no mask.
    return count ? count : (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

#else
#include <sched.h>
#include <unistd.h>

static void *enter(void *argument) {
    const sn_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool sn_thread_start(sn_thread *thread) {
    return pthread_create(&thread->handle, NULL, enter, thread) == 0;
}

void sn_thread_join(sn_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void sn_bell_init(sn_bell *bell) {
    pthread_mutex_init(&bell->lock, NULL);
    pthread_cond_init(&bell->rung, NULL);
}

void sn_bell_destroy(sn_bell *bell) {
    pthread_cond_destroy(&bell->rung);
    pthread_mutex_destroy(&bell->lock);
}

void sn_bell_sleep(sn_bell *bell, bool (*until)(const void *context), const void *context) {
    pthread_mutex_lock(&bell->lock);
    while (!until(context)) pthread_cond_wait(&bell->rung, &bell->lock);
    pthread_mutex_unlock(&bell->lock);
}

// Passing through the lock waits out a thread that has looked but is not yet asleep.
void sn_bell_ring(sn_bell *bell) {
    pthread_mutex_lock(&bell->lock);
    pthread_mutex_unlock(&bell->lock);
    pthread_cond_broadcast(&bell->rung);
}

void sn_thread_yield(void) {
    sched_yield();
}

long sn_system_processors(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

#endif
