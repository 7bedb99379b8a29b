// Prints what n and 10 n of each dimension cost to import, bake, check and load.
//
//   limits_growth [NAME [FOLDER]]
//
// The inputs are written in FOLDER, which is left as it is; by default in one that is removed.
#include "bake/bake.h"
#include "check/check.h"
#include "dimensions.h"
#include "formats/import.h"
#include "formats/script/script.h"
#include "sinew/sinew.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { IMPORT, BAKE, CHECK, LOAD, STAGES };
enum { MOST_ROUNDS = 5 };

#define ENOUGH_SECONDS 0.3           // after which no further round begins
#define LEAST_SECONDS_TO_JUDGE 0.002 // of 10 n

typedef struct watch {
    clock_t last;
    double *best;
} watch;

static void lap(watch *w, int stage) {
    const clock_t now = clock();
    w->best[stage] = fmin(w->best[stage], (double)(now - w->last) / CLOCKS_PER_SEC);
    w->last = now;
}

static bool read_script(sn_reader *reader, const char *model, const sn_pack *pack) {
    const char *path = sn_path_beside(reader->context, model, "a.script");
    sn_file file;
    sn_script script;
    return path && sn_read_file(reader, path, (sn_place){0}, &file) &&
           sn_read_script(reader->context, &file, pack, &script);
}

static sn_pack *open_library(sn_reader *reader, const char *model) {
    const char *path = sn_path_beside(reader->context, model, "b.yaml");
    sn_file file;
    if (!path || !sn_read_file(reader, path, (sn_place){0}, &file)) return NULL;
    file = as_library(reader->context, file, 0);
    return sn_pack_view(file.bytes, file.size, NULL, NULL);
}

static bool run_stages(sn_context *context, const dimension *d, const char *path, watch *w) {
    sn_reader reader = {.context = context};
    sn_file file;
    sn_scene scene;
    sn_baked baked;
    const bool is_read = sn_read_file(&reader, path, (sn_place){0}, &file) &&
                         sn_import(&reader, &file, (sn_conversion){0}, &scene);
    lap(w, IMPORT);
    const bool is_baked = is_read && sn_bake(context, &scene, NULL, &baked);
    lap(w, BAKE);
    if (!is_baked || d->kind == FAULTY) return is_baked != (d->kind == FAULTY);
    const bool is_checked = (!scene.graph && !strstr(path, ".riv")) ||
                            sn_check_path(&(sn_checkup){.reader = &reader}, path);
    sn_pack *library = d->kind == ATTACHING ? open_library(&reader, path) : NULL;
    lap(w, CHECK);
    sn_pack *pack = sn_pack_view(baked.bytes, baked.size, NULL, NULL);
    const bool is_loaded = pack && (d->kind != SCRIPTED || read_script(&reader, path, pack)) &&
                           (d->kind != ATTACHING || sn_attach_library(pack, library, NULL));
    lap(w, LOAD);
    sn_pack_close(pack);
    sn_pack_close(library);
    return is_checked && is_loaded;
}

static bool measure(const dimension *d, int64_t n, const char *folder, double *best) {
    char path[512];
    snprintf(path, sizeof path, "%s/%s", folder, d->recipe.file);
    for (int stage = 0; stage < STAGES; stage++) best[stage] = INFINITY;
    bool done = write_recipe(&d->recipe, n, folder);
    const clock_t end = clock() + (clock_t)(ENOUGH_SECONDS * CLOCKS_PER_SEC);
    for (int round = 0; done && round < MOST_ROUNDS && (round < 2 || clock() < end); round++) {
        sn_context context = {0};
        done = run_stages(&context, d, path, &(watch){clock(), best});
        for (const sn_message *m = context.messages; !done && m; m = m->next) {
            if (m->is_error) fprintf(stderr, "%s\n", m->text);
        }
        sn_context_free(&context);
    }
    return done;
}

static bool compare(const dimension *d, const char *folder) {
    double small[STAGES], large[STAGES], small_sum = 0, large_sum = 0;
    if (!measure(d, d->n, folder, small) || !measure(d, 10 * d->n, folder, large))
        return printf("%-28s failed\n", d->name), false;
    printf("%-28s %6lld", d->name, (long long)d->n);
    for (int stage = 0; stage < STAGES; stage++) {
        if (isfinite(large[stage])) small_sum += small[stage], large_sum += large[stage];
        if (isfinite(large[stage]) && large[stage] >= LEAST_SECONDS_TO_JUDGE) {
            printf(" %8.0f %5.1fx", 1000 * large[stage], large[stage] / small[stage]);
        } else {
            printf(" %15s", "-");
        }
    }
    printf(" %8.0f %5.1fx\n", 1000 * large_sum, large_sum / small_sum);
    fflush(stdout);
    return true;
}

int main(int argc, char **argv) {
    // Or only the smaller size would reuse its pages, and the larger be timed with the system's.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    printf("Milliseconds of processor time for 10 n, and how many times that of n\n");
    printf("%-28s %6s %15s %15s %15s %15s %15s\n", "", "n", "import", "bake", "check", "load",
           "all");
    bool done = true;
    for (const dimension *d = dimensions; d < dimensions + dimension_count; d++) {
        if (argc > 1 && strcmp(d->name, argv[1]) != 0) continue;
        char own[] = "/tmp/sinew-limits-XXXXXX";
        const char *folder = argc > 2 ? argv[2] : mkdtemp(own);
        done &= folder && compare(d, folder);
        if (folder == own) remove_bulk(own);
    }
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
