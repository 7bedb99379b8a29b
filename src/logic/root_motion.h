// Root motion, blended as the pose is: through spaces, fades and layers.
#ifndef SN_LOGIC_ROOT_MOTION_H
#define SN_LOGIC_ROOT_MOTION_H

#include "logic/state.h"

// `move` is in the axes of `from`.
sn_root sn_root_after(sn_root from, sn_root move);

// Whether anything that is playing has root motion.
bool sn_is_travelling(const sn_logic *logic);

// The move over the next `span`, in which no layer changes its state.
sn_root sn_travel_over(const sn_logic *logic, sn_time span);

#endif
