// A crowd large enough to be shared out over the run's threads, of which each run has another
// number.
#include "base/jobs.h"
#include "golden/chapters.h"
#include "golden/figure.h"
#include "golden/troupe.h"

enum { ACTORS = 331 };

// Inexact and denormal, so it shows the floating-point mode that the job runs in.
static void shrink(void *results, int32_t worker, int32_t item) {
    (void)worker;
    ((float *)results)[item] = noise(1, item) * 1e-39f;
}

void threads_chapter(golden *g) {
    troupe *t = new_troupe(g, bake_fighter(g), ACTORS);
    for (int32_t step = 30; step < 39; step++) play_step(t, step);

    float shrunk[ACTORS];
    sn_share_out(g->jobs, ACTORS, shrink, shrunk);
    NOTE(g, shrunk);
}
