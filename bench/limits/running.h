// Runs the program in a process of its own, and takes its processor time.
#ifndef SN_BENCH_LIMITS_RUNNING_H
#define SN_BENCH_LIMITS_RUNNING_H

#include <stdint.h>

typedef struct run {
    int status; // -1 if it did not exit by itself
    double seconds;
    char said[256]; // its first line
} run;

typedef struct runner {
    char *program;
    const char *folder; // in which it runs
    uint64_t most_bytes, most_seconds;
} runner;

// `command` has the arguments, with spaces between.
run run_command(const runner *r, const char *command);

#endif
