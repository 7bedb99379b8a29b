// Where a crowd's time goes, measured on one thread through the public API.
#ifndef SN_CLI_PROFILE_H
#define SN_CLI_PROFILE_H

#include "crowd.h"

typedef enum cli_stage {
    STAGE_ADVANCE,
    STAGE_SAMPLE,
    STAGE_MODEL,
    STAGE_MATRICES,
    STAGE_SKIN, // no part of the frame that `crowd_run` times
    STAGE_COUNT
} cli_stage;

// Gives the median nanoseconds for each actor, over at most `frames` further frames.
bool profile_crowd(const cli_crowd *crowd, int32_t frames, double nanoseconds[STAGE_COUNT]);

#endif
