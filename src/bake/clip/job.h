// The baking of one clip: choose its frames, gather its tracks, then encode them ever more finely
// until the real runtime, on the real hierarchy, is within the bound.
#ifndef SN_BAKE_CLIP_JOB_H
#define SN_BAKE_CLIP_JOB_H

#include "bake/rig.h"
#include "pose/kernels.h"

// Frames times joints (four morphs counting as one) in a clip, which bounds its time and memory.
#define SN_MAX_CLIP_WORK (1 << 26)

typedef enum sn_precision {
    SN_AT_REST,  // not stored
    SN_CONSTANT, // one value
    SN_COARSE,   // 16 bits for each number in each frame
    SN_FINE      // and 16 more
} sn_precision;

// One lane of one tile, over the clip's frames.
typedef struct sn_lane_track {
    int32_t tile, lane;
    int32_t joint; // SN_NONE for morph weights
    float (*keys)[SN_ROWS];
    float middle[SN_ROWS];
    double spread;    // the furthest that any number gets from `middle`
    double from_rest; // and from the rest pose
    double lever;     // about how far the body moves when one of the numbers changes by 1
    double budget;    // the error that this track may cause
    sn_precision precision;
} sn_lane_track;

typedef struct sn_clip_job {
    sn_context *context;
    const sn_scene *scene;
    const sn_scene_clip *clip;
    const sn_bound *bound;
    const sn_rig *rig;
    const sn_kernels *kernels;

    int32_t source_frame_count, frame_count;
    sn_time *times;
    // For each joint, in model space, the most over the clip:
    double *sizes;   // the length of its axes
    double *reaches; // the distance, along the bones, to the furthest thing that it carries

    int32_t track_count;
    sn_lane_track *tracks; // by tile, then by lane
} sn_clip_job;

// Fills the frame counts, `times`, `sizes` and `reaches`.
bool sn_choose_frames(sn_clip_job *job);

// Fills `tracks`, all but `budget` and `precision`.
bool sn_gather_tracks(sn_clip_job *job);

// The clip's blob, with each track at its precision; or NULL.
const sn_clip_poses *sn_encode_clip(const sn_clip_job *job, size_t *size);

// Does all that, and writes the clip. `job` has its fields up to `kernels`.
bool sn_bake_clip(sn_clip_job *job, sn_writer *writer);

#endif
