// A pack's roles, one record for each joint, and its mirror table.
#ifndef SN_PACK_ROLES_H
#define SN_PACK_ROLES_H

#include "pack/rig.h"
#include "sinew/roles.h"

typedef struct sn_role_record {
    uint8_t role, side;
    uint16_t index;
} sn_role_record;

// How a joint's mirrored transform comes from its partner's. The two may have any axes.
typedef struct sn_mirror_record {
    int32_t partner;
    sn_quat before, after; // rotation = before * partner's * after
    sn_matrix translation; // applied to the partner's
    float scales[3];       // scale[i] = scales[i] * partner's scale[scale_axes[i]]
    uint8_t scale_axes[3];
    uint8_t reserved;
} sn_mirror_record;

// The section is the axis, a record for each joint, then each morph's partner.
typedef struct sn_mirror_table {
    int32_t axis;
    const sn_mirror_record *joints;
    const int32_t *morphs;
} sn_mirror_table;

bool sn_load_roles(const sn_sections *sections, sn_pack *pack);

static inline bool sn_role_has_sides(sn_role role) {
    return role >= SN_ROLE_EYE;
}

static inline bool sn_same_role(sn_role_record a, sn_role_record b) {
    return a.role == b.role && a.side == b.side && a.index == b.index;
}

// The first of `count` joints that has the role, or SN_NONE.
int32_t sn_joint_with_role(const sn_role_record *roles, int32_t count, sn_role_record wanted);

// `left_`, `right_` or "".
const char *sn_side_prefix(sn_side side);

// Reads a name such as `left_foot_2`.
bool sn_parse_role(const char *name, sn_role_record *role);

#endif
