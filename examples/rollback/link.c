#include "link.h"

int32_t roll(uint64_t *dice, int32_t count) {
    *dice = *dice * 6364136223846793005u + 1442695040888963407u;
    return (int32_t)((*dice >> 33) % (uint64_t)count);
}

void link_send(net_link *link, const packet *p, int32_t now) {
    link->sent++;
    if (roll(&link->dice, 100) < link->quality.loss || link->count == MAX_IN_FLIGHT) {
        link->lost++;
        return;
    }
    link->in_flight[link->count].packet = *p;
    link->in_flight[link->count].number = link->sent;
    link->in_flight[link->count++].due =
        now + link->quality.delay + roll(&link->dice, link->quality.jitter + 1);
}

bool link_receive(net_link *link, int32_t now, packet *p) {
    for (int32_t i = 0; i < link->count; i++) {
        if (link->in_flight[i].due > now) continue;
        *p = link->in_flight[i].packet;
        if (link->in_flight[i].number < link->latest_arrived) {
            link->reordered++;
        } else {
            link->latest_arrived = link->in_flight[i].number;
        }
        link->in_flight[i] = link->in_flight[--link->count];
        return true;
    }
    return false;
}

// A packet that would leave a gap is of no use.
void learn_buttons(known_buttons *known, net_link *link, int32_t now) {
    for (packet p; link_receive(link, now, &p);) {
        while (known->newest < p.newest && p.newest - known->newest <= HISTORY) {
            known->newest++;
            known->of_step[known->newest % (2 * HISTORY)] = p.buttons[known->newest % HISTORY];
        }
    }
}

uint8_t buttons_at(const known_buttons *known, int32_t step) {
    return known->of_step[(step < known->newest ? step : known->newest) % (2 * HISTORY)];
}
