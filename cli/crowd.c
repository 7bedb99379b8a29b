#include "crowd.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/scalar.h"

#include <pthread.h>
#include <string.h>

#define MAX_CROWD_BYTES ((uint64_t)2 << 30)
#define PHASE_SPREAD (4 * SN_SECOND)

enum { EVENT_CAPACITY = 64 };

static void start_actor(const cli_crowd *crowd, sn_actor *actor, uint64_t *dice) {
    const sn_pack *pack = crowd->source->pack;
    if (source_machine_count(crowd->source) > 0) {
        steer_at_start(&crowd->steering, actor, dice);
        sn_advance(actor, (sn_time)(sn_random(dice) % PHASE_SPREAD), NULL);
    } else if (crowd->info.clip_count > 0) {
        int32_t clip = (int32_t)(sn_random(dice) % (uint64_t)crowd->info.clip_count);
        uint64_t length = (uint64_t)sn_get_clip(pack, clip).duration;
        sn_play_desc desc = {.loop = true, .start = (sn_time)(sn_random(dice) % (length + 1))};
        sn_play(actor, 0, clip, &desc);
    }
}

// On a cache line, as a game would keep it.
static void *allocate_aligned(sn_context *context, size_t count, size_t size) {
    char *memory = sn_alloc(context, count * size + SN_CACHE_LINE, 1);
    return memory ? memory + (-(uintptr_t)memory & (SN_CACHE_LINE - 1)) : NULL;
}

static bool create_actors(cli_crowd *crowd) {
    cli_session *session = crowd->source->session;
    size_t size = sn_align(sn_actor_size(crowd->source->pack), SN_CACHE_LINE);
    char *memory = allocate_aligned(session->context, (size_t)crowd->actor_count, size);
    crowd->actors = SN_NEW(session->context, sn_actor *, crowd->actor_count);
    crowd->dice = SN_NEW(session->context, uint64_t, crowd->actor_count);
    if (!memory || !crowd->actors || !crowd->dice) return false;
    for (int32_t i = 0; i < crowd->actor_count; i++, memory += size) {
        crowd->dice[i] = sn_hash(session->settings.seed, &i, sizeof i);
        sn_actor_desc desc = {.seed = crowd->dice[i], .memory = memory, .memory_size = size};
        sn_error error;
        crowd->actors[i] = sn_actor_create(crowd->source->pack, &desc, &error);
        if (!crowd->actors[i]) return SOURCE_FAIL(crowd->source, error);
        start_actor(crowd, crowd->actors[i], &crowd->dice[i]);
    }
    return true;
}

static bool create_poses(cli_crowd *crowd) {
    cli_session *session = crowd->source->session;
    size_t count = (size_t)crowd->actor_count;
    size_t model = (size_t)crowd->info.joint_count * sizeof(sn_matrix);
    size_t skinning = (size_t)crowd->info.binding_count * sizeof(sn_matrix);
    size_t weights = (size_t)crowd->info.morph_count * sizeof(float);
    size_t each = model + skinning + weights + sn_actor_size(crowd->source->pack);
    if (count > MAX_CROWD_BYTES / each) {
        return MISUSE(session, "%zu actors of this rig need over 2 GiB; give --actors %zu or fewer",
                      count, (size_t)(MAX_CROWD_BYTES / each));
    }
    crowd->out.model = allocate_aligned(session->context, count, model);
    crowd->out.skinning = allocate_aligned(session->context, count, skinning);
    crowd->out.morph_weights = allocate_aligned(session->context, count, weights);
    return crowd->out.model && crowd->out.skinning && crowd->out.morph_weights;
}

static sn_pose_out poses_from(const cli_crowd *crowd, int64_t actor) {
    return (sn_pose_out){.model = crowd->out.model + actor * crowd->info.joint_count,
                         .skinning = crowd->out.skinning + actor * crowd->info.binding_count,
                         .morph_weights =
                             crowd->out.morph_weights + actor * crowd->info.morph_count};
}

