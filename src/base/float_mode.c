#include "base/float_mode.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>

// MXCSR with every trap masked. Its low six bits are sticky flags, and no part of the mode.
enum { DEFAULT_MODE = 0x1f80, STICKY_FLAGS = 0x3f };

static sn_float_mode read_mode(void) {
    return _mm_getcsr();
}

static void write_mode(sn_float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

enum { DEFAULT_MODE = 0, STICKY_FLAGS = 0 };

static sn_float_mode read_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(sn_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else // WebAssembly has one mode only.

enum { DEFAULT_MODE = 0, STICKY_FLAGS = 0 };

static sn_float_mode read_mode(void) {
    return DEFAULT_MODE;
}

static void write_mode(sn_float_mode mode) {
    (void)mode;
}

#endif

static int is_default(sn_float_mode mode) {
    return (mode & ~(sn_float_mode)STICKY_FLAGS) == DEFAULT_MODE;
}

sn_float_mode sn_float_mode_enter(void) {
    sn_float_mode host = read_mode();
    if (!is_default(host)) write_mode(DEFAULT_MODE);
    return host;
}

void sn_float_mode_leave(sn_float_mode host) {
    if (!is_default(host)) write_mode(host);
}
