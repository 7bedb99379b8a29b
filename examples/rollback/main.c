// Two wrestlers on two peers with rollback, over a simulated link, and a server that never poses.
//     sinew bake fighter.yaml -o client.snp
//     sinew bake fighter.yaml -o server.snp --no-mesh
//     cc *.c $(pkg-config --cflags --libs sinew) -o rollback
//     ./rollback client.snp server.snp
// A third argument is a step at which one peer makes a slip. The run then ends at the desync, and
// leaves peer0.script and peer1.script for `sinew diff`.
#include "match.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 100000 };

static void print_result(const match_result *r) {
    const verdict *v = &r->verdict;
    printf("link       %d packets, %d lost, %d out of order; the peers stalled %d times\n", r->sent,
           r->lost, r->reordered, r->stalls);
    printf("rollbacks  of 1 to %d steps:", MAX_ROLLBACK);
    for (int depth = 1; depth <= MAX_ROLLBACK; depth++) printf(" %d", r->rollbacks[depth]);
    printf("\nfight      %d hits, %d blocks; rounds %d to %d\n",
           v->tallies[0].hits + v->tallies[1].hits, v->tallies[0].blocks + v->tallies[1].blocks,
           v->tallies[0].wins, v->tallies[1].wins);
    printf("agreed     %d steps: every hash and hit box, on both peers and the server\n",
           v->agreed);
    printf("events     %d confirmed; delivered once: %d and %d\n", v->events, v->once[0],
           v->once[1]);
    printf("           %d repeats held back; %d more were of wrong guesses\n", r->repeats,
           v->heard[0] + v->heard[1] - 2 * v->events);
    if (v->desync[0]) printf("desync     %s\n", v->desync);
}

int main(int argc, char **argv) {
    char *rest = "";
    const long flawed_step = argc == 4 ? strtol(argv[3], &rest, 10) : 0;
    if (argc < 3 || argc > 4 || *rest || flawed_step < (argc == 4) || flawed_step > STEPS) {
        fprintf(stderr, "usage: rollback CLIENT.snp SERVER.snp [STEP, from 1 to %d]\n", STEPS);
        return 2;
    }
    sn_error error;
    sn_pack *client_pack = sn_pack_open(argv[1], NULL, &error);
    sn_pack *server_pack = client_pack ? sn_pack_open(argv[2], NULL, &error) : NULL;
    const match_settings settings = {.client_pack = client_pack,
                                     .server_pack = server_pack,
                                     .steps = STEPS,
                                     .quality = {.delay = 3, .jitter = 6, .loss = 10},
                                     .flawed_step = (int32_t)flawed_step,
                                     .scripts = flawed_step ? "peer" : NULL};
    match_result result;
    const bool played = server_pack && play_match(&settings, &result, &error);
    if (played) {
        print_result(&result);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    sn_pack_close(client_pack);
    sn_pack_close(server_pack);
    const verdict *v = &result.verdict;
    return played && v->agreed == STEPS && v->once[0] == v->events && v->once[1] == v->events ? 0
                                                                                              : 1;
}
