// Two peers with robot players, a server and the links between them, in one loop.
#ifndef MATCH_H
#define MATCH_H

#include "referee.h"

typedef struct match_settings {
    const sn_pack *client_pack, *server_pack;
    int32_t steps;
    link_quality quality;
    int32_t flawed_step; // at which the second peer makes a slip; or 0
    // Unless it is NULL, each peer's run of the first wrestler goes to this path plus "0.script" or
    // "1.script".
    const char *scripts;
} match_settings;

typedef struct match_result {
    verdict verdict;
    int32_t rollbacks[MAX_ROLLBACK + 1]; // of each depth, on both peers
    int32_t repeats, stalls;
    int32_t sent, lost, reordered;
} match_result;

// It ends early at a desync. False only if it could not be played.
bool play_match(const match_settings *settings, match_result *result, sn_error *error);

#endif
