#include "pack/identity.h"

#include "base/hash.h"

// Any number of records may share one long name, so only its start counts.
#define MAX_HASHED_NAME 256

static uint64_t hash_name(uint64_t hash, const char *name) {
    size_t length = 0;
    while (length < MAX_HASHED_NAME && name[length]) length++;
    return sn_hash(hash, name, length);
}

uint64_t sn_rig_identity(const sn_pack *pack) {
    const sn_rig *rig = &pack->rig;
    uint64_t hash = 0;
    for (int32_t i = 0; i < rig->joint_count; i++) {
        const sn_transform rest = sn_joint_in_tiles(rig->rest, i);
        hash = hash_name(hash, sn_name_in(pack, rig->joints[i].name));
        hash = sn_hash(hash, &rig->joints[i].parent, sizeof rig->joints[i].parent);
        hash = sn_hash(hash, &rest, sizeof rest);
    }
    for (int32_t i = 0; i < rig->morph_count; i++)
        hash = hash_name(hash, sn_name_in(pack, rig->morphs[i].name));
    return hash;
}
