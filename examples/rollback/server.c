#include "server.h"

void server_listen(server *s, net_link from_players[2], int32_t now) {
    for (int who = 0; who < 2; who++) learn_buttons(&s->players[who], &from_players[who], now);
    while (s->step < s->players[0].newest && s->step < s->players[1].newest) {
        const frame *last = &s->frames[s->step++ % 2];
        const uint8_t buttons[] = {buttons_at(&s->players[0], s->step),
                                   buttons_at(&s->players[1], s->step)};
        fight_step(&s->fight, last, buttons, &s->frames[s->step % 2]);
        s->audience.confirm(s->audience.user, &s->frames[s->step % 2]);
    }
}
