// A glTF mesh's primitives, laid end to end as the parts of one geometry.
#ifndef SN_FORMATS_GLTF_GEOMETRY_H
#define SN_FORMATS_GLTF_GEOMETRY_H

#include "formats/gltf/accessors.h"

// `binding_count` is that of the smallest skin that the mesh is used with, or 0 for none.
bool sn_gltf_read_geometry(sn_gltf *gltf, sn_json mesh, int32_t binding_count,
                           sn_scene_geometry *geometry);

// One primitive, and where it goes.
typedef struct sn_gltf_primitive {
    sn_gltf *gltf;
    sn_json json, attributes;
    sn_scene_geometry *geometry;
    sn_mesh_part *part;
} sn_gltf_primitive;

// As `sn_gltf_find_accessor`, for one that must have an element for each of the vertices.
const sn_gltf_accessor *sn_gltf_find_attribute(const sn_gltf_primitive *primitive,
                                               sn_json reference, int types);

// An attribute such as "JOINTS_1". The result refers to `name`, which it is spelled in.
#define SN_GLTF_NAME_SIZE 32
sn_json sn_gltf_numbered_attribute(const sn_gltf_primitive *primitive, const char *stem, size_t set,
                                   char name[SN_GLTF_NAME_SIZE]);

// The number of indices that the primitive makes as a list of triangles, and those indices.
uint64_t sn_gltf_count_indices(const sn_gltf_primitive *primitive);
bool sn_gltf_read_triangles(const sn_gltf_primitive *primitive);

int32_t sn_gltf_count_influences(const sn_gltf_primitive *primitive);
bool sn_gltf_read_influences(const sn_gltf_primitive *primitive, int32_t binding_count);

// Positions, normals, texture coordinates, colours and morph targets. An array that another
// primitive has but this one lacks is filled with what changes nothing.
bool sn_gltf_read_attributes(const sn_gltf_primitive *primitive);
void sn_gltf_fill_missing(const sn_gltf_primitive *primitive);

#endif
