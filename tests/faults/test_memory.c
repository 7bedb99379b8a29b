// The tools and the builder, as each allocation fails. actor/test_allocation.c has the runtime.
#include "base/hash.h"
#include "faults/support/commands.h"
#include "faults/support/starving.h"
#include "support/built_fixture.h"
#include "support/cast.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// SINEW_ONLY names a part of the lines that are wanted.
static void starve_lines(sn_context *context, hungry_job *job, int status,
                         const char *const *lines) {
    write_inputs(context);
    const char *only = getenv("SINEW_ONLY");
    int64_t faults = 0;
    for (; *lines; lines++) {
        if (!only || strstr(*lines, only)) faults += starve(context, job, *lines, status);
    }
    assert_int_equal(faults, 0);
}

#define STARVE(status, ...)                                                                        \
    starve_lines(context, run_line, status, (const char *const[]){__VA_ARGS__, NULL})

// A sample fails a place when it is first met, so the graph with the most sections goes first.
TEST(importing_and_baking) {
    STARVE(0, "bake machine.yaml -o out/a.snp --json", "bake model.glb -o out/a.snp",
           "bake model.gltf -o out/a.snp", "bake side.gltf -o out/a.snp",
           "bake arm.bvh -o out/a.snp", "bake arm.bvh *.fbx -o out/a.snp",
           "bake arm.fbx -o out/a.snp", "bake binary.fbx arm.bvh -o out/a.snp",
           "bake puppet.riv -o out/a.snp", "bake mocap.yaml -o out/a.snp",
           "bake lever.yaml -o out/a.snp --header out/a.h --depfile out/a.d",
           "bake matcher.yaml -o out/a.snp", "bake creature.yaml -o out/a.snp",
           "bake sequencer.yaml -o out/a.snp", "bake climber.yaml -o out/a.snp",
           "bake tumbler.yaml -o out/a.snp", "link timing.snp clips.snp -o out/a.snp",
           "retarget stranger.yaml figure.yaml -o out/a.glb");
}

TEST(refusing) {
    STARVE(1, "info wrong.yaml", "pose hero.yaml --clip wlak", "play hero.snp --script wrong.yaml",
           "diff hero.snp first.bin second.bin");
}

TEST(playing_and_describing) {
    const sn_baked machine = bake_cast(context, CAST_MACHINE),
                   stranger = bake_cast(context, CAST_STRANGER);
    scratch_file(context, "machine.snp", machine.bytes, machine.size);
    scratch_file(context, "stranger.snp", stranger.bytes, stranger.size);
    STARVE(0, "play hero.snp --script hero.script --json --joints head --save out/a.bin",
           "play timing.snp --library clips.snp --restore first.bin --steps 2",
           "play machine.snp --library stranger.snp --script lending.script --steps 3 --json",
           "play puppet.riv --steps 2 --json", "info hero.yaml", "info puppet.riv --json",
           "pose model.glb --vertices --json", "pose arm.fbx --exact", "init arm.bvh -o out/a.yaml",
           "graph hero.yaml -o out/a.md", "graph faulty-guard.yaml -o out/a.dot",
           "graph puppet.riv -o out/a.dot");
}

TEST(checking) {
    STARVE(0, "check faulty-guard.yaml --sarif out/a.sarif --design out", "check puppet.riv --json",
           "check hero.snp wrong.yaml", "check project");
}

TEST(exporting) {
    STARVE(0, "export model.glb -o out/a.glb", "export hero.snp --script hero.script -o out/a.glb",
           "export arm.fbx -o out/a.bvh", "export hero.yaml -o out/a.riv",
           "export hero.yaml --target godot -o out/a", "export hero.yaml --target unity -o out/a",
           "export hero.snp --target unreal -o out/a", "view hero.yaml -o out/a.html");
}

TEST(drawing) {
    STARVE(0, "render arm.fbx --size 16 --frames 2 -o out/a.png",
           "render arm.bvh --size 16 --frames 2 -o out/a.gif");
}

static int bake_and_print(sn_builder *builder, const void **bytes, size_t *size) {
    sn_error error;
    *bytes = sn_builder_bake(builder, NULL, size, &error);
    if (*bytes) return printf("%016" PRIx64 "\n", sn_hash(0, *bytes, *size)) < 0;
    fputs(error.message, stderr);
    return error.status == SN_ERROR_MEMORY ? 1 : 2;
}

// The fixture; a variant of it; and a builder that takes its character from the first one's pack.
static int build(const char *line) {
    (void)line;
    sn_error error = {.status = SN_ERROR_MEMORY};
    const void *bytes;
    size_t size;
    sn_builder *base = sn_builder_create(&(sn_builder_desc){.name = "Fixture"}, &error);
    build_fixture(base);
    int status = base ? bake_and_print(base, &bytes, &size) : 1;
    sn_pack *pack = status == 0 ? sn_pack_view(bytes, size, NULL, &error) : NULL;
    const sn_builder_desc others[] = {{.extends = base}, {.character.pack = pack}};
    for (size_t i = 0; status == 0 && i < SN_COUNT_OF(others); i++) {
        sn_builder *other = pack ? sn_builder_create(&others[i], &error) : NULL;
        sn_build_clip(other, &(sn_clip_desc){.name = "rest", .duration = SN_IN_SECONDS(1)});
        status = other ? bake_and_print(other, &bytes, &size) : 1;
        sn_builder_destroy(other);
    }
    sn_pack_close(pack);
    sn_builder_destroy(base);
    fputs(error.message, stderr);
    return error.status == SN_ERROR_MEMORY ? status : 2;
}

TEST(building) {
    starve_lines(context, build, 0, (const char *const[]){"builder", NULL});
}

int __wrap_main(void) {
    RUN_TESTS(CASE(importing_and_baking), CASE(refusing), CASE(playing_and_describing),
              CASE(checking), CASE(exporting), CASE(drawing), CASE(building));
}
