// Prints what it costs the program to refuse an input beyond each limit, under a cap on memory.
//
//   limits_refusals SINEW [PART_OF_A_NAME]
#include "large.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 16, MOST_SECONDS = 10 };

static double seconds_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static _Noreturn void become(char *program, const char *folder, const char *command, int out) {
    char *words[MOST_WORDS + 1] = {program}, *line = strdup(command);
    for (int i = 1; line && i < MOST_WORDS; i++) words[i] = strtok(i == 1 ? line : NULL, " ");
    if (setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}) == 0 &&
        setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS}) == 0 &&
        chdir(folder) == 0 && dup2(out, STDOUT_FILENO) >= 0 && dup2(out, STDERR_FILENO) >= 0)
        execv(program, words);
    _exit(127);
}

// Returns the seconds, or -1 if it was not refused.
static double time_refusal(char *program, const char *folder, const char *command, bool is_warning,
                           char *said, int size) {
    FILE *out = tmpfile();
    if (!out) return -1;
    const double before = seconds_of_children();
    const pid_t child = fork();
    if (child == 0) become(program, folder, command, fileno(out));
    int status = 0;
    const bool is_refused = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) &&
                            WEXITSTATUS(status) <= 2 && (WEXITSTATUS(status) == 0) == is_warning;
    if (fseek(out, 0, SEEK_SET) == 0 && fgets(said, size, out)) said[strcspn(said, "\n")] = 0;
    fclose(out);
    return is_refused && !strstr(said, "memory") ? seconds_of_children() - before : -1;
}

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
    char folder[] = "/tmp/sinew-limits-XXXXXX", said[256] = "";
    const char *command = command_of_excess(&context, e);
    const bool is_written =
        command && mkdtemp(folder) && write_recipe(&e->recipe, size_of_excess(limit, e), folder);
    double seconds =
        is_written ? time_refusal(program, folder, command, e->is_warning, said, sizeof said) : -1;
    if (!strstr(said, words_of_excess(&context, limit, e))) seconds = -1;
    printf(seconds < 0 ? "NOT REFUSED" : "%6.3f s", seconds);
    printf(" %5.0f MB  %.150s\n", megabytes_in(folder), said[0] ? said : limit->what);
    fflush(stdout);
    remove_bulk(folder);
    sn_context_free(&context);
    return seconds >= 0 && seconds < 1;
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
