// A skeleton as a figure: a ball at each joint, and an octahedron from its parent to it.
#ifndef SN_DRAW_BONES_H
#define SN_DRAW_BONES_H

#include "draw/draw.h"
#include "draw/figure.h"

typedef struct sn_bone {
    int32_t joint;
    int32_t parent; // the joint itself where no bone leads to it
    int across;     // the parent's axis that lies most across the bone, and sets its roll
} sn_bone;

typedef struct sn_bones {
    sn_figure figure;
    int32_t count;
    sn_bone *bones;
    double height; // of the character, which sets their thickness
} sn_bones;

// Where skins tell joints from mere nodes, only the joints are drawn.
bool sn_bones_init(sn_context *context, const sn_pack *pack, sn_bones *bones);

void sn_pose_bones(sn_bones *bones, const sn_take_frame *frame);

#endif
