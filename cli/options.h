// Every option: its spelling, its range, its help and the setting that it fills.
#ifndef SN_CLI_OPTIONS_H
#define SN_CLI_OPTIONS_H

#include "command.h"

enum { MAX_SPELLING = 48 };

typedef enum cli_option_kind {
    OPTION_FLAG,   // fills a bool
    OPTION_TEXT,   // const char *; giving it again is refused, lest the first be dropped unseen
    OPTION_LIST,   // cli_list, parted at commas; giving it again adds more
    OPTION_NUMBER, // double, from `min` to `max`
    OPTION_WHOLE,  // uint64_t, likewise
    OPTION_SIZE,   // cli_size, each side likewise
    OPTION_UP,     // cli_up
    OPTION_PRESET, // cli_preset
    OPTION_GROUND, // sn_ground
    OPTION_ISA     // sn_isa
} cli_option_kind;

typedef struct cli_option {
    unsigned commands;
    const char *name, *value_name, *help; // a value called FILE, OUT or DIR is a path
    cli_option_kind kind;
    char letter;
    size_t setting; // its offset in `cli_settings`
    double min, max;
    const char *choices; // for a shell to offer, with spaces between
} cli_option;

extern const cli_option all_options[];
extern const size_t option_count;

cli_settings default_settings(void);

bool takes_path(const cli_option *option);

// `spelling` is how the user named the option, for messages.
bool set_option(cli_session *session, const cli_option *option, const char *spelling,
                const char *value);

#endif
