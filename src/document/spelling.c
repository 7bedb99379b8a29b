#include "document/spelling.h"

#include "base/geometry.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

// Of any size. strtod also takes spaces, words and hexadecimal, so what it took is checked.
static const char *scan_decimal(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end > text && (size_t)(end - text) <= strspn(text, DIGITS "+-.eE") ? end : NULL;
}

const char *sn_scan_number(const char *text, double *number) {
    double value = 0;
    const char *end = scan_decimal(text, &value);
    if (!end || fabs(value) > FLT_MAX) return NULL;
    *number = value;
    return end;
}

bool sn_parse_number(const char *text, double *number) {
    double value = 0;
    const char *end = sn_scan_number(text, &value);
    if (!end || *end) return false;
    *number = value;
    return true;
}

const char *sn_number_advice(const char *text) {
    double value = 0;
    const char *end = scan_decimal(text, &value);
    if (!end) return "";
    if (fabs(value) > FLT_MAX) return "; the largest number is about 3.4e38";
    if (end[0] == ',' && strspn(end + 1, DIGITS) > 0) return "; write decimals with a point";
    return "";
}

static bool spells(const char *text, const char *lower_case) {
    while (*lower_case && (*text | 0x20) == *lower_case) text++, lower_case++;
    return !*text && !*lower_case;
}

bool sn_parse_bool(const char *text, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < SN_COUNT_OF(words); i++) {
        if (!spells(text, words[i])) continue;
        *value = i % 2 == 1;
        return true;
    }
    return false;
}

bool sn_parse_time(const char *text, sn_graph_time *time) {
    static const struct {
        const char *suffix;
        sn_time_unit unit;
        double divisor;
    } units[] = {{"", SN_TIME_SECONDS, 1}, {"f", SN_TIME_FRAMES, 1}, {"%", SN_TIME_SHARE, 100}};
    double amount = 0;
    const char *suffix = sn_scan_number(strcmp(text, "end") == 0 ? "100%" : text, &amount);
    for (size_t i = 0; suffix && i < SN_COUNT_OF(units); i++) {
        if (strcmp(suffix, units[i].suffix) != 0) continue;
        time->unit = units[i].unit;
        time->amount = amount / units[i].divisor;
        return true;
    }
    return false;
}

bool sn_normalize_rotation(float rotation[4]) {
    sn_dquat q = {rotation[0], rotation[1], rotation[2], rotation[3]};
    if (sn_quat_dot(q, q) == 0) return false;
    sn_quat unit = sn_quat_of(sn_quat_normalize(q));
    memcpy(rotation, &unit, sizeof unit);
    return true;
}
