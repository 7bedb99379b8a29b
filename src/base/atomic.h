// A counter that threads share. Every operation is sequentially consistent. (MSVC has no usable
// <stdatomic.h>.)
#ifndef SN_BASE_ATOMIC_H
#define SN_BASE_ATOMIC_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __GNUC__

typedef struct sn_atomic {
    int32_t value;
} sn_atomic;

static inline int32_t sn_atomic_load(const sn_atomic *atomic) {
    return __atomic_load_n(&atomic->value, __ATOMIC_SEQ_CST);
}

// Returns the sum.
static inline int32_t sn_atomic_add(sn_atomic *atomic, int32_t amount) {
    return __atomic_add_fetch(&atomic->value, amount, __ATOMIC_SEQ_CST);
}

// Stores `to` if the value is `from`, and says whether it was.
static inline bool sn_atomic_change(sn_atomic *atomic, int32_t from, int32_t to) {
    return __atomic_compare_exchange_n(&atomic->value, &from, to, false, __ATOMIC_SEQ_CST,
                                       __ATOMIC_SEQ_CST);
}

#else
#include <intrin.h>

typedef struct sn_atomic {
    volatile long value;
} sn_atomic;

static inline int32_t sn_atomic_load(const sn_atomic *atomic) {
    return _InterlockedOr((volatile long *)&atomic->value, 0);
}

static inline int32_t sn_atomic_add(sn_atomic *atomic, int32_t amount) {
    return _InterlockedExchangeAdd(&atomic->value, amount) + amount;
}

static inline bool sn_atomic_change(sn_atomic *atomic, int32_t from, int32_t to) {
    return _InterlockedCompareExchange(&atomic->value, to, from) == from;
}

#endif

// Takes one from a stock, and returns how many that leaves, or -1 if it was empty.
static inline int32_t sn_atomic_take(sn_atomic *stock) {
    for (;;) {
        int32_t left = sn_atomic_load(stock);
        if (left <= 0) return -1;
        if (sn_atomic_change(stock, left, left - 1)) return left - 1;
    }
}

#endif
