// The order of updating. IK changes bones that have been updated already, so where several orders
// would do, the result still depends on the choice. This is Rive's: a search in depth from the
// artboard, read backwards.
#include "formats/rive/stage/parts.h"

enum { MAX_EDGES = 1 << 22 };

typedef struct edge {
    int32_t to, next;
} edge;

// Edges count from 1, so that 0 ends a list.
typedef struct graph {
    sn_context *context;
    const char *path;
    const sn_rive_artboard *artboard;
    int32_t *first, *last; // by component
    int32_t edge_count;
    edge *edges;
} graph;

static bool must_precede(graph *g, int32_t from, int32_t to) {
    if (g->edge_count == MAX_EDGES) {
        return SN_FAIL(g->context, sn_at_byte(g->path, g->artboard->components[to].object.byte),
                       "artboard \"%s\" is too large to play: its components depend on each other "
                       "in more than %d ways",
                       g->artboard->name, MAX_EDGES);
    }
    g->edges = sn_grow(g->context, g->edges, (size_t)g->edge_count, sizeof *g->edges);
    if (!g->edges) return false;
    g->edges[g->edge_count++] = (edge){to, 0};
    *(g->last[from] ? &g->edges[g->last[from] - 1].next : &g->first[from]) = g->edge_count;
    g->last[from] = g->edge_count;
    return true;
}

// Whatever branches off a chain waits for its tip, where the chain is solved.
static bool add_branches(graph *g, int32_t constraint) {
    const sn_rive_component *components = g->artboard->components;
    int32_t length = sn_rive_chain_length(g->artboard, constraint);
    if (length > SN_RIVE_MAX_CHAIN) {
        return SN_FAIL(g->context, sn_at_byte(g->path, components[constraint].object.byte),
                       "an IK chain has more than %d bones, which is the limit", SN_RIVE_MAX_CHAIN);
    }
    int32_t tip = components[constraint].parent;
    for (int32_t link = tip; --length > 0; link = components[link].parent) {
        SN_RIVE_EACH_CHILD (g->artboard, components[link].parent, child) {
            if (child == link || !sn_rive_names_a(g->artboard, child, SN_RIVE_T_TRANSFORM))
                continue;
            if (!must_precede(g, tip, child)) return false;
        }
    }
    return true;
}

static bool add_edges(graph *g) {
    const sn_rive_artboard *artboard = g->artboard;
    for (int32_t id = 1; id < artboard->component_count; id++) {
        if (sn_rive_names_a(artboard, id, SN_RIVE_T_IK_CONSTRAINT) && !add_branches(g, id)) {
            return false;
        }
    }
    for (int32_t id = 1; id < artboard->component_count; id++) {
        int32_t parent = artboard->components[id].parent, target = sn_rive_target_of(artboard, id);
        if (parent != SN_RIVE_NONE && !must_precede(g, parent, id)) return false;
        if (target != SN_RIVE_NONE && !must_precede(g, target, parent)) return false;
    }
    return true;
}

// An edge that closes a cycle is passed over.
bool sn_rive_sort_components(sn_context *context, const char *path, sn_rive_stage *stage) {
    int32_t count = stage->artboard->component_count;
    graph g = {.context = context,
               .path = path,
               .artboard = stage->artboard,
               .first = SN_NEW(context, int32_t, count),
               .last = SN_NEW(context, int32_t, count)};
    int32_t *trail = SN_NEW(context, int32_t, count), *order = SN_NEW(context, int32_t, count);
    bool *is_seen = SN_NEW(context, bool, count);
    if (!g.first || !g.last || !trail || !order || !is_seen || !add_edges(&g)) return false;
    stage->order = order + count;
    is_seen[0] = true;
    for (int32_t depth = 0; depth >= 0;) {
        int32_t id = trail[depth];
        if (g.edges && g.first[id] != 0) {
            edge next = g.edges[g.first[id] - 1];
            g.first[id] = next.next;
            if (!is_seen[next.to]) trail[++depth] = next.to;
            is_seen[next.to] = true;
        } else if (depth-- > 0 && sn_rive_names_a(stage->artboard, id, SN_RIVE_T_TRANSFORM)) {
            *--stage->order = id;
            stage->order_count++;
        }
    }
    return true;
}
