// What outlasts a run. A game defines `struct mn_save` above MN_GAME, and it is there at the next start:
//
//     struct mn_save { int32_t best_score; };
//     if (g->score > mn_saved()->best_score) { mn_saved()->best_score = g->score; }
#pragma once

#include "game.h"

MN_BEGIN_DECLS

typedef enum mn_save_status {
    MN_SAVE_STORED,  ///< Nothing is waiting to be written.
    MN_SAVE_WRITING, ///< A change is on its way.
    MN_SAVE_FAILED,  ///< The disk is full or the storage refuses. Minnow keeps trying.
    MN_SAVE_DAMAGED, ///< The save was damaged, so the previous copy or zeros are in use. Lasts until a write.
    MN_SAVE_NEWER,   ///< A newer version made the save. It is left alone, and this run is not saved.
} mn_save_status;

/// The game's saved struct: zeros at first. `update` may change it, and `draw` and `ui` read it.
/// It is a part of the state that `*g = (game){0}` does not clear.
#define mn_saved() mn_saved_sized(sizeof(mn_save))
mn_save *mn_saved_sized(size_t size);

/// How saving is going, to show to the player. Not for `update`.
mn_save_status mn_saving(void);

MN_END_DECLS
