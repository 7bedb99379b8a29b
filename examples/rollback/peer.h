// One player's machine. It never waits for the other's buttons: it guesses them, and when a guess
// proves wrong it goes back and runs those steps again.
#ifndef PEER_H
#define PEER_H

#include "fight.h"
#include "link.h"

enum { MAX_ROLLBACK = 8, RING = MAX_ROLLBACK + 1, REMEMBERED_EVENTS = 256, MAX_JOINTS = 64 };

// Where a machine's results go.
typedef struct audience {
    void (*hear)(void *user, const sn_event *event); // as soon as it happens, to play its sound
    void (*confirm)(void *user, const frame *frame); // once no rollback can change it
    void *user;
} audience;

typedef struct peer {
    int who;
    fight fight;
    audience audience;
    frame ring[RING]; // the frame of step s is at s % RING
    int32_t step, confirmed;
    packet own;
    known_buttons other;
    uint64_t heard[REMEMBERED_EVENTS]; // the ids of the latest events
    uint32_t heard_count;
    int32_t rollbacks[MAX_ROLLBACK + 1]; // how many there have been of each depth
    int32_t repeats;                     // events that a re-run gave again
    sn_matrix pose[2][MAX_JOINTS];
} peer;

// Takes in what has arrived, and puts right what was guessed wrong.
void peer_listen(peer *p, net_link *from_other, int32_t now);

// False if one more step would be too far ahead to take back.
bool peer_may_step(const peer *p);

void peer_step(peer *p, uint8_t buttons);

// Once for each picture, however many steps were run again for it.
void peer_pose(peer *p);

#endif
