// From an option's text to its setting. popt's own conversions would take "nan", "010" as octal
// and "" as 0.
#include "base/scalar.h"
#include "options.h"
#include "scene/text/text.h"
#include "system/files.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

typedef struct given_value {
    cli_session *session;
    const cli_option *option;
    const char *spelling, *text;
} given_value;

static bool in_range(const cli_option *option, double number) {
    return number >= option->min && number <= option->max;
}

static bool read_number(const given_value *given, double *number) {
    const char *text = given->text;
    char *end;
    *number = strtod(text, &end);
    if (end == text || *end || text[strspn(text, DIGITS "+-.eE")] || !isfinite(*number)) {
        return MISUSE(given->session, "%s needs a finite number, not \"%s\"", given->spelling,
                      text);
    }
    if (in_range(given->option, *number)) return true;
    return MISUSE(given->session, "%s must be from %g to %g, not %s", given->spelling,
                  given->option->min, given->option->max, text);
}

// Returns what follows the digits, or NULL if there are none or they are out of range.
static const char *scan_whole(const cli_option *option, const char *text, uint64_t *number) {
    size_t length = strspn(text, DIGITS);
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return length > 0 && errno == 0 && in_range(option, (double)*number) ? text + length : NULL;
}

static bool read_whole(const given_value *given, uint64_t *number) {
    const cli_option *option = given->option;
    const char *rest = scan_whole(option, given->text, number);
    if (rest && !*rest) return true;
    unsigned long long most = option->max < DBL_MAX ? (uint64_t)option->max : UINT64_MAX;
    return MISUSE(given->session, "%s needs a whole number from %.0f to %llu, not \"%s\"",
                  given->spelling, option->min, most, given->text);
}

static bool read_size(const given_value *given, cli_size *size) {
    uint64_t width;
    const char *rest = scan_whole(given->option, given->text, &width);
    uint64_t height = width;
    if (rest && (*rest == 'x' || *rest == 'X')) rest = scan_whole(given->option, rest + 1, &height);
    if (!rest || *rest) {
        return MISUSE(given->session,
                      "%s needs a width and height from %.0f to %.0f, such as 640x480, not \"%s\"",
                      given->spelling, given->option->min, given->option->max, given->text);
    }
    *size = (cli_size){(int32_t)width, (int32_t)height};
    return true;
}

static bool read_up(const given_value *given, cli_up *up) {
    bool is_y = strcasecmp(given->text, "y") == 0;
    if (!is_y && strcasecmp(given->text, "z") != 0) {
        return MISUSE(given->session, "%s must be y or z, not \"%s\"", given->spelling,
                      given->text);
    }
    *up = is_y ? UP_Y : UP_Z;
    return true;
}

static bool read_preset(const given_value *given, cli_preset *preset) {
    bool is_desktop = strcasecmp(given->text, "desktop") == 0;
    if (!is_desktop && strcasecmp(given->text, "mobile") != 0) {
        return MISUSE(given->session, "%s must be desktop or mobile, not \"%s\"", given->spelling,
                      given->text);
    }
    *preset = is_desktop ? PRESET_DESKTOP : PRESET_MOBILE;
    return true;
}

static bool read_isa(const given_value *given, sn_isa *isa) {
    char available[128] = "best";
    sn_hint hint = {.wanted = given->text};
    bool known = false;
    for (sn_isa each = SN_ISA_BEST; each < SN_ISA_COUNT; each++) {
        const char *name = sn_isa_name(each);
        bool runs = each == SN_ISA_BEST || sn_has_isa(each);
        bool named = strcasecmp(given->text, name) == 0;
        if (named && runs) {
            *isa = each;
            return true;
        }
        known |= named;
        if (!runs || each == SN_ISA_BEST) continue;
        sn_hint_offer(&hint, name);
        size_t used = strlen(available);
        snprintf(available + used, sizeof available - used, ", %s", name);
    }
    return MISUSE(given->session, "%s \"%s\" is %s (there are %s)%s", given->spelling, given->text,
                  known ? "not available on this processor" : "no instruction set", available,
                  known ? "" : sn_hint_text(&hint));
}

