// An object as a .riv stores it: a type, and the properties that it states.
//
// Every value is a double, which holds a float, an id or a colour exactly. A bool is 0 or 1, and a
// string stands as a hash of its bytes (0 if it is empty), so equal strings are equal numbers.
#ifndef SN_FORMATS_RIVE_OBJECT_H
#define SN_FORMATS_RIVE_OBJECT_H

#include "formats/rive/schema.h"
#include "scene/context.h"

// An index that names nothing.
enum { SN_RIVE_NONE = -1 };

typedef struct sn_rive_field {
    uint32_t key;
    uint32_t size; // of `bytes`, which lie in the file
    const uint8_t *bytes;
    double value;
} sn_rive_field;

typedef struct sn_rive_object {
    uint32_t type; // 0 if it is not known
    int32_t field_count;
    const sn_rive_field *fields;
    size_t byte; // where it begins in the file
} sn_rive_object;

// NULL if the object does not state it.
const sn_rive_field *sn_rive_field_of(const sn_rive_object *object, uint32_t key);

// These give the default of a property that is not stated.
double sn_rive_get(const sn_rive_object *object, uint32_t key);
float sn_rive_get_float(const sn_rive_object *object, uint32_t key);
uint32_t sn_rive_get_uint(const sn_rive_object *object, uint32_t key);

// SN_RIVE_NONE for Rive's own "none"; any other id too large for an index becomes INT32_MAX.
int32_t sn_rive_get_id(const sn_rive_object *object, uint32_t key);

// A copy, in which a byte that is 0 or not UTF-8 has become '?'. NULL if out of memory.
const char *sn_rive_get_text(sn_context *context, const sn_rive_object *object, uint32_t key);

// A copy that outlasts the reading of the next object.
bool sn_rive_keep(sn_context *context, const sn_rive_object *object, sn_rive_object *kept);

double sn_rive_text_value(const void *bytes, size_t size);

#endif
