// A fuzzer takes these beside libFuzzer's own options:
//   --seeds=FOLDER     writes its seeds there, and ends
//   --sources          prints the parser's files and folders, and ends
//   --short            the test suite's run, with a fixed seed and number of inputs
//   --cpu-seconds=N    ends once it has used so much of the processor
#include "fuzz/support/fuzzing.h"

#include "bake/workload.h"
#include "base/hash.h"
#include "support/models.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

// libFuzzer's own limits go by the wall's clock, and so would depend on the machine's load.
enum { HANG_SECONDS = 10, MAX_ADDED_OPTIONS = 10 };
enum { MAX_FRAMES = 1000 };

int LLVMFuzzerInitialize(int *argc, char ***argv);

static struct {
    sn_context context; // lasts as long as the program
    const char *seed_folder;
    int seed_count;
    double cpu_seconds;
    const char **words;
    size_t word_count;
} session;

// A few bytes can ask for a million frames, which is slow but no fault. So the baker's limit is
// less. NOLINTBEGIN(bugprone-reserved-identifier): the linker's name
int64_t __wrap_sn_frame_limit(const sn_scene *scene);
int64_t __wrap_sn_frame_limit(const sn_scene *scene) {
    (void)scene;
    return MAX_FRAMES;
}
// NOLINTEND(bugprone-reserved-identifier)

void add_seed(sn_context *context, const void *bytes, size_t size) {
    FILE *file =
        fopen(sn_format(context, "%s/%d", session.seed_folder, session.seed_count++), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    LLVMFuzzerTestOneInput(bytes, size);
}

void add_seed_files(sn_context *context, const char *pattern) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const sn_file file = read_whole(context, found.gl_pathv[i]);
        add_seed(context, file.bytes, file.size);
    }
    globfree(&found);
}

static void read_words(const char *path) {
    sn_context *context = &session.context;
    char *text = (char *)read_whole(context, path).bytes, *rest;
    for (char *word = strtok_r(text, "\"\n", &rest); word; word = strtok_r(NULL, "\"\n", &rest)) {
        session.words = sn_grow(context, session.words, session.word_count, sizeof word);
        session.words[session.word_count++] = word;
    }
}

const char *pick_word(uint64_t *seed) {
    return session.word_count ? session.words[sn_random(seed) % session.word_count] : "";
}

static void report_hang(int signal_number) {
    static const char message[] = "This input has taken too long.\n";
    (void)signal_number;
    if (write(STDERR_FILENO, message, sizeof message - 1) < 0) _exit(1);
    abort();
}

static void set_alarm(int seconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {.tv_sec = seconds}}, NULL);
}

int fuzz_file(const char *path, const uint8_t *data, size_t size,
              void (*try_file)(sn_context *context, const sn_file *file)) {
    sn_context context = {0};
    const sn_file file = file_of(&context, path, data, size);
    set_alarm(HANG_SECONDS);
    try_file(&context, &file);
    set_alarm(0);
    if (session.seed_folder && context.error_count > 0) {
        fail_msg("seed %d is refused:\n%s", session.seed_count - 1, messages_of(&context));
    }
    sn_context_free(&context);
    if (session.cpu_seconds > 0 && (double)clock() / CLOCKS_PER_SEC >= session.cpu_seconds) {
        session.cpu_seconds = 0;
        raise(SIGUSR1); // libFuzzer prints its figures and ends
    }
    return 0;
}

static const char *value_of(const char *option, const char *name) {
    return strncmp(option, name, strlen(name)) == 0 ? option + strlen(name) : NULL;
}

// Returns whether the run is to be the short one.
static bool take_option(const char *option) {
    const char *dictionary = value_of(option, "-dict="),
               *seconds = value_of(option, "--cpu-seconds=");
    if (dictionary) read_words(dictionary);
    if (seconds) session.cpu_seconds = strtod(seconds, NULL);
    if (strcmp(option, "--sources") == 0) exit(puts(fuzzed.sources) < 0);
    session.seed_folder = value_of(option, "--seeds=");
    if (session.seed_folder) {
        fuzzed.make_seeds(&session.context);
        exit(0);
    }
    return strcmp(option, "--short") == 0;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    sn_context *context = &session.context;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    signal(SIGPROF, report_hang);
    bool is_short = false;
    for (int i = 1; i < *argc; i++) is_short |= take_option((*argv)[i]);

    // Ours come first, so that the caller's win.
    char **options = SN_NEW(context, char *, *argc + MAX_ADDED_OPTIONS);
    int count = 0;
    options[count++] = (*argv)[0];
    options[count++] = sn_format(context, "-max_len=%zu", fuzzed.max_size);
    options[count++] = "-malloc_limit_mb=1024";
    options[count++] = "-timeout=0";
    options[count++] = "-report_slow_units=3600";
    options[count++] = "-mutate_depth=3"; // a longer chain of changes seldom still loads
    if (is_short) {
        options[count++] = "-seed=1";
        options[count++] = "-use_cmp=0"; // what is compared includes addresses, which vary
        options[count++] = sn_format(context, "-runs=%d", fuzzed.short_runs);
    }
    for (int i = 1; i < *argc; i++) options[count++] = (*argv)[i];
    *argc = count;
    *argv = options;
    return 0;
}
