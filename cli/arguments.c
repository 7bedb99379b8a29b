#include "arguments.h"

#include "formats/listing.h"
#include "options.h"
#include "scene/text/text.h"
#include "system/process.h"

#include <errno.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>

// popt returns an option's index in `all_options`, plus 1.
static struct poptOption *make_popt_table(sn_context *context, const cli_command *command) {
    struct poptOption *table = SN_NEW(context, struct poptOption, option_count + 1);
    for (size_t i = 0, used = 0; table && i < option_count; i++) {
        const cli_option *option = &all_options[i];
        if (!(option->commands & command->bit)) continue;
        table[used++] = (struct poptOption){
            .longName = option->name,
            .shortName = option->letter,
            .argInfo = option->kind == OPTION_FLAG ? POPT_ARG_NONE : POPT_ARG_STRING,
            .val = (int)i + 1};
    }
    return table;
}

static bool refuse_option(cli_session *session, const cli_command *command, const char *word,
                          int fault) {
    const char *name = sn_copy_text(session->context, word, strcspn(word, "="));
    if (!name) return false;
    if (fault == POPT_ERROR_NOARG) return MISUSE(session, "%s needs a value", name);
    if (fault == POPT_ERROR_UNWANTEDARG) return MISUSE(session, "%s takes no value", name);

    sn_hint bare = {.wanted = name + strspn(name, "-")};
    const char *nearest = NULL;
    for (size_t i = 0; i < option_count; i++) {
        if (!(all_options[i].commands & command->bit)) continue;
        sn_hint before = bare;
        sn_hint_offer(&bare, all_options[i].name);
        if (strcmp(before.text, bare.text) != 0) nearest = all_options[i].name;
    }
    if (!nearest) return MISUSE(session, "no option \"%s\"", name);
    return MISUSE(session, "no option \"%s\"; did you mean \"--%s\"?", name, nearest);
}

static bool take_option(cli_session *session, const cli_option *option, const char *value) {
    char spelling[MAX_SPELLING];
    snprintf(spelling, sizeof spelling, "--%s", option->name);
    return set_option(session, option, spelling, value);
}

static bool add_file(cli_session *session, const char *path) {
    cli_settings *settings = &session->settings;
    settings->files =
        sn_grow(session->context, settings->files, (size_t)settings->file_count, sizeof path);
    if (settings->files) settings->files[settings->file_count++] = path;
    return settings->files != NULL;
}

static bool take_file(cli_session *session, const cli_command *command, const char *word) {
    char *path = sn_copy_text(session->context, word, strlen(word));
    if (!path) return false;
    sn_use_slashes(path);
    if (sn_shell_expands_patterns() || !strpbrk(path + sn_root_length(path), "*?") ||
        (command->lists_files && session->settings.file_count > 0))
        return add_file(session, path);
    sn_file_list list;
    bool done =
        sn_list_files(&(sn_reader){.context = session->context}, path, (sn_place){0}, &list);
    for (int32_t i = 0; done && i < list.count; i++) done = add_file(session, list.names[i]);
    return done;
}

// Without memory popt drops a word, and only errno tells.
static bool has_all_words(cli_session *session) {
    return errno != ENOMEM || sn_out_of_memory(session->context);
}

static bool take_words(cli_session *session, const cli_command *command, poptContext words) {
    int found;
    while ((found = poptGetNextOpt(words)) > 0) {
        char *value = poptGetOptArg(words);
        bool taken = has_all_words(session) && take_option(session, &all_options[found - 1], value);
        free(value);
        if (!taken) return false;
    }
    if (!has_all_words(session)) return false;
    if (found < -1) return refuse_option(session, command, poptBadOption(words, 0), found);
    for (const char *word = poptGetArg(words); word; word = poptGetArg(words)) {
        if (!take_file(session, command, word)) return false;
    }
    return true;
}

static bool take_environment(cli_session *session) {
    static const cli_option isa = {.kind = OPTION_ISA, .setting = offsetof(cli_settings, isa)};
    if (session->settings.isa != SN_ISA_COUNT) return true;
    const char *name = getenv("SINEW_ISA");
    return set_option(session, &isa, "SINEW_ISA", name && name[0] ? name : "best");
}

static bool check_complete(cli_session *session, const cli_command *command) {
    const cli_settings *settings = &session->settings;
    if (settings->file_count == 0) {
        return MISUSE(session, "FILE is missing, as in \"%s\"", command->example);
    }
    if (settings->file_count > 1 && !command->takes_many_files) {
        return MISUSE(session, "takes one FILE, so \"%s\" is one too many", settings->files[1]);
    }
    if (command->needs_output && !(settings->output && settings->output[0])) {
        return MISUSE(session, "-o OUT is missing, as in \"%s\"", command->example);
    }
    return true;
}

bool read_arguments(cli_session *session, const cli_command *command, int count,
                    const char **words) {
    session->settings = default_settings();
    session->settings.isa = SN_ISA_COUNT; // not given
    struct poptOption *table = make_popt_table(session->context, command);
    if (!table) return false;

    // With either of these, popt would take the options after FILE for more files.
    sn_unset_variable("POSIXLY_CORRECT");
    sn_unset_variable("POSIX_ME_HARDER");
    errno = 0;
    poptContext parser = poptGetContext(NULL, count, words, table, POPT_CONTEXT_NO_EXEC);
    if (!parser) return sn_out_of_memory(session->context);
    bool taken = take_words(session, command, parser);
    poptFreeContext(parser);
    if (!taken || session->settings.help) return taken;
    return take_environment(session) && check_complete(session, command);
}
