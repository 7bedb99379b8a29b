#include "bake/clip/float_range.h"

#include "base/scalar.h"

// No less than the length, and NaN if any part is.
static double size_of(sn_dvec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static double axes_size(const sn_dmatrix *m) {
    return size_of(m->axis[0]) + size_of(m->axis[1]) + size_of(m->axis[2]);
}

static double largest_of(const sn_vec3 *vectors, int32_t count) {
    double largest = 0;
    for (int32_t i = 0; vectors && i < count; i++) {
        largest = sn_max(largest, size_of(sn_dvec3_of(vectors[i])));
    }
    return largest;
}

static double span_of(const sn_scene_geometry *g) {
    const int32_t count = g->vertex_count;
    double span = 1 + largest_of(g->positions, count) + largest_of(g->normals, count);
    for (const sn_scene_target *t = g->targets; t && t < g->targets + g->target_count; t++) {
        span += largest_of(t->positions, count) + largest_of(t->normals, count);
    }
    return span;
}

const double *sn_skin_spans(sn_context *context, const sn_scene *scene) {
    double *spans = SN_NEW(context, double, scene->joint_count);
    double *of_geometries = SN_NEW(context, double, scene->geometry_count);
    double *of_skins = SN_NEW(context, double, scene->skin_count);
    if (!spans || !of_geometries || !of_skins) return NULL;
    for (int32_t i = 0; i < scene->joint_count; i++) spans[i] = 1;
    for (int32_t i = 0; i < scene->geometry_count; i++) {
        of_geometries[i] = span_of(&scene->geometries[i]);
    }
    for (int32_t i = 0; i < scene->mesh_count; i++) {
        const sn_scene_mesh *mesh = &scene->meshes[i];
        double *span = mesh->skin == SN_NONE ? &spans[mesh->joint] : &of_skins[mesh->skin];
        *span = sn_max(*span, of_geometries[mesh->geometry]);
    }
    for (int32_t i = 0; i < scene->skin_count; i++) {
        const sn_scene_skin *skin = &scene->skins[i];
        for (int32_t k = 0; k < skin->joint_count; k++) {
            const sn_dmatrix bind = sn_dmatrix_of(&skin->inverse_binds[k]);
            const double span = sn_max(axes_size(&bind), 1) * sn_max(of_skins[i], 1);
            spans[skin->joints[k]] = sn_max(spans[skin->joints[k]], span + size_of(bind.position));
        }
    }
    return spans;
}

static bool refuse(sn_context *context, const sn_scene *scene, const sn_scene_clip *clip,
                   const char *subject, const char *name, const char *fault) {
    return SN_FAIL(context, clip ? clip->place : sn_in_file(scene->file),
                   "%s%s%s, %s \"%s\" %s past %g, beyond what floats can compute; check the scales "
                   "in the file",
                   clip ? "in clip \"" : "at rest", clip ? clip->name : "", clip ? "\"" : "",
                   subject, name, fault, SN_LARGEST_LENGTH);
}

bool sn_check_float_range(sn_context *context, const sn_scene *scene, const double *spans,
                          const sn_scene_clip *clip, const sn_exact_pose *pose) {
    double heaviest = 1;
    for (int32_t i = 0; i < scene->morph_count; i++) {
        const double weight = fabs(pose->weights[i]);
        if (!(weight < SN_LARGEST_LENGTH)) {
            return refuse(context, scene, clip, "morph", scene->morphs[i].name, "has a weight");
        }
        if (scene->morphs[i].joint != SN_NONE) heaviest = sn_max(heaviest, weight);
    }
    for (int32_t i = 0; i < scene->joint_count; i++) {
        const char *name = scene->joints[i].name;
        const double size = axes_size(&pose->model[i]);
        const double own = size_of(pose->local[i].translation) + size_of(pose->local[i].scale);
        if (!(size + own + size_of(pose->model[i].position) < SN_LARGEST_LENGTH)) {
            return refuse(context, scene, clip, "joint", name, "is moved or scaled");
        }
        if (spans[i] > 1 && !(sn_max(size, 1) * spans[i] * heaviest < SN_LARGEST_LENGTH)) {
            return refuse(context, scene, clip, "the mesh on joint", name, "reaches");
        }
    }
    return true;
}

// The logarithm of how far a line rises above the even growth between its ends, or more.
static double swelling(double from, double to) {
    if (from == to) return 0;
    return from * to > 0 ? (to - from) * (to - from) / (8 * from * to) : INFINITY;
}

bool sn_scales_may_swell(const sn_scene *scene, const sn_exact_pose *pose, sn_dvec3 *scales) {
    double sum = 0;
    for (int32_t i = 0; i < scene->joint_count; i++) {
        const sn_dvec3 from = scales[i], to = pose->local[i].scale;
        sum += swelling(from.x, to.x) + swelling(from.y, to.y) + swelling(from.z, to.z);
        scales[i] = to;
    }
    return sum > 1;
}
