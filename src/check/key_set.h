// Numbers keys of one size in the order in which they are first seen.
#ifndef SN_CHECK_KEY_SET_H
#define SN_CHECK_KEY_SET_H

#include "scene/context.h"

// Starts as `{.context = context, .key_size = size}`. Keys must have no padding.
typedef struct sn_key_set {
    sn_context *context;
    size_t key_size, slot_count;
    int32_t count;
    unsigned char *keys;
    int32_t *slots;
} sn_key_set;

// The key's number, which is the old `count` if it is new; SN_NONE if memory ran out.
int32_t sn_add_key(sn_key_set *set, const void *key);

static inline const void *sn_key_at(const sn_key_set *set, int32_t index) {
    return set->keys + (size_t)index * set->key_size;
}

#endif
