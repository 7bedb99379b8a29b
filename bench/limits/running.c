#include "running.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 16 };

static double seconds_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static _Noreturn void become(const runner *r, const char *command, int out) {
    char *words[MOST_WORDS + 1] = {r->program}, *line = strdup(command);
    for (int i = 1; line && i < MOST_WORDS; i++) words[i] = strtok(i == 1 ? line : NULL, " ");
    if (setrlimit(RLIMIT_AS, &(struct rlimit){r->most_bytes, r->most_bytes}) == 0 &&
        setrlimit(RLIMIT_CPU, &(struct rlimit){r->most_seconds, r->most_seconds}) == 0 &&
        chdir(r->folder) == 0 && dup2(out, STDOUT_FILENO) >= 0 && dup2(out, STDERR_FILENO) >= 0)
        execv(r->program, words);
    _exit(127);
}

run run_command(const runner *r, const char *command) {
    run result = {.status = -1};
    FILE *out = tmpfile();
    if (!out) return result;
    const double before = seconds_of_children();
    const pid_t child = fork();
    if (child == 0) become(r, command, fileno(out));
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status))
        result.status = WEXITSTATUS(status);
    result.seconds = seconds_of_children() - before;
    if (fseek(out, 0, SEEK_SET) == 0 && fgets(result.said, sizeof result.said, out))
        result.said[strcspn(result.said, "\n")] = 0;
    fclose(out);
    return result;
}
