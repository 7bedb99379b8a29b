// What a name in a condition stands for: an input, a part of a vector, or `layer.state`.
#ifndef SN_BAKE_GRAPH_OPERANDS_H
#define SN_BAKE_GRAPH_OPERANDS_H

#include "bake/graph/compiler.h"
#include "bake/graph/tokens.h"

typedef enum sn_value_type {
    SN_VALUE_UNKNOWN, // its mistake has been reported, so it fits anywhere
    SN_VALUE_NUMBER,
    SN_VALUE_TRUTH
} sn_value_type;

// The place of the character at `at`, within the word's text.
sn_place sn_place_within(sn_word word, const char *at);

// Sets the op that pushes the value of `name`, a token of `condition`.
sn_value_type sn_resolve_operand(const sn_compiler *compiler, sn_word condition, sn_token name,
                                 sn_op_record *op);

#endif
