#include "draw/graph/graph.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define WAY_OUT "write a .dot file, and lay it out yourself"

enum { PATIENCE_SECONDS = 30, POLLS_A_SECOND = 200, STREAM_COUNT = 3 };

extern char **environ;

// Returns 0, or the error's number.
static int start_dot(FILE *const streams[STREAM_COUNT], pid_t *child) {
    char program[] = "dot", format[] = "-Tsvg";
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) return failure;
    for (int i = 0; i < STREAM_COUNT && !failure; i++) {
        failure = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    }
    if (!failure)
        failure = posix_spawnp(child, program, &actions, NULL, (char *[]){program, format, NULL},
                               environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

// False if it took too long, and was ended.
static bool await(pid_t child, int *status) {
    for (int poll = 0; poll < PATIENCE_SECONDS * POLLS_A_SECOND; poll++) {
        if (waitpid(child, status, WNOHANG) != 0) return true;
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / POLLS_A_SECOND}, NULL);
    }
    kill(child, SIGKILL);
    waitpid(child, status, 0);
    return false;
}

static bool read_back(FILE *stream, sn_prose *out) {
    char bytes[4096];
    rewind(stream);
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, stream)) > 0;)
        sn_say_bytes(out, bytes, count);
    return !ferror(stream) && !out->failed;
}

static bool run_dot(sn_place place, FILE *const streams[STREAM_COUNT], sn_prose *out) {
    pid_t child;
    int status = 0, failure = start_dot(streams, &child);
    if (failure) {
        return SN_FAIL(out->context, place,
                       "cannot run Graphviz's \"dot\": %s; install graphviz, or " WAY_OUT,
                       strerror(failure));
    }
    if (!await(child, &status)) {
        return SN_FAIL(out->context, place, "Graphviz found no layout in %d s; " WAY_OUT,
                       PATIENCE_SECONDS);
    }
    if (status == 0 && read_back(streams[STDOUT_FILENO], out) && out->length > 0) return true;
    sn_prose complaint = {.context = out->context};
    read_back(streams[STDERR_FILENO], &complaint);
    const char *words = sn_said(&complaint);
    return SN_FAIL(out->context, place, "Graphviz's \"dot\" failed, saying \"%.*s\"; " WAY_OUT,
                   (int)strcspn(words, "\n"), words);
}

bool sn_draw_svg(const sn_subject *subject, sn_prose *out) {
    sn_census census = sn_take_census(subject);
    sn_place place = sn_in_file(subject->file);
    if (census.state_count > SN_MAX_DRAWN_STATES || census.arrow_count > SN_MAX_DRAWN_ARROWS) {
        return SN_FAIL(
            out->context, place,
            "%d states and %d transitions are over a picture's limits of %d and %d; " WAY_OUT,
            census.state_count, census.arrow_count, SN_MAX_DRAWN_STATES, SN_MAX_DRAWN_ARROWS);
    }
    sn_prose dot = {.context = out->context};
    if (!sn_draw_dot(subject, &dot)) return false;

    // Files, unlike pipes, cannot fill up while both sides wait.
    FILE *streams[STREAM_COUNT] = {tmpfile(), tmpfile(), tmpfile()};
    FILE *input = streams[STDIN_FILENO];
    bool ready = input && streams[STDOUT_FILENO] && streams[STDERR_FILENO] &&
                 fwrite(dot.text, 1, dot.length, input) == dot.length && fflush(input) == 0 &&
                 lseek(fileno(input), 0, SEEK_SET) == 0;
    bool done = ready ? run_dot(place, streams, out)
                      : SN_FAIL(out->context, place,
                                "cannot write a temporary file for Graphviz: %s", strerror(errno));
    for (int i = 0; i < STREAM_COUNT; i++) {
        if (streams[i]) fclose(streams[i]);
    }
    return done;
}
