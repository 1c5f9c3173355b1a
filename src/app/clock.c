#include "app/clock.h"

#include "minnow/maths.h"

#include <math.h>

uint32_t mni_clock_advance(mni_clock *clock, uint64_t now) {
    if (!clock->started) {
        // Half a tick in hand keeps a 60 Hz display's frames far from the edge between two ticks.
        *clock = (mni_clock){true, now, .owed = 0.5, .usual_frame = 1, .frame_seconds = MN_DT};
        return 1;
    }
    double elapsed = fmin((double)(now - clock->last_frame) * (MN_TICK_RATE / 1e9), MNI_LONGEST_CATCH_UP);
    clock->last_frame = now;
    clock->frame_seconds = (float)(elapsed / MN_TICK_RATE);
    clock->usual_frame += (fmin(elapsed, 3) - clock->usual_frame) / 16;
    clock->owed += elapsed;

    // When frames come at about the tick rate, jitter at that edge would run no tick and then two, again
    // and again. One tick a frame is kept up until the difference has really added up.
    const double slack = 0.25;
    bool in_step = fabs(clock->usual_frame - 1) < 0.05 && clock->owed > 1 - slack && clock->owed < 2 + slack;
    uint32_t ticks = in_step ? 1 : clock->owed > 0 ? (uint32_t)clock->owed : 0;
    clock->owed -= ticks;
    return ticks;
}

float mni_clock_fraction(const mni_clock *clock) {
    return mn_clamp((float)clock->owed, 0, 1);
}
