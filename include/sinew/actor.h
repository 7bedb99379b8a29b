/// An actor: one character's logic. Advancing it never needs a pose, so a server stops here.
/// Different actors may be used on different threads.
#ifndef SINEW_ACTOR_H
#define SINEW_ACTOR_H

#include "sinew/events.h"
#include "sinew/pack.h"

typedef struct sn_actor sn_actor;

typedef struct sn_actor_desc {
    uint64_t seed;      ///< kept in the state, and so part of its hashes
    void *memory;       ///< the caller's own, aligned to 8 bytes; NULL allocates
    size_t memory_size; ///< at least `sn_actor_size`
    uint64_t reserved[4];
} sn_actor_desc;

/// The bytes that one actor of this pack needs.
SN_API size_t sn_actor_size(const sn_pack *pack);

/// `desc` may be NULL. Returns NULL on failure.
SN_API sn_actor *sn_actor_create(const sn_pack *pack, const sn_actor_desc *desc, sn_error *error);

/// NULL is allowed. Memory that the caller gave stays the caller's.
SN_API void sn_actor_destroy(sn_actor *actor);

typedef struct sn_step {
    sn_time time_left; ///< not yet spent, because the event buffer filled up
    bool unfinished;   ///< it filled up; says so even in a step of 0, which has no time to leave
    uint64_t reserved[3];
} sn_step;

/// Moves the logic on by `dt`, which is clamped to between 0 and SN_MAX_STEP, and appends what
/// happens to `events` (NULL, or a capacity of 0, drops them). If that fills up, empty it and call
/// again with `time_left`, which goes on with the same step. Any other `dt` begins a new one.
SN_API sn_step sn_advance(sn_actor *actor, sn_time dt, sn_events *events);

/// The sum of the actor's steps.
SN_API sn_time sn_actor_time(const sn_actor *actor);

typedef struct sn_play_desc {
    bool loop;     ///< repeat a clip that would play once
    float speed;   ///< 0 means 1, and the limit is 1000; a negative speed starts from the end
    sn_time start; ///< how far into the clip to begin, in the direction of play
    sn_time fade;
    uint64_t reserved[4];
} sn_play_desc;

/// Plays a clip on a layer in place of its state machine, until the next `sn_play` or `sn_stop`.
/// A pack without a graph has one layer, 0. `desc` may be NULL. Returns false, and changes nothing,
/// for a layer or clip that does not exist or a speed that is not finite.
SN_API bool sn_play(sn_actor *actor, int32_t layer, int32_t clip, const sn_play_desc *desc);

/// Fades from a clip that `sn_play` began to the layer's entry state, or to the rest pose. Does
/// nothing if no such clip is playing. Returns false for a layer that does not exist.
SN_API bool sn_stop(sn_actor *actor, int32_t layer, sn_time fade);

SN_API int32_t sn_layer_count(const sn_pack *pack);

typedef struct sn_layer_info {
    const char *name;
    int32_t state_count; ///< 0 for the layer of a pack without a graph
    uint64_t reserved[4];
} sn_layer_info;

SN_API sn_layer_info sn_get_layer(const sn_pack *pack, int32_t layer);

/// "" if there is no such state.
SN_API const char *sn_state_name(const sn_pack *pack, int32_t layer, int32_t state);

typedef struct sn_playing_clip {
    int32_t clip;
    float weight;
    sn_time time;
    float speed; ///< clip seconds for each second, as set: a hold or a ping-pong's turn leaves it
    uint32_t reserved[3];
} sn_playing_clip;

#define SN_MAX_PLAYING_CLIPS 32

typedef struct sn_layer_status {
    int32_t state;          ///< during a fade, the one being entered; SN_NONE under `sn_play`
    const char *state_name; ///< under `sn_play`, the clip's name; "" if nothing plays
    int32_t clip_count;
    sn_playing_clip clips[SN_MAX_PLAYING_CLIPS]; ///< those with a weight above 0, newest first
    uint64_t reserved[4];
} sn_layer_status;

/// What a layer is playing. Returns false if there is no such layer.
SN_API bool sn_get_layer_status(const sn_actor *actor, int32_t layer, sn_layer_status *status);

/// A snapshot is one flat copy of the actor's state, inputs and clock included.
SN_API size_t sn_snapshot_size(const sn_pack *pack);

/// Writes `sn_snapshot_size` bytes. Returns false if `size` is less.
SN_API bool sn_save(const sn_actor *actor, void *snapshot, size_t size);

/// Refuses a snapshot of another graph, or a damaged one, and then leaves the actor as it was.
SN_API bool sn_restore(sn_actor *actor, const void *snapshot, size_t size, sn_error *error);

/// Covers the logic alone: posing and meshes never change it.
SN_API uint64_t sn_logic_hash(const sn_actor *actor);

#endif
