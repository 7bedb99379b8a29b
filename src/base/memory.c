#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void *sn_allocate_raw(const sn_allocator *allocator, size_t size, sn_error *error) {
    unsigned char *block = NULL;
    if (size <= SIZE_MAX - SN_CACHE_LINE) {
        size_t padded = size + SN_CACHE_LINE;
        block = allocator->allocate ? allocator->allocate(allocator->user, padded) : malloc(padded);
    }
    if (!block) {
        sn_set_error(error, SN_ERROR_MEMORY, "out of memory (%zu bytes were asked for)", size);
        return NULL;
    }
    // The byte before the aligned memory says how far back the block begins.
    size_t shift = SN_CACHE_LINE - (uintptr_t)block % SN_CACHE_LINE;
    block[shift - 1] = (unsigned char)shift;
    return block + shift;
}

void *sn_allocate(const sn_allocator *allocator, size_t size, sn_error *error) {
    void *memory = sn_allocate_raw(allocator, size, error);
    return memory ? memset(memory, 0, size) : NULL;
}

void sn_release(const sn_allocator *allocator, void *memory) {
    if (!memory) return;
    unsigned char *aligned = memory;
    void *block = aligned - aligned[-1];
    if (allocator->release) {
        allocator->release(allocator->user, block);
    } else {
        free(block);
    }
}
