// Files of every kind, cut at every length. Each is refused by name, or else is played.
#include "faults/support/commands.h"
#include "formats/files.h"
#include "support/acting.h"
#include "support/cast.h"
#include "support/running.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef SN_SANITIZED
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum { SAMPLED_CUTS = 40 / SPARSENESS };

// Which of a file's beginnings may be taken.
typedef enum tolerance {
    NONE,
    SAME, // one that plays as the whole does, having lost only padding or what is not read
    ANY   // text without a closing mark, whose beginning may be a whole file
} tolerance;

static const char *fault_of(const char *name, tolerance allowed, int status, const char *whole) {
    static char out[MAX_PRINTED], err[MAX_PRINTED];
    take_printed(STDOUT_FILENO, 0, out);
    take_printed(STDERR_FILENO, 0, err);
    const bool needs_a_clip = status == 2 && strstr(err, "choose one with --clip");
    if (status != 0)
        return (needs_a_clip || (status == 1 && strstr(err, name))) && !out[0] ? NULL : err;
    if (strstr(err, "overflow")) return err;
    return allowed == ANY || (allowed == SAME && strcmp(out, whole) == 0) ? NULL : "it was taken";
}

static int cut_shorter(const char *folder, const char *name, tolerance allowed, const char *line) {
    static char whole[MAX_PRINTED];
    const int complaints = move_into(folder), file = open(name, O_RDWR);
    const off_t size = lseek(file, 0, SEEK_END);
    const off_t stride = is_exhaustive() ? 1 : (size / SAMPLED_CUTS) | 1;
    const char *fault = run_line(line) == 0 ? NULL : "the whole was refused";
    take_printed(STDOUT_FILENO, 0, whole);
    char stem[64]; // a side file's fault is told of its model
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, ".") + 1, name);
    off_t length = size - 1, cuts = 0, taken = 0;
    for (; !fault && length >= 0 && ftruncate(file, length) == 0; length -= stride, cuts++) {
        const int status = run_line(line);
        fault = fault_of(stem, allowed, status, whole);
        taken += status == 0;
    }
    if (fault)
        dprintf(complaints, "%s at %lld bytes: %s\n", name, (long long)length + stride, fault);
    dprintf(complaints, "%lld cuts, %lld played: %s\n", (long long)cuts, (long long)taken, name);
    return fault || length >= 0;
}

static void cut(sn_context *context, const char *name, tolerance allowed, const char *line) {
    size_t size;
    const char *folder = scratch_path(context, ""), *bytes = scratch_bytes(context, name, &size);
    line = sn_format(context, "%s --json",
                     line ? line : sn_format(context, "play %s --steps 3", name));
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL); // cmocka would catch it
        const int failure = cut_shorter(folder, name, allowed, line);
        (is_exhaustive() ? exit : _exit)(failure); // `exit` looks for leaks, which is slow
    }
    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    if (status != 0) fail_msg("sinew %s:\n%s", line, scratch_bytes(context, ".err", NULL));
    scratch_file(context, name, bytes, size);
}

static const char *const actors[] = {"sequencer", "machine", "matcher",
                                     "creature",  "climber", "tumbler"};

TEST(models) {
    write_inputs(context);
    cut(context, "model.glb", NONE, NULL);
    cut(context, "model.gltf", NONE, NULL);
    cut(context, "side.bin", NONE, "play side.gltf --steps 3");
    cut(context, "arm.fbx", SAME, NULL);
    cut(context, "binary.fbx", SAME, NULL);
    cut(context, "arm.bvh", ANY, NULL);
    cut(context, "puppet.riv", ANY, NULL);
}

TEST(graphs) {
    write_inputs(context);
    cut(context, "lever.yaml", ANY, NULL);
    for (size_t i = 0; is_exhaustive() && i < SN_COUNT_OF(actors); i++)
        cut(context, sn_format(context, "%s.yaml", actors[i]), ANY, NULL);
}

static sn_file fixture(sn_context *context, const char *name, const char *kind) {
    const char *path = sn_format(context, "tests/fixtures/v1/%s.%s", name, kind);
    sn_file file;
    assert_done(context,
                sn_read_file(&(sn_reader){.context = context}, path, (sn_place){0}, &file));
    scratch_file(context, strrchr(path, '/') + 1, file.bytes, file.size);
    return file;
}

TEST(packs_snapshots_and_recordings_of_version_1) {
    for (size_t i = 0; i < (is_exhaustive() ? SN_COUNT_OF(actors) : 1); i++) {
        const char *name = actors[i];
        fixture(context, name, "snp");
        fixture(context, name, "recording");
        cut(context, sn_format(context, "%s.recording", name), ANY,
            sn_format(context, "play %s.snp --script %s.recording --steps 3", name, name));
    }
    fixture(context, "painted", "snp");
    fixture(context, "sequencer", "snapshot");
    cut(context, "painted.snp", NONE, NULL);
    cut(context, "sequencer.snapshot", NONE, "play sequencer.snp --restore sequencer.snapshot");
}

