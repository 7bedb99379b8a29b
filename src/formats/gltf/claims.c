// Adds up what the file's counts will decode to, so that too much is refused before any of it is.
#include "formats/gltf/accessors.h"

typedef struct tally {
    sn_gltf *gltf;
    uint64_t input_bytes, bytes;
} tally;

static void claim(tally *t, sn_json owner, uint64_t count, size_t size) {
    if (sn_gltf_can_decode(t->gltf->reader, owner, t->input_bytes, t->bytes, count, size))
        t->bytes += count * size;
}

static sn_gltf_run run_of(const tally *t, sn_json reference) {
    const int32_t index = sn_gltf_index(t->gltf, reference, "accessors");
    return index == SN_NONE ? (sn_gltf_run){0} : t->gltf->accessors[index].dense;
}

static void claim_accessor(tally *t, sn_json reference) {
    const sn_gltf_run run = run_of(t, reference);
    claim(t, reference, (uint64_t)run.count * run.width, sizeof(float));
}

static void claim_view(tally *t, sn_json view) {
    if (sn_json_extension(view, "KHR_meshopt_compression").value ||
        sn_json_extension(view, "EXT_meshopt_compression").value)
        claim(t, view, sn_json_size(sn_json_member(view, "byteLength"), SN_GLTF_MAX_SIZE), 1);
}

static void claim_skin(tally *t, sn_json skin) {
    claim_accessor(t, sn_json_member(skin, "inverseBindMatrices"));
}

// Each morph target gets room for the whole mesh. Too many vertices have a message of their own.
static void claim_mesh(tally *t, sn_json mesh) {
    const sn_json primitives = sn_json_member(mesh, "primitives");
    uint64_t vertices = 0;
    int32_t most_targets = 0;
    for (int32_t i = 0; i < sn_json_count(primitives); i++) {
        const sn_json primitive = sn_json_item(primitives, i);
        const sn_json attributes = sn_json_member(primitive, "attributes");
        vertices += run_of(t, sn_json_member(attributes, "POSITION")).count;
        if (vertices > SN_MAX_VERTICES) return;
        for (int32_t k = 0; k < sn_node_count(attributes.value, SN_JSON_OBJECT); k++) {
            const char *name = attributes.value->items[k].key;
            if (name[0] != '_') claim_accessor(t, sn_json_member(attributes, name));
        }
        claim_accessor(t, sn_json_member(primitive, "indices"));
        const int32_t targets = sn_json_count(sn_json_member(primitive, "targets"));
        if (targets > most_targets) most_targets = targets;
    }
    claim(t, mesh, vertices * (uint64_t)most_targets, sizeof(sn_vec3));
}

static void claim_animation(tally *t, sn_json animation) {
    const sn_json channels = sn_json_member(animation, "channels");
    const sn_json samplers = sn_json_member(animation, "samplers");
    for (int32_t i = 0; i < sn_json_count(channels); i++) {
        const sn_json channel = sn_json_item(channels, i);
        // A channel may be one to ignore, so a fault in it is left to its reader.
        const double index = sn_node_number(sn_node_member(channel.value, "sampler"));
        if (index >= 0 && index < sn_json_count(samplers))
            claim_accessor(t, sn_json_member(sn_json_item(samplers, (int32_t)index), "output"));
    }
}

// Side files are not read yet. One that is shorter than it is said to be is refused when it is.
static void count_input(tally *t, sn_json buffer) {
    if (sn_json_member(buffer, "uri").value)
        t->input_bytes += sn_json_size(sn_json_member(buffer, "byteLength"), SN_GLTF_MAX_SIZE);
}

bool sn_gltf_check_claims(sn_gltf *gltf) {
    static const struct {
        const char *list;
        void (*count)(tally *t, sn_json entry);
    } counters[] = {{"buffers", count_input},
                    {"bufferViews", claim_view},
                    {"skins", claim_skin},
                    {"meshes", claim_mesh},
                    {"animations", claim_animation}};
    tally t = {gltf, gltf->input_bytes, 0};
    for (size_t i = 0; i < SN_COUNT_OF(counters); i++) {
        const sn_json list = sn_gltf_list(gltf, counters[i].list);
        for (int32_t k = 0; k < sn_json_count(list); k++)
            counters[i].count(&t, sn_json_item(list, k));
    }
    return sn_json_ok(gltf->root);
}
