// Hashes that say whether a part of an actor's state means the same to another pack.
#ifndef SN_PACK_IDENTITY_H
#define SN_PACK_IDENTITY_H

#include "pack/pack.h"

// Of the joints, the morphs and the rest pose.
uint64_t sn_rig_identity(const sn_pack *pack);

#endif
