// Replacing files so that no failure and no signal leaves one half written.
#include "formats/files.h"
#include "system/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// A killed run with the same process number, as in a container, may have left a name taken.
enum { MAX_ATTEMPTS = 1000, NAME_ROOM = 64 };

typedef struct staged_file {
    const sn_output *output;
    const char *target; // NULL for a device, which is written to and never replaced
    char *temporary;    // a folder on the target's disk, with room for a name
    size_t folder_length;
    int descriptor; // or -1
    bool has_name, replaces;
    unsigned mode; // of the file that it replaces
} staged_file;

static bool refuse_folder(sn_context *context, const char *folder) {
    return SN_FAIL(context, sn_in_file(folder), "cannot be made: %s", strerror(errno));
}

static bool make_folder(sn_context *context, const char *folder) {
    return !folder || sn_create_folder(folder) || errno == EEXIST || refuse_folder(context, folder);
}

static bool lies_in(const char *folder, const char *path) {
    return folder && strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

// The folder that holds a file or a folder, with a slash at its end.
static const char *folder_around(sn_context *context, const char *path) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') length--;
    const char *bare = sn_copy_text(context, path, length);
    return bare ? sn_path_beside(context, bare, "./") : NULL;
}

// Takes all the memory that the writing needs. What goes into `new_folder` waits beside that.
static bool plan(sn_context *context, const char *new_folder, const sn_output *output,
                 staged_file *file) {
    sn_disk_entry entry = {0};
    const bool exists = sn_look_up(output->path, &entry);
    *file =
        (staged_file){.output = output, .descriptor = -1, .replaces = exists, .mode = entry.mode};
    if (exists && entry.kind != SN_ENTRY_FILE) return true;
    char traced[SN_PATH_ROOM]; // so that a link stays a link
    file->target =
        sn_format(context, "%s", sn_trace_path(output->path, traced) ? traced : output->path);
    if (!file->target) return false;
    const bool waits = lies_in(new_folder, output->path);
    const char *folder = folder_around(context, waits ? new_folder : file->target);
    if (!folder) return false;
    if (waits && !sn_may_add_to(folder)) return refuse_folder(context, new_folder);
    file->folder_length = strlen(folder);
    file->temporary = sn_format(context, "%s%*s", folder, NAME_ROOM, "");
    if (file->temporary) file->temporary[file->folder_length] = 0;
    return file->temporary != NULL;
}

static bool take_name(staged_file *file) {
    if (file->descriptor >= 0) return sn_name_file(file->descriptor, file->temporary);
    file->descriptor = sn_create_file(file->temporary);
    return file->descriptor >= 0;
}

// This and the steps below return 0, or the error's number.
static int give_name(staged_file *file) {
    for (int attempt = 0; !file->has_name && attempt < MAX_ATTEMPTS; attempt++) {
        snprintf(file->temporary + file->folder_length, NAME_ROOM, ".sinew-%ld-%d.tmp",
                 sn_process_number(), attempt);
        file->has_name = take_name(file);
        if (!file->has_name && errno != EEXIST) break;
    }
    return file->has_name ? 0 : errno;
}

static int write_all(const staged_file *file) {
    const uint8_t *bytes = file->output->bytes;
    for (size_t done = 0; done < file->output->size;) {
        ptrdiff_t written =
            sn_write_some(file->descriptor, bytes + done, file->output->size - done);
        if (written < 0) return errno;
        done += (size_t)written;
    }
    return 0;
}

// Some file systems tell of a full disk only now.
static int close_file(staged_file *file) {
    const int descriptor = file->descriptor;
    file->descriptor = -1;
    return descriptor < 0 || sn_close_file(descriptor) ? 0 : errno;
}

static int write_device(staged_file *file) {
    if (file->target) return 0;
    file->descriptor = sn_open_device(file->output->path);
    const int failure = file->descriptor < 0 ? errno : write_all(file);
    return failure ? failure : close_file(file);
}

static int write_beside(staged_file *file) {
    if (!file->target) return 0;
    file->descriptor = sn_create_unnamed_file(file->temporary);
    const int failure = file->descriptor < 0 ? give_name(file) : 0;
    if (failure) return failure;
    if (file->replaces) sn_set_file_mode(file->descriptor, file->mode);
    return write_all(file);
}

static int finish(staged_file *file) {
    const int failure = file->target ? give_name(file) : 0;
    return failure ? failure : close_file(file);
}

static int replace(staged_file *file) {
    if (file->target && !sn_replace_file(file->temporary, file->target)) return errno;
    file->has_name = false;
    return 0;
}

typedef struct batch {
    sn_context *context;
    const char *new_folder; // or NULL
    staged_file *files;
    int32_t count;
} batch;

static bool for_each(const batch *all, int (*step)(staged_file *)) {
    for (int32_t i = 0; i < all->count; i++) {
        const int failure = step(&all->files[i]);
        if (failure) {
            return SN_FAIL(all->context, sn_in_file(all->files[i].output->path),
                           "cannot be written: %s", strerror(failure));
        }
    }
    return true;
}

static void clear_up(const batch *all) {
    for (int32_t i = 0; i < all->count; i++) {
        close_file(&all->files[i]);
        if (all->files[i].has_name) sn_remove_file(all->files[i].temporary);
    }
}

static bool replace_all(void *user) {
    const batch *all = user;
    const bool done = for_each(all, write_beside) && for_each(all, finish) &&
                      make_folder(all->context, all->new_folder) && for_each(all, replace);
    clear_up(all);
    if (!done && all->new_folder) sn_remove_folder(all->new_folder);
    return done;
}

bool sn_write_folder(sn_context *context, const char *folder, const sn_output *outputs,
                     int32_t count) {
    staged_file *files = context->is_out_of_memory ? NULL : SN_NEW(context, staged_file, count);
    if (!files) return false;
    batch all = {context, folder && !sn_exists(folder) ? folder : NULL, files, count};
    for (int32_t i = 0; i < count; i++) {
        if (!plan(context, all.new_folder, &outputs[i], &files[i])) return false;
    }
    // A pipe may keep us waiting, so signals are only held back after the devices.
    if (for_each(&all, write_device)) return sn_run_undisturbed(replace_all, &all);
    clear_up(&all);
    return false;
}

bool sn_write_files(sn_context *context, const sn_output *outputs, int32_t count) {
    return sn_write_folder(context, NULL, outputs, count);
}

bool sn_write_file(sn_context *context, const char *path, const void *bytes, size_t size) {
    return sn_write_files(context, &(sn_output){path, bytes, size}, 1);
}
