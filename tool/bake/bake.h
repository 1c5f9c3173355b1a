// The bake: source files in, one pack and assets.h out. It imports only what has changed, in parallel.
#pragma once

#include "tool/base/file.h"

typedef struct {
    const char *folder; // The assets folder, which need not exist.
    /// Bakes these alone, given relative to `folder` or absolute, in place of all that it holds. Each must
    /// be of a format that Minnow reads, and is named by its path here, without the extension.
    path_list files;
    path_list code;     // The game's sources and headers, whose characters fonts keep.
    const char *cache;  // A folder that no other process is using, or null to keep nothing.
    const char *header; // Where assets.h goes, or null.
    uint64_t effort;    // The packer's, from tool/atlas/atlas.h. Zero is ATLAS_EFFORT_QUICK.
} bake_options;

typedef struct {
    mni_bytes pack;   // For mni_pack_use.
    uint64_t key;     // Equal keys mean equal packs.
    size_t imported;  // How many asset files were read afresh.
    path_list inputs; // Every file that was looked for, even when the bake failed.
    bool mapped;
    mni_arena arena;
} bake_result;

/// Prints warnings to standard error. A failure leaves the last good pack and assets.h in place.
bool bake(const bake_options *options, bake_result *result, failure *why);
/// Ends a result, whether the bake succeeded or not.
void bake_free(bake_result *result);
