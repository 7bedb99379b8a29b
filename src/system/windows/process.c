#include "system/process.h"

#include "system/sockets.h"
#include "system/windows/native.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// Tells a process that `sn_run_apart` started it, and which handles it has been left.
#define APART_VARIABLE "SINEW_INHERITED_FILES"

enum { STATUS_OF_ABORT = 3 };

// The console outlives the program, and neither `atexit` nor Ctrl-C passes an argument.
static UINT users_code_page;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(users_code_page);
}

static BOOL WINAPI restore_console_and_stop(DWORD event) {
    (void)event;
    SetConsoleOutputCP(users_code_page);
    return FALSE;
}

static void prepare_streams(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    users_code_page = GetConsoleOutputCP();
    if (users_code_page == CP_UTF8 || !SetConsoleOutputCP(CP_UTF8)) return;
    atexit(restore_console);
    SetConsoleCtrlHandler(restore_console_and_stop, TRUE);
}

// Those that `main` got have lost whatever the user's code page lacks.
char **sn_begin_program(int *count, char **arguments) {
    prepare_streams();
    const wchar_t *line = GetCommandLineW();
    wchar_t **wide = CommandLineToArgvW(line, count);
    if (!wide) return NULL;
    int room = 3 * (int)wcslen(line) + *count + SN_PATH_ROOM;
    arguments = calloc(1, (size_t)(*count + 1) * sizeof *arguments + (size_t)room);
    char *text = arguments ? (char *)(arguments + *count + 1) : NULL;
    for (int i = 0; text && i < *count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, text, room, NULL, NULL);
        arguments[i] = text;
        text += size;
        room -= size;
    }
    LocalFree(wide);
    return arguments;
}

bool sn_shell_expands_patterns(void) {
    return false;
}

static bool fits(DWORD length) {
    if (length >= SN_PATH_ROOM) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return (length > 0 && length < SN_PATH_ROOM) || sn_native_failure();
}

bool sn_find_own_program(char path[SN_PATH_ROOM]) {
    wchar_t wide[SN_PATH_ROOM];
    return fits(GetModuleFileNameW(NULL, wide, SN_PATH_ROOM)) && sn_narrow_path(wide, path);
}

long sn_process_number(void) {
    return (long)GetCurrentProcessId();
}

const char *sn_path_in_variable(const char *name, char room[SN_PATH_ROOM]) {
    wchar_t wide[SN_PATH_ROOM];
    const wchar_t *path = sn_widen(name, wide) ? _wgetenv(wide) : NULL;
    return path && path[0] && sn_narrow_path(path, room) ? room : NULL;
}

void sn_unset_variable(const char *name) {
    _putenv_s(name, "");
}

static HANDLE handle_of(FILE *stream) {
    return sn_handle_of(_fileno(stream));
}

// `_isatty` would also say so of NUL.
bool sn_goes_to_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool sn_shows_colour(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool sn_was_pipe_closed(void) {
    return errno == EPIPE || (errno == EINVAL && GetFileType(handle_of(stdout)) == FILE_TYPE_PIPE);
}

// The server's library has made other calls since, which Winsock lets clear the cause.
const char *sn_socket_failure(void) {
    return "it is taken, or not allowed";
}

static BOOL WINAPI carry_on(DWORD event) {
    (void)event;
    return TRUE;
}

bool sn_run_undisturbed(bool (*work)(void *user), void *user) {
    SetConsoleCtrlHandler(carry_on, TRUE);
    const bool done = work(user);
    SetConsoleCtrlHandler(carry_on, FALSE);
    return done;
}

// `tmpfile` would write to the root of the drive, which few users may. Children inherit this one.
FILE *sn_temporary_file(void) {
    wchar_t folder[SN_PATH_ROOM], path[MAX_PATH];
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, .bInheritHandle = TRUE};
    HANDLE handle = INVALID_HANDLE_VALUE;
    if (fits(GetTempPathW(SN_PATH_ROOM, folder)) && GetTempFileNameW(folder, L"snw", 0, path))
        handle = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                             FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (handle == INVALID_HANDLE_VALUE) sn_native_failure();
    const int descriptor = sn_descriptor_of(handle);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
    if (descriptor >= 0 && !file) _close(descriptor);
    return file;
}

