// Rive's plane: x to the right, y down, angles in radians.
#ifndef SN_FORMATS_RIVE_MATRIX_H
#define SN_FORMATS_RIVE_MATRIX_H

#include <stdbool.h>

typedef struct sn_rive_point {
    float x, y;
} sn_rive_point;

// Takes (x, y) to (a x + c y + e, b x + d y + f).
typedef struct sn_rive_matrix {
    float a, b, c, d, e, f;
} sn_rive_matrix;

typedef struct sn_rive_parts {
    float x, y, rotation, scale_x, scale_y, skew;
} sn_rive_parts;

#define SN_RIVE_IDENTITY ((sn_rive_matrix){1, 0, 0, 1, 0, 0})

// `n` acts first.
sn_rive_matrix sn_rive_multiply(sn_rive_matrix m, sn_rive_matrix n);

// Gives the identity, and false, for a matrix that has no inverse.
bool sn_rive_invert(sn_rive_matrix m, sn_rive_matrix *inverse);

sn_rive_point sn_rive_map_direction(sn_rive_matrix m, sn_rive_point p);
sn_rive_point sn_rive_map_point(sn_rive_matrix m, sn_rive_point p);

// As in Rive, skew comes out as an angle but goes in as a factor.
sn_rive_matrix sn_rive_compose(sn_rive_parts parts);
sn_rive_parts sn_rive_decompose(sn_rive_matrix m);

// `share` of the shorter way from one angle to the other.
float sn_rive_turn_towards(float from, float to, float share);

float sn_rive_angle_of(sn_rive_point direction);
float sn_rive_length_of(sn_rive_point direction);

static inline sn_rive_point sn_rive_origin_of(sn_rive_matrix m) {
    return (sn_rive_point){m.e, m.f};
}

static inline sn_rive_point sn_rive_between(sn_rive_point from, sn_rive_point to) {
    return (sn_rive_point){to.x - from.x, to.y - from.y};
}

#endif