static bool create_shares(cli_crowd *crowd, int32_t count) {
    crowd->shares = SN_NEW(crowd->source->session->context, crowd_share, count);
    if (!crowd->shares) return false;
    for (int64_t i = 0; i < count; i++) {
        int32_t first = (int32_t)(i * crowd->actor_count / count);
        int32_t end = (int32_t)((i + 1) * crowd->actor_count / count);
        sn_error error;
        sn_workspace *workspace = sn_workspace_create(crowd->source->pack, &error);
        if (!workspace) return SOURCE_FAIL(crowd->source, error);
        crowd->shares[crowd->share_count++] =
            (crowd_share){crowd, first, end - first, workspace, poses_from(crowd, first)};
    }
    return true;
}

bool crowd_create(cli_source *source, cli_crowd *crowd) {
    const cli_settings *settings = &source->session->settings;
    *crowd = (cli_crowd){.source = source,
                         .info = sn_get_pack_info(source->pack),
                         .period = sn_period(settings->rate),
                         .actor_count = (int32_t)settings->actors};
    int32_t threads = (int32_t)sn_clamp_int((int64_t)settings->threads, 1, crowd->actor_count);
    return plan_steering(source->session->context, source->pack, &crowd->steering) &&
           create_poses(crowd) && create_actors(crowd) && create_shares(crowd, threads);
}

void crowd_destroy(cli_crowd *crowd) {
    for (int32_t i = 0; i < crowd->share_count; i++) {
        sn_workspace_destroy(crowd->shares[i].workspace);
    }
    for (int32_t i = 0; crowd->actors && i < crowd->actor_count; i++) {
        sn_actor_destroy(crowd->actors[i]);
    }
}

void crowd_advance(const crowd_share *share) {
    const cli_crowd *crowd = share->crowd;
    sn_event items[EVENT_CAPACITY];
    for (int32_t i = share->first; i < share->first + share->count; i++) {
        steer_for_step(&crowd->steering, crowd->actors[i], crowd->period, &crowd->dice[i]);
        sn_step step = {.time_left = crowd->period};
        do {
            sn_events events = {.items = items, .capacity = EVENT_CAPACITY};
            step = sn_advance(crowd->actors[i], step.time_left, &events);
        } while (step.unfinished);
    }
}

void crowd_pose(const crowd_share *share, const sn_pose_out *out) {
    sn_pose_crowd(share->crowd->actors + share->first, share->count, share->workspace, out);
}

typedef struct worker {
    pthread_t thread;
    const crowd_share *share;
    int32_t frames;
} worker;

static void *work(void *user) {
    const worker *self = user;
    for (int32_t frame = 0; frame < self->frames; frame++) {
        crowd_advance(self->share);
        crowd_pose(self->share, &self->share->out);
    }
    return NULL;
}

bool crowd_run(const cli_crowd *crowd, int32_t frames) {
    worker workers[MAX_THREADS];
    int32_t started = 1; // this thread takes the first share
    int failure = 0;
    for (; started < crowd->share_count; started++) {
        workers[started] = (worker){.share = &crowd->shares[started], .frames = frames};
        failure = pthread_create(&workers[started].thread, NULL, work, &workers[started]);
        if (failure) break;
    }
    if (!failure) work(&(worker){.share = crowd->shares, .frames = frames});
    for (int32_t i = 1; i < started; i++) pthread_join(workers[i].thread, NULL);
    const cli_session *session = crowd->source->session;
    return !failure || SN_FAIL(session->context, sn_in_file(session->name),
                               "cannot start thread %d: %s; give fewer --threads", started + 1,
                               strerror(failure));
}

uint64_t crowd_hash(const cli_crowd *crowd) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < crowd->actor_count; i++) {
        sn_pose_out pose = poses_from(crowd, i);
        uint64_t own = sn_pose_hash(crowd->actors[i], pose.model, pose.morph_weights);
        hash = sn_hash(hash, &own, sizeof own);
    }
    return hash;
}
