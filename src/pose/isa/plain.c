#define SN_WIDTH 1
#define SN_KERNELS sn_plain_kernels
#include "pose/kernels/all.h"
