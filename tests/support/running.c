#include "support/running.h"

#include "support/gltf_builder.h"
#include "support/models.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 32, MAX_TERMINAL_TEXT = 2048 };

static void split_words(char *line, char **words) {
    for (int count = 0; *line; count++) {
        assert_true(count < MAX_WORDS);
        bool quoted = *line == '\'';
        words[count] = line + quoted;
        line = words[count] + strcspn(words[count], quoted ? "'" : " ");
        if (*line) *line++ = 0;
        line += strspn(line, " ");
    }
}

static int open_output(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_true(descriptor >= 0);
    return descriptor;
}

static int open_stdout(sn_context *context, run_setting setting) {
    int ends[2], captured = open_output(scratch_path(context, ".out"));
    if (!setting.stdout_closed && !setting.stdout_path) return captured;
    close(captured);
    if (setting.stdout_path) return open(setting.stdout_path, O_WRONLY);
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    return ends[1];
}

static int open_terminal(int *screen) {
    *screen = posix_openpt(O_RDWR | O_NOCTTY);
    if (*screen < 0) skip(); // a bare chroot has no terminals
    assert_true(grantpt(*screen) == 0 && unlockpt(*screen) == 0);
    return open(ptsname(*screen), O_WRONLY | O_NOCTTY);
}

static const char *read_terminal(sn_context *context, int screen) {
    char *text = sn_alloc(context, MAX_TERMINAL_TEXT + 1, 1);
    size_t used = 0;
    for (ssize_t got; (got = read(screen, text + used, MAX_TERMINAL_TEXT - used)) > 0;) {
        used += (size_t)got;
    }
    close(screen);
    return text;
}

static void become_sinew(const char *folder, run_setting setting, char **words, int out, int err) {
    unsetenv("SINEW_ISA");
    unsetenv("NO_COLOR");
    setenv("TERM", "xterm", 1);
    if (setting.variable) setenv(setting.variable, setting.value, 1);
    if (words[0] && chdir(folder) == 0 && dup2(out, STDOUT_FILENO) >= 0 &&
        dup2(err, STDERR_FILENO) >= 0) {
        execv(words[0], words);
    }
    _exit(127);
}

run_result run_sinew_with(sn_context *context, run_setting setting, const char *line) {
    const char *program = getenv("SINEW"), *folder = scratch_path(context, "");
    char *words[MAX_WORDS + 2] = {realpath(program ? program : "build/sinew", NULL)};
    if (!words[0]) fail_msg("set SINEW to the path of the sinew program");
    split_words(sn_format(context, "%s", line), words + 1);
    int screen = -1, status = 0, out = open_stdout(context, setting);
    int err =
        setting.on_terminal ? open_terminal(&screen) : open_output(scratch_path(context, ".err"));

    pid_t child = fork();
    if (child == 0) become_sinew(folder, setting, words, out, err);
    close(out);
    close(err);
    free(words[0]);
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    run_result result = {WEXITSTATUS(status), scratch_bytes(context, ".out", NULL),
                         setting.on_terminal ? read_terminal(context, screen)
                                             : scratch_bytes(context, ".err", NULL)};
    // A sanitizer exits with 1, as bad input does.
    if (!WIFEXITED(status) || strstr(result.err, "Sanitizer") ||
        strstr(result.err, "runtime error:")) {
        fail_msg("sinew %s crashed:\n%s", line, result.err);
    }
    return result;
}

run_result run_sinew(sn_context *context, const char *line) {
    return run_sinew_with(context, (run_setting){0}, line);
}

static run_result run_expecting(sn_context *context, int status, const char *line) {
    run_result result = run_sinew(context, line);
    if (result.status != status) {
        fail_msg("sinew %s exits with %d, not %d:\n%s", line, result.status, status, result.err);
    }
    return result;
}

const char *output_of(sn_context *context, const char *line) {
    return run_expecting(context, 0, line).out;
}

const char *failure_of(sn_context *context, int status, const char *line) {
    run_result result = run_expecting(context, status, line);
    assert_string_equal(result.out, "");
    return result.err;
}

json_t *json_lines_of(sn_context *context, const char *line) {
    static json_t *kept; // until the program ends
    if (!kept) kept = json_array();
    json_t *values = json_array();
    json_array_append_new(kept, values);
    for (const char *text = output_of(context, sn_format(context, "%s --json", line)); *text;) {
        size_t length = strcspn(text, "\n");
        json_error_t error;
        json_t *value = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
        if (!value) fail_msg("not JSON (%s): %s", error.text, text);
        json_array_append_new(values, value);
        assert_int_equal(text[length], '\n');
        text += length + 1;
    }
    return values;
}