// Returns what follows the number, or NULL if there is none within the limits.
static const char *scan_measure(const char *text, double low, double high, double unit,
                                float *value) {
    char digits[32] = "", *end;
    const size_t length = strspn(text, DIGITS "+-.");
    if (length < sizeof digits) memcpy(digits, text, length);
    const double number = strtod(digits, &end);
    if (end == digits || *end || !(number >= low && number <= high) || fabs(number) < 1e-6)
        return NULL;
    *value = (float)(number * unit);
    return text + length;
}

static bool read_ground(const given_value *given, sn_ground *ground) {
    static const char *const kinds[] = {"flat", "slope", "stairs", "bumps"};
    const size_t length = strcspn(given->text, ":");
    const char *rest = given->text + length;
    *ground = (sn_ground){0};
    for (size_t i = 0; i < SN_COUNT_OF(kinds); i++) {
        if (strlen(kinds[i]) == length && strncasecmp(given->text, kinds[i], length) == 0)
            ground->kind = (sn_ground_kind)(SN_GROUND_FLAT + i);
    }
    if (*rest && ground->kind == SN_GROUND_SLOPE) {
        rest = scan_measure(rest + 1, -85, 85, SN_PI / 180, &ground->angle);
    } else if (*rest && ground->kind > SN_GROUND_SLOPE) {
        rest = scan_measure(rest + 1, -1e6, 1e6, 1, &ground->rise);
        if (rest && *rest == 'x') rest = scan_measure(rest + 1, 0, 1e6, 1, &ground->run);
    }
    return (ground->kind && rest && !*rest) ||
           MISUSE(given->session,
                  "%s needs flat, slope[:DEGREES] within 85, stairs[:RISExRUN] or "
                  "bumps[:HEIGHTxLENGTH], with no number 0; not \"%s\"",
                  given->spelling, given->text);
}

static const char *copy_text(const given_value *given, const char *text, size_t length) {
    char *copy = sn_copy_text(given->session->context, text, length);
    if (copy && takes_path(given->option)) sn_use_slashes(copy);
    return copy;
}

static bool read_text(const given_value *given, const char **text) {
    if (*text) {
        return MISUSE(given->session, "%s may be given once, but has both \"%s\" and \"%s\"",
                      given->spelling, *text, given->text);
    }
    *text = copy_text(given, given->text, strlen(given->text));
    return *text != NULL;
}

static bool read_list(const given_value *given, cli_list *list) {
    sn_context *context = given->session->context;
    for (const char *at = given->text;; at++) {
        const size_t length = strcspn(at, ",");
        if (length == 0) {
            return MISUSE(given->session, "%s needs names with commas between them, not \"%s\"",
                          given->spelling, given->text);
        }
        list->items = sn_grow(context, list->items, (size_t)list->count, sizeof *list->items);
        const char *item = list->items ? copy_text(given, at, length) : NULL;
        if (!item) return false;
        list->items[list->count++] = item;
        at += length;
        if (!*at) return true;
    }
}

bool set_option(cli_session *session, const cli_option *option, const char *spelling,
                const char *value) {
    given_value given = {session, option, spelling, value ? value : ""};
    void *setting = (char *)&session->settings + option->setting;
    switch (option->kind) {
    case OPTION_FLAG: *(bool *)setting = true; return true;
    case OPTION_TEXT: return read_text(&given, setting);
    case OPTION_LIST: return read_list(&given, setting);
    case OPTION_NUMBER: return read_number(&given, setting);
    case OPTION_WHOLE: return read_whole(&given, setting);
    case OPTION_SIZE: return read_size(&given, setting);
    case OPTION_UP: return read_up(&given, setting);
    case OPTION_PRESET: return read_preset(&given, setting);
    case OPTION_GROUND: return read_ground(&given, setting);
    case OPTION_ISA: return read_isa(&given, setting);
    }
    return false;
}
