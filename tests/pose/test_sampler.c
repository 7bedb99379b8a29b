// The sampler's promises about bits, on every instruction set, and against forged clips.
#include "base/hash.h"
#include "base/isa.h"
#include "pack/pack.h"
#include "pose/kernels.h"
#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

static sn_tiled_pose new_pose(sn_context *context, const sn_rig *rig) {
    return sn_tiled_pose_at(sn_alloc(context, sn_tiled_pose_size(rig->tile_count), 1), rig->tile_count);
}

static void assert_same_tile(const sn_rig *rig, int32_t tile, const sn_tile *a, const sn_tile *b) {
    const size_t size = (size_t)sn_lanes_in_tile(rig->joint_count, tile) * sizeof(float);
    for (int row = 0; row < SN_ROWS; row++) assert_memory_equal(a->rows[row], b->rows[row], size);
}

static sn_cursor random_cursor(const sn_pack *pack, uint64_t *seed) {
    const int32_t clip = (int32_t)(sn_random(seed) % (uint64_t)(pack->clips.count + 1)) - 1;
    const uint64_t length = (uint64_t)sn_get_clip(pack, clip).duration + 1;
    return sn_seek(&pack->clips, clip, (sn_time)(sn_random(seed) % length));
}

// Plain C samples whole poses and blends them; each set then does that in one, on some tiles.
static void compare_sets(sn_context *context, const sn_pack *pack, int32_t count, uint64_t *seed) {
    enum { MOST = 4 };
    static const float weights[MOST] = {0.4f, 0.3f, 0.2f, 0.1f};
    const sn_rig *rig = &pack->rig;
    const sn_sampler *plain = &sn_kernels_for(SN_ISA_PLAIN)->sampler;
    uint8_t *wanted = SN_NEW(context, uint8_t, rig->tile_count);
    for (int32_t i = 0; i < rig->tile_count; i++) wanted[i] = sn_random(seed) % 3 > 0;
    sn_cursor cursors[MOST];
    sn_tiled_pose expected[MOST], found[MOST];
    for (int32_t i = 0; i < count; i++) {
        cursors[i] = random_cursor(pack, seed);
        expected[i] = new_pose(context, rig), found[i] = new_pose(context, rig);
        plain->sample(rig, &cursors[i], &expected[i]);
        cursors[i].wanted = wanted;
    }
    if (count > 1) plain->blend(rig, expected, weights, count, expected);
    for (sn_isa isa = SN_ISA_PLAIN; isa < SN_ISA_COUNT; isa++) {
        if (!sn_isa_available(isa)) continue;
        const sn_sampler *sampler = &sn_kernels_for(isa)->sampler;
        if (count > 1) sampler->blend_clips(rig, cursors, weights, count, found);
        if (count == 1) sampler->sample(rig, cursors, found);
        for (int32_t i = 0; i < rig->tile_count; i++) {
            if (wanted[i]) assert_same_tile(rig, i, found->tiles[i], expected->tiles[i]);
            if (!wanted[i]) assert_ptr_equal(found->tiles[i], rig->rest[i]);
        }
    }
}

// Fine tolerances give rows too wide for a shuffle, and coarse ones leave frames out.
TEST(wanted_tiles_get_the_same_bits_on_every_set) {
    static const double tolerances[] = {0, 2e-5, 0.05};
    static const int32_t joint_counts[] = {1, 9, 16, 21, 40, 150};
    for (uint64_t seed = 0; seed < SN_COUNT_OF(joint_counts); seed++) {
        const sn_scene scene = random_scene(context, seed, joint_counts[seed]);
        const sn_baked baked = baked_scene(context, &scene, &(sn_bake_options){.tolerance = tolerances[seed % 3]});
        sn_pack *pack = viewed_pack(&baked, NULL);
        uint64_t random = seed;
        for (int32_t i = 0; i < 80; i++) compare_sets(context, pack, 1 + i % 4, &random);
        sn_pack_close(pack);
    }
}

// The last clip's blob is changed one bit at a time. The sanitizers see any stray read.
TEST(a_forged_clip_is_refused_or_reads_alike_on_every_set) {
    const sn_scene scene = random_scene(context, 2, 10);
    const sn_baked baked = baked_scene(context, &scene, &(sn_bake_options){.tolerance = 0.02, .no_mesh = true});
    sn_pack *sound = viewed_pack(&baked, NULL);
    const size_t first = (size_t)((const char *)sound->clips.poses[2] - (const char *)baked.bytes);
    const size_t size = sound->clips.records[2].poses_size;
    unsigned char *copy = malloc(baked.size);
    int loaded = 0, refused = 0;
    uint64_t seed = 1;
    for (size_t i = 0; copy && i < size && i < 1500; i++) {
        const sn_mark mark = sn_context_mark(context);
        memcpy(copy, baked.bytes, baked.size);
        copy[first + i] ^= (unsigned char)(1 << sn_random(&seed) % 6); // not an exponent's top
        ((sn_pack_header *)copy)->checksum = sn_pack_checksum(copy, baked.size);
        sn_pack *pack = sn_pack_view(copy, baked.size, NULL, NULL);
        for (int k = 0; pack && k < 8; k++) compare_sets(context, pack, 1, &seed);
        loaded += pack != NULL;
        refused += pack == NULL;
        sn_pack_close(pack);
        sn_context_rewind(context, mark);
    }
    assert_true(loaded > 100 && refused > 100);
    free(copy);
    sn_pack_close(sound);
}

int main(void) {
    RUN_TESTS(CASE(wanted_tiles_get_the_same_bits_on_every_set), CASE(a_forged_clip_is_refused_or_reads_alike_on_every_set));
}
