#include "formats/rive/stage/easing.h"

#include "base/scalar.h"

enum { INTERVALS = 10, NEWTON_STEPS = 4, HALVINGS = 10 };
enum { EASES_IN, EASES_OUT };

#define TURN ((float)(2 * SN_PI))
#define LN_2 0.6931471805599453

static float bezier(float t, float p, float q) {
    return (((1 - 3 * q + 3 * p) * t + (3 * q - 6 * p)) * t + 3 * p) * t;
}

static float bezier_slope(float t, float p, float q) {
    return 3 * (1 - 3 * q + 3 * p) * t * t + 2 * (3 * q - 6 * p) * t + 3 * p;
}

static float solve_by_halving(float x, float p, float q, float low, float high) {
    float t = 0;
    for (int i = 0; i < HALVINGS; i++) {
        t = low + (high - low) / 2;
        float error = bezier(t, p, q) - x;
        if (!(fabsf(error) > 1e-7f)) break;
        *(error > 0 ? &high : &low) = t;
    }
    return t;
}

// Rive's answer is approximate, which shows on a steep curve, so this takes the same steps.
static float solve_bezier(float x, float p, float q) {
    const float width = 1.0f / INTERVALS;
    float start = 0;
    int i = 0;
    for (; i + 1 < INTERVALS && bezier((float)(i + 1) * width, p, q) <= x; i++) start += width;
    float low = bezier((float)i * width, p, q), high = bezier((float)(i + 1) * width, p, q);
    float t = start + (x - low) / (high - low) * width, slope = bezier_slope(t, p, q);
    if (slope == 0) return t;
    if (!(slope >= 0.001f)) return solve_by_halving(x, p, q, start, start + width);
    for (int step = 0; step < NEWTON_STEPS && slope != 0; step++) {
        t -= (bezier(t, p, q) - x) / slope;
        slope = bezier_slope(t, p, q);
    }
    return t;
}

static float wobble(const sn_rive_easing *easing, float v) {
    float amplitude = easing->amplitude, period = easing->period == 0 ? 0.5f : easing->period;
    float shift = period / 4;
    if (amplitude >= 1) {
        double sine = 1.0 / amplitude;
        shift = period / TURN * (float)sn_atan2(sine, sqrt(1 - sine * sine));
    } else if (v < fabsf(shift)) {
        amplitude = amplitude * (v / fabsf(shift)) + 1 - v / fabsf(shift);
    }
    float decay = (float)sn_exp_negative(sn_max(10 * LN_2 * v, 0));
    return amplitude * decay * (float)sn_sin((v - shift) * TURN / period);
}

float sn_rive_ease(const sn_rive_easing *easing, float fraction) {
    if (easing->type == SN_RIVE_T_CUBIC_EASE) {
        return bezier(solve_bezier(fraction, easing->x1, easing->x2), easing->y1, easing->y2);
    }
    if (easing->type != SN_RIVE_T_ELASTIC) return fraction;
    if (easing->side == EASES_IN) return -wobble(easing, 1 - fraction);
    if (easing->side == EASES_OUT) return 1 + wobble(easing, fraction);
    float v = 2 * fraction - 1;
    return v < 0 ? -wobble(easing, -v) / 2 : 1 + wobble(easing, v) / 2;
}

double sn_rive_mix_colors(double from, double to, float share) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float a = (float)((uint32_t)from >> shift & 255), b = (float)((uint32_t)to >> shift & 255);
        mixed |= (uint32_t)sn_clamp_int(sn_round(a * (1 - share) + b * share), 0, 255) << shift;
    }
    return mixed;
}

// Its handles are in the property's own units.
static float cubic_value(const sn_rive_easing *easing, float from, float to, float fraction) {
    float t = solve_bezier(fraction, easing->x1, easing->x2), p = easing->y1, q = easing->y2;
    return (((to + 3 * (p - q) - from) * t + 3 * (q - 2 * p + from)) * t + 3 * (p - from)) * t +
           from;
}

double sn_rive_sample(const sn_rive_artboard *artboard, const sn_rive_track *track, float time) {
    int32_t low = 0, high = track->key_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (track->keys[middle].time <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == 0) return track->keys[0].value;
    const sn_rive_key *from = &track->keys[low - 1], *to = from + 1;
    if (low == track->key_count || from->is_held || from->time == time) return from->value;
    float fraction = (time - from->time) / (to->time - from->time);
    const sn_rive_easing *easing =
        from->interpolator == SN_RIVE_NONE ? NULL : artboard->components[from->interpolator].easing;
    float share = easing ? sn_rive_ease(easing, fraction) : fraction;
    if (sn_rive_wire_of(track->property) == SN_RIVE_WIRE_COLOR) {
        return sn_rive_mix_colors(from->value, to->value, share);
    }
    float a = (float)from->value, b = (float)to->value;
    if (easing && easing->type == SN_RIVE_T_CUBIC_VALUE) return cubic_value(easing, a, b, fraction);
    return a + (b - a) * share;
}
