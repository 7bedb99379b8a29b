#include "command.h"
#include "formats/rive/write.h"
#include "json.h"
#include "scene/text.h"
#include "source.h"
#include "table.h"

#include <string.h>

typedef struct export_format {
    const char *extension;
    // Fills the output's bytes. NULL for a format that this version does not write.
    bool (*write)(cli_source *source, sn_output *output);
} export_format;

static bool write_rive(cli_source *source, sn_output *output) {
    cli_session *session = source->session;
    if (session->settings.script) {
        return MISUSE(session, "--script does not apply to a .riv, which holds the machine itself");
    }
    if (source->is_pack) {
        return SN_FAIL(session->context, sn_in_file(source->path),
                       "is a baked pack, which has lost its source curves; give the file that it "
                       "was baked from");
    }
    if (!source_bake(source, true)) return false;
    const char *file = file_name(source->path);
    char *name = sn_copy_text(session->context, file, strcspn(file, "."));
    if (name) sn_make_printable(name);
    return name && sn_write_rive(session->context, &source->scene, source->pack, name, output);
}

static const export_format formats[] = {{".riv", write_rive}, {".glb", NULL}, {".bvh", NULL}};

static const export_format *format_of(const char *path) {
    for (size_t i = 0; i < SN_COUNT_OF(formats); i++) {
        if (has_extension(path, formats[i].extension)) return &formats[i];
    }
    return NULL;
}

static void report(const cli_session *session, size_t size) {
    if (!session->settings.json) {
        print_padded(session->settings.output, 0);
        printf(": %zu bytes\n", size);
        return;
    }
    cli_json *json = &(cli_json){.context = session->context};
    open_object(json, NULL);
    put_unsigned(json, "bytes", size);
    put_warnings(json);
    close_object(json);
}

static bool export(cli_source *source) {
    cli_session *session = source->session;
    sn_output output = {.path = session->settings.output};
    const export_format *format = format_of(output.path);
    if (!format || !session_may_write(session, output.path) || !format->write(source, &output))
        return false;
    session_show_messages(session);
    if (!sn_write_files(session->context, &output, 1)) return false;
    report(session, output.size);
    return true;
}

static bool run_export(cli_session *session) {
    const char *output = session->settings.output;
    const export_format *format = format_of(output);
    if (session->settings.target) {
        return MISUSE(session,
                      "version %s does not write engine assets (--target), only .riv files",
                      sn_version());
    }
    if (!format) return MISUSE(session, "\"%s\" must end in .riv", output);
    if (!format->write) {
        return MISUSE(session, "version %s does not write %s files, only .riv", sn_version(),
                      format->extension);
    }
    return with_source(session, export);
}

const cli_command export_command = {.name = "export",
                                    .arguments = "FILE -o OUT.riv",
                                    .summary = "Write a graph or a model as a Rive file",
                                    .example = "sinew export wrestler.yaml -o wrestler.riv",
                                    .bit = FOR_EXPORT,
                                    .needs_output = true,
                                    .run = run_export};
