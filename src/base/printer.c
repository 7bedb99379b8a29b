#include "base/printer.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER = 48, ALL_DIGITS = 17 };

sn_printer sn_printer_into(char *text, size_t size) {
    if (size > 0) text[0] = 0;
    return (sn_printer){text, size, 0};
}

void sn_print(sn_printer *printer, const char *format, ...) {
    size_t room = printer->length < printer->size ? printer->size - printer->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room ? printer->text + printer->length : NULL, room, format, arguments);
    va_end(arguments);
    if (length > 0) printer->length += (size_t)length;
}

// The locale's decimal mark, which may take several bytes, becomes a point.
void sn_print_rounded(sn_printer *printer, double value, int digits) {
    char text[MAX_NUMBER];
    snprintf(text, sizeof text, "%.*g", digits, value);
    const char *mark = text + strspn(text, "-0123456789");
    if (!isfinite(value) || *mark == 'e' || !*mark) {
        sn_print(printer, "%s", text);
    } else {
        sn_print(printer, "%.*s.%s", (int)(mark - text), text, mark + strcspn(mark, "0123456789"));
    }
}

// Both directions go by the same locale, whichever that is.
static double read_back(double value, int digits) {
    char text[MAX_NUMBER];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}

void sn_print_float(sn_printer *printer, float value) {
    int digits = FLT_DIG;
    for (; digits < ALL_DIGITS; digits++) {
        double read = read_back(value, digits);
        if (fabs(read) <= FLT_MAX && (float)read == value) break;
    }
    sn_print_rounded(printer, value, digits);
}

void sn_print_double(sn_printer *printer, double value) {
    int digits = DBL_DIG;
    while (digits < ALL_DIGITS && read_back(value, digits) != value) digits++;
    sn_print_rounded(printer, value, digits);
}
