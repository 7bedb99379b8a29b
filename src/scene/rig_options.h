// What a graph says about the rig: masks, sockets and roles. Names are not yet resolved.
#ifndef SN_SCENE_RIG_OPTIONS_H
#define SN_SCENE_RIG_OPTIONS_H

#include "scene/graph/words.h"
#include "scene/text/name_index.h"
#include "sinew/transform.h"

#define SN_MAX_MASKS 256

// `name` is a joint (with its subtree), else a morph or a curve, else `morphs` or `curves` for all.
typedef struct sn_mask_entry {
    sn_word name;
    double weight; // from 0 to 1
} sn_mask_entry;

typedef struct sn_scene_mask {
    sn_word name;
    int32_t entry_count;
    sn_mask_entry *entries;
} sn_scene_mask;

typedef struct sn_scene_socket {
    sn_word name, joint;
    sn_transform offset;
    float radius, length;
} sn_scene_socket;

// `roles: {hips: Pelvis, left_foot: L_Ankle}` corrects the guess, and `mirror: [[a, b]]` under it
// pairs two joints.
typedef struct sn_word_pair {
    sn_word first, second;
} sn_word_pair;

// It covers the joint's subtree, down to the next joint that has one.
typedef struct sn_joint_tolerance {
    sn_word joint;
    double metres;
} sn_joint_tolerance;

// One of the morphs that a VRM's expression moves, and how far.
typedef struct sn_expression_part {
    const char *expression;
    int32_t morph;
    float weight;
} sn_expression_part;

// Masks and sockets keep their numbers in the pack.
typedef struct sn_rig_options {
    int32_t mask_count, socket_count, role_count, pair_count;
    sn_scene_mask *masks;
    sn_scene_socket *sockets;
    sn_word_pair *roles; // a role's name, and a joint's
    sn_word_pair *pairs;
    // What the model's own file says, as a VRM does: a role's name with its joint, and expressions.
    int32_t stated_role_count, expression_part_count;
    const sn_named *stated_roles;
    const sn_expression_part *expression_parts;
    const struct sn_scene_springs *springs; // and its spring bones, or NULL
    int32_t alias_count;
    const sn_named *aliases; // the graph's own names, each with its joint
    int32_t tolerance_count;
    sn_joint_tolerance *tolerances;
} sn_rig_options;

#endif
