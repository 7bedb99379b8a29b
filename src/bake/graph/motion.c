#include "bake/graph/compiler.h"

#include "base/scalar.h"
#include "logic/motion.h"

#include <float.h>

#define DEFAULT_FPS 60

static int32_t number_slot(const sn_compiler *compiler, sn_word name, const char *key) {
    int32_t input = sn_resolve_input(compiler, name);
    if (input == SN_NONE) return SN_NONE;
    sn_input_type type = compiler->graph->inputs[input].type;
    if (type != SN_INPUT_NUMBER) {
        sn_report_error(compiler->context, name.place,
                        "`%s` needs a number input, but \"%s\" is a %s", key, name.text,
                        sn_input_type_name(type));
    }
    return compiler->slots[input];
}

static void compile_speed(const sn_compiler *compiler, const sn_graph_motion *motion,
                          sn_motion_record *record) {
    double constant = motion->speed.constant;
    if (motion->speed.input.text) {
        record->speed_slot = number_slot(compiler, motion->speed.input, "speed");
    } else if (fabs(constant) <= SN_MAX_SPEED) {
        record->speed = sn_round_speed(constant);
    } else {
        sn_report_error(compiler->context, motion->place, "a `speed` of %g is outside -%d to %d",
                        constant, SN_MAX_SPEED, SN_MAX_SPEED);
    }
}

static void insert_point(const sn_compiler *compiler, sn_point_record *sorted, int32_t count,
                         sn_point_record point, sn_place place) {
    int32_t at = count;
    for (; at > 0 && sorted[at - 1].at > point.at; at--) sorted[at] = sorted[at - 1];
    sorted[at] = point;
    if (at > 0 && sorted[at - 1].at == point.at) {
        sn_report_error(compiler->context, place, "a second point is at %g; move or remove one",
                        (double)point.at);
    }
}

// A blend loops if any of its clips does, and is a ping-pong only if all are.
static uint32_t loop_with(uint32_t so_far, sn_loop loop) {
    return so_far == loop ? so_far : SN_LOOP_REPEAT;
}

static void compile_points(const sn_compiler *compiler, const sn_graph_point *points, int32_t count,
                           sn_motion_record *record) {
    sn_point_record sorted[SN_MAX_BLEND_POINTS];
    for (int32_t i = 0; i < count; i++) {
        sn_point_record point = {.at = (float)sn_clamp(points[i].at, -FLT_MAX, FLT_MAX),
                                 .clip = sn_resolve_clip(compiler, points[i].clip)};
        insert_point(compiler, sorted, i, point, points[i].place);
        if (point.clip == SN_NONE) continue;
        const sn_scene_clip *clip = &compiler->scene->clips[point.clip];
        if (i == 0 && clip->fps > 0) record->fps = clip->fps;
        record->loop = i == 0 ? clip->loop : loop_with(record->loop, clip->loop);
    }
    record->first_point = SN_NEXT_RECORD(compiler, SN_SECTION_POINTS, sn_point_record);
    record->point_count = count;
    sn_write(compiler->writer, SN_SECTION_POINTS, sorted, (size_t)count * sizeof *sorted);
}

static void compile_blend(const sn_compiler *compiler, const sn_graph_motion *motion,
                          sn_motion_record *record) {
    int32_t slot = number_slot(compiler, motion->input, "blend");
    if (motion->point_count < 1 || motion->point_count > SN_MAX_BLEND_POINTS) {
        sn_report_error(compiler->context, motion->place, "a blend takes 1 to %d points, not %d",
                        SN_MAX_BLEND_POINTS, motion->point_count);
        return;
    }
    if (motion->point_count > 1) record->blend_slot = slot;
    compile_points(compiler, motion->points, motion->point_count, record);
}

int32_t sn_compile_motion(const sn_compiler *compiler, const sn_graph_motion *motion) {
    sn_motion_record record = {
        .fps = DEFAULT_FPS, .loop = SN_LOOP_REPEAT, .speed_slot = SN_NONE, .blend_slot = SN_NONE};
    if (motion->kind == SN_MOTION_BLEND) compile_blend(compiler, motion, &record);
    if (motion->kind == SN_MOTION_PLAY) {
        compile_points(compiler, &(sn_graph_point){.clip = motion->clip}, 1, &record);
    }
    compile_speed(compiler, motion, &record);
    int32_t index = SN_NEXT_RECORD(compiler, SN_SECTION_MOTIONS, sn_motion_record);
    sn_write(compiler->writer, SN_SECTION_MOTIONS, &record, sizeof record);
    return index;
}
