// The scripts in shells/ only pass this on, so they know nothing of the commands.
#include "help/help.h"
#include "options.h"

#include <string.h>

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void offer(const char *typed, const char *word, const char *help) {
    if (begins_with(word, typed)) printf("%s\t%s\n", word, help);
}

static void offer_commands(const char *typed) {
    for (size_t i = 0; i < command_count; i++) {
        offer(typed, all_commands[i]->name, all_commands[i]->summary);
    }
}

static void offer_options(const cli_command *command, const char *typed) {
    for (size_t i = 0; i < option_count; i++) {
        if (!(all_options[i].commands & command->bit)) continue;
        char spelling[MAX_SPELLING];
        snprintf(spelling, sizeof spelling, "--%s", all_options[i].name);
        offer(typed, spelling, all_options[i].help);
    }
}

static void offer_values(const cli_option *option, const char *typed) {
    for (sn_isa isa = SN_ISA_BEST; option->kind == OPTION_ISA && isa < SN_ISA_COUNT; isa++) {
        if (isa == SN_ISA_BEST || sn_has_isa(isa)) offer(typed, sn_isa_name(isa), "");
    }
    for (const char *at = option->choices; at && *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        char choice[MAX_SPELLING];
        snprintf(choice, sizeof choice, "%.*s", (int)length, at);
        offer(typed, choice, "");
        at += length;
    }
}

// The option that `word` names, if a value must follow it.
static const cli_option *awaiting_value(const cli_command *command, const char *word) {
    for (size_t i = 0; i < option_count; i++) {
        const cli_option *option = &all_options[i];
        if (!(option->commands & command->bit) || option->kind == OPTION_FLAG) continue;
        if (begins_with(word, "--") && strcmp(word + 2, option->name) == 0) return option;
        if (option->letter && strcmp(word, (char[]){'-', option->letter, 0}) == 0) return option;
    }
    return NULL;
}

void print_completions(int count, const char **words) {
    const char *typed = count > 0 ? words[count - 1] : "";
    const cli_command *command = count > 1 ? command_named(words[0]) : NULL;
    const cli_option *option = command ? awaiting_value(command, words[count - 2]) : NULL;
    if (command && (option ? takes_path(option) : typed[0] != '-')) {
        puts("files");
        return;
    }
    puts("words");
    if (option) {
        offer_values(option, typed);
    } else if (command) {
        offer_options(command, typed);
    } else if (count <= 1 && typed[0] == '-') {
        offer(typed, "--help", "List the commands");
        offer(typed, "--version", "Print the version");
        offer(typed, "--man", "Print the man page's source");
    } else if (count <= 1 || (count == 2 && strcmp(words[0], "help") == 0)) {
        offer_commands(typed);
    }
}