// The rest of the block is poisoned, so that a sanitizer sees a read past the cut.
static void refuse_each_cut(sn_file file, sn_actor *actor) {
    char *bytes = malloc(file.size);
    assert_non_null(bytes);
    memcpy(bytes, file.bytes, file.size);
    for (size_t length = file.size; length-- > 0;) {
        ASAN_POISON_MEMORY_REGION(bytes + length, 1);
        if (!is_exhaustive() && length % SPARSENESS != 0) continue;
        sn_error error = {0};
        assert_false(actor ? sn_restore(actor, bytes, length, &error)
                           : sn_pack_view(bytes, length, NULL, &error) != NULL);
        assert_int_equal(error.status, SN_ERROR_CORRUPT);
    }
    free(bytes);
}

TEST(the_runtime_refuses_every_cut_of_version_1) {
    refuse_each_cut(fixture(context, "library", "snp"), NULL);
    refuse_each_cut(fixture(context, "lever", "snp"), NULL);
    for (size_t i = 0; i < SN_COUNT_OF(actors); i++) {
        const sn_file pack = fixture(context, actors[i], "snp");
        refuse_each_cut(pack, NULL);
        refuse_each_cut(
            fixture(context, actors[i], "snapshot"),
            play_pack(context, view_in_context(context, pack.bytes, pack.size, NULL)).actor);
    }
}

// It begins in mid-run, so it holds a snapshot.
TEST(a_recording) {
    write_inputs(context);
    size_t size;
    const char *bytes = scratch_bytes(context, "hero.snp", &size);
    player p = play_pack(context, view_in_context(context, bytes, size, NULL));
    step(&p, 0.25);
    size = sn_recording_size(p.pack, 16);
    const sn_recording *recording =
        sn_start_recording(p.actor, sn_alloc(context, size, 1), size, NULL);
    set_input(&p, "speed", 1.25f);
    step(&p, 0.1);
    fire(&p, "attack");
    sn_play(p.actor, 0, 1, &(sn_play_desc){.fade = SN_SECOND / 7, .speed = 2});
    sn_set_root(p.actor, (sn_root){1, 0, -2.5, 3});
    steps(&p, 3, 60);
    size = sn_write_script(recording, NULL, 0) + 1;
    char *script = sn_alloc(context, size, 1);
    sn_write_script(recording, script, size);
    scratch_text(context, "run.script", script);
    cut(context, "run.script", ANY, "play hero.snp --script run.script --steps 5");
}

// Each beginning lies in a block of its own size, so that a sanitizer sees a read past its end.
TEST(every_call_that_takes_a_snapshot_refuses_one_that_is_cut) {
    for (cast_member member = 0; member < CAST_ACTORS; member++) {
        player p = play_pack(context, cast_pack(context, member));
        const size_t size = sn_snapshot_size(p.pack),
                     crowd_size = sn_crowd_snapshot_size(&p.actor, 1);
        char *saved = sn_alloc(context, size, 1), *copy = sn_alloc(context, size, 1),
             *crowd = sn_alloc(context, crowd_size, 1);
        assert_true(sn_save(p.actor, saved, size) && sn_copy_state(p.actor, copy, size) &&
                    sn_save_crowd(&p.actor, 1, crowd, crowd_size));
        step(&p, 0.1);
        const uint64_t hash = sn_logic_hash(p.actor);
        const size_t stride = is_exhaustive() ? 1 : 29;
        for (size_t length = 0; length < crowd_size; length += length < 128 ? 1 : stride) {
            char *part = malloc(length + !length);
            sn_error error = {0};
            assert_false(
                sn_restore_crowd(&p.actor, 1, memcpy(part, crowd, length), length, &error));
            assert_int_equal(error.status, SN_ERROR_CORRUPT);
            if (length < size) {
                assert_false(sn_restore(p.actor, memcpy(part, saved, length), length, NULL));
                assert_int_equal(
                    sn_diff_snapshots(p.pack, saved, size, part, length, NULL, 0, NULL), -1);
                assert_false(sn_roll_back(p.actor, memcpy(part, copy, length), length));
                assert_false(sn_seal(part, length));
                assert_false(sn_save(p.actor, part, length));
            }
            free(part);
        }
        assert_int_equal(sn_logic_hash(p.actor), hash);
        assert_true(sn_restore_crowd(&p.actor, 1, crowd, crowd_size, NULL));
    }
}

int __wrap_main(void) {
    RUN_TESTS(CASE(models), CASE(graphs), CASE(packs_snapshots_and_recordings_of_version_1),
              CASE(the_runtime_refuses_every_cut_of_version_1), CASE(a_recording),
              CASE(every_call_that_takes_a_snapshot_refuses_one_that_is_cut));
}
