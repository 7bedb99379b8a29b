#ifndef SN_BASE_MEMORY_H
#define SN_BASE_MEMORY_H

#include "sinew/core.h"

#define SN_CACHE_LINE 64

// `alignment` is a power of two.
static inline size_t sn_align(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

// Zeroed memory on a cache line, or NULL with `error` set.
void *sn_allocate(const sn_allocator *allocator, size_t size, sn_error *error);

// The same, not zeroed: pages that are never used are never touched.
void *sn_allocate_raw(const sn_allocator *allocator, size_t size, sn_error *error);

// `allocator` may lie inside `memory`. NULL is allowed.
void sn_release(const sn_allocator *allocator, void *memory);

#endif
