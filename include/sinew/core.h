/// What every other header needs: the version, errors and memory.
#ifndef SINEW_CORE_H
#define SINEW_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Of these headers. docs/compatibility.md says what each kind of release may change.
#define SN_VERSION "1.0.0"
#define SN_VERSION_MAJOR 1
#define SN_VERSION_MINOR 0
#define SN_VERSION_PATCH 0

// These two are for the headers alone.
#ifdef __cplusplus
#define SN_LINKAGE extern "C"
#else
#define SN_LINKAGE extern
#endif

#if defined(_WIN32) && defined(SN_BUILDING_SHARED)
#define SN_API SN_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SN_API SN_LINKAGE __attribute__((visibility("default")))
#else
#define SN_API SN_LINKAGE
#endif

/// The index that a search returns when it finds nothing, and the parent of a root joint.
#define SN_NONE (-1)

/// The kind of a failure.
typedef enum sn_status {
    SN_OK,
    SN_ERROR_ARGUMENT,    ///< the call itself was wrong
    SN_ERROR_MEMORY,      ///< the allocator returned NULL
    SN_ERROR_FILE,        ///< a file could not be read
    SN_ERROR_CORRUPT,     ///< the data is cut short, damaged or of another kind
    SN_ERROR_UNSUPPORTED, ///< the data or the request needs another version or processor
} sn_status;

#ifdef __cplusplus
static_assert(sizeof(sn_status) == 4, "Sinew's enums have 32 bits: leave out -fshort-enums");
#else
_Static_assert(sizeof(sn_status) == 4, "Sinew's enums have 32 bits: leave out -fshort-enums");
#endif

/// Why a call failed. Every `sn_error *` argument may be NULL, and is written only on failure.
typedef struct sn_error {
    sn_status status;
    char message[508];
} sn_error;

/// The host's memory. Give both functions or neither (the default is malloc and free). `allocate`
/// returns NULL on failure, and needs no particular alignment. It is called only to open, create
/// or attach something, and for a local pose's first `sn_sample` of a retargeted clip.
typedef struct sn_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} sn_allocator;

/// The version of the linked library, to compare with SN_VERSION.
SN_API const char *sn_version(void);

#endif
