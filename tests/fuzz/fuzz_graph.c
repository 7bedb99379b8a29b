#include "bake/bake.h"
#include "bake/match/job.h"
#include "formats/import.h"
#include "fuzz/support/mutation.h"
#include "fuzz/support/playing.h"

#include <string.h>
#include <unistd.h>

#define KEYS "tests/fixtures/v1/keys/"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
bool __real_sn_check_graph(sn_context *context, const sn_scene *scene);
bool __wrap_sn_check_graph(sn_context *context, const sn_scene *scene);
bool __real_sn_find_passages(sn_match_job *job);
bool __wrap_sn_find_passages(sn_match_job *job);
const char *__wrap_sn_path_beside(sn_context *context, const char *file, const char *relative);

// A graph may name any file at all. A fuzzed one gets only those of the cast, the seeds and the
// fixtures.
const char *__wrap_sn_path_beside(sn_context *context, const char *file, const char *relative) {
    (void)file;
    const char *slash = strrchr(relative, '/'), *name = slash ? slash + 1 : relative;
    static const char *const folders[] = {"tests/cast/", SEEDS, KEYS};
    if (strcmp(name, "..") == 0) return SEEDS;
    for (size_t i = 0; i < SN_COUNT_OF(folders); i++) {
        const char *path = sn_format(context, "%s%s", folders[i], name);
        if (access(path, F_OK) == 0) return path;
    }
    return sn_format(context, SEEDS "%s", name);
}

// A line can ask for a day's frames to be indexed, which is slow but no fault.
bool __wrap_sn_find_passages(sn_match_job *job) {
    enum { MAX_MATCHED_FRAMES = 1000 };
    return __real_sn_find_passages(job) &&
           (job->record.frame_count <= MAX_MATCHED_FRAMES ||
            SN_FAIL(job->context, job->place, "too many frames to fuzz"));
}

// After a mistake the reader compiles the graph, to find the others. That costs what baking does.
bool __wrap_sn_check_graph(sn_context *context, const sn_scene *scene) {
    return is_small(scene) && __real_sn_check_graph(context, scene);
}
// NOLINTEND(bugprone-reserved-identifier)

static void make_seeds(sn_context *context) {
    add_seed_files(context, SEEDS "*.yaml");
    add_seed_files(context, "tests/cast/*.yaml");
    add_seed_files(context, "tests/fixtures/v1/lever.yaml");
    // Those without takes, which the seeds have of their own.
    static const char *const names[] = {"bodies", "gaits",   "mast", "motions",
                                        "shapes", "solvers", "unit"};
    for (size_t i = 0; i < SN_COUNT_OF(names); i++)
        add_seed_files(context, sn_format(context, KEYS "%s.yaml", names[i]));
}

const fuzz_target fuzzed = {.sources = "src/formats/yaml src/document src/bake/graph",
                            .max_size = 6144,
                            .short_runs = 120,
                            .make_seeds = make_seeds};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    mutant m = mutant_of(data, size, max_size, seed);
    mutate_text(&m);
    return m.size;
}

static void try_graph(sn_context *context, const sn_file *file) {
    sn_scene scene;
    sn_reader reader = {.context = context};
    if (!check_outcome(context, sn_import(&reader, file, (sn_conversion){0}, &scene))) return;
    const sn_pack *pack = bake_if_small(context, &scene);
    if (pack) play_and_check(context, pack);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_file(SEEDS "fuzzed.yaml", data, size, try_graph);
}
