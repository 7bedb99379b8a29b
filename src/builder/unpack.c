#include "builder/unpack.h"

#include "document/spelling.h"
#include "pack/pack.h"
#include "pack/poses.h"
#include "sinew/local_pose.h"

#include <string.h>

typedef struct unpacker {
    sn_context *context;
    const sn_pack *pack;
    sn_scene *scene;
    sn_local_pose *pose;
} unpacker;

static void *copy_of(sn_context *context, const void *items, int64_t count, size_t size) {
    void *copy = items ? sn_alloc(context, (size_t)count, size) : NULL;
    return copy ? memcpy(copy, items, (size_t)count * size) : NULL;
}

static bool unpack_rig(const unpacker *u) {
    sn_scene *s = u->scene;
    s->joints = SN_NEW(u->context, sn_scene_joint, s->joint_count);
    s->morphs = SN_NEW(u->context, sn_scene_morph, s->morph_count);
    for (int32_t i = 0; s->joints && i < s->joint_count; i++) {
        sn_joint_info joint = sn_get_joint(u->pack, i);
        s->joints[i] = (sn_scene_joint){joint.name, joint.parent, joint.node, joint.rest};
    }
    for (int32_t i = 0; s->morphs && i < s->morph_count; i++) {
        sn_morph_info morph = sn_get_morph(u->pack, i);
        s->morphs[i] = (sn_scene_morph){morph.name, morph.joint, morph.rest_weight};
    }
    return s->joints && s->morphs;
}

static bool unpack_skins(const unpacker *u) {
    sn_scene *s = u->scene;
    s->skins = SN_NEW(u->context, sn_scene_skin, s->skin_count);
    for (int32_t i = 0; s->skins && i < s->skin_count; i++) {
        sn_skin_info skin = sn_get_skin(u->pack, i);
        int32_t count = skin.binding_count, *joints = SN_NEW(u->context, int32_t, count);
        sn_matrix *binds = copy_of(u->context, skin.inverse_binds, count, sizeof *binds);
        if (!joints || !binds) return false;
        for (int32_t j = 0; j < count; j++) joints[j] = skin.joints[j];
        s->skins[i] = (sn_scene_skin){skin.name, count, joints, binds};
    }
    return s->skins != NULL;
}

static sn_vec3 *spread_out(sn_context *context, const sn_vec3 *run, const sn_morph_target *target,
                           int32_t vertex_count) {
    sn_vec3 *all = run ? SN_NEW(context, sn_vec3, vertex_count) : NULL;
    if (all) memcpy(all + target->first_vertex, run, (size_t)target->vertex_count * sizeof *run);
    return all;
}

// Memory that ran out shows in the context's errors, since an array may rightly be NULL.
static sn_scene_geometry geometry_of(const unpacker *u, int32_t index, const sn_mesh_info *mesh) {
    sn_context *context = u->context;
    int64_t vertices = mesh->vertex_count, influences = vertices * mesh->influence_count;
    sn_scene_geometry g = {.vertex_count = mesh->vertex_count,
                           .index_count = mesh->index_count,
                           .part_count = mesh->part_count,
                           .influence_count = mesh->influence_count,
                           .target_count = mesh->morph_count};
    g.positions = copy_of(context, mesh->positions, vertices, sizeof *g.positions);
    g.normals = copy_of(context, mesh->normals, vertices, sizeof *g.normals);
    g.uvs = copy_of(context, mesh->uvs, 2 * vertices, sizeof *g.uvs);
    g.colors = copy_of(context, mesh->colors, 4 * vertices, sizeof *g.colors);
    g.bindings = copy_of(context, mesh->bindings, influences, sizeof *g.bindings);
    g.weights = copy_of(context, mesh->weights, influences, sizeof *g.weights);
    g.indices = copy_of(context, mesh->indices, g.index_count, sizeof *g.indices);
    g.parts = copy_of(context, mesh->parts, g.part_count, sizeof *g.parts);
    g.targets = SN_NEW(context, sn_scene_target, g.target_count);
    for (int32_t i = 0; g.targets && i < g.target_count; i++) {
        sn_morph_target t = sn_get_morph_target(u->pack, index, i);
        g.targets[i] = (sn_scene_target){spread_out(context, t.positions, &t, g.vertex_count),
                                         spread_out(context, t.normals, &t, g.vertex_count)};
    }
    return g;
}

