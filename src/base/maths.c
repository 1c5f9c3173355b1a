// Only operations that IEEE 754 defines exactly are used here, so every device gets the same bits.
// Series are summed in double, which leaves the float result within one unit in the last place.
#include "minnow/maths.h"

#include <math.h>
#include <string.h>

static const double pi = 3.14159265358979323846;
static const double ln2 = 0.69314718055994530942;

// Adding and subtracting 1.5 * 2^52 rounds to a whole number without a call.
static double nearest_whole(double x) {
    return x + 0x1.8p52 - 0x1.8p52;
}

static double sine_near_zero(double x) {
    double s = x * x;
    return x +
           x * s *
               (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880 - s * (1.0 / 39916800)))));
}

static double cosine_near_zero(double x) {
    double s = x * x;
    return 1 + s * (-0.5 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 - s * (1.0 / 3628800)))));
}

mn_vec2 mn_direction(float angle) {
    double x = angle;
    if (!(fabs(x) < 0x1p30)) {
        x = fmod(x, 2 * pi); // Floats this large are over ten turns apart, so accuracy is moot.
        if (isnan(x)) {
            return mn_v2(NAN, NAN);
        }
    }
    double quarters = nearest_whole(x * (2 / pi));
    // A quarter turn in two parts; the first has 23 bits, so its product is exact.
    x = x - quarters * 0x1.921fb4p0 - quarters * 7.54978995489188216916e-8;
    float sine = (float)sine_near_zero(x);
    float cosine = (float)cosine_near_zero(x);
    uint32_t quadrant = (uint32_t)(int32_t)quarters;
    mn_vec2 turned = quadrant & 1 ? mn_v2(-sine, cosine) : mn_v2(cosine, sine);
    return quadrant & 2 ? mn_v2(-turned.x, -turned.y) : turned;
}

float mn_sin(float angle) {
    return mn_direction(angle).y;
}

float mn_cos(float angle) {
    return mn_direction(angle).x;
}

// x + sign x^3 / 3 + x^5 / 5 + ...: the arctangent for a sign of -1, the hyperbolic one for +1.
static double odd_series(double x, double sign) {
    static const double inverses[] = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                      1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1};
    double step = sign * x * x;
    double sum = 0;
    for (int32_t i = 0; i < MN_COUNT(inverses); i++) {
        sum = sum * step + inverses[i];
    }
    return sum * x;
}

float mn_atan2(float y, float x) {
    double run = fabs((double)x);
    double rise = fabs((double)y);
    if (run == 0 && rise == 0) {
        return 0;
    }
    double slope = run == rise ? 1 : rise < run ? rise / run : run / rise;
    const double tan_of_an_eighth_pi = 0.41421356237309503;
    double angle = slope > tan_of_an_eighth_pi ? pi / 4 + odd_series((slope - 1) / (slope + 1), -1)
                                               : odd_series(slope, -1);
    angle = rise > run ? pi / 2 - angle : angle;
    angle = x < 0 ? pi - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

static float exp2_of(double x) {
    if (!(x > -160 && x < 128)) {
        return x >= 128 ? INFINITY : x <= -160 ? 0 : NAN;
    }
    static const double inverse_factorials[] = {1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120,
                                                1.0 / 24,     1.0 / 6,     0.5,        1,         1};
    double whole = nearest_whole(x);
    double rest = (x - whole) * ln2;
    double sum = 0;
    for (int32_t i = 0; i < MN_COUNT(inverse_factorials); i++) {
        sum = sum * rest + inverse_factorials[i];
    }
    uint64_t bits = (uint64_t)(whole + 1023) << 52;
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return (float)(sum * power);
}

static double log2_of(double x) {
    if (!(x > 0) || isinf(x)) {
        return x == 0 ? -(double)INFINITY : x > 0 ? x : (double)NAN;
    }
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.75) {
        mantissa *= 2;
        exponent--;
    }
    return exponent + odd_series((mantissa - 1) / (mantissa + 1), 1) * (2 / ln2);
}

float mn_exp2(float x) {
    return exp2_of(x);
}

float mn_log2(float x) {
    return (float)log2_of(x);
}

float mn_pow(float base, float exponent) {
    if (exponent == 0 || base == 1) {
        return 1;
    }
    float size = exp2_of(log2_of(mn_abs(base)) * (double)exponent);
    if (!(base < 0)) {
        return size;
    }
    double parity = fabs(fmod(exponent, 2));
    return parity == 0 ? size : parity == 1 ? -size : NAN;
}

float mn_wrap(float value, float low, float high) {
    if (value >= low && value < high) {
        return value;
    }
    double length = (double)high - (double)low;
    if (!(length > 0)) {
        return low;
    }
    double rest = fmod(fmod(value, length) - (double)low, length);
    float wrapped = (float)((double)low + (rest < 0 ? rest + length : rest));
    return wrapped >= high ? low : wrapped;
}

float mn_unwrap(float previous, float next, float period) {
    double length = fabs((double)period);
    if (!(length > 0) || fabs((double)next - (double)previous) <= length / 2) {
        return next;
    }
    // Reducing each side first keeps a small value's digits when the other is huge.
    double apart = fmod(next, length) - fmod(previous, length);
    return (float)((double)previous + (apart - length * nearest_whole(apart / length)));
}

float mn_unwrap_angle(float previous, float next) {
    return mn_unwrap(previous, next, MN_TAU);
}

mn_vec2 mn_rotate(mn_vec2 v, float angle) {
    mn_vec2 turn = mn_direction(angle);
    return mn_v2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

mn_vec2 mn_move_towards(mn_vec2 from, mn_vec2 to, float step) {
    float distance = mn_distance(from, to);
    return distance <= mn_max(step, 0) ? to : mn_lerp_vec2(from, to, step / distance);
}
