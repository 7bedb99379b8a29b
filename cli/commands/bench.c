#include "base/scalar.h"
#include "command.h"
#include "json.h"
#include "profile.h"
#include "table.h"

#include <inttypes.h>

#define FRAME_BUDGET (1.0 / 60)

// The timed frames run in a few rounds, with progress shown between them.
enum { DEFAULT_STEPS = 300, WARM_UP_STEPS = 3, ACTOR_STEPS_IN_ROUND = 1 << 20 };

static const char *const stage_names[STAGE_COUNT] = {"advance", "sample and blend", "model space",
                                                     "skinning matrices", "CPU skinning"};

typedef struct timing {
    int32_t steps;
    double frame_seconds;
    uint64_t hash;
    double stages[STAGE_COUNT];
} timing;

static bool time_crowd(const cli_crowd *crowd, timing *result) {
    cli_progress *progress = &crowd->source->session->progress;
    if (!crowd_run(crowd, WARM_UP_STEPS)) return false;
    progress_begin(progress, "timing");
    for (int32_t done = 0; done < result->steps;) {
        int32_t round = (int32_t)sn_clamp_int(ACTOR_STEPS_IN_ROUND / crowd->actor_count, 1,
                                              result->steps - done);
        double start = seconds_now();
        if (!crowd_run(crowd, round)) return false;
        result->frame_seconds += (seconds_now() - start) / result->steps;
        done += round;
        progress_update(progress, done, result->steps);
    }
    result->frame_seconds = sn_max(result->frame_seconds, 1e-9); // for a coarse clock
    result->hash = crowd_hash(crowd);
    return true;
}

static double nanoseconds_each(const cli_crowd *crowd, const timing *result) {
    return result->frame_seconds * 1e9 / crowd->actor_count;
}

static int64_t actors_in_budget(const cli_crowd *crowd, const timing *result) {
    return (int64_t)(FRAME_BUDGET / result->frame_seconds * crowd->actor_count);
}

// Where the crowd has got to, which tells whether the timing is of the usual case.
static void put_census(cli_json *json, const cli_crowd *crowd) {
    const sn_pack *pack = crowd->source->pack;
    open_array(json, "layers");
    for (int32_t layer = 0; layer < source_machine_count(crowd->source); layer++) {
        sn_layer_info info = sn_get_layer(pack, layer);
        open_object(json, NULL);
        put_text(json, "name", info.name);
        open_object(json, "states");
        for (int32_t state = 0; state < info.state_count; state++) {
            int32_t count = 0;
            for (int32_t i = 0; i < crowd->actor_count; i++)
                count += sn_is_in_state(crowd->actors[i], layer, state);
            put_integer(json, sn_state_name(pack, layer, state), count);
        }
        close_object(json);
        close_object(json);
    }
    close_array(json);
}

static void put_timing(const cli_crowd *crowd, const timing *result) {
    const cli_session *session = crowd->source->session;
    cli_json *json = &(cli_json){.context = session->context};
    open_object(json, NULL);
    put_integer(json, "actors", crowd->actor_count);
    put_integer(json, "threads", crowd->share_count);
    put_integer(json, "steps", result->steps);
    put_integer(json, "joints", crowd->info.joint_count);
    put_text(json, "isa", sn_isa_name(crowd->info.isa));
    put_float(json, "ns_per_actor", (float)nanoseconds_each(crowd, result));
    put_float(json, "ms_per_frame", (float)(result->frame_seconds * 1e3));
    put_integer(json, "actors_at_60_hz", actors_in_budget(crowd, result));
    put_hash(json, "hash", result->hash);
    put_census(json, crowd);
    if (session->settings.profile) {
        open_array(json, "stages");
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            open_object(json, NULL);
            put_text(json, "name", stage_names[stage]);
            put_float(json, "ns_per_actor", (float)result->stages[stage]);
            close_object(json);
        }
        close_array(json);
    }
    close_object(json);
}

static void print_stages(sn_context *context, const double stages[STAGE_COUNT]) {
    cli_table table = TABLE(context, "stage, on one thread", ">ns each", ">share");
    double frame = 0;
    for (int stage = 0; stage < STAGE_SKIN; stage++) frame += stages[stage];
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        add_cell(&table, "%s", stage_names[stage]);
        add_cell(&table, "%.0f", stages[stage]);
        if (stage < STAGE_SKIN && frame > 0) {
            add_cell(&table, "%.0f%%", 100 * stages[stage] / frame);
        } else {
            add_cell(&table, "extra");
        }
    }
    print_table(&table);
}

static void print_timing(const cli_crowd *crowd, const timing *result) {
    const cli_session *session = crowd->source->session;
    print_padded(crowd->source->path, 0);
    printf(": %d actor%s of %d joint%s, %d step%s, %d thread%s, %s\n\n", crowd->actor_count,
           plural(crowd->actor_count), crowd->info.joint_count, plural(crowd->info.joint_count),
           result->steps, plural(result->steps), crowd->share_count, plural(crowd->share_count),
           sn_isa_name(crowd->info.isa));
    printf("%16.0f  ns for each actor, to advance and pose it\n", nanoseconds_each(crowd, result));
    printf("%16.3f  ms a frame\n", result->frame_seconds * 1e3);
    printf("%16" PRId64 "  actors would fit in 16.7 ms\n", actors_in_budget(crowd, result));
    printf("%016" PRIx64 "  hash of the poses\n", result->hash);
    if (session->settings.profile) print_stages(session->context, result->stages);
}

static bool bench(cli_source *source) {
    const cli_settings *settings = &source->session->settings;
    if (!source_bake(source, !settings->profile)) return false;
    timing result = {.steps = settings->steps ? (int32_t)settings->steps : DEFAULT_STEPS};
    cli_crowd crowd;
    bool done = crowd_create(source, &crowd) && time_crowd(&crowd, &result) &&
                (!settings->profile || profile_crowd(&crowd, result.steps, result.stages));
    session_show_messages(source->session);
    if (done) (settings->json ? put_timing : print_timing)(&crowd, &result);
    crowd_destroy(&crowd);
    return done;
}

static bool run_bench(cli_session *session) {
    return with_source(session, bench);
}

const cli_command bench_command = {.name = "bench",
                                   .arguments = "FILE",
                                   .summary = "Time a crowd as it advances and poses",
                                   .example = "sinew bench hero.snp --actors 10000 --profile",
                                   .bit = FOR_BENCH,
                                   .run = run_bench};
