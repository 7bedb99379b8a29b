/// A graph's inputs: how the game steers an actor. Look names up once; a frame needs no strings.
#ifndef SINEW_INPUTS_H
#define SINEW_INPUTS_H

#include "sinew/actor.h"

/// An input's index, from 0 in the graph file's order, or SN_NONE.
typedef int32_t sn_input;

typedef enum sn_input_type {
    SN_INPUT_NUMBER,
    SN_INPUT_BOOL,
    SN_INPUT_TRIGGER,
    SN_INPUT_VECTOR
} sn_input_type;

typedef struct sn_input_info {
    const char *name;
    sn_input_type type;
    float initial[3]; ///< a number or a bool (0 or 1) uses the first
    float min, max;   ///< a number is clamped to these; -FLT_MAX and FLT_MAX if not given
    uint64_t reserved[4];
} sn_input_info;

SN_API int32_t sn_input_count(const sn_pack *pack);
SN_API sn_input_info sn_get_input(const sn_pack *pack, sn_input input);
SN_API sn_input sn_find_input(const sn_pack *pack, const char *name);

/// "number", "bool", "trigger" or "vector"; "" for an unknown type.
SN_API const char *sn_input_type_name(sn_input_type type);

/// These take effect at the start of the next step. They return false, and change nothing, for an
/// input that does not exist or is of another type, and for a number that is not finite.
SN_API bool sn_set_number(sn_actor *actor, sn_input input, float value);
SN_API bool sn_set_bool(sn_actor *actor, sn_input input, bool value);
SN_API bool sn_set_vector(sn_actor *actor, sn_input input, sn_vec3 value);
SN_API bool sn_fire(sn_actor *actor, sn_input trigger);

#endif
