// Plays one of Rive's machines by Rive's rules, which are not those of Sinew's runtime.
//
// The logic needs no pose. All that changes lies in one flat block without pointers or padding,
// `state`: copy it out and back to save and restore, and compare or hash its bytes. With a stage,
// the player also writes its timelines onto that.
//
// Without a stage, two things are approximate. A condition on a component, or on data that a
// component feeds, sees the value in the file. And a frame settles for as long as layers move,
// where Rive goes by whether the picture changed; that decides only where a spinning layer is left.
#ifndef SN_FORMATS_RIVE_PLAYER_H
#define SN_FORMATS_RIVE_PLAYER_H

#include "formats/rive/player/playhead.h"

typedef struct sn_rive_stage sn_rive_stage;
typedef struct sn_rive_mixer sn_rive_mixer;

// A layer that has moved this often in one pass gives up, and Rive logs "exceeded max iterations".
enum { SN_RIVE_MAX_MOVES = 101 };

// Events in one frame. Any more are counted, but not listed.
enum { SN_RIVE_MAX_REPORTS = 1024 };

// The generator of random transitions starts at this plus the seed.
#define SN_RIVE_SEED 999999999u

// Where a layer is.
typedef struct sn_rive_progress {
    int32_t current;
    int32_t previous;          // the state that is being mixed out, or none
    int32_t owner, transition; // the last one taken, and the state that lists it; or none
    float mix, mix_from;       // the weights of `current` and `previous`, before easing
    bool is_mixing;            // the last transition has a duration, and has not ended
    bool is_frozen;            // `previous` stands still
    bool holds_sample;         // `previous` is still to be shown once at its exit time
    uint8_t unused;
} sn_rive_progress;

// What a layer did in the last frame.
typedef struct sn_rive_outcome {
    int32_t move_count; // transitions taken
    bool gave_up;
} sn_rive_outcome;

typedef struct sn_rive_report {
    int32_t event; // a component
    int32_t layer; // none if a listener reported it
} sn_rive_report;

typedef struct sn_rive_player_desc {
    int32_t artboard, machine;
    bool binds_data;      // gives the artboard its view model's default instance, if it has one
    sn_rive_stage *stage; // of the same artboard, or NULL
    uint64_t seed;        // for random transitions

    // Optional, and called within a frame. `on_move` follows each transition taken, which the
    // layer's progress then names. `draw` stands in for the seeded numbers, from 0 up to 1.
    void (*on_move)(void *user, int32_t layer);
    double (*draw)(void *user);
    void *user;
} sn_rive_player_desc;

typedef struct sn_rive_player {
    sn_rive_player_desc desc;
    const sn_rive *rive;
    const sn_rive_artboard *artboard;
    const sn_rive_machine *machine;
    int32_t datum_count; // 0 while no view model is bound
    bool has_data;

    void *state;
    size_t state_size;

    // These point into `state`. Variables are the inputs, and then the data.
    uint64_t *random;
    double *values; // by variable; a trigger's stays 0
    sn_rive_progress *layers;
    sn_rive_playhead *playheads;
    uint8_t *marks;    // by variable: fired, or changed
    uint8_t *uses;     // by layer, then by variable: that mark has been used up
    uint8_t *due;      // by listener
    int32_t *headings; // where each layer's playheads begin, and lastly their number

    sn_rive_mixer *mixer;

    // Of the last frame.
    sn_rive_outcome *outcomes;
    sn_rive_report *reports;
    int32_t report_count;
    int64_t unlisted_count;
} sn_rive_player;

// Every layer starts in its entry state; a host's first frame is one of 0 s. The player lives in
// the context, and must not be moved. Fails on a machine too large to play.
sn_rive_player *sn_rive_player_create(sn_context *context, const sn_rive *rive,
                                      sn_rive_player_desc desc);

// A trigger is fired, whatever the value. A number is rounded to a float.
void sn_rive_set_input(sn_rive_player *player, int32_t input, double value);
void sn_rive_set_datum(sn_rive_player *player, int32_t datum, double value);

// What a host calls once a frame. It allocates nothing.
void sn_rive_play_frame(sn_rive_player *player, float seconds);

// One for each member of the layer's current state, or of the previous one.
sn_rive_playhead *sn_rive_playheads(const sn_rive_player *player, int32_t layer, bool of_previous);

// The last transition that the layer took, or NULL.
const sn_rive_transition *sn_rive_last_transition(const sn_rive_player *player, int32_t layer);

#endif
