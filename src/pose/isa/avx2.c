#include "base/isa.h"

#ifdef SN_HAVE_AVX
#define SN_WIDTH 8
#define SN_KERNELS sn_avx2_kernels
#include "pose/kernels/all.h"
#endif
