#include "depfile.h"

#include "system/files.h"

#include <stdio.h>
#include <string.h>

#define SEPARATOR " \\\n  "

// Make has no way to write these in a rule.
static bool check_name(sn_context *context, const char *depfile, const char *name) {
    size_t length = strlen(name);
    if (!strpbrk(name, "\n\r\t;=|") && name[length - 1] != '\\') return true;
    return SN_FAIL(context, sn_in_file(depfile),
                   "a Make rule cannot name \"%s\"; rename it without tabs, line breaks, "
                   "\";\", \"=\", \"|\" or a final \"\\\"",
                   name);
}

// Writes at most twice the name's length, and returns the new end.
static char *append_name(char *end, const char *name, const char *special) {
    const char *after_root = name + sn_root_length(name);
    size_t backslashes = 0;
    for (; *name; name++) {
        const bool is_of_drive = *name == ':' && name < after_root;
        if (strchr(special, *name) && !is_of_drive) { // backslashes before it must be doubled
            memset(end, '\\', backslashes + 1);
            end += backslashes + 1;
        }
        if (*name == '$') *end++ = '$';
        *end++ = *name;
        backslashes = *name == '\\' ? backslashes + 1 : 0;
    }
    return end;
}

bool make_depfile(const sn_reader *reader, const char *target, sn_output *output) {
    const char *path = output->path;
    sn_context *context = reader->context;
    if (!check_name(context, path, target)) return false;
    size_t room = 2 * strlen(target) + sizeof ":\n";
    for (int32_t i = 0; i < reader->path_count; i++) {
        if (!check_name(context, path, reader->paths[i])) return false;
        room += sizeof SEPARATOR + 2 * strlen(reader->paths[i]);
    }
    char *text = sn_alloc(context, room, 1);
    if (!text) return false;

    char *end = append_name(text, target, " #:%");
    *end++ = ':';
    for (int32_t i = 0; i < reader->path_count; i++) {
        end += sprintf(end, "%s", i == 0 ? " " : SEPARATOR);
        end = append_name(end, reader->paths[i], " #:");
    }
    *end++ = '\n';
    *output = (sn_output){path, text, (size_t)(end - text)};
    return true;
}
