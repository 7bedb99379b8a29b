// What stands in for libm, and the clock's conversions.
#include "base/float_mode.h"
#include "base/scalar.h"
#include "golden/chapters.h"

static void note_scalars(golden *g, double x, double y) {
    const double scalars[] = {sn_sin(x),         sn_cos(x),      sn_sin_degrees(x),
                              sn_cos_degrees(x), sn_atan2(y, x), sn_exp_negative(y * y)};
    NOTE(g, scalars);
    note_integer(g, "rounded", sn_round(x * y));
}

void arithmetic_chapter(golden *g) {
    for (int32_t i = 0; i < 500; i++) {
        double x = (double)noise(1, i) * (i % 2 ? 7 : 90001), y = (double)noise(2, i) * 7;
        sn_float_mode host = sn_float_mode_enter(); // these are not entry points
        note_scalars(g, x, y);
        sn_float_mode_leave(host);

        sn_time time = sn_seconds(x);
        const double seconds = sn_to_seconds(time + i);
        NOTE(g, time);
        NOTE(g, seconds);
        note_integer(g, "period", sn_period(y + 8));

        sn_matrix matrix;
        for (int32_t k = 0; k < 12; k++) matrix.m[k / 4][k % 4] = noise(3 + k, i);
        const sn_transform decomposed = sn_decompose(&matrix);
        NOTE(g, decomposed);
    }
}
