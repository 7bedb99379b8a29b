#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void sn_set_error(sn_error *error, sn_status status, const char *format, ...) {
    if (!error) return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
