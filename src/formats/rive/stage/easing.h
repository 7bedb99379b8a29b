// The value of a track between its keys.
#ifndef SN_FORMATS_RIVE_EASING_H
#define SN_FORMATS_RIVE_EASING_H

#include "formats/rive/model.h"

// The eased fraction, which may leave 0 to 1.
float sn_rive_ease(const sn_rive_easing *easing, float fraction);

double sn_rive_sample(const sn_rive_artboard *artboard, const sn_rive_track *track, float time);

// Channel by channel.
double sn_rive_mix_colors(double from, double to, float share);

#endif
