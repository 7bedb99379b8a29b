// Prints what it costs the program to refuse an input beyond each limit, under a cap on memory.
//
//   limits_refusals SINEW [PART_OF_A_NAME]
#include "large.h"
#include "running.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_SECONDS = 10 };

static double megabytes_in(const char *folder) {
    DIR *listing = opendir(folder);
    double bytes = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        struct stat status;
        if (fstatat(dirfd(listing), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            bytes += (double)status.st_size;
    }
    if (listing) closedir(listing);
    return bytes / 1e6;
}

static bool report(char *program, const stated_limit *limit, const excess *e) {
    sn_context context = {0};
    char folder[] = "/tmp/sinew-limits-XXXXXX";
    const char *command = command_of_excess(&context, e);
    const bool is_written =
        command && mkdtemp(folder) && write_recipe(&e->recipe, size_of_excess(limit, e), folder);
    const run r = is_written
                      ? run_command(&(runner){program, folder, MEMORY_CAP, MOST_SECONDS}, command)
                      : (run){.status = -1};
    const bool is_refused = (e->is_warning ? r.status == 0 : r.status == 1 || r.status == 2) &&
                            !strstr(r.said, "memory") &&
                            strstr(r.said, words_of_excess(&context, limit, e));
    printf(is_refused ? "%6.3f s" : "NOT REFUSED", r.seconds);
    printf(" %5.0f MB  %.150s\n", megabytes_in(folder), r.said[0] ? r.said : limit->what);
    fflush(stdout);
    remove_bulk(folder);
    sn_context_free(&context);
    return is_refused && r.seconds < 1;
}

static int count_misses(char *program, const stated_limit *limits, size_t count, const char *part) {
    int misses = 0;
    for (const stated_limit *l = limits; l < limits + count; l++) {
        if (!strstr(l->what, part)) continue;
        for (const excess *e = l->excesses; e->says; e++) misses += !report(program, l, e);
    }
    return misses;
}

int main(int argc, char **argv) {
    char *program = argc > 1 ? realpath(argv[1], NULL) : NULL;
    if (!program) return fputs("usage: limits_refusals SINEW [PART_OF_A_NAME]\n", stderr), 2;
    const char *part = argc > 2 ? argv[2] : "";
    int misses = count_misses(program, stated_limits, stated_limit_count, part);
    misses += count_misses(program, large_inputs, large_input_count, part);
    printf("%d not refused within a second of processor time\n", misses);
    free(program);
    return misses == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
