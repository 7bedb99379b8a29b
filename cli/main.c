#include "arguments.h"
#include "help/help.h"
#include "scene/text/text.h"
#include "system/process.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static bool refuse_command(cli_session *session, const char *name) {
    sn_hint hint = {.wanted = name};
    if (name[0] == '-') {
        sn_hint_offer(&hint, "--help");
        sn_hint_offer(&hint, "--version");
        sn_hint_offer(&hint, "--man");
        return MISUSE(session, "the command must come first, not \"%s\"%s", name,
                      sn_hint_text(&hint));
    }
    for (size_t i = 0; i < command_count; i++) sn_hint_offer(&hint, all_commands[i]->name);
    return MISUSE(session, "no command \"%s\"%s", name, sn_hint_text(&hint));
}

static const cli_command *find_command(cli_session *session, const char *name) {
    const cli_command *command = command_named(name);
    if (!command) refuse_command(session, name);
    return command;
}

static bool run_help(cli_session *session, const char *topic) {
    if (!topic) {
        print_overview();
        return true;
    }
    const cli_command *command = find_command(session, topic);
    if (command) print_command_help(command);
    return command != NULL;
}

// `words` begins with the command's name.
static bool run_command(cli_session *session, int count, const char **words) {
    const cli_command *command = find_command(session, words[0]);
    const char *name = command ? sn_format(session->context, "sinew %s", command->name) : NULL;
    if (!name) return false;
    session->name = name;
    if (!read_arguments(session, command, count, words)) return false;
    if (session->settings.help) return run_help(session, command->name);
    session->reader.allow_outside = session->settings.allow_outside;
    return command->run(session);
}

static bool run(cli_session *session, int count, const char **words) {
    if (count < 1) return MISUSE(session, "no command given; try \"sinew info FILE\"");
    const char *first = words[0];
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        return run_help(session, count > 1 ? words[1] : NULL);
    }
    if (strcmp(first, "--version") == 0) {
        printf("sinew %s\n", sn_version());
        return true;
    }
    if (strcmp(first, "--man") == 0) {
        print_man_page();
        return true;
    }
    if (strcmp(first, "--complete") == 0) {
        print_completions(count - 1, words + 1);
        return true;
    }
    return run_command(session, count, words);
}

static _Noreturn void stop_for_memory(void) {
    fputs("sinew: out of memory\n", stderr);
    _Exit(EXIT_FAILURE);
}

// Jansson passes over some of its failures, and would then write JSON with a part missing.
static void *allocate_or_stop(size_t size) {
    void *memory = malloc(size);
    if (!memory) stop_for_memory();
    return memory;
}

int main(int argc, char **argv) {
    argv = sn_begin_program(&argc, argv);
    if (!argv) stop_for_memory();
    json_set_alloc_funcs(allocate_or_stop, free);
    sn_context context = {0};
    cli_session session = {.context = &context, .reader.context = &context, .name = "sinew"};
    int status = session_finish(&session, run(&session, argc - 1, (const char **)argv + 1));
    sn_context_free(&context);
    return status;
}
