#include "base/isa.h"

#ifdef SN_HAVE_AVX
#define SN_WIDTH 16
#define SN_KERNELS sn_avx512_kernels
#include "pose/kernels/all.h"
#endif
