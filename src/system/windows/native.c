#include "system/windows/native.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

bool sn_native_failure(void) {
    static const struct {
        DWORD native;
        int standard;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                  {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_INVALID_DRIVE, ENOENT},
                  {ERROR_INVALID_NAME, ENOENT},
                  {ERROR_BAD_PATHNAME, ENOENT},
                  {ERROR_BAD_NETPATH, ENOENT},
                  {ERROR_BAD_NET_NAME, ENOENT},
                  {ERROR_DIRECTORY, ENOTDIR},
                  {ERROR_ACCESS_DENIED, EACCES},
                  {ERROR_WRITE_PROTECT, EROFS},
                  {ERROR_SHARING_VIOLATION, EBUSY},
                  {ERROR_LOCK_VIOLATION, EBUSY},
                  {ERROR_USER_MAPPED_FILE, EBUSY},
                  {ERROR_FILE_EXISTS, EEXIST},
                  {ERROR_ALREADY_EXISTS, EEXIST},
                  {ERROR_DISK_FULL, ENOSPC},
                  {ERROR_HANDLE_DISK_FULL, ENOSPC},
                  {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                  {ERROR_OUTOFMEMORY, ENOMEM},
                  {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
                  {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                  {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
                  {ERROR_NO_UNICODE_TRANSLATION, EILSEQ}};
    const DWORD native = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < SN_COUNT_OF(causes); i++) {
        if (causes[i].native == native) errno = causes[i].standard;
    }
    return false;
}

bool sn_widen(const char *text, wchar_t wide[SN_PATH_ROOM]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, SN_PATH_ROOM) > 0 ||
           sn_native_failure();
}

bool sn_narrow_path(const wchar_t *wide, char path[SN_PATH_ROOM]) {
    const bool is_share = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    wide += is_share ? 6 : wcsncmp(wide, L"\\\\?\\", 4) == 0 ? 4 : 0;
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, SN_PATH_ROOM, NULL, NULL))
        return sn_native_failure();
    if (is_share) path[0] = '/';
    sn_use_slashes(path);
    return true;
}

int sn_descriptor_of(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) return -1;
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    if (descriptor < 0) CloseHandle(handle);
    return descriptor;
}

HANDLE sn_handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}
