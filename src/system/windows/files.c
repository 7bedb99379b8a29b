#include "base/hash.h"
#include "scene/text/ascii.h"
#include "system/windows/native.h"

#include <errno.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    LONG_PATH = 240,        // a little under MAX_PATH, less the room that a folder must leave
    MOST_AT_ONCE = 1 << 24, // bytes; a network's disk may refuse much more
    REPLACING_TRIES = 20,
    MILLISECONDS_BETWEEN_TRIES = 50
};

void sn_use_slashes(char *path) {
    while ((path = strchr(path, '\\'))) *path = '/';
}

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

size_t sn_root_length(const char *path) {
    if (sn_is_lower(sn_lowered(path[0])) && path[1] == ':') return is_separator(path[2]) ? 3 : 2;
    if (!is_separator(path[0]) || !is_separator(path[1])) return is_separator(path[0]);
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != 0;
    }
    return length;
}

typedef struct native_path {
    wchar_t text[SN_PATH_ROOM + 16]; // also for a prefix, and for a listing's "\*"
    bool is_device;
} native_path;

// Windows itself says which names are devices: in making "sub/nul" absolute, it gives "\\.\nul".
static bool make_native(const char *path, native_path *native) {
    wchar_t given[SN_PATH_ROOM], full[SN_PATH_ROOM];
    if (!sn_widen(path, given)) return false;
    const DWORD length = GetFullPathNameW(given, SN_PATH_ROOM, full, NULL);
    if (length == 0 || length >= SN_PATH_ROOM) {
        errno = length == 0 ? ENOENT : ENAMETOOLONG;
        return false;
    }
    const bool is_share = wcsncmp(full, L"\\\\", 2) == 0;
    const bool has_prefix = is_share && (full[2] == '.' || full[2] == '?') && full[3] == '\\';
    native->is_device = has_prefix && !(length > 6 && wcsncmp(full + 5, L":\\", 2) == 0) &&
                        wcsncmp(full + 4, L"UNC\\", 4) != 0;
    const bool is_long = length >= LONG_PATH && !has_prefix;
    wcscpy(native->text, !is_long ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(native->text, full + (is_long && is_share));
    return true;
}

// Folders too, and so as to keep nobody else from the file.
static HANDLE open_native(const native_path *path, DWORD access, DWORD disposition, DWORD flags) {
    HANDLE handle =
        CreateFileW(path->text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, disposition, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) sn_native_failure();
    return handle;
}

static int open_descriptor(const char *path, DWORD access, DWORD disposition) {
    native_path native;
    if (!make_native(path, &native)) return -1;
    return sn_descriptor_of(open_native(&native, access, disposition, 0));
}

static bool trace(HANDLE handle, char traced[SN_PATH_ROOM]) {
    wchar_t wide[SN_PATH_ROOM];
    const DWORD length = GetFinalPathNameByHandleW(handle, wide, SN_PATH_ROOM, 0);
    if (length >= SN_PATH_ROOM) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return length > 0 && length < SN_PATH_ROOM ? sn_narrow_path(wide, traced) : sn_native_failure();
}

bool sn_trace_path(const char *path, char traced[SN_PATH_ROOM]) {
    native_path native;
    if (!make_native(path, &native)) return false;
    if (native.is_device) {
        errno = ENODEV;
        return false;
    }
    HANDLE handle = open_native(&native, 0, OPEN_EXISTING, 0);
    if (handle == INVALID_HANDLE_VALUE) return false;
    const bool is_traced = trace(handle, traced);
    CloseHandle(handle);
    return is_traced;
}

// ReFS needs all 128 bits, FAT has only the older 64, and some networks' disks number no file.
static bool identify(HANDLE handle, const BY_HANDLE_FILE_INFORMATION *facts, uint64_t identity[3]) {
    FILE_ID_INFO id;
    identity[0] = facts->dwVolumeSerialNumber;
    identity[1] = (uint64_t)facts->nFileIndexHigh << 32 | facts->nFileIndexLow;
    if (GetFileInformationByHandleEx(handle, FileIdInfo, &id, sizeof id))
        memcpy(identity + 1, &id.FileId, sizeof id.FileId);
    if (identity[1] != 0 || identity[2] != 0) return true;
    char path[SN_PATH_ROOM];
    if (!trace(handle, path)) return false;
    identity[2] = sn_hash(0, path, strlen(path));
    return true;
}

// A symbolic link or a junction. Other reparse points, such as a cloud's files, lead nowhere else.
static bool is_link(HANDLE handle) {
    FILE_ATTRIBUTE_TAG_INFO tag;
    return GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
           (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

static bool describe(HANDLE handle, sn_disk_entry *entry) {
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times = {0};
    *entry = (sn_disk_entry){.kind = SN_ENTRY_DEVICE};
    if (GetFileType(handle) != FILE_TYPE_DISK) return true;
    if (!GetFileInformationByHandle(handle, &facts)) return sn_native_failure();
    GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
    *entry = (sn_disk_entry){
        .kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SN_ENTRY_FOLDER : SN_ENTRY_FILE,
        .size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
        .changed = {times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart}};
    return identify(handle, &facts, entry->identity);
}

static bool look_up(const char *path, bool follows_links, sn_disk_entry *entry) {
    native_path native;
    if (!make_native(path, &native)) return false;
    *entry = (sn_disk_entry){.kind = SN_ENTRY_DEVICE};
    if (native.is_device) return true;
    HANDLE handle =
        open_native(&native, 0, OPEN_EXISTING, follows_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == INVALID_HANDLE_VALUE) return false;
    const bool is_found = describe(handle, entry);
    if (!follows_links && is_link(handle)) entry->kind = SN_ENTRY_LINK;
    CloseHandle(handle);
    return is_found;
}

bool sn_look_up(const char *path, sn_disk_entry *entry) {
    return look_up(path, true, entry);
}

bool sn_look_up_link(const char *path, sn_disk_entry *entry) {
    return look_up(path, false, entry);
}

bool sn_look_up_opened(int descriptor, sn_disk_entry *entry) {
    return describe(sn_handle_of(descriptor), entry);
}

bool sn_may_read(const char *file) {
    native_path native;
    if (!make_native(file, &native)) return false;
    if (native.is_device) return true;
    HANDLE handle = open_native(&native, GENERIC_READ, OPEN_EXISTING, 0);
    return handle != INVALID_HANDLE_VALUE && CloseHandle(handle);
}

bool sn_may_add_to(const char *folder) {
    return sn_exists(folder); // who may write there shows only in trying
}

struct sn_folder {
    HANDLE search;
    bool is_first;
    WIN32_FIND_DATAW found;
    char name[SN_PATH_ROOM];
};

sn_folder *sn_open_folder(const char *path) {
    native_path native;
    sn_folder *folder = make_native(path, &native) ? malloc(sizeof *folder) : NULL;
    if (!folder) return NULL;
    wcscat(native.text, native.text[wcslen(native.text) - 1] == '\\' ? L"*" : L"\\*");
    folder->is_first = true;
    folder->search = FindFirstFileW(native.text, &folder->found);
    if (folder->search != INVALID_HANDLE_VALUE) return folder;
    sn_native_failure();
    free(folder);
    return NULL;
}

const char *sn_next_in_folder(sn_folder *folder) {
    if (!folder->is_first && !FindNextFileW(folder->search, &folder->found)) return NULL;
    folder->is_first = false;
    return sn_narrow_path(folder->found.cFileName, folder->name) ? folder->name : NULL;
}

void sn_close_folder(sn_folder *folder) {
    FindClose(folder->search);
    free(folder);
}

bool sn_create_folder(const char *path) {
    native_path native;
    return make_native(path, &native) &&
           (CreateDirectoryW(native.text, NULL) || sn_native_failure());
}

void sn_remove_folder(const char *path) {
    native_path native;
    if (make_native(path, &native)) RemoveDirectoryW(native.text);
}

int sn_open_to_read(const char *path) {
    return open_descriptor(path, GENERIC_READ, OPEN_EXISTING);
}

int sn_open_device(const char *path) {
    if (!sn_is_folder(path)) return open_descriptor(path, GENERIC_WRITE, OPEN_EXISTING);
    errno = EISDIR;
    return -1;
}

int sn_create_file(const char *path) {
    return open_descriptor(path, GENERIC_WRITE, CREATE_NEW);
}

int sn_create_unnamed_file(const char *folder) {
    (void)folder;
    return -1;
}

bool sn_name_file(int descriptor, const char *path) {
    (void)descriptor, (void)path;
    errno = ENOSYS;
    return false;
}

void sn_set_file_mode(int descriptor, unsigned mode) {
    (void)descriptor, (void)mode;
}

static unsigned share_of(size_t size) {
    return size < MOST_AT_ONCE ? (unsigned)size : MOST_AT_ONCE;
}

bool sn_seek_file(int descriptor, uint64_t offset) {
    return _lseeki64(descriptor, (int64_t)offset, SEEK_SET) >= 0;
}

ptrdiff_t sn_read_some(int descriptor, void *bytes, size_t size) {
    return _read(descriptor, bytes, share_of(size));
}

ptrdiff_t sn_write_some(int descriptor, const void *bytes, size_t size) {
    return _write(descriptor, bytes, share_of(size));
}

bool sn_close_file(int descriptor) {
    return _close(descriptor) == 0;
}

// A virus scanner or an indexer may hold either file for a moment.
bool sn_replace_file(const char *from, const char *to) {
    native_path old_name, new_name;
    if (!make_native(from, &old_name) || !make_native(to, &new_name)) return false;
    for (int tries = 1; !MoveFileExW(old_name.text, new_name.text, MOVEFILE_REPLACE_EXISTING);
         tries++) {
        sn_native_failure();
        if (tries == REPLACING_TRIES || (errno != EACCES && errno != EBUSY)) return false;
        Sleep(MILLISECONDS_BETWEEN_TRIES);
    }
    return true;
}

void sn_remove_file(const char *path) {
    native_path native;
    if (make_native(path, &native)) DeleteFileW(native.text);
}
