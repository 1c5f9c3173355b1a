// Writes a level's source again with some changes, and all else as it was.
#pragma once

#include "base/arena.h"
#include "base/memory.h"
#include "minnow/map.h"
#include "tool/base/failure.h"

/// Layers and objects are named by their index in the map that was baked from the original.
#define LEVEL_NONE UINT32_MAX

typedef struct {
    uint32_t layer;
    mn_cell cell;   // As the editor that made the file counts: an infinite map's may be negative.
    uint32_t gid;   // In a Tiled map, with its flips.
    mn_color color; // In a pixel level.
} level_cell;

typedef enum {
    LEVEL_TEXT,
    LEVEL_INT,
    LEVEL_FLOAT,
    LEVEL_BOOL,
    LEVEL_COLOR, // "#aarrggbb".
} level_property_type;

typedef struct {
    const char *name;
    level_property_type type;
    const char *value; // Null removes the property.
} level_property;

typedef enum {
    LEVEL_CHANGE,
    LEVEL_REMOVE,
    LEVEL_ADD,
    LEVEL_COPY, // Adds a copy of the original object to its layer, with all that the editor does not know of.
} level_action;

/// What is null, zero or false is left as it is. Places are in world units, as in mn_map_object, and
/// `position` counts when the object `moves`, is added or has `points`. Give each object one change at most.
typedef struct {
    level_action action;
    uint32_t index;        // Of the object, but for LEVEL_ADD.
    uint32_t layer;        // For LEVEL_ADD: an object layer, or LEVEL_NONE for a new one named "things".
    mn_object_shape shape; // For LEVEL_ADD.
    uint32_t id;           // For LEVEL_ADD and LEVEL_COPY: one that no other object has.
    const char *name, *type;
    bool moves;
    mn_vec2 position;
    const mn_vec2 *points;
    size_t point_count;
    const level_property *properties;
    size_t property_count;
} level_object;

typedef struct {
    const level_cell *cells;
    size_t cell_count;
    const level_object *objects;
    size_t object_count;
} level_changes;

/// Edits a Tiled map or a PNG. The changes need not be trusted. Those that change nothing give the same
/// bytes.
bool level_edit(mni_arena *arena, const char *path, mni_bytes original, const level_changes *changes,
                mni_bytes *edited, failure *why);

/// Why the editor cannot save a level of this name, or null when it can.
const char *level_why_read_only(const char *path);

/// Replaces the file, atomically, if it is still `original`. Otherwise that is left alone, and `edited` goes
/// to a new file beside it. `written` is the path that holds the edits.
bool level_save(mni_arena *arena, const char *path, mni_bytes original, mni_bytes edited,
                const char **written, failure *why);
