#include "system/process.h"

#include "system/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLLS_A_SECOND = 200 };

extern char **environ;

// NOLINTNEXTLINE(readability-non-const-parameter): Windows counts them again
char **sn_begin_program(int *count, char **arguments) {
    (void)count;
    signal(SIGPIPE, SIG_IGN); // a closed pipe is a failed write like any other
    signal(SIGXFSZ, SIG_IGN); // and so is one past the limit on a file's size
    return arguments;
}

bool sn_shell_expands_patterns(void) {
    return true;
}

bool sn_find_own_program(char path[SN_PATH_ROOM]) {
    const ssize_t length = readlink("/proc/self/exe", path, SN_PATH_ROOM - 1);
    if (length >= 0) path[length] = 0;
    return length >= 0;
}

long sn_process_number(void) {
    return (long)getpid();
}

// NOLINTNEXTLINE(readability-non-const-parameter): Windows writes to it
const char *sn_path_in_variable(const char *name, char room[SN_PATH_ROOM]) {
    (void)room;
    const char *path = getenv(name);
    return path && path[0] ? path : NULL;
}

void sn_unset_variable(const char *name) {
    unsetenv(name);
}

bool sn_goes_to_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool sn_shows_colour(FILE *stream) {
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && sn_goes_to_terminal(stream);
}

bool sn_was_pipe_closed(void) {
    return errno == EPIPE;
}

const char *sn_socket_failure(void) {
    return strerror(errno);
}

bool sn_run_undisturbed(bool (*work)(void *user), void *user) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool done = work(user);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return done;
}

FILE *sn_temporary_file(void) {
    return tmpfile();
}

bool sn_send_output_to(FILE *file) {
    return fflush(stdout) == 0 && dup2(fileno(file), STDOUT_FILENO) >= 0;
}

static sn_ending ending_of(int status) {
    return !WIFEXITED(status) ? SN_CRASHED : WEXITSTATUS(status) == 0 ? SN_SUCCEEDED : SN_FAILED;
}

// Returns 0, or the error's number.
static int start(char *const *words, FILE *const streams[SN_STREAM_COUNT], pid_t *child) {
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) return failure;
    for (int i = 0; i < SN_STREAM_COUNT && !failure; i++)
        failure = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    if (!failure) failure = posix_spawnp(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

sn_ending sn_run_program(const char *name, const char *plain_word,
                         FILE *const streams[SN_STREAM_COUNT], int most_seconds) {
    pid_t child;
    int status = 0;
    if (lseek(fileno(streams[SN_INPUT]), 0, SEEK_SET) != 0) return SN_NOT_STARTED;
    const int failure = start((char *[]){(char *)name, (char *)plain_word, NULL}, streams, &child);
    if (failure) {
        errno = failure;
        return SN_NOT_STARTED;
    }
    for (int poll = 0; poll < most_seconds * POLLS_A_SECOND; poll++) {
        if (waitpid(child, &status, WNOHANG) != 0) return ending_of(status);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / POLLS_A_SECOND}, NULL);
    }
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    return SN_TIMED_OUT;
}

sn_ending sn_run_apart(sn_work_apart *work, const void *user, FILE *const files[SN_STREAM_COUNT]) {
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) _exit(work(user, files));
    if (child < 0) return SN_NOT_STARTED;
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return SN_NOT_STARTED;
    }
    return ending_of(status);
}

void sn_resume_apart(sn_work_apart *work, const void *user) {
    (void)work, (void)user;
}

// By a grandchild, which nobody has to wait for and Ctrl-C does not reach.
void sn_open_browser(const char *address) {
    const char *const openers[] = {getenv("BROWSER"), "xdg-open", "open"};
    const pid_t child = fork();
    if (child == 0 && fork() == 0) {
        const int nowhere = open("/dev/null", O_RDWR);
        setsid();
        for (int stream = 0; nowhere >= 0 && stream < 3; stream++) dup2(nowhere, stream);
        for (size_t i = 0; i < SN_COUNT_OF(openers); i++) {
            if (openers[i] && openers[i][0]) execlp(openers[i], openers[i], address, (char *)NULL);
        }
    }
    if (child == 0) _exit(0);
    if (child > 0) waitpid(child, NULL, 0);
}
