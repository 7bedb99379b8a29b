// One direction of a simulated network, in memory. Time is in ticks of the game's loop.
#ifndef LINK_H
#define LINK_H

#include <stdbool.h>
#include <stdint.h>

enum { HISTORY = 32, MAX_IN_FLIGHT = 64 };

// Each packet repeats a player's latest buttons, so one that is lost needs no answer.
typedef struct packet {
    int32_t newest;           // step
    uint8_t buttons[HISTORY]; // those of step s are at s % HISTORY
} packet;

typedef struct link_quality {
    int32_t delay, jitter; // a packet takes `delay`, and up to `jitter` more
    int32_t loss;          // percent
} link_quality;

// Start with the first two, and the rest zero.
typedef struct net_link {
    link_quality quality;
    uint64_t dice;
    int32_t sent, lost, reordered;
    int32_t latest_arrived, count;
    struct {
        packet packet;
        int32_t number, due;
    } in_flight[MAX_IN_FLIGHT];
} net_link;

void link_send(net_link *link, const packet *p, int32_t now);

// Returns false once nothing more has arrived.
bool link_receive(net_link *link, int32_t now, packet *p);

// What is known of one player's buttons.
typedef struct known_buttons {
    int32_t newest;
    uint8_t of_step[2 * HISTORY]; // at step % (2 * HISTORY)
} known_buttons;

// Takes in all that has arrived.
void learn_buttons(known_buttons *known, net_link *link, int32_t now);

// Past the newest, the guess is that the player holds on.
uint8_t buttons_at(const known_buttons *known, int32_t step);

// From 0 up to but not including `count`.
int32_t roll(uint64_t *dice, int32_t count);

#endif
