#include "base/scalar.h"

#include "base/compiler.h"

bool sn_all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) return false;
    }
    return true;
}

static double polynomial(const double *terms, size_t count, double x) {
    double sum = terms[count - 1];
    for (size_t i = count - 1; i-- > 0;) sum = sum * x + terms[i];
    return sum;
}

// The sine of `quarters` right angles plus `x`, for x within an eighth of a turn: Taylor's series.
static double sine_near(int64_t quarters, double x) {
    static const double sine[] = {
        1.0,          -1.0 / 6,        1.0 / 120,        -1.0 / 5040,
        1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
    static const double cosine[] = {1.0,
                                    -1.0 / 2,
                                    1.0 / 24,
                                    -1.0 / 720,
                                    1.0 / 40320,
                                    -1.0 / 3628800,
                                    1.0 / 479001600,
                                    -1.0 / 87178291200,
                                    1.0 / 20922789888000};
    x = sn_clamp(x, -1, 1); // an angle too large to reduce still gives a sine
    double value = (quarters & 1) ? polynomial(cosine, SN_COUNT_OF(cosine), x * x)
                                  : x * polynomial(sine, SN_COUNT_OF(sine), x * x);
    return (quarters & 2) ? 0 - value : value;
}

static double shifted_sine(double radians, int shift) {
    // A right angle in two parts; the first has 33 bits, so its multiples are exact.
    const double high = 1.57079632673412561417, low = 6.07710050650619224932e-11;
    int64_t quarters = sn_round(radians * (2 / SN_PI));
    return sine_near(quarters + shift,
                     (radians - (double)quarters * high) - (double)quarters * low);
}

static double shifted_sine_degrees(double degrees, int shift) {
    int64_t quarters = sn_round(degrees / 90);
    return sine_near(quarters + shift, (degrees - (double)quarters * 90) * (SN_PI / 180));
}

double sn_sin(double radians) {
    return shifted_sine(radians, 0);
}

double sn_cos(double radians) {
    return shifted_sine(radians, 1);
}

double sn_sin_degrees(double degrees) {
    return shifted_sine_degrees(degrees, 0);
}

double sn_cos_degrees(double degrees) {
    return shifted_sine_degrees(degrees, 1);
}

// For x from 0 to 1. The angle is halved until its series is short.
static double arc_tangent(double x) {
    static const double terms[] = {1.0,     -1.0 / 3,  1.0 / 5,  -1.0 / 7,
                                   1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15};
    double factor = 1;
    while (x > 0.1) {
        x = x / (1 + sqrt(1 + x * x));
        factor *= 2;
    }
    return factor * x * polynomial(terms, SN_COUNT_OF(terms), x * x);
}

double sn_atan2(double y, double x) {
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0) return 0;
    double angle = up <= across ? arc_tangent(up / across) : SN_PI / 2 - arc_tangent(across / up);
    if (x < 0) angle = SN_PI - angle;
    return y < 0 ? -angle : angle;
}

double sn_exp_negative(double x) {
    static const double terms[] = {1.0,
                                   1.0,
                                   1.0 / 2,
                                   1.0 / 6,
                                   1.0 / 24,
                                   1.0 / 120,
                                   1.0 / 720,
                                   1.0 / 5040,
                                   1.0 / 40320,
                                   1.0 / 362880,
                                   1.0 / 3628800,
                                   1.0 / 39916800,
                                   1.0 / 479001600,
                                   1.0 / 6227020800};
    // The logarithm of 2 in two parts; the first has 32 bits, so its multiples are exact.
    const double high = 6.93147180369123816490e-01, low = 1.90821492927058770002e-10;
    if (!(x < 40)) return 0;
    int64_t halvings = sn_round(sn_max(x, 0) / high);
    double rest = ((double)halvings * high - sn_max(x, 0)) + (double)halvings * low;
    return polynomial(terms, SN_COUNT_OF(terms), rest) / (double)((int64_t)1 << halvings);
}
