#include "faults/support/commands.h"

#include "base/hash.h"
#include "support/fbx_binary.h"
#include "support/gltf_builder.h"
#include "support/rive_files.h"
#include "support/running.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_WORDS = 24, MAX_LINE = 256 };

int __real_main(int count, char **words);

static sn_file copy_in(sn_context *context, const char *path) {
    sn_file file;
    assert_done(context,
                sn_read_file(&(sn_reader){.context = context}, path, (sn_place){0}, &file));
    scratch_file(context, strrchr(path, '/') + 1, file.bytes, file.size);
    return file;
}

static void write_as(sn_context *context, const char *name, sn_file file) {
    scratch_file(context, name, file.bytes, file.size);
}

static void write_models(sn_context *context) {
    const char *fbx = (const char *)copy_in(context, "tests/faults/arm.fbx").bytes;
    write_as(context, "binary.fbx", binary_fbx(context, "binary.fbx", fbx, 7500));
    write_as(context, "model.gltf", build_gltf(context, varied_gltf));
    write_as(context, "model.glb", build_glb(context, varied_gltf));
    write_as(context, "puppet.riv", whole_puppet(context, true));
    write_arm(context);
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    scratch_file(context, "side.bin", corners, sizeof corners);
    scratch_text(
        context, "side.gltf",
        double_quoted(context,
                      "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}],"
                      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
                      "'buffers': [{'uri': 'side.bin', 'byteLength': 36}],"
                      "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'accessors': ["
                      "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}]}"));
}

static void write_graphs(sn_context *context) {
    static const char *const cast[] = {"figure",    "machine", "matcher", "creature",
                                       "sequencer", "climber", "tumbler", "stranger"};
    for (size_t i = 0; i < SN_COUNT_OF(cast); i++)
        copy_in(context, sn_format(context, "tests/cast/%s.yaml", cast[i]));
    copy_in(context, "tests/fixtures/v1/lever.yaml");
    copy_in(context, "docs/faulty-guard.yaml");
    write_hero(context);
    scratch_text(context, "hero.script",
                 "1 speed 1.5\n1 aim 0 1 2\n2 @save\n2 attack\n3 base.play walk 0.1\n4 @restore\n"
                 "4 @end\n");
    scratch_text(context, "lending.script", "1 @bind gait waddle\n2 @detach\n3 @attach\n");
    scratch_text(context, "wrong.yaml",
                 "sinew: 1\nrig: [{name: a}, {name: b, parent: c}]\ninptus: {}\n"
                 "layers: [{states: {one: nothing}, transitions: [{from: one, to: two}]}]\n");
    scratch_text(context, "mocap.yaml",
                 "sinew: 1\ncharacter: arm.bvh\n"
                 "clips: {cut: {file: arm.fbx}, tidy: {from: arm, seamless: true}}\n");
}

void write_inputs(sn_context *context) {
    write_models(context);
    write_graphs(context);
    assert_int_equal(mkdir(scratch_path(context, "project"), 0700), 0);
    scratch_text(context, "project/a.yaml", "sinew: 1\nextends: ../hero.yaml\n");
    scratch_text(context, "project/other.yaml", "jobs: []\n");
    scratch_text(context, "project/package.json",
                 "{\"dependencies\": {\"@rive-app/canvas\": \"2\"}}");
    setenv("SINEW_VIEWER",
           scratch_text(context, "page",
                        "<script type=\"application/json\" id=\"sinew-data\">null</script>"),
           1);
    output_of(context, "bake hero.yaml -o hero.snp");
    output_of(context, "bake hero.yaml --no-poses -o timing.snp");
    output_of(context, "bake hero.yaml --library -o clips.snp");
    output_of(context, "play hero.snp --steps 1 --save first.bin");
    output_of(context, "play hero.snp --steps 2 --save second.bin");
    assert_int_equal(mkdir(scratch_path(context, "out"), 0700), 0);
}

static void redirect(int descriptor, const char *path) {
    const int file = open(path, O_RDWR | O_CREAT | O_TRUNC | O_APPEND, 0600);
    if (file < 0 || dup2(file, descriptor) < 0) abort();
    close(file);
}

int move_into(const char *folder) {
    const int earlier = fcntl(STDERR_FILENO, F_DUPFD, 100);
    if (chdir(folder) != 0) abort();
    redirect(STDOUT_FILENO, ".out");
    redirect(STDERR_FILENO, ".err");
    return earlier;
}

int run_line(const char *line) {
    char text[MAX_LINE], *words[MAX_WORDS + 1] = {0}, *rest;
    snprintf(text, sizeof text, "sinew %s", line);
    int count = 0;
    for (char *word = strtok_r(text, " ", &rest); word && count < MAX_WORDS;
         word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    return __real_main(count, words);
}

size_t take_printed(int descriptor, size_t from, char text[MAX_PRINTED]) {
    const ssize_t size = pread(descriptor, text, MAX_PRINTED - 1, (off_t)from);
    if (size < 0 || (size > 0 && ftruncate(descriptor, (off_t)from) != 0)) abort();
    text[size] = 0;
    return (size_t)size;
}

static uint64_t digest_of_file(const char *path) {
    const int file = open(path, O_RDONLY);
    char bytes[4096];
    uint64_t digest = 0;
    for (ssize_t got; (got = read(file, bytes, sizeof bytes)) > 0;)
        digest = sn_hash(digest, bytes, (size_t)got);
    close(file);
    return digest;
}

static uint64_t sum_over(const char *folder, uint64_t (*visit)(const char *path, bool is_folder)) {
    DIR *entries = opendir(folder);
    if (!entries) abort();
    uint64_t sum = 0;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        char path[PATH_MAX];
        struct stat status;
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        const uint64_t part = visit(path, lstat(path, &status) == 0 && S_ISDIR(status.st_mode));
        sum += sn_hash(part, entry->d_name, strlen(entry->d_name));
    }
    closedir(entries);
    return sum;
}

static uint64_t digest_of_entry(const char *path, bool is_folder) {
    return is_folder ? digest_of(path) : digest_of_file(path);
}

uint64_t digest_of(const char *folder) {
    return sum_over(folder, digest_of_entry);
}

static uint64_t remove_entry(const char *path, bool is_folder) {
    if (is_folder) empty_folder(path);
    if (remove(path) != 0) abort();
    return 0;
}

void empty_folder(const char *folder) {
    sum_over(folder, remove_entry);
}
