#include "clip_report.h"
#include "command.h"
#include "depfile.h"
#include "header.h"
#include "scene/merge.h"
#include "source.h"
#include "table.h"

static bool refuse_pack(const cli_source *source) {
    if (!source->is_pack) return true;
    return SN_FAIL(source->session->context, sn_in_file(source->path),
                   "is already a pack; bake the file that it was made from");
}

static bool add_clips_of(cli_source *source, const char *path) {
    cli_source more;
    bool added = source_read(source->session, path, &more) && refuse_pack(&more) &&
                 sn_merge_clips(source->session->context, &source->scene, &more.scene);
    source_close(&more);
    return added;
}

static bool check_side_output(cli_session *session, const char *option, const char *path,
                              const char *other, const char *extension) {
    if (!path) return true;
    const char *pack = session->settings.output;
    if (!path[0] || is_same_file(session->context, path, pack) ||
        (other && is_same_file(session->context, path, other))) {
        return MISUSE(session, "--%s needs a name of its own, such as \"%s.%s\"", option, pack,
                      extension);
    }
    return session_may_write(session, path);
}

static bool check_outputs(cli_session *session) {
    const cli_settings *settings = &session->settings;
    return session_may_write(session, settings->output) &&
           check_side_output(session, "depfile", settings->depfile, NULL, "d") &&
           check_side_output(session, "header", settings->header, settings->depfile, "h");
}

// The pack goes last, so that no failure follows its replacement.
static bool write_outputs(const cli_source *source) {
    cli_session *session = source->session;
    const cli_settings *settings = &session->settings;
    sn_output outputs[3];
    int32_t count = 0;
    if (settings->depfile) {
        outputs[count].path = settings->depfile;
        if (!make_depfile(&session->reader, settings->output, &outputs[count++])) return false;
    }
    if (settings->header) {
        outputs[count].path = settings->header;
        if (!make_header(source, &outputs[count++])) return false;
    }
    outputs[count++] = (sn_output){settings->output, source->baked.bytes, source->baked.size};
    return sn_write_files(session->context, outputs, count);
}

static void put_report(const cli_source *source) {
    cli_json *json = &(cli_json){.context = source->session->context};
    open_object(json, NULL);
    put_unsigned(json, "bytes", source->baked.size);
    put_double(json, "tolerance", source->baked.tolerance);
    put_double(json, "shell", source->baked.shell);
    put_clips(json, source->pack);
    put_warnings(json);
    close_object(json);
}

static void print_report(const cli_source *source) {
    print_padded(source->session->settings.output, 0);
    printf(": %zu bytes, with a tolerance of %.3g at %.3g from each joint\n", source->baked.size,
           source->baked.tolerance, source->baked.shell);
    print_clips(source->session->context, source->pack);
}

static bool bake(cli_source *source) {
    const cli_settings *settings = &source->session->settings;
    if (!refuse_pack(source)) return false;
    for (int32_t i = 1; i < settings->file_count; i++) {
        if (!add_clips_of(source, settings->files[i])) return false;
    }
    if (!check_outputs(source->session) || !source_bake(source, settings->no_mesh)) return false;
    if (!write_outputs(source)) return false;
    (settings->json ? put_report : print_report)(source);
    return true;
}

static bool run_bake(cli_session *session) {
    return with_source(session, bake);
}

const cli_command bake_command = {
    .name = "bake",
    .arguments = "FILE... -o OUT.snp",
    .summary = "Write a pack: the first FILE gives the rig, later ones add clips",
    .example = "sinew bake hero.glb moves.glb -o hero.snp",
    .bit = FOR_BAKE,
    .takes_many_files = true,
    .needs_output = true,
    .run = run_bake};