json_t *json_of(sn_context *context, const char *line) {
    json_t *values = json_lines_of(context, line);
    assert_int_equal(json_array_size(values), 1);
    return json_array_get(values, 0);
}

json_t *value_at(json_t *json, const char *path) {
    for (const char *part = path; json && *part;) {
        size_t length = strcspn(part, "/");
        json = json_is_array(json) ? json_array_get(json, strtoul(part, NULL, 10))
                                   : json_object_getn(json, part, length);
        part += length + (part[length] == '/');
    }
    if (!json) fail_msg("nothing at %s", path);
    return json;
}

double number_at(json_t *json, const char *path) {
    json_t *value = value_at(json, path);
    if (!json_is_number(value)) fail_msg("no number at %s", path);
    return json_number_value(value);
}

const char *text_at(json_t *json, const char *path) {
    const char *text = json_string_value(value_at(json, path));
    if (!text) fail_msg("no string at %s", path);
    return text;
}

size_t count_at(json_t *json, const char *path) {
    json_t *value = value_at(json, path);
    if (!json_is_array(value)) fail_msg("no array at %s", path);
    return json_array_size(value);
}

void check_numbers(json_t *json, const char *path, const double *expected, size_t count,
                   double tolerance, const char *file, int line) {
    check_near((double)count_at(json, path), (double)count, 0, "the count", file, line);
    for (size_t i = 0; i < count; i++) {
        double actual = number_at(json_array_get(value_at(json, path), i), "");
        check_near(actual, expected[i], tolerance, path, file, line);
    }
}

const char *scratch_bytes(sn_context *context, const char *name, size_t *size) {
    sn_file file = read_whole(context, scratch_path(context, name));
    if (size) *size = file.size;
    return (const char *)file.bytes;
}

bool scratch_exists(sn_context *context, const char *name) {
    return access(scratch_path(context, name), F_OK) == 0;
}

void write_arm(sn_context *context) {
    scratch_text(context, "arm.bvh",
                 "HIERARCHY\n"
                 "ROOT base {\n"
                 "  OFFSET 0 0 0\n"
                 "  CHANNELS 3 Xposition Yposition Zposition\n"
                 "  JOINT elbow {\n"
                 "    OFFSET 0 1 0\n"
                 "    CHANNELS 3 Zrotation Xrotation Yrotation\n"
                 "    End Site { OFFSET 0 1 0 }\n"
                 "  }\n"
                 "}\n"
                 "MOTION\nFrames: 3\nFrame Time: 0.5\n"
                 "0 0 0 0 0 0\n0 0 0 45 0 0\n0 0 0 90 0 0\n");
}

void write_hero(sn_context *context) {
    scratch_text(
        context, "hero.yaml",
        "sinew: 1\n"
        "name: Hero\n"
        "rig: [{name: root}, {name: head, parent: root, at: [0, 1, 0]}]\n"
        "inputs:\n"
        "  speed: {type: number, default: 0, min: 0, max: 2}\n"
        "  attack: trigger\n"
        "  grounded: true\n"
        "  aim: [0.1, 2, 3]\n"
        "clips:\n"
        "  idle: {duration: 1, loop: true, keys: {head: {rotate_y: [[0, 0], [0.5, 20], [1, 0]]}}}\n"
        "  walk: {duration: 1, loop: true, keys: {root: {rotate_x: [[0, 0], [0.5, 30], [1, 0]]}}}\n"
        "  lunge: {duration: 0.5, keys: {root: {move_z: [[0, 0], [0.5, 1]]}}}\n"
        "layers:\n"
        "  - name: base\n"
        "    states:\n"
        "      stand: idle\n"
        "      strike: lunge\n"
        "      move: {blend: speed, points: [{at: 0, play: idle}, {at: 2, play: walk}]}\n"
        "    transitions:\n"
        "      - {from: any, to: strike, when: attack}\n"
        "      - {from: strike, to: stand, at: end}\n"
        "      - {from: stand, to: move, when: speed > 0}\n");
}

void write_model(sn_context *context, const char *members) {
    sn_file file = build_gltf(context, members);
    scratch_file(context, "model.gltf", file.bytes, file.size);
}
