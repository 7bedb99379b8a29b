#include "report/map.h"

#include "draw/prose.h"
#include "report/joint_words.h"
#include "scene/body/body.h"
#include "table.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

bool is_same_map(const sn_retargeter *a, const sn_retargeter *b) {
    bool is_same = a->source.joint_count == b->source.joint_count && a->is_turned == b->is_turned;
    for (int32_t i = 0; is_same && i < a->source.joint_count; i++)
        is_same = strcmp(a->source.joints[i].name, b->source.joints[i].name) == 0;
    for (int32_t i = 0; is_same && i < a->target.joint_count; i++)
        is_same = a->map.links[i].from == b->map.links[i].from;
    return is_same;
}

typedef struct named_rig {
    sn_context *context;
    const sn_scene *scene;
    sn_name_index joints;
} named_rig;

static named_rig name_rig(sn_context *context, const sn_scene *scene) {
    return (named_rig){context, scene, index_scene_joints(context, scene)};
}

static const char *words_in(const named_rig *rig, int32_t joint) {
    return joint_words(rig->context, &rig->joints, rig->scene->joints[joint].name, joint);
}

static void put_roles(cli_json *json, const sn_scene *scene) {
    const named_rig rig = name_rig(json->context, scene);
    open_object(json, "roles");
    for (int32_t i = 0; i < scene->joint_count; i++) {
        const sn_role_record role = scene->body->roles[i];
        if (role.role) put_text(json, sn_spell_role(role).text, words_in(&rig, i));
    }
    close_object(json);
}

static void put_links(cli_json *json, const sn_retargeter *r) {
    static const char *const kinds[] = {"", "follows", "between", "twist"};
    const named_rig source = name_rig(r->context, &r->source),
                    target = name_rig(r->context, &r->target);
    open_array(json, "links");
    for (int32_t i = 0; i < r->target.joint_count; i++) {
        const sn_link *link = &r->map.links[i];
        if (!link->kind) continue;
        open_object(json, NULL);
        put_text(json, "joint", words_in(&target, i));
        put_text(json, "kind", kinds[link->kind]);
        put_text(json, "from", words_in(&source, link->from));
        if (link->kind != SN_LINK_FOLLOW) {
            put_text(json, "toward", words_in(&source, link->toward));
            put_float(json, "share", (float)link->share);
        }
        close_object(json);
    }
    close_array(json);
}

void put_maps(cli_json *json, const cli_map *maps, int32_t count) {
    if (count > 0) put_roles(json, &maps->retargeter.target);
    open_array(json, "sources");
    for (int32_t i = 0; i < count; i++) {
        const sn_retargeter *r = &maps[i].retargeter;
        open_object(json, NULL);
        put_text(json, "file", r->source.file);
        put_integer(json, "files", maps[i].file_count);
        put_text(json, "up", r->is_turned ? "z" : "y");
        put_float(json, "scale", (float)r->map.scale);
        put_roles(json, &r->source);
        put_links(json, r);
        close_object(json);
    }
    close_array(json);
}

static void add_row(cli_table *table, const named_rig *source, const named_rig *target,
                    int32_t joint, const sn_link *link) {
    const sn_role_record role = target->scene->body->roles[joint];
    if (!link->kind && (!role.role || sn_is_finger((sn_role)role.role))) return;
    add_cell(table, "%s", role.role ? sn_spell_role(role).text : "");
    add_cell(table, "%s", words_in(target, joint));
    const char *from = link->kind ? words_in(source, link->from) : "nothing";
    if (link->kind <= SN_LINK_FOLLOW) {
        add_cell(table, "%s", from);
        return;
    }
    add_cell(table, "%s, %.0f%% %s %s", from, 100 * link->share,
             link->kind == SN_LINK_TWIST ? "twisted to" : "toward", words_in(source, link->toward));
}

// In quotes, unless YAML reads it as it is.
static const char *as_yaml(sn_context *context, const char *name) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    if (!name[strspn(name, plain)] && name[0] != '-' && strcmp(name, "null") != 0) return name;
    sn_prose quoted = {.context = context};
    sn_say(&quoted, "'");
    for (; *name; name++) sn_say(&quoted, *name == '\'' ? "%c'" : "%c", *name);
    sn_say(&quoted, "'");
    return sn_said(&quoted);
}

static void print_roles(sn_context *context, const sn_scene *scene, const char *indent) {
    const named_rig rig = name_rig(context, scene);
    int32_t column = printf("%sroles: {", indent), count = 0;
    for (int32_t i = 0; i < scene->joint_count; i++) {
        const sn_role_record role = scene->body->roles[i];
        if (!role.role) continue;
        const char *name = as_yaml(context, words_in(&rig, i));
        const char *entry = sn_format(context, "%s: %s", sn_spell_role(role).text, name);
        if (!entry) return;
        if (count++ > 0) column += printf(",");
        const bool wraps = column + text_width(entry) + 2 > LINE_WIDTH;
        column = wraps ? printf("\n%s  ", indent) : column + printf("%s", count > 1 ? " " : "");
        print_padded(entry, 0);
        column += text_width(entry);
    }
    printf("}\n");
}

static void print_map(const cli_map *map) {
    const sn_retargeter *r = &map->retargeter;
    print_padded(r->source.file, 0);
    if (map->file_count > 1) printf(" and %d more like it", map->file_count - 1);
    printf(": %s%s, with travel scaled by %.4g\n",
           sn_is_humanoid(&r->map.source) ? "a humanoid" : "not a humanoid",
           r->is_turned ? " with Z up" : "", r->map.scale);
    cli_table table = TABLE(r->context, "role", "joint", "follows");
    const named_rig source = name_rig(r->context, &r->source),
                    target = name_rig(r->context, &r->target);
    for (int32_t i = 0; i < r->target.joint_count; i++)
        add_row(&table, &source, &target, i, &r->map.links[i]);
    print_table(&table);
    printf("\nTo correct the source's roles, put this under a clip's `file` in a graph:\n"
           "    retarget:\n");
    print_roles(r->context, &r->source, "      ");
    putchar('\n');
}

void print_maps(const cli_map *maps, int32_t count) {
    for (int32_t i = 0; i < count; i++) print_map(&maps[i]);
    if (count == 0) return;
    printf("To correct the target's roles, put this at the top of the graph:\n");
    print_roles(maps->retargeter.context, &maps->retargeter.target, "");
}
