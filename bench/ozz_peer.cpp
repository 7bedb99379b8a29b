// ozz-animation's side of the benchmark, used as its documentation advises: a sampling context for
// each character and layer, local poses in shared scratch memory, and the optimiser's defaults.
#include "peer.h"

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>
#include <ozz/geometry/runtime/skinning_job.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace {

namespace anim = ozz::animation;
namespace math = ozz::math;
using ozz::make_span;

struct Mesh {
    sn_mesh_info info;
    std::vector<math::Float4x4> palette;
    std::vector<float> positions, normals;
    struct Part {
        size_t first = 0, count = 0;
        std::vector<uint16_t> bindings;
        std::vector<float> weights, positions, normals;
    };
    std::vector<Part> parts;    // by influence count
    std::vector<size_t> places; // of each source vertex
};

struct Library {
    const bench_set *set = nullptr;
    ozz::unique_ptr<anim::Skeleton> skeleton;
    // With its importer's default of an i-frame every 10 s, and with dense ones for seeking.
    std::vector<ozz::unique_ptr<anim::Animation>> for_play, for_seek;
    std::vector<ozz::unique_ptr<anim::Animation>> compressed; // for sizes, with no i-frames
    bench_workload workload = BENCH_PLAY;
    size_t count = 0, joints = 0;
    std::vector<anim::SamplingJob::Context> contexts;
    std::vector<math::SoaTransform> locals[3], blended;
    std::vector<math::Float4x4> models;
    std::vector<Mesh> meshes;
};

math::Transform to_ozz(const sn_transform &t) {
    return {{t.translation.x, t.translation.y, t.translation.z},
            {t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w},
            {t.scale.x, t.scale.y, t.scale.z}};
}

// Both libraries order joints depth first, so their numbers agree.
void add_children(const sn_pack *pack, int32_t parent,
                  anim::offline::RawSkeleton::Joint::Children &into) {
    for (int32_t i = 0; i < sn_get_pack_info(pack).joint_count; i++) {
        sn_joint_info joint = sn_get_joint(pack, i);
        if (joint.parent != parent) continue;
        into.emplace_back();
        into.back().name = joint.name;
        into.back().transform = to_ozz(joint.rest);
        add_children(pack, i, into.back().children);
    }
}

bool optimize(const Library &l, const bench_clip &clip,
              const anim::offline::AnimationOptimizer &optimizer,
              anim::offline::RawAnimation &optimized) {
    anim::offline::RawAnimation raw;
    raw.duration = static_cast<float>(sn_to_seconds(clip.duration));
    raw.tracks.resize(l.joints);
    const sn_transform *key = clip.keys;
    for (int32_t frame = 0; frame < clip.frame_count; frame++) {
        float time =
            raw.duration * (static_cast<float>(frame) / static_cast<float>(clip.frame_count - 1));
        for (auto &track : raw.tracks) {
            math::Transform value = to_ozz(*key++);
            track.translations.push_back({time, value.translation});
            track.rotations.push_back({time, value.rotation});
            track.scales.push_back({time, value.scale});
        }
    }
    return optimizer(raw, *l.skeleton, &optimized);
}

bool add_clip(Library &l, const bench_clip &clip) {
    anim::offline::RawAnimation optimized;
    if (!optimize(l, clip, {}, optimized)) return false;
    anim::offline::AnimationBuilder builder;
    builder.iframe_interval = 10;
    l.for_play.push_back(builder(optimized));
    builder.iframe_interval = 0.25f;
    l.for_seek.push_back(builder(optimized));
    return l.for_play.back() && l.for_seek.back();
}

void *open_library(const bench_set *set, int) {
    auto l = std::make_unique<Library>();
    anim::offline::RawSkeleton raw;
    add_children(set->pack, SN_NONE, raw.roots);
    l->set = set;
    l->skeleton = anim::offline::SkeletonBuilder()(raw);
    if (!l->skeleton) return nullptr;
    l->joints = static_cast<size_t>(l->skeleton->num_joints());
    for (int32_t i = 0; i < sn_get_pack_info(set->pack).clip_count; i++) {
        if (!add_clip(*l, set->clips[i])) return nullptr;
    }
    l->blended.resize(static_cast<size_t>(l->skeleton->num_soa_joints()));
    for (auto &local : l->locals) local.resize(l->blended.size());
    return l.release();
}

