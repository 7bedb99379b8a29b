#include "peer.h"

// A step that is run again gives its events the same ids, so no sound is played twice.
static void deliver(peer *p, const sn_event *event) {
    for (uint32_t i = 0; i < p->heard_count && i < REMEMBERED_EVENTS; i++) {
        if (p->heard[i] != event->id) continue;
        p->repeats++;
        return;
    }
    p->heard[p->heard_count++ % REMEMBERED_EVENTS] = event->id;
    p->audience.hear(p->audience.user, event);
}

static void run(peer *p, int32_t step) {
    uint8_t buttons[2];
    buttons[p->who] = p->own.buttons[step % HISTORY];
    buttons[!p->who] = buttons_at(&p->other, step);
    frame *next = &p->ring[step % RING];
    fight_step(&p->fight, &p->ring[(step - 1) % RING], buttons, next);
    for (const side *s = next->sides; s < next->sides + 2; s++) {
        for (int32_t i = 0; i < s->event_count; i++) deliver(p, &s->events[i]);
    }
}

static int32_t first_wrong_guess(const peer *p) {
    int32_t step = p->confirmed + 1;
    while (step <= p->step && p->ring[step % RING].buttons[!p->who] == buttons_at(&p->other, step))
        step++;
    return step;
}

void peer_listen(peer *p, net_link *from_other, int32_t now) {
    learn_buttons(&p->other, from_other, now);
    const int32_t wrong = first_wrong_guess(p);
    if (wrong <= p->step) {
        p->rollbacks[p->step - wrong + 1]++;
        fight_roll_back(&p->fight, &p->ring[(wrong - 1) % RING]);
        for (int32_t step = wrong; step <= p->step; step++) run(p, step);
    }
    while (p->confirmed < p->step && p->confirmed < p->other.newest)
        p->audience.confirm(p->audience.user, &p->ring[++p->confirmed % RING]);
}

bool peer_may_step(const peer *p) {
    return p->step - p->confirmed < MAX_ROLLBACK;
}

void peer_step(peer *p, uint8_t buttons) {
    p->own.newest = ++p->step;
    p->own.buttons[p->step % HISTORY] = buttons;
    run(p, p->step);
}

// Only the logic is rolled back, so inertia goes on from the pose that was last shown.
void peer_pose(peer *p) {
    for (int who = 0; who < 2; who++)
        sn_pose(p->fight.actors[who], p->fight.workspace, &(sn_pose_out){.model = p->pose[who]});
}
