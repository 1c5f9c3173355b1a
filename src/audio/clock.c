#include "audio/clock.h"

#include <string.h>

enum {
    REPORTS_A_CHECK = 24
};

// In seconds. A report this far off the line shows that the device stalled or changed.
#define TOO_EARLY 0.003
#define TOO_LATE 0.25
/// The steepest drift that each second of evidence may show. Devices are within a few hundred millionths.
#define DRIFT_A_POINT 20e-6

static double lead_at(mni_clock_point through, double drift, double time) {
    return through.lead + drift * (time - through.time);
}

/// The slope of the edge of the points' upper hull that spans their middle.
static double find_drift(const mni_clock *clock) {
    const mni_clock_point *points = clock->points;
    uint32_t half = clock->count / 2;
    double drift = 0, highest = -__builtin_inf();
    for (uint32_t i = 0; half >= 2 && i < half; i++) {
        for (uint32_t j = half; j < clock->count; j++) {
            double slope = (points[j].lead - points[i].lead) / (points[j].time - points[i].time);
            double height = lead_at(points[i], slope, (points[half - 1].time + points[half].time) / 2);
            if (height > highest) {
                highest = height;
                drift = slope;
            }
        }
    }
    double most = DRIFT_A_POINT * clock->count;
    return drift > most ? most : drift < -most ? -most : drift;
}

static void add_point(mni_clock *clock, mni_clock_point point) {
    if (!clock->count || point.time >= clock->second_ends) {
        clock->drift = find_drift(clock);
        if (clock->count == MNI_CLOCK_POINTS) {
            memmove(clock->points, clock->points + 1, --clock->count * sizeof point);
        }
        clock->points[clock->count++] = point;
        clock->second_ends = point.time + 1;
    } else if (point.lead > lead_at(clock->points[clock->count - 1], clock->drift, point.time)) {
        clock->points[clock->count - 1] = point;
    }
    clock->on_line = point;
    for (uint32_t i = 0; i < clock->count; i++) {
        if (clock->points[i].lead > lead_at(clock->on_line, clock->drift, clock->points[i].time)) {
            clock->on_line = clock->points[i];
        }
    }
}

void mni_clock_observe(mni_clock *clock, double time, double heard) {
    mni_clock_point point = {time, heard - time};
    double lateness = mni_clock_estimate(clock, time) - heard;
    if (!clock->count || lateness < -TOO_EARLY || lateness > TOO_LATE) {
        *clock = (mni_clock){0};
        lateness = 0;
    }
    if (!clock->recent.count++ || lateness < clock->recent.least_lateness) {
        clock->recent.least_lateness = lateness;
        clock->recent.best = point;
    }
    clock->recent.lateness_sum += lateness;
    if (clock->recent.count == REPORTS_A_CHECK) {
        // When even the best of many is later than their scatter explains, the sound has fallen behind.
        double scatter = clock->recent.lateness_sum / REPORTS_A_CHECK - clock->recent.least_lateness;
        if (clock->recent.least_lateness > 0.001 + 2 * scatter) {
            point = clock->recent.best;
            clock->count = 0;
        }
        memset(&clock->recent, 0, sizeof clock->recent);
    }
    add_point(clock, point);
}

double mni_clock_estimate(const mni_clock *clock, double time) {
    return time + lead_at(clock->on_line, clock->drift, time);
}