static bool unpack_meshes(const unpacker *u) {
    sn_scene *s = u->scene;
    int32_t errors_before = u->context->error_count;
    s->meshes = SN_NEW(u->context, sn_scene_mesh, s->mesh_count);
    s->geometries = SN_NEW(u->context, sn_scene_geometry, s->geometry_count);
    if (!s->meshes || !s->geometries) return false;
    for (int32_t i = 0; i < s->mesh_count; i++) {
        sn_mesh_info mesh = sn_get_mesh(u->pack, i);
        int32_t shared = u->pack->meshes.records[i].geometry;
        if (!s->geometries[shared].targets) s->geometries[shared] = geometry_of(u, i, &mesh);
        s->meshes[i] = (sn_scene_mesh){mesh.name, mesh.joint,       shared,
                                       mesh.skin, mesh.first_morph, !mesh.visible};
    }
    return u->context->error_count == errors_before;
}

static bool unpack_looks(const unpacker *u) {
    sn_scene *s = u->scene;
    s->materials = SN_NEW(u->context, sn_material_info, s->material_count);
    s->images = SN_NEW(u->context, sn_scene_image, s->image_count);
    if (!s->materials || !s->images) return false;
    for (int32_t i = 0; i < s->material_count; i++) s->materials[i] = sn_get_material(u->pack, i);
    for (int32_t i = 0; i < s->image_count; i++) {
        sn_image_info image = sn_get_image(u->pack, i);
        s->images[i] = (sn_scene_image){image.bytes, image.size};
    }
    return true;
}

// A clip's samples of one part, which lie `stride` bytes apart.
typedef struct samples {
    const void *first, *rest;
    size_t stride;
} samples;

// A part that stays at rest needs no track, and one that holds still needs one key.
static bool add_track(sn_context *context, sn_scene_clip *clip, sn_track track, samples from) {
    size_t width = (size_t)sn_track_width(track.kind), size = width * sizeof(float);
    const char *first = from.first;
    int32_t same = 1;
    while (same < track.key_count && !memcmp(first + (size_t)same * from.stride, first, size))
        same++;
    if (same == track.key_count && !memcmp(first, from.rest, size)) return true;
    if (same == track.key_count) track.key_count = 1;
    float *values = sn_alloc(context, (size_t)track.key_count, size);
    for (size_t i = 0; values && i < (size_t)track.key_count; i++) {
        memcpy(values + i * width, first + i * from.stride, size);
    }
    track.values = values;
    clip->tracks[clip->track_count++] = track;
    return values != NULL;
}

static bool add_tracks(const unpacker *u, sn_scene_clip *clip, sn_track track,
                       const sn_transform *transforms, const float *weights) {
    const sn_scene *s = u->scene;
    size_t stride = (size_t)s->joint_count * sizeof *transforms;
    bool done = true;
    for (track.target = 0; track.target < s->joint_count; track.target++) {
        const sn_transform *first = &transforms[track.target],
                           *rest = &s->joints[track.target].rest;
        const samples parts[] = {{&first->rotation, &rest->rotation, stride},
                                 {&first->translation, &rest->translation, stride},
                                 {&first->scale, &rest->scale, stride}};
        for (size_t i = 0; done && i < SN_COUNT_OF(parts); i++) {
            track.kind = (sn_track_kind)i;
            done = add_track(u->context, clip, track, parts[i]);
        }
    }
    track.kind = SN_TRACK_MORPH;
    for (track.target = 0; done && track.target < s->morph_count; track.target++) {
        done = add_track(u->context, clip, track,
                         (samples){&weights[track.target], &s->morphs[track.target].rest_weight,
                                   (size_t)s->morph_count * sizeof *weights});
    }
    return done;
}

