#include "session.h"

#include "system/process.h"

#include <errno.h>
#include <string.h>

enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

void session_show_messages(cli_session *session) {
    progress_clear(&session->progress);
    const sn_message *message =
        session->last_shown ? session->last_shown->next : session->context->messages;
    for (; message; message = message->next) {
        if (!message->is_error) print_styled(stderr, STYLE_WARNING, "warning: ");
        print_styled(stderr, message->is_error ? STYLE_ERROR : STYLE_PLAIN, message->text);
        fputc('\n', stderr);
        session->last_shown = message;
    }
}

static void show_overflow(const cli_session *session, int32_t count, const char *kind) {
    if (count <= SN_MAX_MESSAGES) return;
    fprintf(stderr, "%s: further %s not shown: %d\n", session->name, kind, count - SN_MAX_MESSAGES);
}

static bool flush_output(cli_session *session) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return true;
    // A reader that has seen enough, such as `head`, is worth no message.
    if (sn_was_pipe_closed()) return false;
    return SN_FAIL(session->context, sn_in_file(session->name),
                   "cannot write to standard output: %s", strerror(errno));
}

// There may have been no room even for the message.
static void show_lack_of_memory(const cli_session *session) {
    const sn_message *last = session->last_shown;
    if (session->context->is_out_of_memory && !(last && strstr(last->text, "out of memory")))
        fprintf(stderr, "%s: out of memory\n", session->name);
}

int session_finish(cli_session *session, bool succeeded) {
    bool flushed = flush_output(session);
    session_show_messages(session);
    show_lack_of_memory(session);
    show_overflow(session, session->context->warning_count, "warnings");
    show_overflow(session, session->context->error_count, "errors");
    if (session->misused && !session->context->is_out_of_memory) {
        fprintf(stderr, "See \"%s --help\".\n", session->name);
        return EXIT_BAD_USAGE;
    }
    bool done = succeeded && flushed && session->context->error_count == 0;
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}

bool is_same_file(sn_context *context, const char *path, const char *other) {
    sn_disk_entry entry;
    if (sn_look_up(path, &entry) && sn_exists(other))
        return entry.kind == SN_ENTRY_FILE && sn_is_one_file(path, other);
    // Files yet to be written are the same if they have one name in one folder.
    const char *folder = sn_path_beside(context, path, ".");
    const char *other_folder = sn_path_beside(context, other, ".");
    return folder && other_folder && strcmp(sn_file_name(path), sn_file_name(other)) == 0 &&
           sn_is_one_file(folder, other_folder);
}

bool session_may_write(cli_session *session, const char *path) {
    for (int32_t i = 0; i < session->reader.path_count; i++) {
        if (!is_same_file(session->context, path, session->reader.paths[i])) continue;
        return MISUSE(session, "writing \"%s\" would destroy the input \"%s\"; choose another name",
                      path, session->reader.paths[i]);
    }
    return true;
}
