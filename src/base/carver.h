// Hands out the parts of one allocation, each on a cache line.
#ifndef SN_BASE_CARVER_H
#define SN_BASE_CARVER_H

#include "base/memory.h"

// With no memory, it only adds up their sizes.
typedef struct sn_carver {
    char *memory;
    size_t used;
} sn_carver;

static inline void *sn_carve(sn_carver *carver, size_t size) {
    void *part = carver->memory ? carver->memory + carver->used : NULL;
    carver->used += sn_align(size, SN_CACHE_LINE);
    return part;
}

#define SN_CARVE(carver, type, count) ((type *)sn_carve(carver, (size_t)(count) * sizeof(type)))

#endif
