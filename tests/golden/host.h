// The floating-point modes that hosts leave their threads in. This does not share
// base/float_mode.c, which is what it tests.
#ifndef SN_TESTS_GOLDEN_HOST_H
#define SN_TESTS_GOLDEN_HOST_H

#include <stdbool.h>

typedef enum host_mode {
    HOST_DEFAULT,
    HOST_FLUSHES, // denormal results and operands are zero
    HOST_HOSTILE  // it also rounds upward, and on x86 traps NaN, overflow and division by zero
} host_mode;

// False if the processor has no such mode.
bool set_host_mode(host_mode mode);

// Tells by doing arithmetic.
host_mode observed_host_mode(void);

#endif
