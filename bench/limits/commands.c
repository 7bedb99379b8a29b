// Prints where ten times the input costs a command much more than ten times as much.
//
//   limits_commands SINEW [PART_OF_A_NAME]
#include "dimensions.h"
#include "running.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_SECONDS_TO_JUDGE 0.1 // of 10 n
#define STEEP 16.0
#define MOST_BYTES ((uint64_t)8 << 30)

enum { MOST_SECONDS = 60, SMALL_ROUNDS = 3 };

// The input's name follows each.
static const char *const commands[] = {"bake -o out.snp --header out.h",
                                       "info",
                                       "info --json",
                                       "init -o out.yaml",
                                       "pose --json",
                                       "play --steps 2 --json",
                                       "check --sarif out.sarif",
                                       "graph -o out.md",
                                       "graph -o out.dot",
                                       "export -o out.glb",
                                       "export -o out.bvh",
                                       "export -o out.riv",
                                       "export --target godot -o godot",
                                       "export --target unity -o unity",
                                       "export --target unreal -o unreal",
                                       "view -o out.html",
                                       "render --size 16 --frames 2 -o out.png"};

enum { COMMAND_COUNT = SN_COUNT_OF(commands) };

typedef struct tally {
    char *program;
    double start_up; // seconds that any command takes
    int judged, steep;
} tally;

// Each command's least time in `rounds`, or NaN where it does not take this kind of file.
static bool measure(const tally *t, const dimension *d, int64_t n, int rounds, double *seconds) {
    for (int i = 0; i < COMMAND_COUNT; i++) seconds[i] = NAN;
    bool done = true;
    for (int round = 0; done && round < rounds; round++) {
        char folder[] = "/tmp/sinew-limits-XXXXXX", line[128];
        done = mkdtemp(folder) && write_recipe(&d->recipe, n, folder);
        for (int i = 0; done && i < COMMAND_COUNT; i++) {
            snprintf(line, sizeof line, "%s %s", commands[i], d->recipe.file);
            const run r =
                run_command(&(runner){t->program, folder, MOST_BYTES, MOST_SECONDS}, line);
            if (r.status <= 0) seconds[i] = fmin(seconds[i], r.seconds - t->start_up);
        }
        remove_bulk(folder);
    }
    return done;
}

static bool compare(tally *t, const dimension *d) {
    double small[COMMAND_COUNT], large[COMMAND_COUNT];
    if (!measure(t, d, d->n, SMALL_ROUNDS, small) || !measure(t, d, 10 * d->n, 1, large))
        return false;
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (!(large[i] >= LEAST_SECONDS_TO_JUDGE && small[i] > 0)) continue;
        t->judged++;
        if (large[i] <= STEEP * small[i]) continue;
        t->steep++;
        printf("%-28s %-40s %6.2f s %5.0fx\n", d->name, commands[i], large[i], large[i] / small[i]);
        fflush(stdout);
    }
    return true;
}

int main(int argc, char **argv) {
    tally t = {.program = argc > 1 ? realpath(argv[1], NULL) : NULL, .start_up = INFINITY};
    if (!t.program) return fputs("usage: limits_commands SINEW [PART_OF_A_NAME]\n", stderr), 2;
    for (int round = 0; round < SMALL_ROUNDS; round++) {
        const runner idle = {t.program, ".", MOST_BYTES, MOST_SECONDS};
        t.start_up = fmin(t.start_up, run_command(&idle, "--version").seconds);
    }
    bool done = true;
    for (const dimension *d = dimensions; done && d < dimensions + dimension_count; d++) {
        if (d->kind == PLAIN && (argc < 3 || strstr(d->name, argv[2]))) done = compare(&t, d);
    }
    printf("%d of %d cost over %g times as much\n", t.steep, t.judged, STEEP);
    free(t.program);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