bool sn_send_output_to(FILE *file) {
    return fflush(stdout) == 0 && _dup2(_fileno(file), _fileno(stdout)) == 0;
}

static sn_ending run(const wchar_t *program, wchar_t *line, FILE *const streams[SN_STREAM_COUNT],
                     DWORD most_milliseconds) {
    STARTUPINFOW start = {
        sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = handle_of(streams[SN_INPUT]),
        .hStdOutput = handle_of(streams[SN_OUTPUT]), .hStdError = handle_of(streams[SN_ERRORS])};
    PROCESS_INFORMATION child;
    if (!CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        sn_native_failure();
        return SN_NOT_STARTED;
    }
    DWORD status = STATUS_OF_ABORT;
    const bool has_ended = WaitForSingleObject(child.hProcess, most_milliseconds) == WAIT_OBJECT_0;
    if (has_ended) GetExitCodeProcess(child.hProcess, &status);
    if (!has_ended) TerminateProcess(child.hProcess, STATUS_OF_ABORT);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    if (!has_ended) return SN_TIMED_OUT;
    return status == 0 ? SN_SUCCEEDED : status < STATUS_OF_ABORT ? SN_FAILED : SN_CRASHED;
}

// Left to itself, Windows would first look in the current folder, which may be a stranger's.
sn_ending sn_run_program(const char *name, const char *plain_word,
                         FILE *const streams[SN_STREAM_COUNT], int most_seconds) {
    wchar_t wide_name[SN_PATH_ROOM], program[SN_PATH_ROOM], wide_line[SN_PATH_ROOM];
    char line[SN_PATH_ROOM];
    snprintf(line, sizeof line, "%s %s", name, plain_word);
    const wchar_t *folders = _wgetenv(L"PATH");
    errno = ENOENT;
    if (!folders || !folders[0] || !sn_widen(name, wide_name) || !sn_widen(line, wide_line) ||
        !fits(SearchPathW(folders, wide_name, L".exe", SN_PATH_ROOM, program, NULL)) ||
        _lseek(_fileno(streams[SN_INPUT]), 0, SEEK_SET) != 0)
        return SN_NOT_STARTED;
    return run(program, wide_line, streams, (DWORD)most_seconds * 1000);
}

sn_ending sn_run_apart(sn_work_apart *work, const void *user, FILE *const files[SN_STREAM_COUNT]) {
    (void)work, (void)user;
    wchar_t program[SN_PATH_ROOM];
    if (!fits(GetModuleFileNameW(NULL, program, SN_PATH_ROOM))) return SN_NOT_STARTED;
    wchar_t *line = _wcsdup(GetCommandLineW());
    if (!line) return SN_NOT_STARTED;
    char handles[64];
    snprintf(handles, sizeof handles, "%ld %ld %ld", HandleToLong(handle_of(files[0])),
             HandleToLong(handle_of(files[1])), HandleToLong(handle_of(files[2])));
    fflush(stdout);
    // Without the variable the child would be a second server, and start a child of its own.
    sn_ending ending = SN_NOT_STARTED;
    if (SetEnvironmentVariableA(APART_VARIABLE, handles) || sn_native_failure())
        ending = run(program, line, (FILE *[]){stdin, stdout, stderr}, INFINITE);
    SetEnvironmentVariableA(APART_VARIABLE, NULL);
    free(line);
    return ending;
}

void sn_resume_apart(sn_work_apart *work, const void *user) {
    char *handles = getenv(APART_VARIABLE);
    if (!handles) return;
    SetErrorMode(SEM_NOGPFAULTERRORBOX); // the parent tells of a crash
    FILE *files[SN_STREAM_COUNT];
    for (int i = 0; i < SN_STREAM_COUNT; i++) {
        const int descriptor = sn_descriptor_of(LongToHandle(strtol(handles, &handles, 10)));
        files[i] = descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
        if (!files[i]) _exit(STATUS_OF_ABORT);
    }
    _exit(work(user, files));
}

void sn_open_browser(const char *address) {
    const wchar_t *browser = _wgetenv(L"BROWSER");
    wchar_t wide[SN_PATH_ROOM];
    if (!sn_widen(address, wide)) return;
    const bool is_named = browser && browser[0];
    ShellExecuteW(NULL, L"open", is_named ? browser : wide, is_named ? wide : NULL, NULL,
                  SW_SHOWNORMAL);
}
