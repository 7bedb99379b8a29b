#include "formats/gltf/geometry.h"

enum { LIST = 4, STRIP = 5, FAN = 6 }; // the modes below these are points and lines

static size_t read_mode(const sn_gltf_primitive *primitive) {
    sn_json mode = sn_json_member(primitive->json, "mode");
    return mode.value ? sn_json_size(mode, FAN) : LIST;
}

static const sn_gltf_accessor *find_indices(const sn_gltf_primitive *primitive) {
    return sn_gltf_find_accessor(primitive->gltf, sn_json_member(primitive->json, "indices"),
                                 SN_GLTF_SCALAR);
}

uint64_t sn_gltf_count_indices(const sn_gltf_primitive *primitive) {
    size_t mode = read_mode(primitive);
    if (mode < LIST || primitive->part->vertex_count == 0) return 0;
    const sn_gltf_accessor *indices = find_indices(primitive);
    uint64_t corners = indices ? sn_gltf_length(indices) : primitive->part->vertex_count;
    if (mode != LIST) return corners < 3 ? 0 : 3 * (corners - 2);
    if (corners % 3 != 0) {
        sn_json_warn(primitive->json, "ends with part of a triangle, which is left out");
    }
    return corners - corners % 3;
}

// Which of the file's corners is corner `index` of the list. Every other triangle of a strip is
// turned round, so that all face one way.
static uint32_t source_corner(size_t mode, uint32_t index) {
    uint32_t triangle = index / 3, corner = index % 3;
    if (mode == STRIP) return triangle + (corner > 0 && triangle % 2 ? 3 - corner : corner);
    if (mode == FAN) return corner == 2 ? 0 : triangle + corner + 1;
    return index;
}

bool sn_gltf_read_triangles(const sn_gltf_primitive *primitive) {
    const sn_mesh_part *part = primitive->part;
    if (part->index_count == 0) return true;
    size_t mode = read_mode(primitive);
    const sn_gltf_accessor *accessor = find_indices(primitive);
    const uint32_t *indices = accessor ? sn_gltf_integers(primitive->gltf, accessor) : NULL;
    if (!sn_json_ok(primitive->json)) return false;

    for (uint32_t i = 0; i < part->index_count; i++) {
        uint32_t corner = source_corner(mode, i), vertex = indices ? indices[corner] : corner;
        if (vertex >= part->vertex_count) {
            return SN_JSON_FAIL(sn_json_member(primitive->json, "indices"),
                                "names vertex %u in element %u, but there are %u vertices; export "
                                "the file again",
                                vertex, corner, part->vertex_count);
        }
        primitive->geometry->indices[part->first_index + i] = part->first_vertex + vertex;
    }
    return true;
}
