// Text written into a caller's buffer, the same in any locale.
#ifndef SN_BASE_PRINTER_H
#define SN_BASE_PRINTER_H

#include "base/compiler.h"

#include <stddef.h>

// As with `snprintf`, what does not fit is cut off, and `length` counts it all the same.
typedef struct sn_printer {
    char *text;
    size_t size, length;
} sn_printer;

// `text` may be NULL if `size` is 0.
sn_printer sn_printer_into(char *text, size_t size);

// For strings and integers.
void sn_print(sn_printer *printer, const char *format, ...) SN_PRINTF(2, 3);

// The caller has set the float mode for these. The first gives up to that many significant digits,
// and the other two as few as read back as the same finite number.
void sn_print_rounded(sn_printer *printer, double value, int digits);
void sn_print_float(sn_printer *printer, float value);
void sn_print_double(sn_printer *printer, double value);

#endif
