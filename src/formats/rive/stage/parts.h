// What the stage's files share.
#ifndef SN_FORMATS_RIVE_STAGE_PARTS_H
#define SN_FORMATS_RIVE_STAGE_PARTS_H

#include "formats/rive/stage/stage.h"

#define SN_RIVE_EACH_CHILD(artboard, parent, child)                                                \
    for (int32_t child = (artboard)->components[parent].first_child; (child) != SN_RIVE_NONE;      \
         (child) = (artboard)->components[child].next_sibling)

// Bones in one IK chain. Solving takes the square of this.
enum { SN_RIVE_MAX_CHAIN = 256 };

struct sn_rive_link {
    int32_t bone;
    sn_rive_parts parts;
    sn_rive_matrix to_parent;
    float solved;
};

// order.c
bool sn_rive_sort_components(sn_context *context, const char *path, sn_rive_stage *stage);

// ik.c
// The number of bones that the constraint moves, up to one more than SN_RIVE_MAX_CHAIN.
int32_t sn_rive_chain_length(const sn_rive_artboard *artboard, int32_t constraint);
void sn_rive_solve_ik(sn_rive_stage *stage, int32_t constraint, int32_t target);

// constraints.c
// None if it has none, or that has been dropped.
int32_t sn_rive_target_of(const sn_rive_artboard *artboard, int32_t constraint);
void sn_rive_constrain(sn_rive_stage *stage, int32_t constraint);

#endif
