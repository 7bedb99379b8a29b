#ifndef SN_BASE_ERROR_H
#define SN_BASE_ERROR_H

#include "base/compiler.h"
#include "sinew/core.h"

// Fills `error` unless it is NULL.
void sn_set_error(sn_error *error, sn_status status, const char *format, ...) SN_PRINTF(3, 4);

// The same as an expression that is false, so that a failure is one `return`.
#define SN_REFUSE(...) (sn_set_error(__VA_ARGS__), false)

#endif
