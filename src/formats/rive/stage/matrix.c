#include "formats/rive/stage/matrix.h"

#include "base/scalar.h"

#define PI ((float)SN_PI)

sn_rive_matrix sn_rive_multiply(sn_rive_matrix m, sn_rive_matrix n) {
    return (sn_rive_matrix){m.a * n.a + m.c * n.b,       m.b * n.a + m.d * n.b,
                            m.a * n.c + m.c * n.d,       m.b * n.c + m.d * n.d,
                            m.a * n.e + m.c * n.f + m.e, m.b * n.e + m.d * n.f + m.f};
}

bool sn_rive_invert(sn_rive_matrix m, sn_rive_matrix *inverse) {
    float determinant = m.a * m.d - m.b * m.c;
    *inverse = SN_RIVE_IDENTITY;
    if (determinant == 0) return false;
    float k = 1 / determinant;
    *inverse = (sn_rive_matrix){m.d * k,
                                -m.b * k,
                                -m.c * k,
                                m.a * k,
                                (m.c * m.f - m.d * m.e) * k,
                                (m.b * m.e - m.a * m.f) * k};
    return true;
}

sn_rive_point sn_rive_map_direction(sn_rive_matrix m, sn_rive_point p) {
    return (sn_rive_point){m.a * p.x + m.c * p.y, m.b * p.x + m.d * p.y};
}

sn_rive_point sn_rive_map_point(sn_rive_matrix m, sn_rive_point p) {
    sn_rive_point turned = sn_rive_map_direction(m, p);
    return (sn_rive_point){turned.x + m.e, turned.y + m.f};
}

sn_rive_matrix sn_rive_compose(sn_rive_parts parts) {
    float sine = 0, cosine = 1;
    if (parts.rotation != 0) {
        sine = (float)sn_sin(parts.rotation);
        cosine = (float)sn_cos(parts.rotation);
    }
    sn_rive_matrix m = {cosine * parts.scale_x,
                        sine * parts.scale_x,
                        -sine * parts.scale_y,
                        cosine * parts.scale_y,
                        parts.x,
                        parts.y};
    if (parts.skew != 0) {
        m.c += m.a * parts.skew;
        m.d += m.b * parts.skew;
    }
    return m;
}

sn_rive_parts sn_rive_decompose(sn_rive_matrix m) {
    float square = m.a * m.a + m.b * m.b, scale_x = sqrtf(square);
    return (sn_rive_parts){
        .x = m.e,
        .y = m.f,
        .rotation = sn_rive_angle_of((sn_rive_point){m.a, m.b}),
        .scale_x = scale_x,
        .scale_y = scale_x == 0 ? 0 : (m.a * m.d - m.c * m.b) / scale_x,
        .skew = sn_rive_angle_of((sn_rive_point){square, m.a * m.c + m.b * m.d}),
    };
}

float sn_rive_turn_towards(float from, float to, float share) {
    float start = fmodf(from, 2 * PI), turn = fmodf(to, 2 * PI) - start;
    if (turn > PI) {
        turn -= 2 * PI;
    } else if (turn < -PI) {
        turn += 2 * PI;
    }
    return start + turn * share;
}

float sn_rive_angle_of(sn_rive_point direction) {
    return (float)sn_atan2(direction.y, direction.x);
}

float sn_rive_length_of(sn_rive_point direction) {
    return sqrtf(direction.x * direction.x + direction.y * direction.y);
}