// The samples of whole poses go in `scratch`.
static bool unpack_clip(const unpacker *u, int32_t index, sn_context *scratch) {
    const sn_scene *s = u->scene;
    const sn_clip_poses *poses = u->pack->clips.poses[index];
    sn_clip_info info = sn_get_clip(u->pack, index);
    if (!poses) {
        return SN_FAIL(
            u->context, sn_in_file(s->file),
            "the poses of clip \"%s\" are not in this pack; start from a pack of the plain model",
            info.name);
    }
    size_t joints = (size_t)s->joint_count, morphs = (size_t)s->morph_count;
    const int32_t slot_count = (int32_t)sn_last_slot(poses) + 1;
    sn_time *times = SN_NEW(u->context, sn_time, slot_count);
    if (!times) return false;
    sn_list_slot_times(poses, times);
    sn_track track = {.key_count = info.duration > 0 ? slot_count : 1, .times = times};
    sn_scene_clip *clip = &s->clips[index];
    *clip = (sn_scene_clip){.name = info.name,
                            .place = sn_in_file(s->file),
                            .duration = info.duration,
                            .fps = SN_USUAL_FPS,
                            .loop = info.loop,
                            .tracks = SN_NEW(u->context, sn_track, 3 * joints + morphs)};
    sn_transform *transforms = SN_NEW(scratch, sn_transform, joints * (size_t)track.key_count);
    float *weights = SN_NEW(scratch, float, morphs *(size_t)track.key_count);
    if (!clip->tracks || !transforms || !weights) {
        return SN_FAIL(u->context, clip->place, "out of memory for clip \"%s\"", info.name);
    }
    for (size_t i = 0; i < (size_t)track.key_count; i++) {
        sn_sample(u->pose, index, track.times[i]);
        sn_read_transforms(u->pose, transforms + i * joints);
        sn_read_morph_weights(u->pose, weights + i * morphs);
    }
    if (sn_clip_travels(&u->pack->travels, index)) {
        sn_warn(u->context, clip->place,
                "clip \"%s\" stays in place, since its root motion was taken out when it was "
                "baked; start from a pack of the plain model",
                info.name);
    }
    return add_tracks(u, clip, track, transforms, weights);
}

static bool unpack_clips(unpacker *u) {
    sn_error error;
    u->scene->clips = SN_NEW(u->context, sn_scene_clip, u->scene->clip_count);
    u->pose = sn_local_pose_create(u->pack, &error);
    if (!u->pose) return SN_FAIL(u->context, sn_in_file(u->scene->file), "%s", error.message);
    bool done = u->scene->clips != NULL;
    for (int32_t i = 0; done && i < u->scene->clip_count; i++) {
        sn_context scratch = {0};
        done = unpack_clip(u, i, &scratch);
        sn_context_free(&scratch);
    }
    sn_local_pose_destroy(u->pose);
    return done;
}

bool sn_unpack(sn_context *context, const sn_pack *pack, const char *name, sn_scene *scene) {
    sn_pack_info info = sn_get_pack_info(pack);
    *scene = (sn_scene){.file = name,
                        .format = "pack",
                        .joint_count = info.joint_count,
                        .morph_count = info.morph_count,
                        .clip_count = info.clip_count,
                        .skin_count = info.skin_count,
                        .geometry_count = pack->meshes.geometry_count,
                        .mesh_count = info.mesh_count,
                        .material_count = info.material_count,
                        .image_count = info.image_count};
    unpacker u = {.context = context, .pack = pack, .scene = scene};
    return unpack_rig(&u) && unpack_skins(&u) && unpack_meshes(&u) && unpack_looks(&u) &&
           unpack_clips(&u);
}