void close_library(void *library) {
    delete static_cast<Library *>(library);
}

void pose(Library &l, size_t character, const sn_clip_sample *samples) {
    const auto layer_count = static_cast<size_t>(bench_clips_each(l.workload));
    const auto &clips = l.workload == BENCH_SEEK ? l.for_seek : l.for_play;
    anim::BlendingJob::Layer layers[3];
    for (size_t i = 0; i < layer_count; i++) {
        const sn_clip_sample &sample = samples[character * layer_count + i];
        anim::SamplingJob sampling;
        sampling.animation = clips[static_cast<size_t>(sample.clip)].get();
        sampling.context = &l.contexts[character * layer_count + i];
        sampling.ratio = static_cast<float>(sample.time) /
                         static_cast<float>(l.set->clips[sample.clip].duration);
        sampling.output = make_span(l.locals[i]);
        sampling.Run();
        layers[i].weight = sample.weight;
        layers[i].transform = make_span(l.locals[i]);
    }
    if (l.workload == BENCH_DECODE) return;
    if (layer_count > 1) {
        anim::BlendingJob blending;
        blending.layers = layers;
        blending.rest_pose = l.skeleton->joint_rest_poses();
        blending.output = make_span(l.blended);
        blending.Run();
    }
    anim::LocalToModelJob to_model;
    to_model.skeleton = l.skeleton.get();
    to_model.input = make_span(layer_count > 1 ? l.blended : l.locals[0]);
    to_model.output = {&l.models[character * l.joints], l.joints};
    to_model.Run();
}

// As ozz's own importer does, so that no vertex pays for an influence it does not have.
void split_by_influences(Mesh &mesh) {
    const auto stride = static_cast<size_t>(mesh.info.influence_count);
    mesh.parts.resize(stride);
    mesh.places.resize(mesh.positions.size() / 3);
    for (size_t used = 1, next = 0; used <= stride; used++) {
        Mesh::Part &part = mesh.parts[used - 1];
        part.first = next;
        for (size_t v = 0; v < mesh.places.size(); v++) {
            const float *w = mesh.info.weights + v * stride, *p = &mesh.info.positions[v].x,
                        *n = &mesh.info.normals[v].x;
            if (w[used - 1] == 0 || (used < stride && w[used] != 0)) continue;
            part.bindings.insert(part.bindings.end(), mesh.info.bindings + v * stride,
                                 mesh.info.bindings + v * stride + used);
            part.weights.insert(part.weights.end(), w, w + used - 1);
            part.positions.insert(part.positions.end(), p, p + 3);
            part.normals.insert(part.normals.end(), n, n + 3);
            mesh.places[v] = next++;
        }
        part.count = next - part.first;
    }
}

Mesh make_mesh(const Library &l, int32_t index) {
    Mesh mesh{sn_get_mesh(l.set->pack, index), {}, {}, {}, {}, {}};
    sn_skin_info skin = sn_get_skin(l.set->pack, mesh.info.skin);
    for (int32_t i = 0; i < skin.binding_count; i++) {
        const auto &m = skin.inverse_binds[i].m;
        math::Float4x4 inverse_bind;
        for (int c = 0; c < 4; c++) {
            inverse_bind.cols[c] =
                math::simd_float4::Load(m[0][c], m[1][c], m[2][c], c == 3 ? 1 : 0);
        }
        mesh.palette.push_back(l.models[skin.joints[i]] * inverse_bind);
    }
    mesh.positions.resize(3 * static_cast<size_t>(mesh.info.vertex_count));
    mesh.normals.resize(mesh.positions.size());
    split_by_influences(mesh);
    return mesh;
}

void skin(Mesh &mesh) {
    for (size_t used = 1; used <= mesh.parts.size(); used++) {
        const Mesh::Part &part = mesh.parts[used - 1];
        if (part.count == 0) continue;
        ozz::geometry::SkinningJob job;
        job.vertex_count = static_cast<int>(part.count);
        job.influences_count = static_cast<int>(used);
        job.joint_matrices = make_span(mesh.palette);
        job.joint_indices = make_span(part.bindings);
        job.joint_indices_stride = used * sizeof(uint16_t);
        job.joint_weights = make_span(part.weights);
        job.joint_weights_stride = (used - 1) * sizeof(float);
        job.in_positions = make_span(part.positions);
        job.in_normals = make_span(part.normals);
        job.out_positions = {&mesh.positions[3 * part.first], 3 * part.count};
        job.out_normals = {&mesh.normals[3 * part.first], 3 * part.count};
        job.in_positions_stride = job.in_normals_stride = sizeof(sn_vec3);
        job.out_positions_stride = job.out_normals_stride = sizeof(sn_vec3);
        job.Run();
    }
}

