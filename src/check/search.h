// Proofs of presence: a search of the real player, breadth first, steered by the model.
#ifndef SN_CHECK_SEARCH_H
#define SN_CHECK_SEARCH_H

#include "check/instant.h"

// Where some script leaves the player.
typedef struct sn_waypoint {
    struct sn_waypoint *earlier; // a step before; NULL at the start
    struct sn_waypoint *next;    // in the order of finding
    struct sn_waypoint *same;    // the next in which the lead is in the same state
    void *snapshot;
    float *values;
    sn_standing *standings; // of the cast
    int32_t steps, line_count;
    bool is_early;        // as of its witness
    int32_t change_count; // in the last step
    sn_change *changes;
    sn_time dt;
    const sn_witness *witness; // once it is asked for
    int32_t move_limit;        // with which it has been gone on from; SN_NONE for any
} sn_waypoint;

typedef struct sn_search {
    sn_context *scratch;
    sn_inquiry *inquiry;
    sn_instant now;
    int32_t layer;
    sn_key_set keys;
    sn_waypoint *first, *last;
    sn_waypoint **in_state, **last_in_state; // for each of the layer's states
    int32_t unseen;                          // of its possible edges
    int32_t fired_count, *fired;             // in the last step
    bool *is_watched, *is_arrow_seen;
    bool is_hasty; // it is content with one edge of each arrow

    sn_waypoint *from, *trial;
    sn_time settling;
    int64_t effort_of_step;
    bool is_thorough; // it goes on when it has seen every edge
    bool is_fine;
    size_t bytes;
} sn_search;

bool sn_start_search(sn_context *scratch, sn_inquiry *inquiry, int32_t layer, sn_search *search);
void sn_end_search(sn_search *search);

// Goes on from each stop, by steps in which at most `move_limit` transitions are taken (0 for any
// number). Returns whether there is nothing more to try.
bool sn_run_search(sn_search *search, int32_t move_limit, int64_t effort);

// From now on it tries more steps, and tells stops apart by how the layers' clocks stand.
void sn_refine_search(sn_search *search);

// Also starts from before a .riv's first frame. False if the player has no such place.
bool sn_search_from_birth(sn_search *search);

// Room for a stop, which is not yet among those of the search; or NULL.
sn_waypoint *sn_new_stop(sn_search *search);

// Sets the changes that lead from `from` to these values.
void sn_aim_step(const sn_search *search, sn_waypoint *from, const float *values, sn_waypoint *to);

// Plays the step that `to` has been aimed at, and notes the first sight of any edge.
void sn_play_step(sn_search *search, sn_time dt, sn_waypoint *to);

// The same for stops from which the same can follow, as far as a search cares.
uint64_t sn_key_of_stop(const sn_search *search, const sn_waypoint *stop);

// The wait until a gate of the cast changes, or 0.
sn_time sn_next_moment(const sn_search *search, const sn_waypoint *stop);

const sn_witness *sn_witness_of(const sn_search *search, sn_waypoint *stop);

// From now on `fired` has all of the layer's edges, and not just those that are new.
void sn_watch_layer_edges(sn_search *search);

#endif
