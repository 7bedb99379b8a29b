// The ways in which an input can grow.
#ifndef SN_BENCH_DIMENSIONS_H
#define SN_BENCH_DIMENSIONS_H

#include "support/bulk/bulk.h"

typedef struct dimension {
    const char *name;
    int64_t n; // the smaller size; ten times it is within the limits
    recipe recipe;
    // The second has "a.script", the third a library's graph in "b.yaml", and the last is refused.
    enum { PLAIN, SCRIPTED, ATTACHING, FAULTY } kind;
} dimension;

extern const dimension dimensions[];
extern const size_t dimension_count;

#endif
