#include "bake/mesh/reaches.h"

#include "bake/clip/float_range.h"
#include "pack/meshes.h"
#include "scene/clip/evaluate.h"
#include "scene/mesh/measure.h"

#include <stdlib.h>

// Of the terms that a point is summed from: room for the rounding of floats in the skinning.
#define ROUNDING 0x1p-19
#define BARE_MARGIN 0.1 // of the height

typedef struct box {
    bool is_used;
    double low[3], high[3];
} box;

typedef struct gatherer {
    sn_writer *writer;
    const sn_scene *scene;
    box *boxes;      // for each joint
    int32_t *joints; // those whose box is used
    int32_t joint_count;
} gatherer;

static void hold(gatherer *g, int32_t joint, const double *center, const double *extent) {
    box *b = &g->boxes[joint];
    for (int i = 0; i < 3; i++) {
        double low = center[i] - extent[i], high = center[i] + extent[i];
        b->low[i] = b->is_used ? sn_min(b->low[i], low) : low;
        b->high[i] = b->is_used ? sn_max(b->high[i], high) : high;
    }
    if (!b->is_used) g->joints[g->joint_count++] = joint;
    b->is_used = true;
}

// `w` is 1 for a position, and 0 for what a morph adds to it.
static void hold_vector(gatherer *g, int32_t joint, const sn_matrix *to_joint, sn_vec3 v,
                        double w) {
    const double from[] = {v.x, v.y, v.z, w};
    double center[3] = {0}, extent[3] = {0};
    for (int i = 0; i < 12; i++) {
        double term = to_joint->m[i / 4][i % 4] * from[i % 4];
        center[i / 4] += term;
        extent[i / 4] += fabs(term) * ROUNDING;
    }
    hold(g, joint, center, extent);
}

static void hold_vectors(gatherer *g, const sn_scene_mesh *mesh, const sn_vec3 *vectors, double w) {
    const sn_scene_geometry *geometry = &g->scene->geometries[mesh->geometry];
    const size_t influences = (size_t)geometry->influence_count;
    for (size_t vertex = 0; vectors && vertex < (size_t)geometry->vertex_count; vertex++) {
        const sn_vec3 v = vectors[vertex];
        if (w == 0 && v.x == 0 && v.y == 0 && v.z == 0) continue;
        if (mesh->skin == SN_NONE) {
            hold_vector(g, mesh->joint, &SN_IDENTITY_MATRIX, v, w);
            continue;
        }
        const sn_scene_skin *skin = &g->scene->skins[mesh->skin];
        for (size_t i = vertex * influences; i < (vertex + 1) * influences; i++) {
            const uint16_t binding = geometry->bindings[i];
            if (geometry->weights[i] != 0)
                hold_vector(g, skin->joints[binding], &skin->inverse_binds[binding], v, w);
        }
    }
}

// Writes the boxes in use, and clears them. A morph's holds 0, for the vertices that it leaves.
static void write_boxes(gatherer *g, int32_t morph) {
    for (int32_t k = 0; k < g->joint_count; k++) {
        sn_reach_record record = {.joint = g->joints[k], .morph = morph};
        if (morph != SN_NONE) hold(g, record.joint, (double[3]){0}, (double[3]){0});
        box *b = &g->boxes[record.joint];
        for (int i = 0; i < 3; i++) {
            record.center[i] = sn_to_float((b->low[i] + b->high[i]) / 2);
            record.extent[i] = sn_to_float((b->high[i] - b->low[i]) / 2);
        }
        b->is_used = false;
        sn_write(g->writer, SN_SECTION_REACHES, &record, sizeof record);
    }
    g->joint_count = 0;
}

static bool hold_bare_joints(gatherer *g) {
    sn_context *context = g->writer->context;
    sn_exact_pose rest;
    double height = 0;
    if (!sn_exact_pose_init(context, g->scene, &rest) ||
        !sn_scene_height(context, g->scene, &height)) {
        return false;
    }
    sn_evaluate(g->scene, NULL, 0, &rest);
    for (int32_t joint = 0; joint < g->scene->joint_count; joint++) {
        double extent[3];
        for (int i = 0; i < 3; i++) {
            double scale = sn_length(rest.model[joint].axis[i]);
            extent[i] = sn_min(BARE_MARGIN * height / (scale > 0 ? scale : 1), SN_LARGEST_LENGTH);
        }
        hold(g, joint, (double[3]){0}, extent);
    }
    return true;
}

bool sn_bake_reaches(sn_writer *writer, const sn_scene *scene) {
    gatherer g = {writer, scene, SN_NEW(writer->context, box, scene->joint_count),
                  SN_NEW(writer->context, int32_t, scene->joint_count), 0};
    if (!g.boxes || !g.joints) return false;
    const sn_scene_mesh *meshes = scene->meshes;
    for (int32_t i = 0; i < scene->mesh_count; i++)
        hold_vectors(&g, &meshes[i], scene->geometries[meshes[i].geometry].positions, 1);
    if (g.joint_count == 0 && !hold_bare_joints(&g)) return false;
    write_boxes(&g, SN_NONE);
    for (int32_t i = 0; i < scene->mesh_count; i++) {
        const sn_scene_geometry *geometry = &scene->geometries[meshes[i].geometry];
        for (int32_t target = 0; target < geometry->target_count; target++) {
            hold_vectors(&g, &meshes[i], geometry->targets[target].positions, 0);
            write_boxes(&g, meshes[i].first_morph + target);
        }
    }
    if (writer->failed) return false;
    const sn_section_bytes *section = &writer->sections[SN_SECTION_REACHES];
    qsort(section->bytes, section->size / sizeof(sn_reach_record), sizeof(sn_reach_record),
          sn_compare_reaches);
    return true;
}
