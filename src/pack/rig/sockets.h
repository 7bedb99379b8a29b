// A pack's sockets.
#ifndef SN_PACK_SOCKETS_H
#define SN_PACK_SOCKETS_H

#include "pack/rig/rig.h"

#define SN_MAX_SOCKETS 1024

typedef struct sn_socket_record {
    sn_name name;
    int32_t joint;
    sn_transform offset;
    float radius, length;
} sn_socket_record;

// Whether its numbers are finite, its rotation has a length and its capsule is not negative.
bool sn_socket_is_sound(const sn_socket_record *socket);

// Sets the pack's `sockets` and `socket_count`, once it has its rig.
bool sn_load_sockets(const sn_sections *sections, sn_pack *pack);

#endif
