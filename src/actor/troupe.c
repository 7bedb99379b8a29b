#include "actor/troupe.h"

#include "actor/actor.h"
#include "base/jobs.h"
#include "base/scalar.h"

enum { OPEN_BATCHES = 8, SMALLEST_PART = 8 * SN_MAX_WIDTH };

typedef struct performance {
    const sn_troupe *troupe;
    const sn_workspace *workspace;
    const sn_pose_out *out;
    int32_t part_size;
} performance;

typedef struct open_batch {
    sn_batch members;
    const sn_kernels *kernels;
    sn_seat seats[SN_MAX_WIDTH];
} open_batch;

// The batches that are filling up: one for each pack that has been seen lately.
typedef struct gathering {
    const performance *performance;
    sn_desk *desk;
    int32_t count;
    open_batch batches[OPEN_BATCHES];
} gathering;

static const sn_pack *pack_of(const sn_troupe *troupe, int32_t index) {
    return troupe->actors ? troupe->actors[index]->logic.pack : troupe->pack;
}

static void pose_batch(const gathering *g, open_batch *batch) {
    const sn_troupe *troupe = g->performance->troupe;
    sn_batch *members = &batch->members;
    if (members->count == 0) return;
    sn_evaluate_batch(members, troupe->planner, troupe->characters, g->desk);
    sn_write_output(&(sn_posed_batch){.pack = members->pack,
                                      .kernels = batch->kernels,
                                      .count = members->count,
                                      .poses = g->desk->results,
                                      .seats = batch->seats,
                                      .scratch = g->desk->output},
                    g->performance->out);
    members->count = 0;
}

// With every batch taken, the fullest makes way.
static open_batch *batch_for(gathering *g, const sn_pack *pack) {
    open_batch *batch = g->batches;
    for (open_batch *other = g->batches; other < g->batches + g->count; other++) {
        if (other->members.pack == pack) return other;
        if (batch->members.count > 0 &&
            (other->members.count == 0 || other->members.count > batch->members.count)) {
            batch = other;
        }
    }
    if (g->count < OPEN_BATCHES) {
        batch = &g->batches[g->count++];
    } else {
        pose_batch(g, batch);
    }
    batch->members.pack = pack;
    batch->members.wanted = NULL;
    batch->members.count = 0;
    batch->kernels = sn_kernels_for(pack->isa);
    return batch;
}

static void pose_part(void *context, int32_t worker, int32_t part) {
    const performance *p = context;
    const int32_t first = part * p->part_size;
    const int32_t end = (int32_t)sn_clamp_int((int64_t)first + p->part_size, 0, p->troupe->count);
    gathering g; // its batches are written as they open
    g.performance = p;
    g.desk = p->workspace->desks[worker];
    g.count = 0;
    sn_seat seat = p->workspace->seats[part];
    open_batch *batch = NULL;
    for (int32_t i = first; i < end; i++) {
        const sn_pack *pack = pack_of(p->troupe, i);
        if (!batch || batch->members.pack != pack) batch = batch_for(&g, pack);
        batch->seats[batch->members.count] = seat;
        batch->members.indices[batch->members.count++] = i;
        if (batch->members.count == batch->kernels->width) pose_batch(&g, batch);
        seat = sn_seat_after(seat, pack);
    }
    for (int32_t i = 0; i < g.count; i++) pose_batch(&g, &g.batches[i]);
}

int32_t sn_part_size(const sn_workspace *workspace, int32_t count) {
    if (count <= SMALLEST_PART || sn_worker_count(&workspace->jobs) == 1) return count ? count : 1;
    size_t size = sn_align((size_t)count / SN_MAX_PARTS + 1, SN_MAX_WIDTH);
    return size > SMALLEST_PART ? (int32_t)size : SMALLEST_PART;
}

// Returns how many parts there are, or SN_NONE.
static int32_t find_seats(const performance *p, sn_seat *seats) {
    const sn_troupe *troupe = p->troupe;
    const sn_pack *checked = NULL;
    sn_seat seat = {0};
    int32_t parts = 0;
    for (int32_t i = 0, left = 0; i < troupe->count; i++, left--) {
        if (troupe->actors && !troupe->actors[i]) return SN_NONE;
        const sn_pack *pack = pack_of(troupe, i);
        if (pack != checked &&
            !(sn_workspace_fits(p->workspace, pack) && sn_output_fits(p->out, pack)))
            return SN_NONE;
        checked = pack;
        if (left == 0) seats[parts++] = seat, left = p->part_size;
        seat = sn_seat_after(seat, pack);
    }
    return parts;
}

bool sn_pose_troupe(const sn_troupe *troupe, sn_workspace *workspace, const sn_pose_out *out) {
    if (troupe->count < 0) return false;
    performance p = {troupe, workspace, out, sn_part_size(workspace, troupe->count)};
    int32_t parts = find_seats(&p, workspace->seats);
    if (parts > 0) sn_share_out(&workspace->jobs, parts, pose_part, &p);
    return parts != SN_NONE;
}
