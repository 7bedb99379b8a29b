#include "formats/gltf/geometry.h"

#include "base/scalar.h"

enum { SET_SIZE = 4 };

#define ROUNDING_NOISE 1e-3f // a weight no further below 0 than this is 0

int32_t sn_gltf_count_influences(const sn_gltf_primitive *primitive) {
    char joints_name[SN_GLTF_NAME_SIZE], weights_name[SN_GLTF_NAME_SIZE];
    for (size_t set = 0;; set++) {
        sn_json joints = sn_gltf_numbered_attribute(primitive, "JOINTS", set, joints_name);
        sn_json weights = sn_gltf_numbered_attribute(primitive, "WEIGHTS", set, weights_name);
        if (!joints.value && !weights.value) return (int32_t)set * SET_SIZE;
        sn_json_required(joints);
        sn_json_required(weights);
        if (set == SN_MAX_INFLUENCES / SET_SIZE) {
            sn_json_report(joints, "is past the limit of %d joints for one vertex",
                           SN_MAX_INFLUENCES);
        }
    }
}

static size_t first_slot(const sn_gltf_primitive *primitive, uint32_t vertex) {
    return (size_t)(primitive->part->first_vertex + vertex) *
           (size_t)primitive->geometry->influence_count;
}

static const float *read_fours(const sn_gltf_primitive *primitive, sn_json reference) {
    const sn_gltf_accessor *accessor = sn_gltf_find_attribute(primitive, reference, SN_GLTF_VEC4);
    return accessor ? sn_gltf_floats(primitive->gltf, accessor) : NULL;
}

static bool read_set(const sn_gltf_primitive *primitive, size_t set, int32_t binding_count) {
    char joints_name[SN_GLTF_NAME_SIZE], weights_name[SN_GLTF_NAME_SIZE];
    sn_json joints_json = sn_gltf_numbered_attribute(primitive, "JOINTS", set, joints_name);
    sn_json weights_json = sn_gltf_numbered_attribute(primitive, "WEIGHTS", set, weights_name);
    const float *joints = read_fours(primitive, joints_json);
    const float *weights = read_fours(primitive, weights_json);
    if (!joints || !weights) return false;

    for (uint32_t i = 0; i < primitive->part->vertex_count * SET_SIZE; i++) {
        uint32_t vertex = i / SET_SIZE;
        double joint = joints[i];
        bool in_skin = joint >= 0 && joint < binding_count && joint == floor(joint);
        if (weights[i] < -ROUNDING_NOISE) {
            return SN_JSON_FAIL(weights_json, "gives vertex %u the negative weight %g", vertex,
                                weights[i]);
        }
        // Exporters leave anything at all in the slots that they do not use.
        if (weights[i] > 0 && !in_skin) {
            return SN_JSON_FAIL(joints_json, "binds vertex %u to joint %g, but its skin has %d",
                                vertex, joint, binding_count);
        }
        size_t slot = first_slot(primitive, vertex) + set * SET_SIZE + i % SET_SIZE;
        primitive->geometry->bindings[slot] = (uint16_t)(in_skin ? joint : 0);
        primitive->geometry->weights[slot] = weights[i] > 0 ? weights[i] : 0;
    }
    return true;
}

// Returns false, and gives all the weight to the first joint, if there was none.
static bool normalize(float *weights, int32_t count) {
    double sum = 0;
    for (int32_t i = 0; i < count; i++) sum += weights[i];
    for (int32_t i = 0; i < count; i++) weights[i] = (float)(sum > 0 ? weights[i] / sum : i == 0);
    return sum > 0;
}

bool sn_gltf_read_influences(const sn_gltf_primitive *primitive, int32_t binding_count) {
    const sn_scene_geometry *geometry = primitive->geometry;
    if (geometry->influence_count == 0) return true;
    size_t set_count = (size_t)sn_gltf_count_influences(primitive) / SET_SIZE;
    for (size_t set = 0; set < set_count; set++) {
        if (!read_set(primitive, set, binding_count)) return false;
    }
    uint32_t weightless = 0;
    for (uint32_t vertex = 0; vertex < primitive->part->vertex_count; vertex++) {
        weightless += !normalize(geometry->weights + first_slot(primitive, vertex),
                                 geometry->influence_count);
    }
    if (weightless > 0) {
        sn_json_warn(primitive->json,
                     "has no skin weights on %u of its vertices; each follows its first joint",
                     weightless);
    }
    return true;
}
