// The scenario. CHAPTER(name) is the function `name_chapter`, in chapters/name.c.
#ifndef SN_TESTS_GOLDEN_CHAPTERS_H
#define SN_TESTS_GOLDEN_CHAPTERS_H

#include "golden/golden.h"

#define CHAPTERS(CHAPTER)                                                                          \
    CHAPTER(arithmetic)                                                                            \
    CHAPTER(interpolation)                                                                         \
    CHAPTER(bvh)                                                                                   \
    CHAPTER(borrowing)                                                                             \
    CHAPTER(kernels)                                                                               \
    CHAPTER(skinning)                                                                              \
    CHAPTER(blends)                                                                                \
    CHAPTER(sync)                                                                                  \
    CHAPTER(layers)                                                                                \
    CHAPTER(mirroring)                                                                             \
    CHAPTER(inertia)                                                                               \
    CHAPTER(events)                                                                                \
    CHAPTER(root_motion)                                                                           \
    CHAPTER(commands)                                                                              \
    CHAPTER(snapshots)                                                                             \
    CHAPTER(crowds)                                                                                \
    CHAPTER(detail)                                                                                \
    CHAPTER(libraries)                                                                             \
    CHAPTER(fighting)                                                                              \
    CHAPTER(decays)                                                                                \
    CHAPTER(threads)

#define DECLARE_CHAPTER(name) void name##_chapter(golden *g);
CHAPTERS(DECLARE_CHAPTER)

#endif
