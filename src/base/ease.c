#include "base/ease.h"

static double bezier(double first, double second, double t) {
    double rest = 1 - t;
    return 3 * rest * t * (rest * first + t * second) + t * t * t;
}

double sn_ease_at(const sn_ease *ease, double progress) {
    if (progress <= 0) return 0;
    if (progress >= 1) return 1;
    if (ease->kind == SN_EASE_HOLD) return 0;
    if (ease->kind != SN_EASE_BEZIER) return progress;

    // Bisection, because Newton's method stalls where the curve stands upright.
    double low = 0, high = 1;
    for (int i = 0; i < 32; i++) {
        double middle = (low + high) / 2;
        if (bezier(ease->x1, ease->x2, middle) < progress) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return bezier(ease->y1, ease->y2, (low + high) / 2);
}
