#include "check/clocks.h"

#define UNBOUNDED (INT64_MAX / 4)

void sn_let_clocks_run(sn_clocks *clocks) {
    for (int32_t i = 1; i <= SN_MAX_CLOCKS; i++) clocks->most[i][0] = UNBOUNDED;
}

void sn_reset_clock(sn_clocks *clocks, int32_t clock) {
    for (int32_t i = 0; i <= SN_MAX_CLOCKS; i++) {
        clocks->most[clock][i] = clocks->most[0][i];
        clocks->most[i][clock] = clocks->most[i][0];
    }
    clocks->most[clock][clock] = 0;
}

void sn_forget_clock(sn_clocks *clocks, int32_t clock) {
    for (int32_t i = 0; i <= SN_MAX_CLOCKS; i++) {
        clocks->most[clock][i] = UNBOUNDED;
        clocks->most[i][clock] = clocks->most[i][0];
    }
    clocks->most[clock][clock] = 0;
}

bool sn_clocks_cover(const sn_clocks *wide, const sn_clocks *narrow) {
    for (int32_t i = 0; i <= SN_MAX_CLOCKS; i++) {
        for (int32_t j = 0; j <= SN_MAX_CLOCKS; j++) {
            if (wide->most[i][j] < narrow->most[i][j]) return false;
        }
    }
    return true;
}

// Bounds a - b, and tightens all that follows from it.
static bool bound(sn_clocks *clocks, int32_t a, int32_t b, sn_time most) {
    if (clocks->most[b][a] + most < 0) return false;
    for (int32_t i = 0; i <= SN_MAX_CLOCKS; i++) {
        for (int32_t j = 0; j <= SN_MAX_CLOCKS; j++) {
            if (clocks->most[i][a] == UNBOUNDED || clocks->most[b][j] == UNBOUNDED) continue;
            const sn_time by_way = clocks->most[i][a] + most + clocks->most[b][j];
            if (by_way < clocks->most[i][j]) clocks->most[i][j] = by_way;
        }
    }
    return true;
}

bool sn_confine_clock(sn_clocks *clocks, int32_t clock, sn_time least, sn_time most) {
    return bound(clocks, clock, 0, most) && bound(clocks, 0, clock, -least);
}
