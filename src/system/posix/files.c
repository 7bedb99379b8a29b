#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE // for O_TMPFILE
#endif

#include "system/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= SN_PATH_ROOM, "realpath may write this much");

void sn_use_slashes(char *path) { // NOLINT(readability-non-const-parameter): Windows writes to it
    (void)path;
}

size_t sn_root_length(const char *path) {
    return path[0] == '/';
}

bool sn_trace_path(const char *path, char traced[SN_PATH_ROOM]) {
    return realpath(path, traced) != NULL;
}

static bool describe(const struct stat *status, sn_disk_entry *entry) {
    *entry = (sn_disk_entry){.kind = S_ISREG(status->st_mode)   ? SN_ENTRY_FILE
                                     : S_ISDIR(status->st_mode) ? SN_ENTRY_FOLDER
                                     : S_ISLNK(status->st_mode) ? SN_ENTRY_LINK
                                                                : SN_ENTRY_DEVICE,
                             .mode = status->st_mode & 0777,
                             .size = (uint64_t)status->st_size,
                             .identity = {status->st_dev, status->st_ino},
                             .changed = {status->st_ctim.tv_sec, status->st_ctim.tv_nsec}};
    return true;
}

bool sn_look_up(const char *path, sn_disk_entry *entry) {
    struct stat status;
    return stat(path, &status) == 0 && describe(&status, entry);
}

bool sn_look_up_link(const char *path, sn_disk_entry *entry) {
    struct stat status;
    return lstat(path, &status) == 0 && describe(&status, entry);
}

bool sn_look_up_opened(int descriptor, sn_disk_entry *entry) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && describe(&status, entry);
}

bool sn_may_read(const char *file) {
    return access(file, R_OK) == 0;
}

bool sn_may_add_to(const char *folder) {
    return access(folder, W_OK) == 0;
}

sn_folder *sn_open_folder(const char *path) {
    return (sn_folder *)opendir(path);
}

const char *sn_next_in_folder(sn_folder *folder) {
    const struct dirent *entry = readdir((DIR *)folder);
    return entry ? entry->d_name : NULL;
}

void sn_close_folder(sn_folder *folder) {
    closedir((DIR *)folder);
}

bool sn_create_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void sn_remove_folder(const char *path) {
    rmdir(path);
}

int sn_open_to_read(const char *path) {
    return open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
}

int sn_open_device(const char *path) {
    return open(path, O_WRONLY);
}

int sn_create_file(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
}

int sn_create_unnamed_file(const char *folder) {
#ifdef O_TMPFILE // without /proc it could not be named later
    if (access("/proc/self/fd", X_OK) == 0) return open(folder, O_TMPFILE | O_WRONLY, 0666);
#endif
    (void)folder;
    return -1;
}

bool sn_name_file(int descriptor, const char *path) {
    char opened[64];
    snprintf(opened, sizeof opened, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, opened, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

void sn_set_file_mode(int descriptor, unsigned mode) {
    fchmod(descriptor, (mode_t)mode);
}

bool sn_seek_file(int descriptor, uint64_t offset) {
    return lseek(descriptor, (off_t)offset, SEEK_SET) >= 0;
}

ptrdiff_t sn_read_some(int descriptor, void *bytes, size_t size) {
    return read(descriptor, bytes, size);
}

ptrdiff_t sn_write_some(int descriptor, const void *bytes, size_t size) {
    return write(descriptor, bytes, size);
}

bool sn_close_file(int descriptor) {
    return close(descriptor) == 0;
}

bool sn_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void sn_remove_file(const char *path) {
    unlink(path);
}
