#include "golden/host.h"

#include <float.h>
#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>

bool set_host_mode(host_mode mode) {
    enum { NO_TRAPS = 0x1f80, SOME_TRAPS = 0x1900, FLUSH = 0x8040, UPWARD = 0x4000 };
    static const unsigned mxcsr[] = {NO_TRAPS, NO_TRAPS | FLUSH, SOME_TRAPS | FLUSH | UPWARD};
    _mm_setcsr(mxcsr[mode]);
    return true;
}
#elif defined(__aarch64__)
bool set_host_mode(host_mode mode) {
    enum { FLUSH = 1 << 24, UPWARD = 1 << 22 };
    static const uint64_t fpcr[] = {0, FLUSH, FLUSH | UPWARD};
    __asm__ volatile("msr fpcr, %0" : : "r"(fpcr[mode]) : "memory");
    return true;
}
#else
bool set_host_mode(host_mode mode) {
    return mode == HOST_DEFAULT;
}
#endif

host_mode observed_host_mode(void) {
    volatile float one = 1, least = FLT_MIN;
    volatile float sum = one + least, half = least / 2;
    if (sum > 1) return HOST_HOSTILE;
    return half == 0 ? HOST_FLUSHES : HOST_DEFAULT;
}
