#include "support/scenes.h"

#include "base/geometry.h"
#include "base/hash.h"

#include <string.h>

sn_scene chain_scene(sn_context *context, int32_t joint_count, float bone, double seconds) {
    sn_scene scene = {
        .file = "made.gltf", .format = "gltf", .joint_count = joint_count, .clip_count = 1};
    scene.joints = SN_NEW(context, sn_scene_joint, joint_count);
    scene.clips = SN_NEW(context, sn_scene_clip, 1);
    for (int32_t i = 0; i < joint_count; i++) {
        scene.joints[i] =
            (sn_scene_joint){sn_format(context, "j%d", i), i - 1, i, SN_IDENTITY_TRANSFORM};
        scene.joints[i].rest.translation.y = i > 0 ? bone : 0;
    }
    scene.clips[0] = (sn_scene_clip){.name = "clip", .duration = sn_seconds(seconds), .fps = 30};
    return scene;
}

static sn_track *new_track(sn_context *context, sn_scene_clip *clip) {
    clip->tracks = sn_grow(context, clip->tracks, (size_t)clip->track_count, sizeof(sn_track));
    return &clip->tracks[clip->track_count++];
}

void add_track(sn_context *context, sn_scene *scene, sn_track_kind kind, int32_t target,
               sn_interpolation interpolation, int32_t key_count, const double *times,
               const float *values) {
    int32_t floats =
        key_count * sn_track_width(kind) * (interpolation == SN_INTERPOLATE_CUBIC ? 3 : 1);
    sn_time *ticks = SN_NEW(context, sn_time, key_count);
    for (int32_t i = 0; i < key_count; i++) ticks[i] = sn_seconds(times[i]);
    const float *copy =
        memcpy(SN_NEW(context, float, floats), values, (size_t)floats * sizeof(float));
    *new_track(context, scene->clips) =
        (sn_track){kind, target, interpolation, key_count, ticks, copy};
}

static float between(uint64_t *seed, double low, double high) {
    return (float)(low + (high - low) * sn_random_unit(seed));
}

static int32_t below(uint64_t *seed, int32_t count) {
    return (int32_t)(sn_random(seed) % (uint64_t)count);
}

static void random_value(uint64_t *seed, sn_track_kind kind, float *value) {
    static const double ranges[][2] = {[SN_TRACK_ROTATION] = {-0.6, 0.6},
                                       [SN_TRACK_TRANSLATION] = {-0.3, 0.3},
                                       [SN_TRACK_SCALE] = {0.8, 1.2},
                                       [SN_TRACK_MORPH] = {0, 1}};
    for (int i = 0; i < sn_track_width(kind); i++)
        value[i] = between(seed, ranges[kind][0], ranges[kind][1]);
    if (kind == SN_TRACK_ROTATION) value[3] = 1;
}

static sn_vec3 random_vector(uint64_t *seed) {
    float v[3];
    random_value(seed, SN_TRACK_TRANSLATION, v);
    return (sn_vec3){v[0], v[1], v[2]};
}

static sn_transform random_transform(uint64_t *seed, bool scaled) {
    float q[4], s[3] = {1, 1, 1};
    random_value(seed, SN_TRACK_ROTATION, q);
    if (scaled) random_value(seed, SN_TRACK_SCALE, s);
    return (sn_transform){{q[0], q[1], q[2], q[3]}, random_vector(seed), {s[0], s[1], s[2]}};
}

static void random_track(sn_context *context, uint64_t *seed, sn_scene_clip *clip,
                         sn_track_kind kind, int32_t target) {
    sn_interpolation interpolation = (sn_interpolation)below(seed, 3);
    int32_t count = 1 + below(seed, 4), width = sn_track_width(kind);
    int32_t values_each = interpolation == SN_INTERPOLATE_CUBIC ? 3 : 1;
    sn_time *times = SN_NEW(context, sn_time, count);
    float *values = SN_NEW(context, float, count *values_each *width);
    for (int32_t i = 0; i < count; i++)
        times[i] = clip->duration * (4 * i + below(seed, 4)) / (4 * count - 1);
    for (int32_t i = 0; i < count * values_each; i++) random_value(seed, kind, values + i * width);
    *new_track(context, clip) = (sn_track){kind, target, interpolation, count, times, values};
}

static sn_scene_clip random_clip(sn_context *context, uint64_t *seed, const sn_scene *scene,
                                 int32_t index) {
    sn_scene_clip clip = {.name = sn_format(context, "clip%d", index), .fps = 30};
    clip.duration = sn_seconds(between(seed, 0.5, 2));
    const int32_t one_in[] = {[SN_TRACK_ROTATION] = 1 + 10 * index * index,
                              [SN_TRACK_TRANSLATION] = 12,
                              [SN_TRACK_SCALE] = 30};
    for (int32_t joint = 0; joint < scene->joint_count; joint++) {
        for (sn_track_kind kind = SN_TRACK_ROTATION; kind <= SN_TRACK_SCALE; kind++) {
            if (below(seed, one_in[kind]) == 0) random_track(context, seed, &clip, kind, joint);
        }
    }
    for (int32_t morph = index; morph < scene->morph_count; morph += 2) {
        random_track(context, seed, &clip, SN_TRACK_MORPH, morph);
    }
    return clip;
}

static sn_vec3 *random_vectors(sn_context *context, uint64_t *seed, int32_t count, int32_t first,
                               int32_t end) {
    sn_vec3 *vectors = SN_NEW(context, sn_vec3, count);
    for (int32_t i = first; i < end; i++) vectors[i] = random_vector(seed);
    return vectors;
}

