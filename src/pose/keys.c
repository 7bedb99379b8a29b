// The memory is a byte for each tile, and then each tile's rows of the first pose and of the
// second, with only the lanes that are in use. Rotations are kept on one side of each other.
// Sixteen floats to spare at the end let a whole row be read from anywhere.
#include "pose/keys.h"

#include "base/memory.h"
#include "pose/inertia_step.h"

#include <math.h>
#include <string.h>

// A tile that is at rest in both poses is never read, and stays in the pack.
enum { FIRST_MOVES = 1, SECOND_MOVES = 2, BOTH_MOVE = 3 };

typedef struct shape {
    int32_t rows, lanes;
    bool of_rotations;
} shape;

static inline shape shape_of(const sn_rig *rig, int32_t tile) {
    const int32_t morph_tile = tile - sn_tile_of_morph(rig->joint_count, 0);
    if (morph_tile >= 0) {
        const int32_t left = sn_morph_lane_count(rig) - morph_tile * SN_LANES;
        return (shape){SN_ROWS, left < SN_LANES ? left : SN_LANES, false};
    }
    const bool of_rotations = tile % SN_PARTS == SN_ROTATION;
    return (shape){of_rotations ? SN_ROWS : 3, sn_lanes_in_tile(rig->joint_count, tile),
                   of_rotations};
}

static size_t head_size(const sn_rig *rig) {
    return sn_align((size_t)rig->tile_count, 8);
}

size_t sn_keys_size(const sn_rig *rig) {
    const size_t floats =
        (size_t)rig->joint_count * 10 + (size_t)sn_morph_lane_count(rig) * SN_ROWS;
    return head_size(rig) + (2 * floats + SN_LANES) * sizeof(float);
}

bool sn_keys_are_sound(const sn_rig *rig, const void *bytes) {
    const unsigned char *at = (const unsigned char *)bytes + head_size(rig);
    for (int32_t tile = 0; tile < rig->tile_count; tile++) {
        const shape s = shape_of(rig, tile);
        const int32_t count = s.rows * s.lanes;
        float values[2 * SN_ROWS * SN_LANES];
        memcpy(values, at, 2 * (size_t)count * sizeof(float));
        at += 2 * (size_t)count * sizeof(float);
        for (int32_t lane = 0; lane < s.lanes; lane++) {
            double first = 0, second = 0, agreement = 0;
            for (int32_t i = lane; i < count; i += s.lanes) {
                const double a = values[i], b = values[count + i];
                if (!(fabs(a) <= SN_MAX_RESTORED && fabs(b) <= SN_MAX_RESTORED)) return false;
                first += a * a, second += b * b, agreement += a * b;
            }
            if (s.of_rotations &&
                !(first > 0.25 && first < 4 && second > 0.25 && second < 4 && agreement > -0.01))
                return false;
        }
    }
    return true;
}

// Returns whether the tile differs from the rest pose.
static bool take_tile(shape s, const sn_tile *restrict tile, const sn_tile *restrict rest,
                      float *restrict to) {
    int differs = 0;
    for (int32_t row = 0; row < s.rows; row++, to += s.lanes) {
        for (int32_t lane = 0; lane < s.lanes; lane++) {
            to[lane] = tile->rows[row][lane];
            differs |= tile->rows[row][lane] != rest->rows[row][lane];
        }
    }
    return differs;
}

// Gives each rotation a length of 1, on the side of its guide.
static void tidy_rotations(int32_t lanes, const float *guides, float *rotations) {
    float factors[SN_LANES];
    for (int32_t lane = 0; lane < lanes; lane++) {
        float square = 0, agreement = 0;
        SN_UNROLL
        for (int32_t row = 0; row < SN_ROWS; row++) {
            const float value = rotations[row * lanes + lane];
            square += value * value, agreement += value * guides[row * lanes + lane];
        }
        factors[lane] = (agreement < 0 ? -1.0f : 1.0f) / sqrtf(square);
    }
    for (int32_t row = 0; row < SN_ROWS; row++) {
        for (int32_t lane = 0; lane < lanes; lane++) rotations[row * lanes + lane] *= factors[lane];
    }
}

