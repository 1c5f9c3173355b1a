// From a finger's stroke to a few handles: the point that the spline misses by most becomes the next one.
#include "editor/session.h"

enum {
    SAMPLES = 24 // Of the curve between two handles.
};

typedef struct {
    size_t index;
    float distance;
} miss;

static float distance_to_line(const mn_vec2 *line, size_t count, mn_vec2 point) {
    float least = __builtin_inff();
    for (size_t i = 0; i + 1 < count; i++) {
        least = mn_min(least, mni_distance_to_segment(point, line[i], line[i + 1]));
    }
    return least;
}

float mni_distance_to_segment(mn_vec2 point, mn_vec2 from, mn_vec2 to) {
    mn_vec2 along = mn_sub(to, from);
    float length = mn_dot(along, along);
    float share = length > 0 ? mn_clamp(mn_dot(mn_sub(point, from), along) / length, 0, 1) : 0;
    return mn_distance(point, mn_lerp_vec2(from, to, share));
}

// Each part of the stroke is held against its own part of the curve, so a loop is not mistaken for a
// crossing.
static miss worst_miss(const mn_vec2 *stroke, const size_t *picked, const mn_vec2 *handles, uint32_t count) {
    MN_SPLINE(MNI_MOST_FITTED) spline;
    mn_spline_set(&spline, handles, (int32_t)count);
    miss worst = {0};
    float start = 0;
    for (uint32_t part = 0, node = 0; part + 1 < count; part++) {
        bool has_length = mn_distance(handles[part], handles[part + 1]) > 0;
        float end = has_length ? spline.nodes[node++].distances[MN_SPLINE_PARTS - 1] : start;
        mn_vec2 curve[SAMPLES + 1];
        for (int32_t i = 0; i <= SAMPLES; i++) {
            curve[i] = mn_spline_point(&spline, mn_lerp(start, end, (float)i / SAMPLES));
        }
        for (size_t i = picked[part] + 1; i < picked[part + 1]; i++) {
            float distance = distance_to_line(curve, SAMPLES + 1, stroke[i]);
            worst = distance > worst.distance ? (miss){i, distance} : worst;
        }
        start = end;
    }
    return worst;
}

uint32_t mni_fit_stroke(const mn_vec2 *stroke, size_t count, float tolerance, mn_vec2 *handles) {
    size_t picked[MNI_MOST_FITTED] = {0, count - 1};
    for (uint32_t used = 2;; used++) {
        for (uint32_t i = 0; i < used; i++) {
            handles[i] = stroke[picked[i]];
        }
        miss worst = worst_miss(stroke, picked, handles, used);
        if (worst.distance <= tolerance || used == MNI_MOST_FITTED) {
            return used;
        }
        uint32_t place = used;
        for (; picked[place - 1] > worst.index; place--) {
            picked[place] = picked[place - 1];
        }
        picked[place] = worst.index;
    }
}
