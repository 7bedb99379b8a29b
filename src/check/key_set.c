#include "check/key_set.h"

#include "base/hash.h"

#include <string.h>

// The slot that holds the key, or the free one where it belongs. A slot counts keys from 1.
static int32_t *slot_of(const sn_key_set *set, const void *key) {
    size_t mask = set->slot_count - 1, at = (size_t)sn_hash(0, key, set->key_size) & mask;
    while (set->slots[at] && memcmp(sn_key_at(set, set->slots[at] - 1), key, set->key_size) != 0) {
        at = (at + 1) & mask;
    }
    return &set->slots[at];
}

static bool make_room(sn_key_set *set) {
    if (2 * (size_t)set->count < set->slot_count) return true;
    size_t slot_count = set->slot_count ? 2 * set->slot_count : 32;
    int32_t *slots = SN_NEW(set->context, int32_t, slot_count);
    unsigned char *keys = sn_alloc(set->context, slot_count / 2, set->key_size);
    if (!slots || !keys) return false;
    if (set->count) memcpy(keys, set->keys, (size_t)set->count * set->key_size);
    set->keys = keys;
    set->slots = slots;
    set->slot_count = slot_count;
    for (int32_t i = 0; i < set->count; i++) *slot_of(set, sn_key_at(set, i)) = i + 1;
    return true;
}

int32_t sn_add_key(sn_key_set *set, const void *key) {
    if (!make_room(set)) return SN_NONE;
    int32_t *slot = slot_of(set, key);
    if (!*slot) {
        memcpy(set->keys + (size_t)set->count * set->key_size, key, set->key_size);
        *slot = ++set->count;
    }
    return *slot - 1;
}
