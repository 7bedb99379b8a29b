#include "sinew/clock.h"

#include "base/float_mode.h"
#include "base/scalar.h"
#include "base/ticks.h"

#define MAX_SECONDS 1e9

// The volatile copies below keep the arithmetic between the two changes of mode.

sn_time sn_seconds(double seconds) {
    if (isnan(seconds)) return 0;
    sn_float_mode host = sn_float_mode_enter();
    volatile double held = seconds;
    sn_time ticks = sn_round(sn_clamp(held, -MAX_SECONDS, MAX_SECONDS) * (double)SN_SECOND);
    sn_float_mode_leave(host);
    return sn_snap_ticks(ticks);
}

sn_time sn_period(double rate) {
    if (isnan(rate) || rate <= 0) return 0;
    sn_float_mode host = sn_float_mode_enter();
    volatile double held = rate;
    sn_time ticks = sn_round((double)SN_SECOND / sn_max(held, 1 / MAX_SECONDS));
    sn_float_mode_leave(host);
    return ticks;
}

double sn_to_seconds(sn_time time) {
    sn_float_mode host = sn_float_mode_enter();
    volatile sn_time held = time;
    volatile double seconds = (double)held / (double)SN_SECOND;
    sn_float_mode_leave(host);
    return seconds;
}
