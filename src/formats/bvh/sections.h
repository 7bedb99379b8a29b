// The two sections of a BVH file, and what the first tells the second.
#ifndef SN_FORMATS_BVH_SECTIONS_H
#define SN_FORMATS_BVH_SECTIONS_H

#include "formats/bvh/cursor.h"
#include "scene/scene.h"

#define SN_BVH_MAX_CHANNELS 9 // of one joint

typedef struct sn_bvh_channel {
    sn_track_kind kind;
    int axis;
} sn_bvh_channel;

typedef struct sn_bvh_joint {
    const char *name;
    const char *at; // its keyword in the text
    int32_t parent;
    bool has_offset, has_channels;
    double offset[3];
    int32_t first_column, channel_count;
    sn_bvh_channel channels[SN_BVH_MAX_CHANNELS];
} sn_bvh_joint;

// Joints are in the file's order, which is depth-first.
typedef struct sn_bvh_skeleton {
    int32_t joint_count, column_count;
    sn_bvh_joint *joints;
} sn_bvh_skeleton;

// Stops at the end of the file, or just after the word MOTION.
bool sn_bvh_read_hierarchy(sn_bvh_cursor *cursor, sn_bvh_skeleton *skeleton, bool *has_motion);

// Reads only the lines before the frames, in a file that has `unread` bytes after its text.
bool sn_bvh_check_motion(sn_bvh_cursor *cursor, const sn_bvh_skeleton *skeleton, size_t unread);

// Gives the scene its clip, unless there are no frames.
bool sn_bvh_read_motion(sn_bvh_cursor *cursor, const sn_bvh_skeleton *skeleton, sn_scene *scene);

#endif
