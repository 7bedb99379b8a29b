// Frame rates, from files that state only times.
#ifndef SN_FORMATS_FRAME_RATE_H
#define SN_FORMATS_FRAME_RATE_H

#include "scene/scene.h"

#define SN_DEFAULT_FPS 30.0

// The whole or NTSC rate that `rate` is a rounding of; otherwise `rate` itself.
double sn_tidy_frame_rate(double rate);

// The rate that the clip's keys are spaced by, or SN_DEFAULT_FPS.
double sn_guess_frame_rate(const sn_scene_clip *clip);

#endif
