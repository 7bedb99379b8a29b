// The game itself. It knows nothing of networks: a frame and two players' buttons give the next
// frame, with the same bits on any machine.
#ifndef FIGHT_H
#define FIGHT_H

#include <sinew/sinew.h>

enum { FORWARD = 1, BACK = 2, PUNCH = 4, BLOCK = 8, TAUNT = 16 };
enum { FIST, TRUNK, HEAD, BOXES };
enum { MAX_SNAPSHOT = 1024, MAX_EVENTS = 16 };

// The game's own state of one wrestler. The rest of him, his place included, is in his actor.
typedef struct tally {
    int32_t health, anger;
    int32_t hits, blocks, wins;
    int32_t has_landed; // the present punch, which counts only once
    int32_t lands;      // it did so in this very frame
    int32_t pause;      // steps until the next round
} tally;

typedef struct side {
    tally tally;
    uint64_t hash;
    sn_socket_place boxes[BOXES];
    int32_t event_count;
    sn_event events[MAX_EVENTS];
    unsigned char snapshot[MAX_SNAPSHOT];
} side;

// All that there is after one step. Frame 0 is the start.
typedef struct frame {
    int32_t step;
    uint8_t buttons[2];
    side sides[2];
} frame;

typedef struct fight {
    const sn_pack *pack;
    sn_actor *actors[2];
    sn_workspace *workspace;
    sn_input attack, hit, signature, victory, defeat, blocking, health, anger;
    int32_t boxes[BOXES], active, idle, block, anger_layer;
    int32_t flawed_step; // at which this machine makes a slip, to show a desync; or 0
} fight;

// Whether or not this succeeds, `fight_end` must follow.
bool fight_begin(fight *f, const sn_pack *pack, frame *start, sn_error *error);
void fight_end(fight *f);

// The actors stand at `last`.
void fight_step(fight *f, const frame *last, const uint8_t buttons[2], frame *next);

void fight_roll_back(fight *f, const frame *to);

#endif
