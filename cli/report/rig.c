#include "report/rig.h"

#include "draw/wording.h"
#include "pack/pack.h"
#include "report/joint_words.h"
#include "sinew/sockets.h"
#include "sinew/variants.h"
#include "source.h"
#include "table.h"

static void put_sockets(cli_json *json, const sn_pack *pack) {
    open_array(json, "sockets");
    for (int32_t i = 0; i < sn_socket_count(pack); i++) {
        sn_socket_info socket = sn_get_socket(pack, i);
        open_object(json, NULL);
        put_text(json, "name", socket.name);
        put_text(json, "joint", sn_get_joint(pack, socket.joint).name);
        put_placement(json, &socket.offset);
        put_float(json, "radius", socket.radius);
        put_float(json, "length", socket.length);
        close_object(json);
    }
    close_array(json);
}

static int32_t count_masked_joints(const sn_pack *pack, int32_t mask) {
    int32_t count = 0, joint_count = sn_get_pack_info(pack).joint_count;
    for (int32_t i = 0; i < joint_count; i++) count += sn_mask_weight(&pack->masks, mask, i) > 0;
    return count;
}

static void put_masks(cli_json *json, const sn_pack *pack) {
    open_array(json, "masks");
    for (int32_t i = 0; i < pack->masks.count; i++) {
        open_object(json, NULL);
        put_text(json, "name", sn_mask_words(pack, i));
        put_integer(json, "joints", count_masked_joints(pack, i));
        close_object(json);
    }
    close_array(json);
}

static void put_curves(cli_json *json, const sn_pack *pack) {
    open_array(json, "curves");
    for (int32_t i = 0; i < sn_get_pack_info(pack).morph_count; i++) {
        sn_morph_info morph = sn_get_morph(pack, i);
        if (!is_curve(morph)) continue;
        open_object(json, NULL);
        put_text(json, "name", morph.name);
        put_float(json, "default", morph.rest_weight);
        close_object(json);
    }
    close_array(json);
}

static void put_roles(cli_json *json, const sn_pack *pack) {
    const sn_name_index joints = index_pack_joints(json->context, pack);
    open_object(json, "roles");
    for (int32_t i = 0; i < sn_get_pack_info(pack).joint_count; i++) {
        sn_joint_role role = sn_get_joint_role(pack, i);
        if (role.role == SN_ROLE_NONE) continue;
        put_text(json, sn_spell_role(pack->roles[i]).text,
                 joint_words(json->context, &joints, sn_get_joint(pack, i).name, i));
    }
    close_object(json);
}

static void put_aliases(cli_json *json, const sn_pack *pack) {
    open_object(json, "aliases");
    for (int32_t i = 0; i < sn_joint_alias_count(pack); i++) {
        sn_joint_alias alias = sn_get_joint_alias(pack, i);
        put_text(json, alias.name, sn_get_joint(pack, alias.joint).name);
    }
    close_object(json);
}

void put_rig_parts(cli_json *json, const sn_pack *pack) {
    put_aliases(json, pack);
    put_sockets(json, pack);
    put_masks(json, pack);
    put_curves(json, pack);
    put_roles(json, pack);
}

static void print_sockets(sn_context *context, const sn_pack *pack) {
    cli_table table = TABLE(context, "socket", "on joint", "at", ">radius", ">length");
    for (int32_t i = 0; i < sn_socket_count(pack); i++) {
        sn_socket_info socket = sn_get_socket(pack, i);
        sn_vec3 at = socket.offset.translation;
        add_cell(&table, "%s", socket.name);
        add_cell(&table, "%s", sn_get_joint(pack, socket.joint).name);
        add_cell(&table, "%g %g %g", at.x, at.y, at.z);
        add_cell(&table, "%g", socket.radius);
        add_cell(&table, "%g", socket.length);
    }
    print_table(&table);
}

static void print_masks(sn_context *context, const sn_pack *pack) {
    cli_table table = TABLE(context, "mask", ">joints");
    for (int32_t i = 0; i < pack->masks.count; i++) {
        add_cell(&table, "%s", sn_mask_words(pack, i));
        add_cell(&table, "%d", count_masked_joints(pack, i));
    }
    print_table(&table);
}

static void print_curves(sn_context *context, const sn_pack *pack) {
    cli_table table = TABLE(context, ">#", "curve", ">at rest");
    for (int32_t i = 0; i < sn_get_pack_info(pack).morph_count; i++) {
        sn_morph_info morph = sn_get_morph(pack, i);
        if (!is_curve(morph)) continue;
        add_cell(&table, "%d", i);
        add_cell(&table, "%s", morph.name);
        add_cell(&table, "%g", morph.rest_weight);
    }
    print_table(&table);
}

static void print_roles(sn_context *context, const sn_pack *pack) {
    const sn_name_index joints = index_pack_joints(context, pack);
    cli_table table = TABLE(context, "role", "joint", "mirrors");
    for (int32_t i = 0; i < sn_get_pack_info(pack).joint_count; i++) {
        sn_joint_role role = sn_get_joint_role(pack, i);
        if (role.role == SN_ROLE_NONE) continue;
        add_cell(&table, "%s", sn_spell_role(pack->roles[i]).text);
        add_cell(&table, "%s", joint_words(context, &joints, sn_get_joint(pack, i).name, i));
        add_cell(&table, "%s", role.mirror == i ? "" : sn_get_joint(pack, role.mirror).name);
    }
    print_table(&table);
}

static void print_aliases(sn_context *context, const sn_pack *pack) {
    cli_table table = TABLE(context, "alias", "of joint");
    for (int32_t i = 0; i < sn_joint_alias_count(pack); i++) {
        sn_joint_alias alias = sn_get_joint_alias(pack, i);
        add_cell(&table, "%s", alias.name);
        add_cell(&table, "%s", sn_get_joint(pack, alias.joint).name);
    }
    print_table(&table);
}

void print_rig_parts(sn_context *context, const sn_pack *pack) {
    print_aliases(context, pack);
    print_roles(context, pack);
    print_curves(context, pack);
    print_sockets(context, pack);
    print_masks(context, pack);
}
