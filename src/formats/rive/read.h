// Reads Rive's .riv, version 7.
#ifndef SN_FORMATS_RIVE_READ_H
#define SN_FORMATS_RIVE_READ_H

#include "formats/files.h"
#include "formats/rive/model.h"

#define SN_RIVE_MAX_OBJECTS (1 << 20)

// By its first four bytes.
bool sn_is_rive(const sn_file *file);

// Skips what it does not know, and refuses what Rive refuses, as "file: byte N: why". It gives no
// warnings: see `faults`. The model lives in the context, and points into the file's bytes.
bool sn_read_rive(sn_context *context, const sn_file *file, sn_rive *rive);

#endif
