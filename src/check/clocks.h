// What is known of some clocks that run together: a bound on each difference, in whole ticks.
#ifndef SN_CHECK_CLOCKS_H
#define SN_CHECK_CLOCKS_H

#include "sinew/clock.h"

#define SN_MAX_CLOCKS 4

// `most[i][j]` bounds clock i less clock j. Clock 0 stays at 0, and the others count from 1. All
// zero, it says that every clock is at 0.
typedef struct sn_clocks {
    sn_time most[SN_MAX_CLOCKS + 1][SN_MAX_CLOCKS + 1];
} sn_clocks;

void sn_let_clocks_run(sn_clocks *clocks);
void sn_reset_clock(sn_clocks *clocks, int32_t clock);
void sn_forget_clock(sn_clocks *clocks, int32_t clock);

// Whether `wide` allows all that `narrow` does.
bool sn_clocks_cover(const sn_clocks *wide, const sn_clocks *narrow);

// False if the clock cannot lie in that range.
bool sn_confine_clock(sn_clocks *clocks, int32_t clock, sn_time least, sn_time most);

#endif
