// What the code asks of the compiler. The build forces this header into every source file, so that
// none can be compiled with arithmetic that would change its bits.
#ifndef SN_BASE_COMPILER_H
#define SN_BASE_COMPILER_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(_M_FP_FAST)
#error "Sinew gives the same bits everywhere only without fast-math; remove that flag for its files"
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "x87 arithmetic rounds differently; build Sinew with -msse2 -mfpmath=sse"
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "packs are used in place and are little-endian"
#endif

// GCC ignores the standard pragma; the build gives it -ffp-contract=off.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(__GNUC__)
// Keeps a rare path from crowding the registers of the usual one.
#define SN_RARE static __attribute__((noinline))
#if defined(__MINGW32__) && !defined(__clang__) // where `printf` means Microsoft's, without %zu
#define SN_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define SN_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define SN_PREFETCH(address) __builtin_prefetch((const void *)(address)) // NOLINT
// Into the second-level cache. The address is an integer, and need not be of any object.
#define SN_PREFETCH_FAR(address) __builtin_prefetch((const void *)(address), 0, 2) // NOLINT
#else
#define SN_RARE static
#define SN_PRINTF(text, first)
#define SN_PREFETCH(address) ((void)(address))
#define SN_PREFETCH_FAR(address) ((void)(address))
#endif

// With a sanitizer's check on every access, the kernels' many copies would take minutes to compile.
#if defined(__GNUC__) && !defined(SN_SANITIZED)
#define SN_INLINE static inline __attribute__((always_inline))
#define SN_UNROLL _Pragma("GCC unroll 16")
#else
#define SN_INLINE static inline
#define SN_UNROLL
#endif

#define SN_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// The end of a list whose `items` may be NULL while it is empty: C11 lets nothing be added to NULL.
#define SN_END(items, count) ((count) > 0 ? (items) + (count) : (items))

#endif
