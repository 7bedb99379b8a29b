// From a scene to the bytes of a pack, the same on every platform.
#ifndef SN_BAKE_BAKE_H
#define SN_BAKE_BAKE_H

#include "scene/scene.h"
#include "sinew/jobs.h"
#include "sinew/pack.h"

typedef struct sn_bake_options {
    // The largest error at distance `shell` from any joint. 0 means the preset's tolerance, and
    // a shell of 0.03 for a rig 1.8 tall and in proportion for others.
    double tolerance, shell;
    sn_preset preset;
    bool no_mesh, no_poses;
    bool is_library;
    const bool *chosen_clips; // for it: see `sn_make_library`
    const sn_jobs *jobs;      // clips are shared out among its threads; may be NULL
    // Called on the caller's thread, before each clip that it bakes and once at the end; or NULL.
    void (*progress)(void *user, int32_t clips_done, int32_t clip_count);
    void *user;
} sn_bake_options;

typedef struct sn_baked {
    const void *bytes; // in the context's memory, ready for `sn_pack_view`
    size_t size;
    double tolerance, shell; // as used
} sn_baked;

// `options` may be NULL. Also warns of a rig whose height suggests the wrong units.
bool sn_bake(sn_context *context, const sn_scene *scene, const sn_bake_options *options,
             sn_baked *baked);

// Reports what `sn_bake` would of the graph, the masks and the rest, without baking any clip. For
// a scene with no joints, whose rig could not be read, it checks only the graph.
bool sn_check_graph(sn_context *context, const sn_scene *scene);

#endif
