// What the benchmark asks of an animation library. Sinew answers it like any other. A peer is a
// module that exports `bench_peer_table`, so that several builds of one library share a process.
#ifndef SN_BENCH_PEER_H
#define SN_BENCH_PEER_H

#include "sinew/crowd.h"
#include "sinew/mesh.h"

// The bound at which sizes are compared.
#define BENCH_TOLERANCE 0.0001f
#define BENCH_SHELL 0.03f

typedef enum bench_workload {
    BENCH_PLAY,   // one clip each, a frame later every time, to model matrices
    BENCH_BLEND,  // the same with three clips each
    BENCH_SEEK,   // one clip each, at a random time
    BENCH_SKIN,   // the set's meshes, positions and normals, in the first character's pose
    BENCH_DECODE, // as play, but only to a local pose, in memory that all share
    BENCH_WORKLOADS
} bench_workload;

static inline int32_t bench_clips_each(bench_workload workload) {
    return workload == BENCH_BLEND ? 3 : 1;
}

typedef struct bench_clip {
    sn_time duration;
    int32_t frame_count;      // evenly spaced, both ends included
    const sn_transform *keys; // frame by frame, joint by joint
} bench_clip;

static inline sn_time bench_frame_time(const bench_clip *clip, int32_t frame) {
    return clip->duration * frame / (clip->frame_count - 1);
}

typedef struct bench_set {
    const char *name;
    const void *bytes; // baked with the defaults
    size_t size;
    const sn_pack *pack; // of those bytes: a peer takes the joints and meshes from it
    const bench_clip *clips;
    sn_clip_memory memory;        // how Sinew is to hold the clips
    const struct sn_scene *scene; // what Sinew bakes from
} bench_set;

typedef struct bench_peer {
    const char *name;
    // Prepares the clips. `variant` is an sn_isa for Sinew, and 0 for others. NULL on failure.
    void *(*open)(const bench_set *set, int variant);
    void (*close)(void *library);
    // Makes the characters of a workload, in place of the last. False if it has no such workload.
    bool (*begin)(void *library, bench_workload workload, int32_t count,
                  const sn_clip_sample *samples);
    // The part that is timed. Blend weights sum to 1.
    void (*frame)(void *library, const sn_clip_sample *samples);
    // Where the last frame put a character's joint, or for BENCH_SKIN a vertex of mesh `owner`.
    // Not asked after BENCH_DECODE.
    sn_vec3 (*position)(void *library, int32_t owner, int32_t index);
    // Compresses every clip anew, on this thread, for BENCH_TOLERANCE at BENCH_SHELL. Returns their
    // bytes, or 0 on failure. NULL if sizes are not to be compared.
    size_t (*compress)(void *library);
    // The local pose that the last `compress` has left at one frame.
    void (*decompress)(void *library, int32_t clip, int32_t frame, sn_transform *out);
} bench_peer;

SN_API const bench_peer bench_peer_table;

#endif
