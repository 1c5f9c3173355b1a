// Whatever a journal holds, the level that it gives can be shown, and undone to one with no changes.
#include "editor/level.h"
#include "tool/bake/bake.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bake_result baked;
    bake_options options = {.folder = SOURCE_FOLDER "/tests/games/edited/assets", .editable = true};
    if (!baked.pack.size && (!bake(&options, &baked, &(failure){0}) || mni_pack_use(baked.pack))) {
        abort();
    }
    const mni_pack_entry *entry = mni_pack_list(MNI_ASSET_EDITABLE).items;
    mni_level *level = mni_level_open((mn_map){entry->id}, MNI_ASSET_EDITABLE, mni_pack_blob(entry));
    mni_level_read_history(level, &(mni_reader){{data, size}});
    while (level->shown.head && mni_level_undo(level)) {
    }
    mni_level_show(level);
    mni_writer changes = {0};
    mni_level_write_changes(level, &changes);
    if (changes.count != sizeof(mni_painted_run)) {
        abort();
    }
    free(changes.items);
    mni_level_free(level);
    return 0;
}
