#include "match.h"

#include "server.h"

#include <stdio.h>
#include <stdlib.h>

enum { RECORDS_IN_A_STEP = 4, PATIENCE = 600 };

typedef struct robot {
    uint64_t dice;
    uint8_t buttons;
} robot;

typedef struct match {
    referee referee;
    peer peers[2];
    server server;
    net_link to_other[2], to_server[2];
    robot robots[2];
    void *tapes[2];
    sn_recording *recordings[2];
} match;

static bool refuse(sn_error *error, const char *what, const char *subject) {
    snprintf(error->message, sizeof error->message, "%s%.400s", what, subject);
    return false;
}

// It changes its mind about ten times a second.
static uint8_t press(robot *r) {
    static const uint8_t moves[] = {0,     FORWARD, FORWARD,         FORWARD, FORWARD, BACK,
                                    PUNCH, PUNCH,   FORWARD | PUNCH, BLOCK,   BLOCK,   TAUNT};
    if (roll(&r->dice, 6) == 0) r->buttons = moves[roll(&r->dice, sizeof moves)];
    return r->buttons;
}

// The first frame's snapshot is taken again, so that a rollback to it finds its place on the tape.
static bool begin_tape(match *m, int who, int32_t steps, sn_error *error) {
    sn_actor *actor = m->peers[who].fight.actors[0];
    size_t size = sn_recording_size(m->peers[who].fight.pack, RECORDS_IN_A_STEP * steps);
    m->tapes[who] = malloc(size);
    if (!m->tapes[who]) return refuse(error, "out of memory", "");
    m->recordings[who] = sn_start_recording(actor, m->tapes[who], size, error);
    return m->recordings[who] &&
           sn_copy_logic(actor, m->peers[who].ring->sides->snapshot, MAX_SNAPSHOT);
}

static bool begin(match *m, const match_settings *settings, sn_error *error) {
    if (sn_logic_identity(settings->client_pack) != sn_logic_identity(settings->server_pack))
        return refuse(error, "the two packs differ in their logic; bake both from fighter.yaml",
                      "");
    if (sn_get_pack_info(settings->client_pack).joint_count > MAX_JOINTS)
        return refuse(error, "the rig has too many joints for this example", "");
    m->referee.pack = settings->server_pack;
    m->server.audience = referee_seat(&m->referee, SERVER);
    if (!fight_begin(&m->server.fight, settings->server_pack, m->server.frames, error))
        return false;
    for (int who = 0; who < 2; who++) {
        peer *p = &m->peers[who];
        p->who = who;
        p->audience = referee_seat(&m->referee, who);
        if (!fight_begin(&p->fight, settings->client_pack, p->ring, error)) return false;
        if (settings->scripts && !begin_tape(m, who, settings->steps, error)) return false;
        m->robots[who].dice = 1 + (uint64_t)who;
        m->to_other[who] = (net_link){.quality = settings->quality, .dice = 3 + (uint64_t)who};
        m->to_server[who] = (net_link){.quality = settings->quality, .dice = 5 + (uint64_t)who};
    }
    m->peers[1].fight.flawed_step = settings->flawed_step;
    return true;
}

// One picture on one player's screen.
static void tick(match *m, int who, int32_t now, int32_t steps, match_result *result) {
    peer *p = &m->peers[who];
    peer_listen(p, &m->to_other[!who], now);
    if (p->step < steps && peer_may_step(p)) {
        peer_step(p, press(&m->robots[who]));
    } else {
        result->stalls += p->step < steps;
    }
    link_send(&m->to_other[who], &p->own, now);
    link_send(&m->to_server[who], &p->own, now);
    peer_pose(p);
}

static bool run(match *m, int32_t steps, match_result *result, sn_error *error) {
    const verdict *v = &m->referee.verdict;
    for (int32_t now = 0, waited = 0; v->agreed < steps && !v->desync[0]; now++) {
        const int32_t before = v->agreed;
        for (int who = 0; who < 2; who++) tick(m, who, now, steps, result);
        server_listen(&m->server, m->to_server, now);
        waited = v->agreed > before ? 0 : waited + 1;
        if (waited > PATIENCE) return refuse(error, "the link is too poor to play over", "");
    }
    return true;
}

static void sum_up(const match *m, match_result *result) {
    result->verdict = m->referee.verdict;
    for (int who = 0; who < 2; who++) {
        for (int i = 0; i <= MAX_ROLLBACK; i++) result->rollbacks[i] += m->peers[who].rollbacks[i];
        result->repeats += m->peers[who].repeats;
        result->sent += m->to_other[who].sent + m->to_server[who].sent;
        result->lost += m->to_other[who].lost + m->to_server[who].lost;
        result->reordered += m->to_other[who].reordered + m->to_server[who].reordered;
    }
}

static bool write_script(const sn_recording *recording, const char *stem, int who,
                         sn_error *error) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s%d.script", stem, who);
    const size_t length = sn_write_script(recording, NULL, 0);
    char *text = malloc(length + 1);
    FILE *file = text ? fopen(path, "w") : NULL;
    bool done =
        file && fwrite(text, 1, sn_write_script(recording, text, length + 1), file) == length;
    if (file && fclose(file) != 0) done = false;
    free(text);
    return done || refuse(error, "cannot write ", path);
}

bool play_match(const match_settings *settings, match_result *result, sn_error *error) {
    *result = (match_result){0};
    match *m = calloc(1, sizeof *m);
    if (!m) return refuse(error, "out of memory", "");
    bool done = begin(m, settings, error) && run(m, settings->steps, result, error);
    sum_up(m, result);
    for (int who = 0; who < 2; who++) {
        if (done && settings->scripts)
            done = write_script(m->recordings[who], settings->scripts, who, error);
        fight_end(&m->peers[who].fight);
        free(m->tapes[who]);
    }
    fight_end(&m->server.fight);
    free(m);
    return done;
}
