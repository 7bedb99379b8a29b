#include "report/speeds.h"

#include "scene/prepare.h"
#include "table.h"

// For each of the scene's clips; NULL for a pack, or if memory ran out.
static const double *measure_speeds(const cli_source *source) {
    sn_context *context = source->session->context;
    double *speeds = source->is_pack ? NULL : SN_NEW(context, double, source->scene.clip_count);
    sn_context scratch = sn_scratch_of(context); // the bake has said all that there is to say
    sn_scene scene;
    bool done = speeds && sn_prepare_scene(&scratch, &source->scene, &scene);
    for (int32_t i = 0; done && i < source->scene.clip_count; i++) {
        const sn_scene_clip *clip = &scene.clips[i];
        speeds[i] = clip->options.design_speed;
        done = clip->options.has_design_speed ||
               sn_measure_design_speed(&scratch, &scene, clip, &speeds[i]);
    }
    sn_context_free(&scratch);
    return done ? speeds : NULL;
}

void print_speeds(const cli_source *source) {
    const double *speeds = measure_speeds(source);
    cli_table table = TABLE(source->session->context, "clip", ">made for m/s");
    for (int32_t i = 0; speeds && i < source->scene.clip_count; i++) {
        if (!(speeds[i] > 0)) continue;
        add_cell(&table, "%s", source->scene.clips[i].name);
        add_cell(&table, "%.2f", speeds[i]);
    }
    print_table(&table);
}
