// Files and folders, as posix/ and windows/ give them. Paths are UTF-8, and a failure sets `errno`.
#ifndef SN_SYSTEM_FILES_H
#define SN_SYSTEM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SN_PATH_ROOM = 4096 };

// The tools know only '/', so a path from a user goes through this first.
void sn_use_slashes(char *path);

// Of "/", and on Windows also of "C:/" or "//host/share/". It is 0 for a relative path.
size_t sn_root_length(const char *path);

// The absolute path, through all links, of what exists.
bool sn_trace_path(const char *path, char traced[SN_PATH_ROOM]);

typedef enum sn_entry_kind {
    SN_ENTRY_FILE,
    SN_ENTRY_FOLDER,
    SN_ENTRY_LINK,
    SN_ENTRY_DEVICE // or a pipe, or a socket
} sn_entry_kind;

typedef struct sn_disk_entry {
    sn_entry_kind kind;
    unsigned mode;
    uint64_t size;
    uint64_t identity[3]; // the same by whatever path
    int64_t changed[2];   // times, which only tell that it has
} sn_disk_entry;

// These open no device, since that alone can set one going. The first follows links.
bool sn_look_up(const char *path, sn_disk_entry *entry);
bool sn_look_up_link(const char *path, sn_disk_entry *entry);
bool sn_look_up_opened(int descriptor, sn_disk_entry *entry);

static inline bool sn_exists(const char *path) {
    sn_disk_entry entry;
    return sn_look_up(path, &entry);
}

static inline bool sn_is_folder(const char *path) {
    sn_disk_entry entry;
    return sn_look_up(path, &entry) && entry.kind == SN_ENTRY_FOLDER;
}

bool sn_may_read(const char *file);
bool sn_may_add_to(const char *folder);

typedef struct sn_folder sn_folder;

sn_folder *sn_open_folder(const char *path);
// In no order, with "." and "..", and then NULL. A name lasts until the next call.
const char *sn_next_in_folder(sn_folder *folder);
void sn_close_folder(sn_folder *folder);

bool sn_create_folder(const char *path);
void sn_remove_folder(const char *path);

// These four give a descriptor, or -1. The first does not wait for a pipe's writer.
int sn_open_to_read(const char *path);
int sn_open_device(const char *path);
int sn_create_file(const char *path); // fails with EEXIST if there is one
// A file without a name vanishes with the process, however that ends. Not every system has them.
int sn_create_unnamed_file(const char *folder);

bool sn_name_file(int descriptor, const char *path);
void sn_set_file_mode(int descriptor, unsigned mode); // where the file system has any

bool sn_seek_file(int descriptor, uint64_t offset);

// How many bytes, or -1.
ptrdiff_t sn_read_some(int descriptor, void *bytes, size_t size);
ptrdiff_t sn_write_some(int descriptor, const void *bytes, size_t size);
bool sn_close_file(int descriptor);

// In one step.
bool sn_replace_file(const char *from, const char *to);
void sn_remove_file(const char *path);

#endif
