// What the pool needs of the system, in three forms: Win32, POSIX, and no threads at all.
#ifndef SN_BASE_POOL_SYSTEM_H
#define SN_BASE_POOL_SYSTEM_H

#include "sinew/core.h"

#if defined(SN_NO_THREADS) || (defined(__wasm__) && !defined(__EMSCRIPTEN_PTHREADS__))
#define SN_HAVE_THREADS 0

typedef char sn_thread_handle;
typedef char sn_bell;
#elif defined(_WIN32)
#define SN_HAVE_THREADS 1
#include <windows.h>

typedef HANDLE sn_thread_handle;
typedef struct sn_bell {
    SRWLOCK lock;
    CONDITION_VARIABLE rung;
} sn_bell;
#else
#define SN_HAVE_THREADS 1
#include <pthread.h>

typedef pthread_t sn_thread_handle;
typedef struct sn_bell {
    pthread_mutex_t lock;
    pthread_cond_t rung;
} sn_bell;
#endif

typedef struct sn_thread {
    void (*run)(void *context);
    void *context;
    sn_thread_handle handle;
} sn_thread;

// Calls `run`. The struct must stay where it is until the thread is joined.
bool sn_thread_start(sn_thread *thread);
void sn_thread_join(sn_thread *thread);

// A bell wakes those who sleep by it until something is so. Make it so, and then ring.
void sn_bell_init(sn_bell *bell);
void sn_bell_destroy(sn_bell *bell);
void sn_bell_sleep(sn_bell *bell, bool (*until)(const void *context), const void *context);
void sn_bell_ring(sn_bell *bell);

// Lets another thread have this processor, if one is waiting for it.
void sn_thread_yield(void);

// May be zero or less if the system does not say.
long sn_system_processors(void);

#endif
