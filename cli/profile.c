#include "profile.h"

#include "base/scalar.h"
#include "sinew/mesh.h"

#include <stdlib.h>

// Skinning costs far more than all else, so only the first few actors are skinned.
enum { MAX_FRAMES = 61, SKINNED_ACTORS = 8 };

typedef struct profiler {
    const cli_crowd *crowd;
    crowd_share everyone;
    sn_vec3 *positions, *normals;
    double seconds[STAGE_COUNT][MAX_FRAMES]; // for each actor
} profiler;

static double time_posing(const profiler *profile, const sn_pose_out *out) {
    double start = seconds_now();
    crowd_pose(&profile->everyone, out);
    return (seconds_now() - start) / profile->everyone.count;
}

static double time_skinning(const profiler *profile) {
    const cli_crowd *crowd = profile->crowd;
    const sn_pack *pack = crowd->source->pack;
    if (crowd->info.mesh_count == 0) return 0;
    int64_t count = sn_clamp_int(crowd->actor_count, 1, SKINNED_ACTORS);
    double start = seconds_now();
    for (int64_t i = 0; i < count; i++) {
        sn_skin_desc desc = {.skinning = crowd->out.skinning + i * crowd->info.binding_count,
                             .morph_weights =
                                 crowd->out.morph_weights + i * crowd->info.morph_count,
                             .positions = profile->positions,
                             .normals = profile->normals};
        for (int32_t mesh = 0; mesh < crowd->info.mesh_count; mesh++) {
            if (sn_get_mesh(pack, mesh).visible) sn_skin_mesh(pack, mesh, &desc);
        }
    }
    return (seconds_now() - start) / (double)count;
}

// A pose computes only what it is asked for, so a stage costs what asking for it adds.
static void time_frame(profiler *profile, int32_t frame) {
    const sn_pose_out *all = &profile->crowd->out;
    double start = seconds_now();
    crowd_advance(&profile->everyone);
    profile->seconds[STAGE_ADVANCE][frame] = (seconds_now() - start) / profile->everyone.count;

    sn_pose_out out = {.morph_weights = all->morph_weights};
    double sampled = time_posing(profile, &out);
    out.model = all->model;
    double modelled = time_posing(profile, &out), bound = time_posing(profile, all);
    profile->seconds[STAGE_SAMPLE][frame] = sampled;
    profile->seconds[STAGE_MODEL][frame] = modelled - sampled;
    profile->seconds[STAGE_MATRICES][frame] =
        profile->crowd->info.binding_count ? bound - modelled : 0;
    profile->seconds[STAGE_SKIN][frame] = time_skinning(profile);
}

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static int32_t most_vertices(const cli_crowd *crowd) {
    int32_t most = 0;
    for (int32_t i = 0; i < crowd->info.mesh_count; i++) {
        int32_t count = sn_get_mesh(crowd->source->pack, i).vertex_count;
        if (count > most) most = count;
    }
    return most;
}

bool profile_crowd(const cli_crowd *crowd, int32_t frames, double nanoseconds[STAGE_COUNT]) {
    cli_session *session = crowd->source->session;
    profiler profile = {.crowd = crowd,
                        .everyone = crowd->shares[0],
                        .positions = SN_NEW(session->context, sn_vec3, most_vertices(crowd)),
                        .normals = SN_NEW(session->context, sn_vec3, most_vertices(crowd))};
    if (!profile.positions || !profile.normals) return false;
    profile.everyone.count = crowd->actor_count;
    if (frames > MAX_FRAMES) frames = MAX_FRAMES;

    progress_begin(&session->progress, "profiling");
    for (int32_t frame = 0; frame < frames; frame++) {
        progress_update(&session->progress, frame, frames);
        time_frame(&profile, frame);
    }
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        qsort(profile.seconds[stage], (size_t)frames, sizeof(double), compare_numbers);
        nanoseconds[stage] = sn_max(profile.seconds[stage][frames / 2] * 1e9, 0);
    }
    return true;
}
