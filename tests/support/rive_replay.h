// Runs our player of Rive's machines for tests of the verifier, and notes what its layers do.
#ifndef SN_TESTS_RIVE_REPLAY_H
#define SN_TESTS_RIVE_REPLAY_H

#include "check/check.h"
#include "formats/rive/player/player.h"
#include "support/testing.h"

enum { TRAIL_STATES = 128, TRAIL_TRANSITIONS = 128 };

// What one layer has done since the counts were last cleared.
typedef struct rive_trail {
    sn_rive_player *player;
    int32_t layer;
    int entries[TRAIL_STATES];
    bool taken[TRAIL_STATES][TRAIL_TRANSITIONS]; // by the state that lists it
    bool gave_up;
} rive_trail;

// Before its first frame.
rive_trail *follow_rive_layer(sn_context *context, const sn_rive *rive, int32_t artboard,
                              int32_t machine, int32_t layer);

void play_rive_frame(rive_trail *trail, double seconds);

// Reads the witness as a script, and plays it as `sinew play` does.
void replay_rive(sn_context *context, rive_trail *trail, const sn_witness *witness);

// Fails unless each witness of the report shows what it is said to. Returns how many it played.
int replay_rive_report(sn_context *context, const sn_rive *rive, const sn_file_report *report);

#endif
