/// What each joint is to the body, and which joint is its mirror image. The baker guesses both from
/// names and shape, and a graph's `roles:` corrects it.
#ifndef SINEW_ROLES_H
#define SINEW_ROLES_H

#include "sinew/pack.h"

typedef enum sn_side { SN_SIDE_MIDDLE, SN_SIDE_LEFT, SN_SIDE_RIGHT } sn_side;

#endif
