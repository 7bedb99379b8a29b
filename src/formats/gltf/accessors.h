// Accessors: typed arrays in views, which may be strided, quantised or sparse.
#ifndef SN_FORMATS_GLTF_ACCESSORS_H
#define SN_FORMATS_GLTF_ACCESSORS_H

#include "formats/gltf/asset.h"

typedef enum sn_gltf_component {
    SN_GLTF_BYTE = 5120,
    SN_GLTF_UNSIGNED_BYTE = 5121,
    SN_GLTF_SHORT = 5122,
    SN_GLTF_UNSIGNED_SHORT = 5123,
    SN_GLTF_UNSIGNED_INT = 5125,
    SN_GLTF_FLOAT = 5126
} sn_gltf_component;

// Flags, so that a use can allow several.
typedef enum sn_gltf_type {
    SN_GLTF_SCALAR = 1,
    SN_GLTF_VEC2 = 2,
    SN_GLTF_VEC3 = 4,
    SN_GLTF_VEC4 = 8,
    SN_GLTF_MAT2 = 16,
    SN_GLTF_MAT3 = 32,
    SN_GLTF_MAT4 = 64
} sn_gltf_type;

// Elements in a view, which has been checked to hold them.
typedef struct sn_gltf_run {
    int32_t view; // or SN_NONE
    sn_gltf_component component;
    size_t count, width; // elements, and the components in each
    size_t offset, stride;
} sn_gltf_run;

struct sn_gltf_accessor {
    sn_json json;
    sn_gltf_type type;
    bool normalized;
    sn_gltf_run dense, sparse_indices, sparse_values;
    const sn_time *times; // kept by the first animation sampler that uses it so
};

static inline size_t sn_gltf_length(const sn_gltf_accessor *accessor) {
    return accessor->dense.count;
}

// The accessor that `reference` names, which must be of one of `types`. NULL if the reference is
// missing, or after a fault.
sn_gltf_accessor *sn_gltf_find_accessor(sn_gltf *gltf, sn_json reference, int types);

// Writes every component of every element to `out`, which must be zeroed. They may not be finite.
bool sn_gltf_decode(sn_gltf *gltf, const sn_gltf_accessor *accessor, float *out);

// The same, but a number that is not finite is a fault.
bool sn_gltf_decode_finite(sn_gltf *gltf, const sn_gltf_accessor *accessor, float *out);

// The same again, in new memory.
float *sn_gltf_floats(sn_gltf *gltf, const sn_gltf_accessor *accessor);

// An accessor of unsigned integers, in new memory.
uint32_t *sn_gltf_integers(sn_gltf *gltf, const sn_gltf_accessor *accessor);

#endif
