// From a batch of local poses to model space. The hierarchy is serial, so the characters lie across
// the lanes.
#ifndef SN_POSE_KERNELS_WALK_H
#define SN_POSE_KERNELS_WALK_H

#include "pose/kernels/model.h"
#include "pose/kernels/outlet.h"

// One tile of every pose in a batch, turned so that the poses lie across the lanes.
typedef struct turned_tile {
    wide rows[SN_ROWS][SN_LANES];
} turned_tile;

typedef struct turned_group {
    turned_tile parts[SN_PARTS];
    wide factors[SN_LANES];
} turned_group;

typedef struct walk {
    const sn_rig *rig;
    const sn_tile **tiles[SN_WIDTH];
    wide_matrix *models; // the one before the first is the parent of the roots
} walk;

// The tile that all the poses point to, or NULL.
SN_INLINE const sn_tile *shared_tile(const walk *w, int32_t tile) {
    uintptr_t difference = 0;
    SN_UNROLL
    for (int i = 1; i < SN_WIDTH; i++)
        difference |= (uintptr_t)w->tiles[i][tile] ^ (uintptr_t)w->tiles[0][tile];
    return difference ? NULL : w->tiles[0][tile];
}

SN_INLINE void turn_tile(const walk *w, int32_t tile, int row_count, int32_t lanes,
                         turned_tile *out) {
    const float *from[SN_WIDTH];
    SN_UNROLL
    for (int i = 0; i < SN_WIDTH; i++) from[i] = (const float *)w->tiles[i][tile];
    for (int32_t lane = 0; lane < lanes; lane += 4) {
        SN_UNROLL
        for (int row = 0; row < row_count; row++) {
            wide_gather4(from, (size_t)row * SN_LANES + (size_t)lane, &out->rows[row][lane]);
        }
    }
}

SN_INLINE void turned_rows(const turned_tile *tile, int32_t lane, int row_count, wide *out) {
    SN_UNROLL
    for (int row = 0; row < row_count; row++) out[row] = tile->rows[row][lane];
}

// `translations` is NULL if they have been turned.
SN_INLINE void walk_joints(const walk *w, const turned_group *group, const sn_tile *translations,
                           bool scales, int32_t first, int32_t lanes, const outlet *direct,
                           bool by_depth) {
    const sn_joint_record *joints = w->rig->joints;
    wide_matrix *models = w->models;
    for (int32_t lane = 0, joint = first; lane < lanes; lane++, joint++) {
        wide rotation[SN_ROWS], translation[3], scale[3];
        turned_rows(&group->parts[SN_ROTATION], lane, SN_ROWS, rotation);
        SN_UNROLL
        for (int row = 0; row < 3; row++) {
            translation[row] = translations ? wide_splat(translations->rows[row][lane])
                                            : group->parts[SN_TRANSLATION].rows[row][lane];
        }
        wide_matrix local = compose(rotation, group->factors[lane], translation), model;
        if (scales) {
            turned_rows(&group->parts[SN_SCALE], lane, 3, scale);
            apply_scale(&local, scale);
        }
        wide_matrix *kept = &models[by_depth ? joints[joint].depth : joint];
        multiply_wide(by_depth ? kept - 1 : &models[joints[joint].parent], &local, &model);
        SN_UNROLL
        for (int i = 0; i < 12; i++) kept->at[i] = model.at[i];
        if (direct) send_item(direct, (size_t)joint, model.at, sizeof(sn_matrix));
    }
}

// The divisions are done here, side by side, so that the serial walk does not wait for each.
SN_INLINE void turn_rotations(const walk *w, int32_t tile, int32_t lanes, turned_group *group) {
    turn_tile(w, tile, SN_ROWS, lanes, &group->parts[SN_ROTATION]);
    for (int32_t lane = 0; lane < lanes; lane++) {
        wide rotation[SN_ROWS];
        turned_rows(&group->parts[SN_ROTATION], lane, SN_ROWS, rotation);
        group->factors[lane] = factor_of(rotation);
    }
}

// With `direct`, each matrix also goes to the caller while it is in registers. `by_depth` keeps
// only those on the path from the root, which then stay in the nearest cache.
SN_INLINE void walk_rig(const walk *w, const outlet *direct, bool by_depth) {
    for (int32_t first = 0; first < w->rig->joint_count; first += SN_LANES) {
        const int32_t tile = sn_tile_of(first, SN_ROTATION);
        const int32_t lanes = sn_lanes_in_tile(w->rig->joint_count, tile);
        const sn_tile *translations = shared_tile(w, tile + SN_TRANSLATION);
        const bool scales = shared_tile(w, tile + SN_SCALE) != &sn_unit_scale;
        turned_group group;
        turn_rotations(w, tile, lanes, &group);
        if (translations && !scales) {
            walk_joints(w, &group, translations, false, first, lanes, direct, by_depth);
            continue;
        }
        turn_tile(w, tile + SN_TRANSLATION, 3, lanes, &group.parts[SN_TRANSLATION]);
        if (scales) {
            turn_tile(w, tile + SN_SCALE, 3, lanes, &group.parts[SN_SCALE]);
            walk_joints(w, &group, NULL, true, first, lanes, direct, by_depth);
        } else {
            walk_joints(w, &group, NULL, false, first, lanes, direct, by_depth);
        }
    }
}

SN_INLINE void begin_walk(walk *w, const sn_batch_output *job, wide_matrix *models) {
    const float *worlds[SN_WIDTH];
    w->rig = job->rig;
    w->models = models;
    for (int32_t i = 0; i < SN_WIDTH; i++) {
        w->tiles[i] = job->poses[character_in(job, i)].tiles;
        worlds[i] = (const float *)(job->worlds[0] ? job->worlds[character_in(job, i)] : &identity);
    }
    for (size_t row = 0; row < 12; row += 4) wide_gather4(worlds, row, models[-1].at + row);
}

#endif
