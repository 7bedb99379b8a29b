#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include "base/stopwatch.h"

#define BILLION INT64_C(1000000000)

#ifdef _WIN32
#include <windows.h>

int64_t sn_nanoseconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * BILLION +
           count.QuadPart % rate.QuadPart * BILLION / rate.QuadPart;
}
#else
#include <time.h>

int64_t sn_nanoseconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * BILLION + now.tv_nsec;
}
#endif
