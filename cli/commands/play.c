#include "command.h"
#include "json.h"
#include "player.h"
#include "table.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINE = 1024, MAX_STATE_WIDTH = 32 };

typedef struct watched_joint {
    const char *key; // as --joints spelt it
    int32_t joint;
} watched_joint;

typedef struct playback {
    cli_player *player;
    const sn_pack *pack;
    sn_pose_out pose;
    int32_t watched_count;
    watched_joint *watched;
    int32_t state_width;
    cli_json json;
} playback;

static bool watch(playback *run, const char *name) {
    for (int32_t i = 0; i < run->watched_count; i++) {
        if (strcmp(run->watched[i].key, name) == 0) return true;
    }
    watched_joint *watched = &run->watched[run->watched_count++];
    watched->key = name;
    return source_find_joint(run->player->source, name, &watched->joint);
}

static bool watch_joints(playback *run, const char *list) {
    if (!list) return true;
    sn_context *context = run->json.context;
    char *names = sn_copy_text(context, list, strlen(list)), *rest = NULL;
    run->watched = SN_NEW(context, watched_joint, strlen(list) + 1);
    if (!names || !run->watched) return false;
    if (sn_find_joint(run->pack, list) != SN_NONE) return watch(run, list); // it may hold a comma
    bool found = true;
    for (char *name = strtok_r(names, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        if (sn_find_joint(run->pack, name) == SN_NONE) name += strspn(name, " ");
        found &= watch(run, name);
    }
    return found;
}

static uint64_t pose_hash(const playback *run) {
    return sn_pose_hash(run->player->actor, run->pose.model, run->pose.morph_weights);
}

static void put_layer(playback *run, int32_t layer, const sn_layer_status *status) {
    cli_json *json = &run->json;
    open_object(json, NULL);
    put_text(json, "name", sn_get_layer(run->pack, layer).name);
    put_text(json, "state", status->state_name);
    open_array(json, "clips");
    for (int32_t i = 0; i < status->clip_count; i++) {
        const sn_playing_clip *clip = &status->clips[i];
        open_object(json, NULL);
        put_text(json, "name", sn_get_clip(run->pack, clip->clip).name);
        put_seconds(json, "time", clip->time);
        put_float(json, "weight", clip->weight);
        put_float(json, "speed", clip->speed);
        close_object(json);
    }
    close_array(json);
    close_object(json);
}

// A long step comes in several batches, each in layer order, so the layers are gathered here.
static void put_events(playback *run) {
    cli_json *json = &run->json;
    open_array(json, "events");
    for (int32_t layer = 0; layer < sn_layer_count(run->pack); layer++) {
        for (size_t i = 0; i < run->player->event_count; i++) {
            const sn_event *event = &run->player->events[i];
            if (event->layer != layer) continue;
            open_object(json, NULL);
            put_text(json, "name", event->name);
            put_text(json, "type", sn_event_type_name(event->type));
            put_text(json, "layer", sn_get_layer(run->pack, layer).name);
            put_seconds(json, "time", event->time);
            put_unsigned(json, "id", event->id);
            close_object(json);
        }
    }
    close_array(json);
}

static void put_watched(playback *run) {
    cli_json *json = &run->json;
    open_object(json, "joints");
    for (int32_t i = 0; i < run->watched_count; i++) {
        sn_transform transform = sn_decompose(&run->pose.model[run->watched[i].joint]);
        open_object(json, run->watched[i].key);
        put_placement(json, &transform);
        close_object(json);
    }
    close_object(json);
}

static void put_step(playback *run) {
    cli_json *json = &run->json;
    const sn_actor *actor = run->player->actor;
    sn_layer_status status;
    open_object(json, NULL);
    put_integer(json, "step", run->player->step);
    put_seconds(json, "time", sn_actor_time(actor));
    open_array(json, "layers");
    for (int32_t i = 0; sn_get_layer_status(actor, i, &status); i++) put_layer(run, i, &status);
    close_array(json);
    put_events(run);
    open_object(json, "root");
    put_vec3(json, "position", (sn_vec3){0});
    put_float(json, "yaw", 0);
    close_object(json);
    put_watched(run);
    put_hash(json, "logic_hash", sn_logic_hash(actor));
    put_hash(json, "hash", pose_hash(run));
    close_object(json);
}

static int32_t widest_state(const playback *run) {
    char now[MAX_LINE];
    player_describe_states(run->player, now, sizeof now);
    int32_t widest = text_width(now) > text_width("state") ? text_width(now) : text_width("state");
    for (int32_t i = 0; i < sn_get_layer(run->pack, 0).state_count; i++) {
        int32_t width = text_width(sn_state_name(run->pack, 0, i));
        if (width > widest && width <= MAX_STATE_WIDTH) widest = width;
    }
    return widest;
}

static void print_heading(playback *run) {
    char heading[MAX_LINE];
    run->state_width = widest_state(run);
    snprintf(heading, sizeof heading, "%6s  %9s  %-16s  %-*s  clips\n", "step", "time", "hash",
             run->state_width, "state");
    print_styled(stdout, STYLE_HEADING, heading);
}

static void print_details(const playback *run) {
    for (size_t i = 0; i < run->player->event_count; i++) {
        const sn_event *event = &run->player->events[i];
        printf("%6s  %9.4f  event %s: ", "", sn_to_seconds(event->time),
               sn_event_type_name(event->type));
        print_padded(event->name, 0);
        putchar('\n');
    }
    for (int32_t i = 0; i < run->watched_count; i++) {
        sn_vec3 at = sn_decompose(&run->pose.model[run->watched[i].joint]).translation;
        printf("%19s", "");
        print_padded(run->watched[i].key, 16);
        printf(" %9.4f %9.4f %9.4f\n", tidy(at.x), tidy(at.y), tidy(at.z));
    }
}

static void print_step(playback *run) {
    const cli_player *player = run->player;
    char states[MAX_LINE], clips[MAX_LINE];
    player_describe_states(player, states, sizeof states);
    player_describe_clips(player, true, clips, sizeof clips);
    printf("%6d  %9.4f  %016" PRIx64 "  ", player->step,
           sn_to_seconds(sn_actor_time(player->actor)), pose_hash(run));
    print_padded(states[0] ? states : "-", run->state_width);
    printf("  ");
    print_padded(clips[0] ? clips : "-", 0);
    putchar('\n');
    print_details(run);
}

static bool print_steps(cli_player *player) {
    cli_session *session = player->source->session;
    playback run = {.player = player, .pack = player->source->pack};
    run.json.context = session->context;
    if (!watch_joints(&run, session->settings.joints)) return false;
    if (!player_make_pose(player, &run.pose)) return false;

    session_show_messages(session);
    if (!isatty(STDOUT_FILENO)) progress_begin(&session->progress, "playing");
    if (!session->settings.json) print_heading(&run);
    while (player->step < player->step_count && !ferror(stdout)) {
        if (!player_step(player)) return false;
        sn_pose(player->actor, player->workspace, &run.pose);
        (session->settings.json ? put_step : print_step)(&run);
        progress_update(&session->progress, player->step, player->step_count);
    }
    return true;
}

static bool play(cli_source *source) {
    return with_player(source, false, print_steps);
}

static bool run_play(cli_session *session) {
    return with_source(session, play);
}

const cli_command play_command = {
    .name = "play",
    .arguments = "FILE",
    .summary = "Run a graph or one clip, and print every step",
    .example = "sinew play hero.yaml --script fight.txt --joints head --json",
    .bit = FOR_PLAY,
    .run = run_play};
