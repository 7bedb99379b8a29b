#include "formats/gltf/geometry.h"

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// Without its extension listed as required, a Draco primitive should carry plain data too.
static bool has_only_draco(sn_json primitive, const sn_gltf_accessor *positions) {
    return sn_json_extension(primitive, "KHR_draco_mesh_compression").value &&
           positions->dense.view == SN_NONE;
}

// Gives the primitive its part, after those that the geometry has so far.
static bool lay_out(const sn_gltf_primitive *primitive, bool is_skinned) {
    sn_gltf *gltf = primitive->gltf;
    sn_scene_geometry *geometry = primitive->geometry;
    sn_json json = primitive->json;
    sn_mesh_part *part = primitive->part;
    part->first_vertex = (uint32_t)geometry->vertex_count;
    part->first_index = (uint32_t)geometry->index_count;
    part->material = sn_gltf_index(gltf, sn_json_member(json, "material"), "materials");
    geometry->target_count =
        larger(geometry->target_count, sn_json_count(sn_json_member(json, "targets")));

    const sn_gltf_accessor *positions = sn_gltf_find_accessor(
        gltf, sn_json_member(primitive->attributes, "POSITION"), SN_GLTF_VEC3);
    if (!positions) return sn_json_ok(json); // glTF says to skip it
    if (has_only_draco(json, positions)) {
        return SN_JSON_FAIL(json, "uses KHR_draco_mesh_compression, " SN_GLTF_NO_DRACO);
    }
    if (sn_gltf_length(positions) > (size_t)(SN_MAX_VERTICES - geometry->vertex_count)) {
        return SN_JSON_FAIL(json, "takes its mesh past the limit of %d vertices; split the mesh",
                            SN_MAX_VERTICES);
    }
    part->vertex_count = (uint32_t)sn_gltf_length(positions);
    uint64_t index_count = sn_gltf_count_indices(primitive);
    if (index_count > (uint64_t)(INT32_MAX - geometry->index_count)) {
        return SN_JSON_FAIL(json, "takes its mesh past the limit of %d triangles; split the mesh",
                            INT32_MAX / 3);
    }
    part->index_count = (uint32_t)index_count;
    geometry->vertex_count += (int32_t)part->vertex_count;
    geometry->index_count += (int32_t)part->index_count;
    if (is_skinned) {
        geometry->influence_count =
            larger(geometry->influence_count, sn_gltf_count_influences(primitive));
    }
    return sn_json_ok(json);
}

// The optional arrays are made by the first primitive that has them.
static bool allocate(sn_gltf *gltf, sn_json mesh, sn_scene_geometry *geometry) {
    uint64_t influences = (uint64_t)geometry->vertex_count * (uint64_t)geometry->influence_count;
    geometry->positions = SN_GLTF_NEW(gltf, mesh, sn_vec3, geometry->vertex_count);
    geometry->indices = SN_GLTF_NEW(gltf, mesh, uint32_t, geometry->index_count);
    geometry->targets = SN_GLTF_NEW(gltf, mesh, sn_scene_target, geometry->target_count);
    if (geometry->influence_count > 0) {
        geometry->bindings = SN_GLTF_NEW(gltf, mesh, uint16_t, influences);
        geometry->weights = SN_GLTF_NEW(gltf, mesh, float, influences);
    }
    return sn_json_ok(mesh);
}

bool sn_gltf_read_geometry(sn_gltf *gltf, sn_json mesh, int32_t binding_count,
                           sn_scene_geometry *geometry) {
    sn_json list = sn_json_member(mesh, "primitives");
    int32_t count = geometry->part_count = sn_json_count(list);
    geometry->parts = SN_GLTF_NEW(gltf, mesh, sn_mesh_part, count);
    sn_gltf_primitive *primitives = SN_GLTF_NEW(gltf, mesh, sn_gltf_primitive, count);
    if (!primitives) return false;
    for (int32_t i = 0; i < count; i++) {
        sn_json json = sn_json_item(list, i);
        sn_json attributes = sn_json_required(sn_json_member(json, "attributes"));
        primitives[i] = (sn_gltf_primitive){gltf, json, attributes, geometry, &geometry->parts[i]};
        if (!lay_out(&primitives[i], binding_count > 0)) return false;
    }
    if (!allocate(gltf, mesh, geometry)) return false;
    for (int32_t i = 0; i < count; i++) {
        if (geometry->parts[i].vertex_count == 0) continue;
        if (!sn_gltf_read_attributes(&primitives[i]) || !sn_gltf_read_triangles(&primitives[i]) ||
            !sn_gltf_read_influences(&primitives[i], binding_count)) {
            return false;
        }
    }
    for (int32_t i = 0; i < count; i++) sn_gltf_fill_missing(&primitives[i]);
    return sn_json_ok(mesh);
}
