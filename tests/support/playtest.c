#include "support/playtest.h"

#include "support/meddling.h"

#include <string.h>

enum { WORLDS = 5, BUFFER_SIZE = 3, MOST_REFILLS = 8, LARGEST_FORM = 64 };

static bool one_in(playtest *t, int count) {
    return pick_below(&t->seed, (size_t)count) == 0;
}

// The last has no rays, and so is a level floor.
static sn_world *make_worlds(sn_context *context) {
    static const sn_ground grounds[WORLDS - 1] = {{.kind = SN_GROUND_FLAT},
                                                  {.kind = SN_GROUND_SLOPE, .length = 1},
                                                  {.kind = SN_GROUND_STAIRS, .length = 1},
                                                  {.kind = SN_GROUND_BUMPS}};
    sn_world *worlds = SN_NEW(context, sn_world, WORLDS);
    for (int i = 0; i < WORLDS - 1; i++) worlds[i] = sn_ground_world(&grounds[i]);
    return worlds;
}

static void make_room(sn_context *context, playtest *t) {
    size_t joints = 0, bindings = 0, morphs = 0, vertices = 0;
    for (const player *p = t->players; p < t->players + t->count; p++) {
        joints += (size_t)sn_joint_count(p->pack);
        bindings += (size_t)sn_binding_count(p->pack);
        morphs += (size_t)sn_morph_count(p->pack);
        for (int32_t i = 0; i < sn_mesh_count(p->pack); i++) {
            const size_t count = (size_t)sn_get_mesh(p->pack, i).vertex_count;
            if (count > vertices) vertices = count;
        }
    }
    t->room = (sn_pose_out){.local = SN_NEW(context, sn_transform, joints),
                            .model = sn_alloc(context, joints, LARGEST_FORM),
                            .skinning = sn_alloc(context, bindings, LARGEST_FORM),
                            .morph_weights = SN_NEW(context, float, morphs),
                            .bounds = SN_NEW(context, sn_bounds, t->count)};
    t->vertices = SN_NEW(context, sn_vec3, 2 * vertices);
}

playtest *open_playtest(sn_context *context, const sn_pack *const *packs, int32_t count,
                        sn_workspace *workspace, uint64_t seed) {
    playtest *t = SN_NEW(context, playtest, 1);
    *t = (playtest){.seed = seed,
                    .meddling = 3,
                    .workspace = workspace,
                    .count = count,
                    .players = SN_NEW(context, player, count),
                    .actors = SN_NEW(context, sn_actor *, count),
                    .snapshots = SN_NEW(context, unsigned char *, count),
                    .buffers = SN_NEW(context, sn_events, count),
                    .results = SN_NEW(context, sn_step, count),
                    .worlds = make_worlds(context)};
    for (int32_t i = 0; i < count; i++) {
        const size_t size = sn_actor_size(packs[i]);
        const sn_actor_desc desc = {
            .seed = sn_random(&t->seed), .memory = sn_alloc(context, size, 1), .memory_size = size};
        t->actors[i] = sn_actor_create(packs[i], &desc, NULL);
        t->players[i] = (player){context, packs[i], t->actors[i], ""};
        t->snapshots[i] = sn_alloc(context, sn_snapshot_size(packs[i]), 1);
        t->buffers[i] = (sn_events){SN_NEW(context, sn_event, BUFFER_SIZE), BUFFER_SIZE, 0};
        assert_true(sn_copy_state(t->actors[i], t->snapshots[i], sn_snapshot_size(packs[i])));
        sn_set_world(t->actors[i], &t->worlds[pick_below(&t->seed, WORLDS)]);
    }
    make_room(context, t);
    return t;
}

static void take_events(playtest *t, int32_t index) {
    sn_events *buffer = &t->buffers[index];
    const sn_roster roster = {.units = t->actors, .count = t->count};
    for (int32_t i = 0; i < buffer->count; i++)
        note_event(&t->ledger, t->players[index].pack, &buffer->items[i]);
    sn_deliver_messages(buffer, 1, &roster);
    t->events += buffer->count;
    buffer->count = 0;
    note_doubles(&t->ledger, "root motion", &t->results[index].root_motion, sizeof(sn_root));
}

// Now and then a step that was cut short is given up.
static void finish_step(playtest *t, int32_t index) {
    sn_step *step = &t->results[index];
    take_events(t, index);
    for (int refills = 0; step->unfinished && !one_in(t, 16); refills++) {
        sn_events *buffer = refills < MOST_REFILLS ? &t->buffers[index] : NULL;
        *step = sn_advance(t->actors[index], step->time_left, buffer);
        take_events(t, index);
    }
}

static sn_time any_step(playtest *t) {
    static const int rates[] = {240, 144, 60, 60, 60, 60, 30};
    if (one_in(t, 64)) return random_step(&t->seed);
    if (one_in(t, 8)) return random_step(&t->seed) / 16;
    return SN_SECOND / rates[pick_below(&t->seed, SN_COUNT_OF(rates))];
}

static void advance_all(playtest *t) {
    const sn_time dt = any_step(t);
    if (one_in(t, 2)) {
        sn_advance_crowd(t->actors, t->count, dt, t->workspace, t->buffers, t->results);
    } else {
        for (int32_t i = 0; i < t->count; i++)
            t->results[i] = sn_advance(t->actors[i], dt, &t->buffers[i]);
    }
    for (int32_t i = 0; i < t->count; i++) finish_step(t, i);
    t->steps += t->count;
}

