#include "bake/bake.h"

#include "bake/clip/clips.h"
#include "bake/clip/loops.h"
#include "bake/clip/travel.h"
#include "bake/creature/bounds.h"
#include "bake/graph/compile.h"
#include "bake/library/library.h"
#include "bake/mesh/meshes.h"
#include "bake/rig/masks.h"
#include "bake/rig/mirror.h"
#include "bake/rig/physique.h"
#include "bake/workload.h"
#include "base/float_mode.h"
#include "scene/graph/graph.h"
#include "scene/mesh/measure.h"
#include "scene/prepare.h"

static bool check_height(sn_context *context, const sn_scene *scene, double height) {
    const double shortest = 0.05, tallest = 20, largest = 1e18;
    sn_place place = sn_in_file(scene->file);
    if (!(height < largest)) {
        return SN_FAIL(
            context, place,
            "the rig is over %g tall, beyond what floats can compute; check the scales in "
            "the file, or pass --scale",
            largest);
    }
    if (height > tallest || (height > 0 && height < shortest)) {
        sn_warn(
            context, place,
            "the rig is %.4g m tall, so its unit may not be the metre; --scale %.3g (in a graph, "
            "`scale:`) would make it %g m",
            height, SN_USUAL_HEIGHT / height, SN_USUAL_HEIGHT);
    }
    return true;
}

static bool bake_graph(sn_writer *writer, const sn_scene *source, const sn_bake_options *options,
                       sn_scene *scene) {
    sn_context *context = writer->context;
    if (!sn_check_workload(context, source, !options->no_poses)) return false;
    // Each of these runs whatever the others find, so that one run shows every mistake.
    bool is_sound = sn_prepare_scene(context, source, scene);
    is_sound = is_sound && sn_check_loops(context, scene) && sn_bake_physique(writer, scene);
    if (options->is_library &&
        !(is_sound && sn_make_library(context, scene, options->chosen_clips)))
        return false;
    is_sound &= sn_bake_masks(writer, scene);
    is_sound &= sn_joint_tolerances(context, scene) != NULL;
    is_sound &= sn_bake_sockets(writer, scene);
    is_sound &= sn_compile_graph(context, scene, writer);
    sn_bake_aliases(writer, scene);
    const sn_lineage *lineage = source->graph ? source->graph->lineage : NULL;
    if (lineage) sn_sort_messages(context, lineage->files, lineage->count);
    return is_sound;
}

bool sn_check_graph(sn_context *context, const sn_scene *scene) {
    sn_writer writer = {.context = context, .file = scene->file};
    sn_scene prepared;
    bool is_sound = scene->joint_count > 0
                        ? bake_graph(&writer, scene, &(sn_bake_options){0}, &prepared)
                        : sn_compile_graph(context, scene, &writer);
    sn_writer_free(&writer);
    return is_sound;
}

static bool bake(sn_writer *writer, const sn_scene *source, const sn_bake_options *options,
                 sn_baked *baked) {
    sn_context *context = writer->context;
    sn_scene prepared;
    const sn_scene *scene = &prepared;
    if (!bake_graph(writer, source, options, &prepared)) return false;
    sn_bake_travels(writer, scene);
    double height = 0;
    if (!sn_scene_height(context, source, &height) || !check_height(context, scene, height)) {
        return false;
    }
    sn_bound bound = sn_bound_for(options, height);
    sn_rig rig;
    if (!sn_fit_bound(context, scene, &bound) ||
        !sn_bake_rig(writer, scene, &bound, height, &rig) ||
        !sn_bake_clips(writer, scene, &bound, &rig, options) || !sn_bake_body(writer, scene) ||
        !sn_bake_meshes(writer, scene, options->no_mesh || options->is_library) ||
        !sn_bake_creature_bounds(writer, scene)) {
        return false;
    }
    *baked = (sn_baked){.tolerance = bound.tolerance, .shell = bound.shell};
    baked->bytes = sn_writer_finish(writer, &baked->size);
    return baked->bytes != NULL;
}

bool sn_bake(sn_context *context, const sn_scene *scene, const sn_bake_options *options,
             sn_baked *baked) {
    static const sn_bake_options defaults;
    sn_writer writer = {.context = context, .file = scene->file};
    sn_float_mode host = sn_float_mode_enter();
    bool done = bake(&writer, scene, options ? options : &defaults, baked);
    sn_float_mode_leave(host);
    sn_writer_free(&writer);
    return done;
}
