// Between the tools' UTF-8 and `errno`, and Windows' UTF-16 and its own numbers for errors.
#ifndef SN_SYSTEM_WINDOWS_NATIVE_H
#define SN_SYSTEM_WINDOWS_NATIVE_H

#include "system/files.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// Sets `errno` from GetLastError, and is false.
bool sn_native_failure(void);

bool sn_widen(const char *text, wchar_t wide[SN_PATH_ROOM]);

// With slashes, and without the prefix that lifts the limit on its length.
bool sn_narrow_path(const wchar_t *wide, char path[SN_PATH_ROOM]);

// A binary descriptor that owns the handle, or -1 if that is invalid.
int sn_descriptor_of(HANDLE handle);
HANDLE sn_handle_of(int descriptor);

#endif
