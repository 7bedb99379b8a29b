// The server steps only once it has both players' buttons. It never guesses and never poses.
#ifndef SERVER_H
#define SERVER_H

#include "peer.h"

typedef struct server {
    fight fight;
    audience audience;
    frame frames[2]; // the frame of step s is at s % 2
    int32_t step;
    known_buttons players[2];
} server;

void server_listen(server *s, net_link from_players[2], int32_t now);

#endif
