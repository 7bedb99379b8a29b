// The character that most chapters share, and clips for it.
#ifndef SN_TESTS_GOLDEN_FIGURE_H
#define SN_TESTS_GOLDEN_FIGURE_H

#include "golden/golden.h"

// A biped of 19 joints, which fill no whole number of vectors: root, hips, spine, chest, head, and
// on each side (".l", ".r") thigh, shin, foot, toes, upper_arm, forearm and hand. It has a skinned
// body, the morphs blink.l, blink.r and puff, the curve glow, the masks upper and face, and the
// socket blade.
sn_builder *new_figure(void);

// Adds `clip` with keys for every joint, morph and curve, which `seed` chooses. It needs a
// `duration`, and ends as it began.
void add_gesture(sn_builder *builder, int32_t seed, sn_clip_desc clip);

typedef struct gait {
    int32_t strides;
    double swing;     // of the legs, in radians
    double x, z, yaw; // how far the root goes
} gait;

// Adds `clip` as a loop of strides, which lasts its `duration`.
void add_gait(sn_builder *builder, gait how, sn_clip_desc clip);

// A number that `steer` keeps between its bounds.
void add_number(sn_builder *builder, const char *name, double min, double max);
void add_input(sn_builder *builder, const char *name, sn_input_type type);

// The figure with a little of everything: a blend, fades, inertia, events, root motion and layers.
const sn_pack *bake_fighter(golden *g);

#endif
