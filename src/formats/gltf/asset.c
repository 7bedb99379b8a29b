#include "formats/gltf/asset.h"

// Sparse morph targets and meshopt streams honestly grow some hundred times.
#define DECODED_BASE ((uint64_t)128 << 20)
#define DECODED_FOR_EACH_BYTE 1024
#define DECODED_CEILING ((uint64_t)8 << 30)

bool sn_gltf_spend(sn_gltf *gltf, sn_json owner, uint64_t count, size_t size) {
    uint64_t limit = DECODED_BASE + DECODED_FOR_EACH_BYTE * gltf->input_bytes;
    if (limit > DECODED_CEILING) limit = DECODED_CEILING;
    if (count > (limit - gltf->decoded_bytes) / size || count > SIZE_MAX) {
        return SN_JSON_FAIL(owner,
                            "takes the decoded data past %d MiB, the limit for a file of this "
                            "size; check its counts, or split the model",
                            (int)(limit >> 20));
    }
    gltf->decoded_bytes += count * size;
    return sn_json_ok(owner);
}

void *sn_gltf_alloc(sn_gltf *gltf, sn_json owner, uint64_t count, size_t size) {
    if (!sn_gltf_spend(gltf, owner, count, size)) return NULL;
    void *memory = sn_alloc(gltf->context, (size_t)count, size);
    if (!memory) owner.document->failed = true;
    return memory;
}