static sn_pose_out any_output(playtest *t) {
    sn_pose_out out = {.model = t->room.model, .local = t->may_overflow ? t->room.local : NULL};
    if (!one_in(t, 4)) return out;
    out = t->room;
    out.model_form = (sn_form)pick_below(&t->seed, SN_FORM_SCALED_DUAL_QUAT + 1);
    out.skinning_form = (sn_form)pick_below(&t->seed, SN_FORM_SCALED_DUAL_QUAT + 1);
    out.compact = one_in(t, 3);
    if (one_in(t, 2)) out.skinning_form = SN_FORM_3X4;
    if (one_in(t, 3)) out.model = NULL, out.local = NULL;
    return out;
}

static void note_array(playtest *t, const char *what, const void *items, size_t size) {
    if (items) note_floats(&t->ledger, what, items, size);
}

static void skin_meshes(playtest *t, const sn_pack *pack, const sn_pose_out *out) {
    for (int32_t i = 0; i < sn_mesh_count(pack); i++) {
        const size_t count = (size_t)sn_get_mesh(pack, i).vertex_count;
        const sn_skin_desc desc = {out->skinning, out->morph_weights, t->vertices,
                                   .normals = t->vertices + count};
        assert_true(sn_skin_mesh(pack, i, &desc));
        note_array(t, "a vertex", t->vertices, 2 * count * sizeof(sn_vec3));
    }
}

// What a parked actor or a compact pose leaves unwritten holds earlier numbers.
static void note_poses(playtest *t, int32_t first, int32_t count, const sn_pose_out *out) {
    static const size_t sizes[] = {48, 64, 64, sizeof(sn_dual_quat), sizeof(sn_scaled_dual_quat)};
    size_t joints = 0, bindings = 0, morphs = 0;
    for (const player *p = t->players + first; p < t->players + first + count; p++) {
        joints += (size_t)sn_joint_count(p->pack);
        bindings += (size_t)sn_binding_count(p->pack);
        morphs += (size_t)sn_morph_count(p->pack);
        t->poses += !sn_is_parked(p->actor);
    }
    note_array(t, "a local transform", out->local, joints * sizeof(sn_transform));
    note_array(t, "a morph's weight", out->morph_weights, morphs * sizeof(float));
    const char *before_products = t->ledger.not_finite;
    note_array(t, "a model matrix", out->model, joints * sizes[out->model_form]);
    note_array(t, "a skinning matrix", out->skinning, bindings * sizes[out->skinning_form]);
    note_array(t, "bounds", out->bounds, (size_t)count * sizeof(sn_bounds));
    if (out->skinning && out->skinning_form == SN_FORM_3X4 && !out->compact)
        skin_meshes(t, t->players[first].pack, out);
    if (t->may_overflow) t->ledger.not_finite = before_products;
}

// Only a forged pack can lack the boxes that bounds are made from.
static void pose_some(playtest *t, int32_t first, int32_t count, const sn_pose_out *out) {
    sn_actor **actors = t->actors + first;
    const float fraction = one_in(t, 8) ? (float)sn_random_unit(&t->seed) : -1;
    const bool posed = fraction >= 0 ? sn_pose_between(actors, count, fraction, t->workspace, out)
                       : count == 1  ? sn_pose(*actors, t->workspace, out)
                                     : sn_pose_crowd(actors, count, t->workspace, out);
    assert_true(posed || (t->is_forged && out->bounds));
    note_poses(t, first, count, out);
}

static void pose_all(playtest *t) {
    const sn_pose_out out = any_output(t);
    const int32_t at_once = one_in(t, 3) ? 1 : t->count;
    for (int32_t i = 0; i < t->count; i += at_once) pose_some(t, i, at_once, &out);
}

static void restore(playtest *t, int32_t index, size_t size) {
    sn_error error;
    assert_true(sn_seal(t->snapshots[index], size));
    if (!sn_restore(t->actors[index], t->snapshots[index], size, &error))
        fail_msg("an actor's own snapshot is refused: %s", error.message);
}

void check_restores(playtest *t, int32_t index) {
    const size_t size = sn_logic_snapshot_size(t->players[index].pack);
    assert_true(sn_copy_logic(t->actors[index], t->snapshots[index], size));
    restore(t, index, size);
}

static void keep_or_go_back(playtest *t, int32_t index) {
    sn_actor *actor = t->actors[index];
    const size_t size = sn_snapshot_size(t->players[index].pack);
    if (one_in(t, 6)) {
        assert_true(
            (one_in(t, 2) ? sn_copy_state : sn_copy_logic)(actor, t->snapshots[index], size));
    } else if (one_in(t, 16)) {
        if (!t->is_forged && one_in(t, 2)) restore(t, index, size);
        assert_true(sn_roll_back(actor, t->snapshots[index], size));
        t->rollbacks++;
    }
}

void play_frame(playtest *t) {
    for (const player *p = t->players; p < t->players + t->count; p++) {
        for (int calls = t->meddling + pick_below(&t->seed, 10); calls >= 10; calls -= 10)
            meddle_once(p, &t->seed);
    }
    advance_all(t);
    if (!one_in(t, 8)) pose_all(t);
    for (int32_t i = 0; i < t->count; i++) {
        const sn_root root = sn_get_root(t->actors[i]);
        note_doubles(&t->ledger, "the root", &root, sizeof root);
        if (one_in(t, 16)) note_actor(&t->ledger, &t->players[i], t->workspace);
        keep_or_go_back(t, i);
    }
}
