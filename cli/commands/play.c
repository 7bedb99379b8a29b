#include "base/scalar.h"
#include "command.h"
#include "pack/drivers.h"
#include "player.h"
#include "report/drivers.h"
#include "report/event.h"
#include "report/match.h"
#include "report/step.h"
#include "rive/playing.h"
#include "system/process.h"
#include "table.h"

enum { MAX_STATE_WIDTH = 48 };

typedef struct playback {
    cli_player *player;
    const sn_pack *pack;
    sn_pose_out pose;
    cli_watch joints, sockets;
    int32_t state_width;
    cli_json json;
} playback;

static uint64_t pose_hash(const playback *run) {
    return sn_pose_hash(run->player->actor, run->pose.model, run->pose.morph_weights);
}

// `part` is the name of a layer that a driver has added, or NULL.
static void put_clips(playback *run, const sn_layer_status *status, const char *part) {
    cli_json *json = &run->json;
    for (int32_t i = 0; i < status->clip_count; i++) {
        const sn_playing_clip *clip = &status->clips[i];
        const float weight = part ? clip->weight * status->weight : clip->weight;
        if (weight == 0) continue;
        open_object(json, NULL);
        put_text(json, "name", sn_get_clip(run->pack, clip->clip).name);
        put_seconds(json, "time", clip->time);
        put_float(json, "weight", weight);
        put_float(json, "speed", clip->speed);
        if (clip->mirrored) put_bool(json, "mirrored", true);
        if (part) put_text(json, "layer", part);
        close_object(json);
    }
}

static void put_layer(playback *run, int32_t layer, const sn_layer_status *status) {
    cli_json *json = &run->json;
    sn_layer_status added;
    if (sn_is_added_layer(run->pack, layer)) return;
    open_object(json, NULL);
    put_text(json, "name", sn_get_layer(run->pack, layer).name);
    put_text(json, "state", status->state_name);
    put_float(json, "weight", status->weight);
    open_array(json, "clips");
    put_clips(run, status, NULL);
    for (int32_t i = layer + 1; sn_is_added_layer(run->pack, i); i++) {
        sn_get_layer_status(run->player->actor, i, &added);
        put_clips(run, &added, sn_get_layer(run->pack, i).name);
    }
    close_array(json);
    put_driver_status(json, run->pack, run->player->actor, layer);
    put_match_status(json, run->player->actor, layer);
    close_object(json);
}

static double degrees(double radians) {
    return radians * (180 / SN_PI);
}

static void put_curves(playback *run) {
    bool opened = false;
    for (int32_t i = 0; i < sn_get_pack_info(run->pack).morph_count; i++) {
        sn_morph_info morph = sn_get_morph(run->pack, i);
        if (!is_curve(morph)) continue;
        if (!opened) open_object(&run->json, "curves");
        opened = true;
        put_float(&run->json, morph.name, run->pose.morph_weights[i]);
    }
    if (opened) close_object(&run->json);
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
    open_array(json, "events");
    for (size_t i = 0; i < run->player->event_count; i++) {
        put_event(json, run->pack, &run->player->events[i]);
    }
    close_array(json);
    put_root(json, "root", sn_get_root(actor));
    put_watched(json, "joints", &run->joints, run->pose.model);
    if (run->sockets.count > 0) put_watched(json, "sockets", &run->sockets, run->pose.model);
    put_curves(run);
    put_hash(json, "logic_hash", sn_logic_hash(actor));
    put_hash(json, "hash", pose_hash(run));
    close_object(json);
}

static int32_t widest_state(const playback *run) {
    int32_t total = 0;
    sn_layer_status status;
    for (int32_t layer = 0; sn_get_layer_status(run->player->actor, layer, &status); layer++) {
        int32_t widest = text_width(status.state_name);
        for (int32_t i = 0; i < sn_get_layer(run->pack, layer).state_count; i++) {
            int32_t width = text_width(sn_state_name(run->pack, layer, i));
            if (width > widest) widest = width;
        }
        total += widest + (layer ? text_width(" + ") : 0);
    }
    return (int32_t)sn_clamp_int(total, text_width("state"), MAX_STATE_WIDTH);
}

static void print_step(playback *run) {
    print_step_line(run->player, sn_actor_time(run->player->actor), pose_hash(run),
                    run->state_width);
    for (size_t i = 0; i < run->player->event_count; i++) {
        const sn_event *event = &run->player->events[i];
        print_event_time(event);
        print_event(run->json.context, run->pack, event);
    }
    sn_root root = sn_get_root(run->player->actor);
    if (root.x != 0 || root.y != 0 || root.z != 0 || root.yaw != 0) {
        print_position("(root)", (sn_dvec3){root.x, root.y, root.z});
        printf("  yaw %.2f\n", tidy(degrees(root.yaw)));
    }
    print_watched(&run->joints, run->pose.model);
    print_watched(&run->sockets, run->pose.model);
}

static bool save(const cli_player *player) {
    cli_session *session = player->source->session;
    sn_file snapshot = player_snapshot(player);
    return snapshot.bytes &&
           sn_write_file(session->context, session->settings.save, snapshot.bytes, snapshot.size);
}

static bool print_steps(cli_player *player) {
    cli_session *session = player->source->session;
    playback run = {.player = player,
                    .pack = player->source->pack,
                    .joints = {.source = player->source},
                    .sockets = {.source = player->source, .of_sockets = true}};
    run.json.context = session->context;
    bool found = watch_names(&run.joints, session->settings.joints);
    found &= watch_names(&run.sockets, session->settings.sockets);
    if (!found || !player_make_pose(player, &run.pose)) return false;
    const char *saved = session->settings.save;
    if (saved && !session_may_write(session, saved)) return false;

    session_show_messages(session);
    if (!sn_goes_to_terminal(stdout)) progress_begin(&session->progress, "playing");
    run.state_width = widest_state(&run);
    if (!session->settings.json) print_step_heading(run.state_width);
    while (player->step < player->step_count && !ferror(stdout)) {
        if (!player_step(player)) return false;
        sn_pose(player->actor, player->workspace, &run.pose);
        (session->settings.json ? put_step : print_step)(&run);
        progress_update(&session->progress, player->step, player->step_count);
    }
    // If stdout failed, the run stopped early, and the session reports that.
    return !saved || fflush(stdout) != 0 || ferror(stdout) || save(player);
}

static bool play(cli_source *source) {
    return with_player(source, false, source->rive ? rive_print_steps : print_steps);
}

static bool run_play(cli_session *session) {
    return with_outline(session, play);
}

const cli_command play_command = {
    .name = "play",
    .arguments = "FILE",
    .summary = "Run a graph or one clip, and print every step",
    .example = "sinew play hero.yaml --script fight.txt --joints head --json",
    .bit = FOR_PLAY,
    .run = run_play};
