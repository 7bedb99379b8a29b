// SSE2, NEON or WebAssembly SIMD: whichever the compiler targets.
#include "base/isa.h"

#if SN_HAVE_VECTORS
#define SN_WIDTH 4
#define SN_KERNELS sn_four_lane_kernels
#include "pose/kernels/all.h"
#endif
