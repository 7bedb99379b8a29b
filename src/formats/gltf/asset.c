#include "formats/gltf/asset.h"

#include "formats/allowance.h"

bool sn_gltf_can_decode(const sn_reader *reader, sn_json owner, uint64_t input_bytes,
                        uint64_t decoded_bytes, uint64_t count, size_t size) {
    const uint64_t limit = sn_allowance(reader, SN_GLTF_DECODED_FOR_EACH_BYTE * input_bytes);
    return (count <= (limit - decoded_bytes) / size && count <= SIZE_MAX) ||
           SN_JSON_FAIL(owner,
                        "takes the decoded data past %d MiB, the limit for a file of this size%s; "
                        "check its counts, or split the model",
                        (int)(limit >> 20), sn_allowance_note(reader));
}

bool sn_gltf_spend(sn_gltf *gltf, sn_json owner, uint64_t count, size_t size) {
    if (!sn_gltf_can_decode(gltf->reader, owner, gltf->input_bytes + gltf->side_files.size,
                            gltf->decoded_bytes, count, size))
        return false;
    gltf->decoded_bytes += count * size;
    return sn_json_ok(owner);
}

void *sn_gltf_alloc(sn_gltf *gltf, sn_json owner, uint64_t count, size_t size) {
    if (!sn_gltf_spend(gltf, owner, count, size)) return NULL;
    void *memory = sn_alloc(gltf->context, (size_t)count, size);
    if (!memory) owner.document->failed = true;
    return memory;
}
