// The converters that a binding passes its value through. Those of plain arithmetic are played; any
// other leaves the value as it is.
#ifndef SN_FORMATS_RIVE_CONVERT_H
#define SN_FORMATS_RIVE_CONVERT_H

#include "formats/rive/model.h"

// `converter` may be none. `is_reversed` is the way back of a binding that goes both ways.
double sn_rive_convert(const sn_rive *rive, int32_t converter, double value, bool is_reversed);

bool sn_rive_can_convert(const sn_rive *rive, int32_t converter);

#endif
