#include "pose/kernels.h"

#include "base/isa.h"

const sn_kernels *sn_kernels_for(sn_isa isa) {
    switch (isa) {
#ifdef SN_HAVE_AVX
    case SN_ISA_AVX512: return &sn_avx512_kernels;
    case SN_ISA_AVX2: return &sn_avx2_kernels;
#endif
#if SN_HAVE_VECTORS
    case SN_BASELINE_ISA: return &sn_four_lane_kernels;
#endif
    default: return &sn_plain_kernels;
    }
}
