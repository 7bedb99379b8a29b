// The facts of Rive's format, version 7: which type descends from which, and how each property is
// stored. Only the keys that Sinew acts on have names, in keys.h.
#ifndef SN_FORMATS_RIVE_SCHEMA_H
#define SN_FORMATS_RIVE_SCHEMA_H

#include "formats/rive/keys.h"

#include <stdbool.h>
#include <stdint.h>

enum { SN_RIVE_MAJOR_VERSION = 7 };

typedef enum sn_rive_wire {
    SN_RIVE_WIRE_UNKNOWN,
    SN_RIVE_WIRE_UINT,
    SN_RIVE_WIRE_INT,
    SN_RIVE_WIRE_BOOL,
    SN_RIVE_WIRE_FLOAT,
    SN_RIVE_WIRE_COLOR,
    SN_RIVE_WIRE_BYTES,    // strings too
    SN_RIVE_WIRE_CALLBACK, // never stored, only keyed
} sn_rive_wire;

// Whether Rive makes an object of this type. It reads past any other.
bool sn_rive_is_concrete(uint64_t type);

// Whether `type` is `ancestor`, or descends from it.
bool sn_rive_is(uint32_t type, uint32_t ancestor);

bool sn_rive_has(uint32_t type, uint64_t key);
sn_rive_wire sn_rive_wire_of(uint64_t key);
double sn_rive_default(uint32_t key);

#endif
