// Finds the joint that carries the rig, and follows it through the clips.
#ifndef SN_SCENE_TRAVEL_EXTRACT_H
#define SN_SCENE_TRAVEL_EXTRACT_H

#include "scene/travel/travel.h"

// Of the hips' height. A loop that goes less far in one pass only drifts.
#define SN_LEAST_LOOP_TRAVEL 0.1

// What the steps share. Clips are read without any travel removed.
typedef struct sn_travel_job {
    sn_context *context;
    const sn_scene *scene;
    const sn_dmatrix *stance; // each joint when the rig stands at home
    double size;              // above 0
    int32_t *subtree_sizes;
    sn_exact_pose pose;
    int32_t joint;
} sn_travel_job;

// Gives `travel` to each of the scene's clips that has `root_motion` or `in_place`.
bool sn_extract_travel(sn_context *context, sn_scene *scene, const sn_dmatrix *stance, double size);

// Fills `carried`, for the travel's `joint`.
bool sn_list_carried(sn_context *context, const sn_scene *scene, const sn_scene_clip *clip,
                     sn_scene_travel *travel);

// The axes that leave the clip's poses.
static inline uint32_t sn_removed_axes(const sn_clip_options *options) {
    return options->root_axes ? options->root_axes : options->in_place ? SN_AXIS_X | SN_AXIS_Z : 0;
}

sn_dvec3 sn_on_axes(sn_dvec3 v, uint32_t axes);

// The turn about +Y from one attitude to another. False if it goes too near head over heels to say.
bool sn_yaw_between(const sn_dmatrix *from, const sn_dmatrix *to, double *yaw);

// For each clip, the joint whose travel leaves it, or SN_NONE. NULL after an error.
const int32_t *sn_choose_travel_joints(sn_travel_job *job);

// Refuses a place that a float cannot hold.
bool sn_store_travel_key(sn_context *context, const sn_scene_clip *clip, sn_placement place,
                         sn_travel_key *key);

// Fills `start` and the keys.
bool sn_follow_joint(sn_travel_job *job, const sn_scene_clip *clip, sn_scene_travel *travel);

#endif
