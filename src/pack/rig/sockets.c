#include "sinew/sockets.h"

#include "base/float_mode.h"
#include "base/geometry.h"
#include "pack/pack.h"

#include <string.h>

bool sn_socket_is_sound(const sn_socket_record *socket) {
    const sn_quat q = socket->offset.rotation;
    const sn_vec3 t = socket->offset.translation, s = socket->offset.scale;
    const float numbers[] = {q.x,
                             q.y,
                             q.z,
                             q.w,
                             t.x,
                             t.y,
                             t.z,
                             s.x,
                             s.y,
                             s.z, //
                             socket->radius,
                             socket->length};
    return sn_all_finite(numbers, SN_COUNT_OF(numbers)) && socket->radius >= 0 &&
           socket->length >= 0 && sn_quat_dot(sn_dquat_of(q), sn_dquat_of(q)) > 0;
}

bool sn_load_sockets(const sn_sections *sections, sn_pack *pack) {
    pack->sockets = sn_section_records(sections, SN_SECTION_SOCKETS, sizeof *pack->sockets,
                                       &pack->socket_count);
    if (!pack->sockets) return false;
    if (pack->socket_count > SN_MAX_SOCKETS)
        return SN_DAMAGED(sections, pack->sockets, "it has too many sockets");
    for (int32_t i = 0; i < pack->socket_count; i++) {
        const sn_socket_record *socket = &pack->sockets[i];
        if (!sn_is_name(sections, socket->name) ||
            !sn_is_index(socket->joint, pack->rig.joint_count) || !sn_socket_is_sound(socket)) {
            return SN_DAMAGED(sections, socket, "a socket's name, joint or shape is wrong");
        }
    }
    return true;
}

int32_t sn_socket_count(const sn_pack *pack) {
    return pack->socket_count;
}

sn_socket_info sn_get_socket(const sn_pack *pack, int32_t socket) {
    if (!sn_is_index(socket, pack->socket_count)) return (sn_socket_info){.name = ""};
    const sn_socket_record *record = &pack->sockets[socket];
    return (sn_socket_info){.name = sn_name_in(pack, record->name),
                            .joint = record->joint,
                            .offset = record->offset,
                            .radius = record->radius,
                            .length = record->length};
}

int32_t sn_find_socket(const sn_pack *pack, const char *name) {
    for (int32_t i = 0; name && i < pack->socket_count; i++) {
        if (strcmp(sn_name_in(pack, pack->sockets[i].name), name) == 0) return i;
    }
    return SN_NONE;
}

bool sn_socket_matrix(const sn_pack *pack, int32_t socket, const sn_matrix *model, sn_matrix *out) {
    if (!sn_is_index(socket, pack->socket_count)) return false;
    const sn_socket_record *record = &pack->sockets[socket];
    sn_float_mode host = sn_float_mode_enter();
    sn_dtransform offset = sn_dtransform_of(&record->offset);
    sn_dmatrix local = sn_compose(&offset), joint = sn_dmatrix_of(&model[record->joint]);
    sn_dmatrix placed = sn_matrix_multiply(&joint, &local);
    *out = sn_matrix_of(&placed);
    sn_float_mode_leave(host);
    return true;
}
