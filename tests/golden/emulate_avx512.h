// Forced into the AVX-512 kernels by SINEW_EMULATE_AVX512, so that they run on AVX2. The compiler
// splits their 16-lane arithmetic, and SIMDe stands in for the intrinsics.
#pragma GCC system_header

#include <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

// So that the kernels take the paths that they would.
#define __AVX512F__ 1
#define __AVX512DQ__ 1
#define __AVX512VL__ 1
