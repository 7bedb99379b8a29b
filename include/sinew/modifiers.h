/// Modifiers change a pose after the graph has made it. Inputs steer them, and posing runs them.
/// All but `orient`, `warp`, `billboard` and `bearing` are also plain functions, in other headers.
#ifndef SINEW_MODIFIERS_H
#define SINEW_MODIFIERS_H

#include "sinew/actor.h"

/// In one graph.
#define SN_MAX_MODIFIERS 64

/// The numbers are part of the pack format.
typedef enum sn_modifier_type {
    SN_MODIFIER_REACH,
    SN_MODIFIER_LOOK_AT,
    SN_MODIFIER_GRIP,
    SN_MODIFIER_FULL_BODY,
    SN_MODIFIER_FEET,
    SN_MODIFIER_STRIDE,
    SN_MODIFIER_SPRING,
    SN_MODIFIER_CLOTH,
    SN_MODIFIER_IMPACT,
    SN_MODIFIER_RAGDOLL,
    SN_MODIFIER_ORIENT,
    SN_MODIFIER_WARP,
    SN_MODIFIER_BILLBOARD,
    SN_MODIFIER_BEARING, ///< a creature brings it; no graph lists it
    SN_MODIFIER_TYPE_COUNT
} sn_modifier_type;

/// One modifier, and where it runs.
typedef struct sn_modifier_info {
    const char *name; ///< "" if there is no such modifier
    sn_modifier_type type;
    int32_t layer;      ///< whose own pass it is in, or SN_NONE for after all layers
    int32_t last_level; ///< of detail at which it runs
    uint64_t reserved[4];
} sn_modifier_info;

/// They are numbered in the order in which they run.
SN_API int32_t sn_modifier_count(const sn_pack *pack);
SN_API sn_modifier_info sn_get_modifier(const sn_pack *pack, int32_t modifier);
SN_API int32_t sn_find_modifier(const sn_pack *pack, const char *name);

/// As graph files spell it; "" for an unknown type.
SN_API const char *sn_modifier_type_name(sn_modifier_type type);

/// As `sn_set_root`, but hair, cloth, planted feet and a ragdoll come along unmoved. A root that
/// jumps by over twice the character's height, and faster than 30 heights a second, counts as
/// teleported in any case.
SN_API bool sn_teleport(sn_actor *actor, sn_root root);

#endif