bool begin(void *library, bench_workload workload, int32_t count, const sn_clip_sample *samples) {
    Library &l = *static_cast<Library *>(library);
    l.workload = workload;
    l.count = static_cast<size_t>(count);
    l.models.assign(l.count * l.joints, math::Float4x4::identity());
    l.contexts = std::vector<anim::SamplingJob::Context>(
        l.count * static_cast<size_t>(bench_clips_each(workload)));
    for (auto &context : l.contexts) context.Resize(l.skeleton->num_joints());
    l.meshes.clear();
    if (workload != BENCH_SKIN) return true;
    pose(l, 0, samples);
    for (int32_t i = 0; i < sn_get_pack_info(l.set->pack).mesh_count; i++)
        l.meshes.push_back(make_mesh(l, i));
    return true;
}

void frame(void *library, const sn_clip_sample *samples) {
    Library &l = *static_cast<Library *>(library);
    if (l.workload == BENCH_SKIN) {
        std::for_each(l.meshes.begin(), l.meshes.end(), skin);
    } else {
        for (size_t i = 0; i < l.count; i++) pose(l, i, samples);
    }
}

sn_vec3 position(void *library, int32_t owner, int32_t index) {
    const Library &l = *static_cast<Library *>(library);
    const auto first = static_cast<size_t>(owner), second = static_cast<size_t>(index);
    if (l.workload == BENCH_SKIN) {
        const float *p = &l.meshes[first].positions[3 * l.meshes[first].places[second]];
        return {p[0], p[1], p[2]};
    }
    math::SimdFloat4 p = l.models[first * l.joints + second].cols[3];
    return {math::GetX(p), math::GetY(p), math::GetZ(p)};
}

size_t compress(void *library) {
    Library &l = *static_cast<Library *>(library);
    anim::offline::AnimationOptimizer optimizer;
    optimizer.setting = {BENCH_TOLERANCE, BENCH_SHELL};
    size_t bytes = 0;
    l.compressed.clear();
    for (int32_t i = 0; i < sn_get_pack_info(l.set->pack).clip_count; i++) {
        anim::offline::RawAnimation optimized;
        if (!optimize(l, l.set->clips[i], optimizer, optimized)) return 0;
        l.compressed.push_back(anim::offline::AnimationBuilder()(optimized));
        if (!l.compressed.back()) return 0;
        bytes += l.compressed.back()->size();
    }
    l.contexts = std::vector<anim::SamplingJob::Context>(1);
    l.contexts[0].Resize(l.skeleton->num_joints());
    return bytes;
}

float lane_of(math::SimdFloat4 vector, size_t lane) {
    float lanes[4];
    math::StorePtrU(vector, lanes);
    return lanes[lane];
}

sn_vec3 lane_of(const math::SoaFloat3 &v, size_t lane) {
    return {lane_of(v.x, lane), lane_of(v.y, lane), lane_of(v.z, lane)};
}

void decompress(void *library, int32_t clip, int32_t frame, sn_transform *out) {
    Library &l = *static_cast<Library *>(library);
    anim::SamplingJob sampling;
    sampling.animation = l.compressed[static_cast<size_t>(clip)].get();
    sampling.context = l.contexts.data();
    sampling.ratio =
        static_cast<float>(frame) / static_cast<float>(l.set->clips[clip].frame_count - 1);
    sampling.output = make_span(l.blended);
    sampling.Run();
    for (size_t i = 0; i < l.joints; i++) {
        const math::SoaTransform &four = l.blended[i / 4];
        const math::SoaQuaternion &q = four.rotation;
        out[i].rotation = {lane_of(q.x, i % 4), lane_of(q.y, i % 4), lane_of(q.z, i % 4),
                           lane_of(q.w, i % 4)};
        out[i].translation = lane_of(four.translation, i % 4);
        out[i].scale = lane_of(four.scale, i % 4);
    }
}

} // namespace

const bench_peer bench_peer_table = {"ozz", open_library, close_library, begin,
                                     frame, position,     compress,      decompress};
