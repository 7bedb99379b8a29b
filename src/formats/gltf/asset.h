// One glTF file while it is read, and the steps that take it to a scene.
#ifndef SN_FORMATS_GLTF_ASSET_H
#define SN_FORMATS_GLTF_ASSET_H

#include "formats/gltf/json.h"
#include "formats/side_files.h"
#include "scene/scene.h"

#define SN_GLTF_MAX_SIZE SN_MAX_FILE_SIZE // of any offset, length or count

// Sparse morph targets and meshopt streams honestly grow some hundred times.
#define SN_GLTF_DECODED_FOR_EACH_BYTE 1024

typedef struct sn_bytes {
    const uint8_t *data; // NULL for none
    size_t size;
} sn_bytes;

typedef struct sn_gltf_accessor sn_gltf_accessor;

// A node as the scene has it.
typedef struct sn_gltf_node {
    int32_t joint;
    bool hidden;
    int32_t first_morph, morph_count;
} sn_gltf_node;

// Which texture coordinates a material's image takes, and the rows of the matrix that moves them.
typedef struct sn_gltf_mapping {
    size_t set;
    double u[3], v[3];
} sn_gltf_mapping;

#define SN_GLTF_PLAIN_MAPPING ((sn_gltf_mapping){0, {1, 0, 0}, {0, 1, 0}})

typedef struct sn_gltf {
    sn_reader *reader;
    sn_context *context;
    sn_scene *scene;
    sn_json root;
    sn_bytes binary_chunk;
    uint64_t input_bytes, decoded_bytes; // the first, with the side files, bounds the second
    sn_side_files side_files;

    // By the file's indices. Buffers and views are loaded when they are first needed.
    sn_bytes *buffers, *views;
    sn_gltf_accessor *accessors;
    sn_gltf_node *nodes;
    sn_gltf_mapping *mappings;
} sn_gltf;

// One of the file's top-level lists.
static inline sn_json sn_gltf_list(const sn_gltf *gltf, const char *name) {
    return sn_json_member(gltf->root, name);
}

// The index into the top-level list `name` that `reference` holds, or SN_NONE.
static inline int32_t sn_gltf_index(const sn_gltf *gltf, sn_json reference, const char *name) {
    return sn_json_index(reference, sn_gltf_list(gltf, name));
}

// The entry itself, which is missing if the reference is.
static inline sn_json sn_gltf_follow(const sn_gltf *gltf, sn_json reference, const char *name) {
    if (!reference.value) return reference;
    return sn_json_item(sn_gltf_list(gltf, name), sn_gltf_index(gltf, reference, name));
}

// Counts memory for what `owner` decodes to. A few bytes of JSON can ask for any amount, so the
// total is limited by the size of the input.
bool sn_gltf_spend(sn_gltf *gltf, sn_json owner, uint64_t count, size_t size);

// What that asks: whether there is room for `count` items more.
bool sn_gltf_can_decode(const sn_reader *reader, sn_json owner, uint64_t input_bytes,
                        uint64_t decoded_bytes, uint64_t count, size_t size);

// Zeroed memory that is counted so. Returns NULL after any fault.
void *sn_gltf_alloc(sn_gltf *gltf, sn_json owner, uint64_t count, size_t size);
#define SN_GLTF_NEW(gltf, owner, type, count)                                                      \
    ((type *)sn_gltf_alloc(gltf, owner, (uint64_t)(count), sizeof(type)))

// The steps, in their order.
bool sn_gltf_check_support(sn_gltf *gltf);
bool sn_gltf_read_views(sn_gltf *gltf);
bool sn_gltf_read_accessors(sn_gltf *gltf);
bool sn_gltf_read_nodes(sn_gltf *gltf);
bool sn_gltf_check_claims(sn_gltf *gltf);
bool sn_gltf_read_skins(sn_gltf *gltf);
bool sn_gltf_read_materials(sn_gltf *gltf);
bool sn_gltf_read_meshes(sn_gltf *gltf);
bool sn_gltf_read_animations(sn_gltf *gltf);
bool sn_gltf_read_springs(sn_gltf *gltf);
bool sn_gltf_read_humanoid(sn_gltf *gltf);

#define SN_GLTF_NO_DRACO                                                                           \
    "which Sinew does not read; export without Draco compression, or remove it with "              \
    "`gltf-transform copy in.glb out.glb`"

#endif
