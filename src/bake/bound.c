#include "bake/bound.h"

// A weight may be off by this much at most, however little its morph moves.
#define WEIGHT_TOLERANCE 5e-5

double sn_longest_axis(const sn_dmatrix *matrix) {
    const sn_dvec3 *axis = matrix->axis;
    return sqrt(sn_max(sn_dot(axis[0], axis[0]),
                       sn_max(sn_dot(axis[1], axis[1]), sn_dot(axis[2], axis[2]))));
}

static void reach_to(sn_bound *bound, const sn_exact_pose *rest, int32_t joint, sn_dvec3 point,
                     double weight) {
    double distance = sn_length(sn_subtract(point, rest->model[joint].position));
    bound->radii[joint] = sn_max(bound->radii[joint], weight * distance);
}

static void fit_radii(const sn_scene *scene, const sn_scene_mesh *mesh, const sn_exact_pose *rest,
                      sn_bound *bound) {
    const sn_scene_geometry *geometry = &scene->geometries[mesh->geometry];
    size_t influences = (size_t)geometry->influence_count;
    for (int32_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        sn_dvec3 point = sn_evaluate_vertex(scene, mesh, vertex, rest);
        if (mesh->skin == SN_NONE) {
            reach_to(bound, rest, mesh->joint, point, 1);
            continue;
        }
        for (size_t i = (size_t)vertex * influences; i < ((size_t)vertex + 1) * influences; i++) {
            if (geometry->weights[i] == 0) continue;
            int32_t joint = scene->skins[mesh->skin].joints[geometry->bindings[i]];
            reach_to(bound, rest, joint, point, geometry->weights[i]);
        }
    }
}

// How much longer a mesh's lengths are in model space than in its own.
static double magnification(const sn_scene *scene, const sn_scene_mesh *mesh,
                            const sn_exact_pose *rest) {
    if (mesh->skin == SN_NONE) return sn_longest_axis(&rest->model[mesh->joint]);
    const sn_scene_skin *skin = &scene->skins[mesh->skin];
    sn_dmatrix inverse_bind = sn_dmatrix_of(&skin->inverse_binds[0]);
    sn_dmatrix skinning = sn_matrix_multiply(&rest->model[skin->joints[0]], &inverse_bind);
    return sn_longest_axis(&skinning);
}

static void fit_morph_levers(const sn_scene *scene, const sn_scene_mesh *mesh,
                             const sn_exact_pose *rest, sn_bound *bound) {
    const sn_scene_geometry *geometry = &scene->geometries[mesh->geometry];
    double factor = magnification(scene, mesh, rest);
    for (int32_t i = 0; i < geometry->target_count; i++) {
        const sn_vec3 *deltas = geometry->targets[i].positions;
        double *lever = &bound->morph_levers[mesh->first_morph + i];
        for (int32_t vertex = 0; deltas && vertex < geometry->vertex_count; vertex++) {
            *lever = sn_max(*lever, factor * sn_length(sn_dvec3_of(deltas[vertex])));
        }
    }
}

bool sn_fit_bound(sn_context *context, const sn_scene *scene, sn_bound *bound) {
    sn_exact_pose rest;
    bound->radii = SN_NEW(context, double, scene->joint_count);
    bound->morph_levers = SN_NEW(context, double, scene->morph_count);
    if (!bound->radii || !bound->morph_levers || !sn_exact_pose_init(context, scene, &rest)) {
        return false;
    }
    sn_evaluate(scene, NULL, 0, &rest);
    for (int32_t i = 0; i < scene->joint_count; i++) bound->radii[i] = bound->shell;
    for (int32_t i = 0; i < scene->morph_count; i++) {
        bound->morph_levers[i] = bound->tolerance / WEIGHT_TOLERANCE;
    }
    for (int32_t i = 0; i < scene->mesh_count; i++) {
        fit_radii(scene, &scene->meshes[i], &rest, bound);
        fit_morph_levers(scene, &scene->meshes[i], &rest, bound);
    }
    return true;
}

sn_joint_error sn_joint_error_of(const sn_bound *bound, int32_t joint, double size,
                                 const sn_dmatrix *exact, const sn_dmatrix *other) {
    const double shortest = size > 0 ? size / 100 : 1;
    sn_dvec3 shift = sn_subtract(other->position, exact->position);
    double furthest = 0, twist = 0;
    for (int i = 0; i < 3; i++) {
        sn_dvec3 turn = sn_times(sn_subtract(other->axis[i], exact->axis[i]),
                                 1 / sn_max(sn_length(exact->axis[i]), shortest));
        sn_dvec3 off = sn_add(shift, sn_times(turn, bound->shell));
        furthest = sn_max(furthest, sn_dot(off, off));
        twist += sn_dot(turn, turn);
    }
    return (sn_joint_error){sqrt(furthest), sn_length(shift) + bound->radii[joint] * sqrt(twist)};
}
