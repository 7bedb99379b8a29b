// A motion's tree while it is being compiled.
#ifndef SN_BAKE_GRAPH_TREE_H
#define SN_BAKE_GRAPH_TREE_H

#include "bake/graph/compiler.h"

// A clip in the tree, with what the nodes above it have made of it.
typedef struct sn_leaf {
    sn_node_record *node;
    sn_place place;
    bool is_mirrored; // by constants, the clip's own included
    bool is_reversed; // by constant speeds below the top
} sn_leaf;

typedef struct sn_tree {
    const sn_compiler *compiler;
    int32_t first_node; // of the whole graph's
    int32_t node_count, leaf_count;
    sn_node_record *nodes;
    sn_leaf *leaves; // in the author's order
    sn_tree_facts facts;
    const sn_graph_motion *synced; // a blend that has `sync: footstep`, or NULL
} sn_tree;

// Writes its cells, but not yet its nodes. False if it is too broken to go on with.
bool sn_grow_tree(const sn_compiler *compiler, const sn_graph_motion *motion, sn_tree *tree);

typedef struct sn_knots {
    int32_t count;
    sn_time *times; // `count` for each leaf
} sn_knots;

// For leaves in the author's order. After a mistake, which is reported, the count is 0.
sn_knots sn_align_footsteps(const sn_compiler *compiler, const sn_leaf *leaves, int32_t leaf_count,
                            bool loops, sn_place place);

typedef struct sn_space_point {
    float at[2];
    int32_t order; // as it was written
} sn_space_point;

// Fills `points` in the order in which the node's children lie, and writes its cells.
void sn_compile_space(const sn_compiler *compiler, const sn_graph_motion *blend, sn_node_kind kind,
                      sn_space_point *points);

// Writes the Delaunay triangles of distinct points, which rise by x and then by y, and then the
// edges of their hull.
void sn_write_triangles(const sn_compiler *compiler, const sn_space_point *points, int32_t count);

#endif
