/// Sockets: named places on joints, for weapons, effects and hit boxes.
#ifndef SINEW_SOCKETS_H
#define SINEW_SOCKETS_H

#include "sinew/pack.h"

typedef struct sn_socket_info {
    const char *name;
    int32_t joint;
    sn_transform offset;  ///< from the joint
    float radius, length; ///< of its capsule, which runs from the socket along its Y axis; or 0
    uint64_t reserved[4];
} sn_socket_info;

SN_API int32_t sn_socket_count(const sn_pack *pack);
SN_API sn_socket_info sn_get_socket(const sn_pack *pack, int32_t socket);
SN_API int32_t sn_find_socket(const sn_pack *pack, const char *name);

/// Where a pose's model matrices put a socket. Returns false if there is no such socket.
SN_API bool sn_socket_matrix(const sn_pack *pack, int32_t socket, const sn_matrix *model,
                             sn_matrix *out);

#endif
