#include "rive/info.h"
#include "command.h"
#include "commands/info.h"
#include "report/clips.h"
#include "report/drivers.h"
#include "report/graph.h"
#include "report/match.h"
#include "report/rig.h"
#include "report/slots.h"
#include "report/speeds.h"
#include "sinew/sinew.h"
#include "source.h"
#include "table.h"

enum { MAX_INDENT = 12 };

static const char *format_of(const cli_source *source) {
    return source->is_pack ? "pack" : source->scene.format;
}

static void put_joints(cli_json *json, const sn_pack *pack) {
    open_array(json, "joints");
    for (int32_t i = 0; i < sn_get_pack_info(pack).joint_count; i++) {
        sn_joint_info joint = sn_get_joint(pack, i);
        open_object(json, NULL);
        put_text(json, "name", joint.name);
        put_integer(json, "parent", joint.parent);
        put_integer(json, "node", joint.node);
        put_integer(json, "mirror", sn_get_joint_role(pack, i).mirror);
        close_object(json);
    }
    close_array(json);
}

static void put_mesh(cli_json *json, const sn_pack *pack, sn_mesh_info mesh) {
    open_object(json, NULL);
    put_text(json, "name", mesh.name);
    put_integer(json, "vertices", mesh.vertex_count);
    open_array(json, "morphs");
    for (int32_t i = 0; i < mesh.morph_count; i++) {
        put_text(json, NULL, sn_get_morph(pack, mesh.first_morph + i).name);
    }
    close_array(json);
    put_integer(json, "triangles", mesh.index_count / 3);
    put_integer(json, "influences", mesh.influence_count);
    put_integer(json, "node", sn_get_joint(pack, mesh.joint).node);
    put_integer(json, "skin", mesh.skin);
    put_bool(json, "visible", mesh.visible);
    close_object(json);
}

static void put_skin(cli_json *json, sn_skin_info skin) {
    open_object(json, NULL);
    put_text(json, "name", skin.name);
    put_integer(json, "first_binding", skin.first_binding);
    open_array(json, "joints");
    for (int32_t i = 0; i < skin.binding_count; i++) put_integer(json, NULL, skin.joints[i]);
    close_array(json);
    close_object(json);
}

static void put_info(const cli_source *source) {
    const sn_pack *pack = source->pack;
    sn_pack_info info = sn_get_pack_info(pack);
    cli_json *json = &(cli_json){.context = source->session->context};
    open_object(json, NULL);
    put_text(json, "format", format_of(source));
    put_text(json, "name", info.name);
    put_float(json, "height", info.height);
    put_unsigned(json, "bytes", info.bytes);
    put_unsigned(json, "actor_bytes", sn_actor_size(pack));
    put_unsigned(json, "snapshot_bytes", sn_snapshot_size(pack));
    put_joints(json, pack);
    put_clips(json, pack);
    open_array(json, "meshes");
    for (int32_t i = 0; i < info.mesh_count; i++) put_mesh(json, pack, sn_get_mesh(pack, i));
    close_array(json);
    open_array(json, "skins");
    for (int32_t i = 0; i < info.skin_count; i++) put_skin(json, sn_get_skin(pack, i));
    close_array(json);
    put_slots(json, pack);
    put_rig_parts(json, pack);
    put_graph(json, source);
    put_drivers(json, pack);
    put_matches(json, source->pack);
    put_warnings(json);
    close_object(json);
}

static void print_summary(const cli_source *source) {
    sn_pack_info info = sn_get_pack_info(source->pack);
    print_padded(source->path, 0);
    printf(": %s", info.is_library ? "library" : format_of(source));
    if (info.name[0]) {
        printf(" \"");
        print_padded(info.name, 0);
        putchar('"');
    }
    printf(", %.4g m tall, %d joint%s, %d clip%s, %d mesh%s\n", info.height, info.joint_count,
           plural(info.joint_count), info.clip_count, plural(info.clip_count), info.mesh_count,
           info.mesh_count == 1 ? "" : "es");
    printf("%zu bytes as a pack, %zu for each actor\n", info.bytes, sn_actor_size(source->pack));
}

static void print_joints(sn_context *context, const sn_pack *pack) {
    cli_table table = TABLE(context, ">#", "joint", ">parent", ">node");
    int32_t count = sn_get_pack_info(pack).joint_count;
    int32_t *depths = SN_NEW(context, int32_t, count);
    for (int32_t i = 0; depths && i < count; i++) {
        sn_joint_info joint = sn_get_joint(pack, i);
        if (joint.parent != SN_NONE) depths[i] = depths[joint.parent] + 1;
        add_cell(&table, "%d", i);
        add_cell(&table, "%*s%s", depths[i] < MAX_INDENT ? depths[i] : MAX_INDENT, "", joint.name);
        add_cell(&table, "%d", joint.parent);
        add_cell(&table, "%d", joint.node);
    }
    print_table(&table);
}

static void print_meshes(sn_context *context, const sn_pack *pack) {
    cli_table table = TABLE(context, "mesh", ">vertices", ">triangles", ">influences",
                            ">skin joints", ">morphs", "");
    for (int32_t i = 0; i < sn_get_pack_info(pack).mesh_count; i++) {
        sn_mesh_info mesh = sn_get_mesh(pack, i);
        add_cell(&table, "%s", mesh.name);
        add_cell(&table, "%d", mesh.vertex_count);
        add_cell(&table, "%d", mesh.index_count / 3);
        add_cell(&table, "%d", mesh.influence_count);
        add_cell(&table, "%d", sn_get_skin(pack, mesh.skin).binding_count);
        add_cell(&table, "%d", mesh.morph_count);
        add_cell(&table, "%s", mesh.visible ? "" : "hidden");
    }
    print_table(&table);
}

static void print_morphs(sn_context *context, const sn_pack *pack) {
    cli_table table = TABLE(context, ">#", "morph", "on joint", ">at rest");
    for (int32_t i = 0; i < sn_get_pack_info(pack).morph_count; i++) {
        sn_morph_info morph = sn_get_morph(pack, i);
        if (is_curve(morph)) continue;
        add_cell(&table, "%d", i);
        add_cell(&table, "%s", morph.name);
        add_cell(&table, "%s", sn_get_joint(pack, morph.joint).name);
        add_cell(&table, "%g", morph.rest_weight);
    }
    print_table(&table);
}

bool describe_source(cli_source *source) {
    sn_context *context = source->session->context;
    if (source->rive) return rive_describe(source);
    if (!source_bake(source, false)) return false;
    if (source->session->settings.json) {
        put_info(source);
        return true;
    }
    print_summary(source);
    print_joints(context, source->pack);
    print_clips(context, source->pack);
    print_speeds(source);
    print_slots(context, source->pack);
    print_meshes(context, source->pack);
    print_morphs(context, source->pack);
    print_rig_parts(context, source->pack);
    print_graph(source);
    print_drivers(context, source->pack);
    print_matches(context, source->pack);
    return true;
}

static bool run_info(cli_session *session) {
    return with_outline(session, describe_source);
}

const cli_command info_command = {.name = "info",
                                  .arguments = "FILE",
                                  .summary = "List joints, clips, meshes, inputs, layers and sizes",
                                  .example = "sinew info hero.glb",
                                  .bit = FOR_INFO,
                                  .run = run_info};