void sn_start_keys(const sn_rig *rig, void *keys, const sn_tiled_pose *pose) {
    uint8_t *moves = memset(keys, 0, head_size(rig));
    float *first = (void *)(moves + head_size(rig));
    for (int32_t tile = 0; tile < rig->tile_count; tile++) {
        const shape s = shape_of(rig, tile);
        const int32_t count = s.rows * s.lanes;
        if (take_tile(s, pose->tiles[tile], rig->rest[tile], first)) moves[tile] = BOTH_MOVE;
        if (s.of_rotations) tidy_rotations(s.lanes, first, first);
        memcpy(first + count, first, (size_t)count * sizeof *first);
        first += 2 * count;
    }
}

static void move_first(shape s, float share, float *restrict first, const float *restrict second) {
    const int32_t count = s.rows * s.lanes;
    if (share == 1) {
        memcpy(first, second, (size_t)count * sizeof *first);
        return;
    }
    for (int32_t i = 0; i < count; i++) first[i] += (second[i] - first[i]) * share;
    if (s.of_rotations) tidy_rotations(s.lanes, first, first);
}

static bool is_at_rest(shape s, const sn_tile *tile, const sn_tile *rest) {
    float unused[SN_ROWS * SN_LANES];
    return tile == rest || !take_tile(s, tile, rest, unused);
}

void sn_push_key(const sn_rig *rig, void *keys, float share, const sn_tiled_pose *pose) {
    uint8_t *moves = keys;
    float *next = (void *)(moves + head_size(rig));
    for (int32_t tile = 0; tile < rig->tile_count; tile++) {
        const shape s = shape_of(rig, tile);
        float *first = next, *second = first + s.rows * s.lanes;
        next = second + s.rows * s.lanes;
        if (!moves[tile] && is_at_rest(s, pose->tiles[tile], rig->rest[tile])) continue;
        move_first(s, share, first, second);
        const bool first_moves = moves[tile] & (share == 1 ? SECOND_MOVES : BOTH_MOVE);
        const bool second_moves = take_tile(s, pose->tiles[tile], rig->rest[tile], second);
        moves[tile] =
            (uint8_t)((first_moves ? FIRST_MOVES : 0) | (second_moves ? SECOND_MOVES : 0));
        if (s.of_rotations) tidy_rotations(s.lanes, first, second);
    }
}

// Lanes past those in use get their neighbours' numbers, which nothing looks at.
SN_INLINE void mix_rows(shape s, int32_t lanes, const float *restrict first, float share,
                        sn_tile *restrict out) {
    for (int32_t row = 0; row < s.rows; row++) {
        const float *a = first + row * s.lanes, *b = a + s.rows * s.lanes;
        for (int32_t lane = 0; lane < lanes; lane++)
            out->rows[row][lane] = a[lane] + (b[lane] - a[lane]) * share;
    }
}

// Rotations mix before the hierarchy is walked, and may have any length, so no limb shrinks.
void sn_pose_from_keys(const sn_rig *rig, const void *keys, float share, const sn_tiled_pose *out) {
    const uint8_t *moves = keys;
    const float *first = (const void *)(moves + head_size(rig));
    for (int32_t tile = 0; tile < rig->tile_count; tile++) {
        const shape s = shape_of(rig, tile);
        sn_tile *own = &out->own[tile];
        out->tiles[tile] = moves[tile] ? own : rig->rest[tile];
        if (moves[tile] && s.lanes > SN_LANES / 2) {
            mix_rows(s, SN_LANES, first, share, own);
        } else if (moves[tile]) {
            mix_rows(s, SN_LANES / 2, first, share, own);
        }
        first += 2 * s.rows * s.lanes;
    }
}
