// Times `sinew check`: on a folder of .riv files, and on machines of 1,000 states and 64 inputs.
//
//   check_speed [FOLDER]
#include "base/hash.h"
#include "check/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { STATES = 1000, NUMBERS = 24, BOOLS = 24, TRIGGERS = 16, ANY_COUNT = 8, ROUNDS = 3 };

static int pick(uint64_t *seed, int count) {
    return (int)(sn_random(seed) % (uint64_t)count);
}

// On three inputs, and now and then a sum of two more.
static void write_condition(FILE *out, uint64_t *seed, const char *first) {
    const int number = NUMBERS / 2 + pick(seed, NUMBERS / 2), bound = 1 + pick(seed, 8),
              flag = pick(seed, BOOLS);
    const char *sign = pick(seed, 2) ? "<" : ">";
    fprintf(out, "when: %s and n%d %s %d and ", first, number, sign, bound);
    if (pick(seed, 10) == 0) {
        fprintf(out, "(b%d or n%d + n%d > 12)}\n", flag, (number + 1) % NUMBERS,
                (number + 2) % NUMBERS);
    } else {
        fprintf(out, "%sb%d}\n", pick(seed, 2) ? "not " : "", flag);
    }
}

// Each state has four transitions, and `any` has eight. In the sound machine every way back needs a
// trigger or a clip's end. In the tangled one conditions alone lead anywhere, so it spins.
static void write_machine(FILE *out, bool is_tangled) {
    uint64_t seed = 1;
    char first[32];
    fprintf(out, "sinew: 1\nrig: [{name: root}]\nclips: {once: {duration: 0.5}, loop: {duration: "
                 "1, loop: true}}\ninputs:\n");
    for (int i = 0; i < NUMBERS; i++) fprintf(out, "  n%d: {min: 0, max: 10}\n", i);
    for (int i = 0; i < BOOLS; i++) fprintf(out, "  b%d: false\n", i);
    for (int i = 0; i < TRIGGERS; i++) fprintf(out, "  t%d: trigger\n", i);
    fprintf(out, "layers:\n- states:\n");
    for (int i = 0; i < STATES; i++) fprintf(out, "    s%d: %s\n", i, i % 3 ? "loop" : "once");
    fprintf(out, "  transitions:\n");
    for (int i = 0; i < ANY_COUNT; i++) {
        snprintf(first, sizeof first, "t%d", i);
        fprintf(out, "  - {from: any, to: s%d, ", i * STATES / ANY_COUNT);
        write_condition(out, &seed, first);
    }
    for (int i = 0; i < 4 * STATES; i++) {
        const int from = i / 4, kind = i % 4;
        int to = kind == 0                  ? from + 1
                 : kind == 1 && !is_tangled ? from + 2 + pick(&seed, 20)
                                            : pick(&seed, STATES);
        to %= STATES;
        if (kind == 2 || (kind < 2 && to <= from && !is_tangled)) {
            snprintf(first, sizeof first, "t%d", ANY_COUNT + kind + 3 * pick(&seed, 2));
        } else if (kind == 3) {
            snprintf(first, sizeof first, "n%d != 5", pick(&seed, NUMBERS));
        } else {
            snprintf(first, sizeof first, "n%d %s 5", from % (NUMBERS / 2), kind ? ">=" : "<");
        }
        fprintf(out, "  - {from: s%d, to: s%d, %s", from, to, kind == 3 ? "at: end, " : "");
        write_condition(out, &seed, first);
    }
}

static bool time_check(const char *title, const char *path) {
    double best = 1e9;
    for (int round = 1; round <= ROUNDS; round++) {
        sn_context context = {0};
        sn_checkup checkup = {.reader = &(sn_reader){.context = &context},
                              .options.budget_kb = 1e6};
        const clock_t start = clock();
        const bool done = sn_check_path(&checkup, path);
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        if (seconds < best) best = seconds;
        int doubts = 0;
        for (int32_t i = 0; i < checkup.file_count; i++) doubts += checkup.files[i].doubt_count;
        if (done && round == ROUNDS) {
            printf("%-16s %6.3f s  %3d files  %4d warnings  %3d undecided\n", title, best,
                   checkup.file_count, sn_count_findings(&checkup, SN_WARNING), doubts);
        }
        if (!done && context.messages) fprintf(stderr, "%s\n", context.messages->text);
        sn_context_free(&context);
        if (!done) return false;
    }
    return true;
}

static bool time_machine(const char *title, bool is_tangled) {
    char path[] = "/tmp/sinew-check-XXXXXX";
    const int descriptor = mkstemp(path);
    FILE *out = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!out) return false;
    write_machine(out, is_tangled);
    const bool done = fclose(out) == 0 && time_check(title, path);
    unlink(path);
    return done;
}

int main(int argc, char **argv) {
    bool done = argc < 2 || time_check("folder", argv[1]);
    done &= time_machine("sound machine", false);
    done &= time_machine("tangled machine", true);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
