#include "referee.h"

#include <stdio.h>
#include <string.h>

enum { HEARD_ROOM = BACKLOG * MAX_EVENTS };

static bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

// NULL if they agree.
static const char *difference(const referee *r, const side *own, const side *true_side,
                              sn_difference *first) {
    if (own->hash != true_side->hash) {
        sn_diff_snapshots(r->pack, own->snapshot, MAX_SNAPSHOT, true_side->snapshot, MAX_SNAPSHOT,
                          first, 1, NULL);
        return first->field;
    }
    if (!same_bits(own->boxes, true_side->boxes, sizeof own->boxes)) return "the hit boxes";
    if (!same_bits(&own->tally, &true_side->tally, sizeof own->tally)) return "the tally";
    bool same_events = own->event_count == true_side->event_count;
    for (int32_t i = 0; same_events && i < own->event_count; i++)
        same_events = own->events[i].id == true_side->events[i].id;
    return same_events ? NULL : "the events";
}

static bool agrees(referee *r, int machine, const frame *truth) {
    const frame *own = &r->seats[machine].frames[truth->step % BACKLOG];
    for (int who = 0; who < 2; who++) {
        sn_difference first = {"", "its own", "the server's"};
        const char *what = difference(r, &own->sides[who], &truth->sides[who], &first);
        if (!what) continue;
        snprintf(r->verdict.desync, sizeof r->verdict.desync,
                 "step %d, peer %d, wrestler %d: %s: %s against %s", (int)truth->step, machine, who,
                 what, first.first, first.second);
        return false;
    }
    return true;
}

// A confirmed step is never run again, so nothing more can be delivered of it.
static void count_deliveries(referee *r, const sn_event *event) {
    r->verdict.events++;
    for (int machine = 0; machine < 2; machine++) {
        const seat *s = &r->seats[machine];
        int32_t times = 0;
        for (int32_t i = 0; i < s->heard_count && i < HEARD_ROOM; i++)
            times += s->heard[i] == event->id;
        r->verdict.once[machine] += times == 1;
    }
}

static bool has_all_of(const referee *r, int32_t step) {
    return r->seats[0].confirmed >= step && r->seats[1].confirmed >= step &&
           r->seats[SERVER].confirmed >= step;
}

static void confirm(void *user, const frame *confirmed) {
    seat *s = user;
    referee *r = s->referee;
    s->confirmed = confirmed->step;
    s->frames[confirmed->step % BACKLOG] = *confirmed;
    while (!r->verdict.desync[0] && has_all_of(r, r->verdict.agreed + 1)) {
        const frame *truth = &r->seats[SERVER].frames[(r->verdict.agreed + 1) % BACKLOG];
        if (!agrees(r, 0, truth) || !agrees(r, 1, truth)) return;
        r->verdict.agreed++;
        for (int who = 0; who < 2; who++) {
            r->verdict.tallies[who] = truth->sides[who].tally;
            for (int32_t i = 0; i < truth->sides[who].event_count; i++)
                count_deliveries(r, &truth->sides[who].events[i]);
        }
    }
}

static void hear(void *user, const sn_event *event) {
    seat *s = user;
    s->heard[s->heard_count++ % HEARD_ROOM] = event->id;
    s->referee->verdict.heard[s - s->referee->seats]++;
}

audience referee_seat(referee *r, int machine) {
    r->seats[machine].referee = r;
    return (audience){hear, confirm, &r->seats[machine]};
}
