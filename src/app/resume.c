// Keeps the whole state when the player leaves, for a game with `.resume`.
#include "sim/feature.h"
#include "sim/world.h"
#include "store/store.h"

#include <stdlib.h>
#include <string.h>

static mni_store store = {"resume"};
static bool is_open, player_left;

void mn_link_resume(void) {
}

static mni_stored whole_state(void) {
    return (mni_stored){
        {mni_world.layout, mni_world.layout->state_type}, mni_world.state, mni_world.tick, mni_world.seed};
}

static void resume(void) {
    mni_stored state = whole_state();
    is_open = mni_world.game.resume;
    if (is_open && mni_store_open(&store, &state) && state.tick > 0) {
        mni_world.tick = state.tick;
        mni_world.seed = state.seed;
        memcpy(mni_world.previous, mni_world.state, mni_world.state_size);
    }
}

static bool keep_when_leaving(const mni_event *event) {
    player_left |= event->kind == MNI_EVENT_QUIT;
    if (is_open && (event->kind == MNI_EVENT_QUIT || mni_event_warns_of_end(event))) {
        mni_store_flush(&store, whole_state());
    }
    return false;
}

// A game that ends by mn_quit starts afresh: resuming it would only quit again.
static void finish(void) {
    if (is_open && !player_left) {
        mni_stored fresh = {whole_state().shape, mni_allocate(mni_world.state_size, 1)};
        mni_store_flush(&store, fresh);
        free(fresh.bytes);
    }
    mni_store_close(&store);
    is_open = player_left = false;
}

MNI_FEATURE(.order = -100, .open = resume, .take_event = keep_when_leaving, .close = finish)
