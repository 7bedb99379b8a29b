#ifndef SN_PACK_PACK_H
#define SN_PACK_PACK_H

#include "pack/clips.h"
#include "pack/graph.h"
#include "pack/masks.h"
#include "pack/meshes.h"
#include "pack/needs.h"
#include "pack/roles.h"
#include "pack/sockets.h"
#include "pack/travel.h"

struct sn_pack {
    sn_allocator allocator;
    sn_isa isa;
    sn_span bytes;
    void *owned; // the same bytes, if they were read from a file
    const char *names;
    sn_rig rig;
    sn_clips clips;
    sn_meshes meshes;
    sn_masks masks;
    int32_t socket_count;
    const sn_socket_record *sockets;
    const sn_role_record *roles;
    sn_mirror_table mirror;
    sn_travels travels;
    sn_graph graph;
    sn_needs needs;
};

static inline const char *sn_name_in(const sn_pack *pack, sn_name name) {
    return pack->names + name;
}

// `sn_pack_view`, with the name that its messages begin with.
sn_pack *sn_pack_view_named(const char *label, const void *bytes, size_t size,
                            const sn_pack_desc *desc, sn_error *error);

#endif
