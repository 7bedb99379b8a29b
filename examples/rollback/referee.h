// Watches all three machines, and holds each peer to what the server confirms. A shipping game
// would send the hashes over the link, and the snapshots only once those differ.
#ifndef REFEREE_H
#define REFEREE_H

#include "peer.h"

enum { SERVER = 2, MACHINES = 3, BACKLOG = 4 * HISTORY };

typedef struct verdict {
    int32_t agreed;   // steps in which every hash, hit box and tally was the same bits on all three
    int32_t events;   // confirmed ones
    int32_t once[2];  // how many of those each peer delivered exactly once
    int32_t heard[2]; // all that it delivered; the rest were of wrong guesses
    tally tallies[2]; // at the last of those steps
    char desync[640]; // where the machines parted, or ""
} verdict;

typedef struct seat {
    struct referee *referee;
    int32_t confirmed, heard_count;
    frame frames[BACKLOG];                // the frame of step s is at s % BACKLOG
    uint64_t heard[BACKLOG * MAX_EVENTS]; // the latest ids, each as often as it was delivered
} seat;

typedef struct referee {
    const sn_pack *pack;
    seat seats[MACHINES];
    verdict verdict;
} referee;

// Start with the pack, and the rest zero. `machine` is a peer's number, or SERVER.
audience referee_seat(referee *r, int machine);

#endif
