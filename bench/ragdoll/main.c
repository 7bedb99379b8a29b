// One awake ragdoll's step of 1/60 s, in the built-in solver and in ODE: the same bodies, limits
// and pairs, from the same pose and hit, with collisions. Sinew's time is all of `sn_ragdoll`,
// which also writes the pose; ODE's is only its collisions and its step. Run it in the project's
// root.
#include "support/falling.h"
#include "yard.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { FALLS = 8, STEPS = 90, ROUNDS = 5 };

typedef struct subject {
    const sn_pack *pack;
    sn_local_pose *pose;
    void *memory;
    yard yard;
    sn_world world; // the same ground, without ODE
} subject;

static double microseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 86400) * 1e6 + (double)now.tv_nsec / 1e3;
}

// Keeps each step's least time. Returns for how many it was awake.
static int time_fall(subject *s, int fall, bool in_ode, double *least) {
    const double bearing = 2 * SN_PI * fall / FALLS;
    const float height = sn_get_pack_info(s->pack).height;
    sn_ragdoll_desc desc = {
        .dt = SN_SECOND / 60,
        .impulse = {(float)(120 * sin(bearing)), 0, (float)(120 * cos(bearing))},
        .at = {0, 0.6f * height, 0},
        .root = {0, sn_ground_height(&s->yard.ground, 0, 3.5) + 0.1, 3, 0},
        .world = in_ode ? &s->yard.world : &s->world};
    sn_ragdoll_report report = {0};
    memset(s->memory, 0, sn_ragdoll_state_size(s->pack, 0));
    dRandSetSeed(1);
    int step = 0;
    for (; step < STEPS && (in_ode || !report.is_at_rest); step++) {
        sn_sample(s->pose, sn_find_clip(s->pack, "go"), 0);
        const double start = microseconds();
        sn_ragdoll(s->pose, 0, s->memory, &desc, 1, &report);
        const double posed = microseconds();
        if (in_ode) step_yard(&s->yard, 1.0 / 60);
        least[step] = fmin(least[step], in_ode ? microseconds() - posed : posed - start);
        desc.impulse = (sn_vec3){0, 0, 0};
    }
    return step;
}

static double time_at_rest(subject *s) {
    const sn_ragdoll_desc desc = {.dt = SN_SECOND / 60, .world = &s->world};
    double least = INFINITY;
    memset(s->memory, 0, sn_ragdoll_state_size(s->pack, 0));
    for (int i = 0; i < 600; i++) {
        sn_ragdoll_report report;
        sn_sample(s->pose, sn_find_clip(s->pack, "go"), 0);
        const double start = microseconds();
        sn_ragdoll(s->pose, 0, s->memory, &desc, 1, &report);
        if (report.is_at_rest) least = fmin(least, microseconds() - start);
    }
    return least;
}

static void race(subject *s, const char *name, sn_ground_kind kind) {
    double sums[2] = {0, 0};
    int steps = 0;
    open_yard(&s->yard, kind);
    s->world = sn_ground_world(&s->yard.ground);
    for (int fall = 0; fall < FALLS; fall++) {
        double least[2][STEPS];
        int awake = 0;
        for (int i = 0; i < STEPS; i++) least[0][i] = least[1][i] = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            awake = time_fall(s, fall, false, least[0]);
            time_fall(s, fall, true, least[1]);
        }
        for (int i = 0; i < awake; i++) sums[0] += least[0][i], sums[1] += least[1][i];
        steps += awake;
    }
    printf("%-10s %6d  %-7s %9.1f %7.1f %9.1f %10.1f\n", name, sn_ragdoll_body_count(s->pack, 0),
           kind == SN_GROUND_FLAT ? "flat" : "stairs", sums[0] / steps, sums[1] / steps,
           sums[1] / sums[0], time_at_rest(s));
    close_yard(&s->yard);
}

int main(void) {
    if (!have_assets()) return 1;
    printf("character  bodies  ground   Sinew us  ODE us  ODE/Sinew  at rest us\n");
    for (int i = 0; i < FALLER_COUNT; i++) {
        sn_context context = {0};
        subject s = {.pack = faller(&context, i)};
        s.pose = sn_local_pose_create(s.pack, NULL);
        s.memory = sn_alloc(&context, sn_ragdoll_state_size(s.pack, 0), 1);
        race(&s, faller_names[i], SN_GROUND_FLAT);
        race(&s, faller_names[i], SN_GROUND_STAIRS);
        sn_local_pose_destroy(s.pose);
        sn_context_free(&context);
    }
    return 0;
}
