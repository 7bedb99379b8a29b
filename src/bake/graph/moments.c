#include "bake/graph/compiler.h"

#include "base/scalar.h"

void sn_check_time(const sn_compiler *compiler, const sn_graph_time *time, const char *key) {
    static const struct {
        double most;
        const char *limit;
    } units[] = {
        [SN_TIME_SECONDS] = {86400, "a day"},
        [SN_TIME_FRAMES] = {1e9, "a billion frames"},
        [SN_TIME_SHARE] = {1e6, "a million passes"},
    };
    if (time->unit == SN_TIME_ABSENT) return;
    if (time->amount >= 0 && time->amount <= units[time->unit].most) return;
    sn_report_error(compiler->context, time->place, "`%s` must be from 0 to %s", key,
                    units[time->unit].limit);
}

sn_moment sn_moment_in(const sn_motion_timing *timing, const sn_graph_time *time) {
    if (time->unit == SN_TIME_ABSENT) return (sn_moment){0};
    if (time->unit == SN_TIME_SHARE && timing->length < 0) {
        return (sn_moment){time->amount + 0.0, SN_MOMENT_SHARE};
    }
    sn_time ticks = time->unit == SN_TIME_SHARE    ? sn_round(time->amount * (double)timing->length)
                    : time->unit == SN_TIME_FRAMES ? sn_seconds(time->amount / timing->fps)
                                                   : sn_seconds(time->amount);
    return (sn_moment){(double)sn_clamp_int(ticks, 0, SN_MAX_MOMENT), SN_MOMENT_TICKS};
}
