#include "floor.h"

#include <stdlib.h>
#include <string.h>

typedef struct library {
    size_t joint_count, size;
    void *matrices;
    unsigned char filler; // changes with each frame
} library;

static void *open_library(const bench_set *set, int variant) {
    library *l = calloc(1, sizeof *l);
    (void)variant;
    if (l) l->joint_count = (size_t)sn_get_pack_info(set->pack).joint_count;
    return l;
}

static void close_library(void *opened) {
    free(((library *)opened)->matrices);
    free(opened);
}

static bool begin(void *opened, bench_workload workload, int32_t count,
                  const sn_clip_sample *samples) {
    library *l = opened;
    (void)samples;
    if (workload == BENCH_SKIN || workload == BENCH_DECODE) return false;
    free(l->matrices);
    l->size = (size_t)count * l->joint_count * sizeof(sn_matrix);
    l->matrices = malloc(l->size);
    return l->matrices != NULL;
}

static void frame(void *opened, const sn_clip_sample *samples) {
    library *l = opened;
    (void)samples;
    memset(l->matrices, ++l->filler, l->size);
}

const bench_peer bench_floor = {
    .name = "floor", .open = open_library, .close = close_library, .begin = begin, .frame = frame};