static void random_influences(sn_context *context, uint64_t *seed, int32_t binding_count,
                              sn_scene_geometry *g) {
    g->influence_count = 1 + below(seed, 6);
    g->bindings = SN_NEW(context, uint16_t, g->vertex_count * g->influence_count);
    g->weights = SN_NEW(context, float, g->vertex_count * g->influence_count);
    for (int32_t vertex = 0; vertex < g->vertex_count; vertex++) {
        int32_t used = 1 + below(seed, 1 + vertex / 20 % g->influence_count);
        float left = 1;
        for (int32_t i = (vertex + 1) * g->influence_count - 1; used > 0; i--, used--) {
            g->bindings[i] = (uint16_t)below(seed, binding_count);
            g->weights[i] = used > 1 ? left * between(seed, 0.1, 0.9) : left;
            left -= g->weights[i];
        }
    }
}

static sn_scene_geometry random_geometry(sn_context *context, uint64_t *seed, int32_t binding_count,
                                         int32_t target_count) {
    int32_t count = 3 + below(seed, 600);
    sn_scene_geometry g = {
        .vertex_count = count, .index_count = 3, .part_count = 1, .target_count = target_count};
    g.positions = random_vectors(context, seed, count, 0, count);
    g.normals = random_vectors(context, seed, count, 0, count);
    g.indices = memcpy(SN_NEW(context, uint32_t, 3), (uint32_t[]){0, 1, 2}, 3 * sizeof(uint32_t));
    g.parts = SN_NEW(context, sn_mesh_part, 1);
    *g.parts =
        (sn_mesh_part){.vertex_count = (uint32_t)count, .index_count = 3, .material = SN_NONE};
    random_influences(context, seed, binding_count, &g);
    g.targets = SN_NEW(context, sn_scene_target, target_count);
    for (int32_t i = 0; i < target_count; i++) {
        int32_t first = below(seed, count), end = first + below(seed, count - first + 1);
        g.targets[i].positions = random_vectors(context, seed, count, first, end);
        if (i % 2) g.targets[i].normals = random_vectors(context, seed, count, first, end);
    }
    return g;
}

static void add_random_meshes(sn_context *context, uint64_t *seed, sn_scene *scene) {
    int32_t binding_count = 1 + below(seed, 20), target_count = below(seed, 6);
    sn_scene_skin *skin = SN_NEW(context, sn_scene_skin, 1);
    *skin = (sn_scene_skin){"skin", binding_count, SN_NEW(context, int32_t, binding_count),
                            SN_NEW(context, sn_matrix, binding_count)};
    for (int32_t i = 0; i < binding_count; i++) {
        sn_transform bind = random_transform(seed, false);
        sn_dtransform wide = sn_dtransform_of(&bind);
        sn_dmatrix matrix = sn_compose(&wide);
        skin->inverse_binds[i] = sn_matrix_of(&matrix);
        skin->joints[i] = below(seed, scene->joint_count);
    }
    scene->skins = skin;
    scene->skin_count = scene->geometry_count = 1;
    scene->geometries = SN_NEW(context, sn_scene_geometry, 1);
    *scene->geometries = random_geometry(context, seed, binding_count, target_count);
    scene->mesh_count = 2;
    scene->meshes = SN_NEW(context, sn_scene_mesh, 2);
    scene->meshes[0] = (sn_scene_mesh){.name = "skinned"};
    scene->meshes[1] =
        (sn_scene_mesh){"rigid", scene->joint_count - 1, 0, SN_NONE, target_count, false};
    // Morphs that no mesh has are allowed, and these reach into a second tile.
    scene->morph_count = 2 * target_count + 66 * below(seed, 2);
    scene->morphs = SN_NEW(context, sn_scene_morph, scene->morph_count);
    for (int32_t i = 0; i < scene->morph_count; i++) {
        scene->morphs[i] = (sn_scene_morph){sn_format(context, "m%d", i), 0, i % 3 ? 0 : 0.25f};
    }
}

sn_scene random_scene(sn_context *context, uint64_t seed, int32_t joint_count) {
    sn_scene scene = chain_scene(context, joint_count, 0, 0);
    for (int32_t i = 0; i < joint_count; i++) {
        int32_t parent = i - 1;
        while (parent != SN_NONE && below(&seed, 5) < 2) parent = scene.joints[parent].parent;
        scene.joints[i].parent = parent;
        scene.joints[i].rest = random_transform(&seed, below(&seed, 40) == 0);
    }
    add_random_meshes(context, &seed, &scene);
    scene.clip_count = 3;
    scene.clips = SN_NEW(context, sn_scene_clip, scene.clip_count);
    for (int32_t i = 0; i < scene.clip_count; i++)
        scene.clips[i] = random_clip(context, &seed, &scene, i);
    return scene;
}

sn_baked baked_scene(sn_context *context, const sn_scene *scene, const sn_bake_options *options) {
    sn_baked baked = {0};
    assert_done(context, sn_bake(context, scene, options, &baked));
    return baked;
}

sn_pack *viewed_pack(const sn_baked *baked, const sn_pack_desc *desc) {
    sn_error error = {0};
    sn_pack *pack = sn_pack_view(baked->bytes, baked->size, desc, &error);
    assert_string_equal(error.message, "");
    return pack;
}

sn_pose_out pose_memory(sn_context *context, const sn_pack *pack, int32_t count) {
    sn_pack_info info = sn_get_pack_info(pack);
    return (sn_pose_out){.local = SN_NEW(context, sn_transform, count * info.joint_count),
                         .model = SN_NEW(context, sn_matrix, count * info.joint_count),
                         .skinning = SN_NEW(context, sn_matrix, count * info.binding_count),
                         .morph_weights = SN_NEW(context, float, count *info.morph_count)};
}
