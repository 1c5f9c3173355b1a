// The level's objects as the game's kinds see them, the selection, and the commands that act on it.
#include "editor/session.h"

#include "minnow/text.h"

#include <stdlib.h>
#include <string.h>

static struct {
    mni_writer thing;
    mni_points outline;
} scratch;

void mni_objects_close(void) {
    free(scratch.thing.items);
    free(scratch.outline.items);
    memset(&scratch, 0, sizeof scratch);
}

const mni_thing_kind *mni_kind_of(const mni_baked_object *object) {
    return mni_kind_named(mni_editing.level->shown.texts + object->type);
}

const uint8_t *mni_thing_of(const mni_baked_object *object, const mni_thing_kind *kind) {
    memset(mni_reserve(&scratch.thing, kind->size + 1), 0, kind->size);
    mni_fill_thing(scratch.thing.items, kind, &mni_editing.level->shown, object);
    return scratch.thing.items;
}

bool mni_group_of(const mni_baked_object *object, mn_group *group) {
    const mni_thing_kind *kind = mni_kind_of(object);
    if (kind && kind->has_group) {
        memcpy(group, mni_thing_of(object, kind) + kind->group_offset, sizeof *group);
    }
    return kind && kind->has_group;
}

bool mni_group_is_out(mn_group group) {
    return mni_editing.time >= group.start &&
           !mn_group_member(group, group.count - 1, mni_editing.time).finished;
}

static bool is_line(const mni_baked_object *object) {
    return object->shape == MN_OBJECT_POLYLINE || object->shape == MN_OBJECT_POLYGON;
}

static bool class_is_drawn(const char *type) {
    const mni_thing_kind *kind = mni_kind_named(type);
    return kind ? kind->has_path : mni_same_word(type, "path");
}

const mni_points *mni_outline_of(const mni_baked_object *object) {
    const mni_map *map = &mni_editing.level->shown;
    mni_points *line = &scratch.outline;
    line->count = 0;
    if (is_line(object) && object->points.count > 1 && class_is_drawn(map->texts + object->type)) {
        mn_path path = {mni_editing.map, object->id};
        uint32_t parts = 12 * object->points.count;
        for (uint32_t i = 0; i <= parts; i++) {
            *mni_push(line) = mn_path_at(path, mn_path_length(path) * (float)i / (float)parts).point;
        }
    } else if (object->points.count && (object->size.x != 0 || object->size.y != 0)) {
        for (uint32_t i = 0; i < object->points.count + (object->shape != MN_OBJECT_POLYLINE); i++) {
            *mni_push(line) = map->points[object->points.first + i % object->points.count];
        }
    }
    return line;
}

static size_t place_in_selection(uint32_t slot) {
    size_t place = 0;
    while (place < mni_editing.selection.count && mni_editing.selection.items[place] != slot) {
        place++;
    }
    return place;
}

bool mni_is_selected(uint32_t slot) {
    return place_in_selection(slot) < mni_editing.selection.count;
}

void mni_toggle_selected(uint32_t slot) {
    size_t place = place_in_selection(slot);
    if (place < mni_editing.selection.count) {
        mni_editing.selection.items[place] = mni_editing.selection.items[--mni_editing.selection.count];
    } else if (slot != MNI_NONE) {
        *mni_push(&mni_editing.selection) = slot;
    }
    mni_editing.handle = MNI_NONE;
}

void mni_select_only(uint32_t slot) {
    mni_editing.selection.count = 0;
    mni_toggle_selected(slot);
}

void mni_prune_selection(void) {
    const mni_level *level = mni_editing.level;
    for (size_t i = mni_editing.selection.count; i-- > 0;) {
        uint32_t slot = mni_editing.selection.items[i];
        if (slot >= level->objects.count || !level->objects.items[slot].exists) {
            mni_toggle_selected(slot);
        }
    }
}

const mni_baked_object *mni_first_selected(void) {
    return mni_editing.selection.count
               ? mni_level_shown_object(mni_editing.level, mni_editing.selection.items[0])
               : NULL;
}

const mni_baked_object *mni_selected_path(void) {
    const mni_baked_object *object = mni_editing.selection.count == 1 ? mni_first_selected() : NULL;
    return object && is_line(object) && object->points.count > 1 ? object : NULL;
}

void mni_copy_selection(void) {
    mni_level *level = mni_editing.level;
    float step = mn_max(1, mn_floor(20 / mni_editing.camera.zoom));
    mn_vec2 aside = mni_editing.snaps ? level->base.head->cell_size : mn_v2(step, step);
    for (size_t i = 0; i < mni_editing.selection.count; i++) {
        uint32_t copy = mni_level_copy(level, mni_editing.selection.items[i]);
        if (copy != MNI_NONE) {
            mni_level_move(level, copy, mn_add(level->objects.items[copy].position, aside));
            mni_editing.selection.items[i] = copy;
        }
    }
    mni_level_commit(level);
}

void mni_delete_selection(void) {
    for (size_t i = 0; i < mni_editing.selection.count; i++) {
        mni_level_remove(mni_editing.level, mni_editing.selection.items[i]);
    }
    mni_level_commit(mni_editing.level);
}

void mni_delete_handle(void) {
    const mni_baked_object *path = mni_selected_path();
    mni_points *kept = &scratch.outline;
    kept->count = 0;
    for (uint32_t i = 0; path && i < path->points.count; i++) {
        if (i != mni_editing.handle) {
            *mni_push(kept) = mni_editing.level->shown.points[path->points.first + i];
        }
    }
    if (kept->count > 1) {
        mni_level_reshape(mni_editing.level, mni_editing.selection.items[0], kept->items,
                          (uint32_t)kept->count);
        mni_level_commit(mni_editing.level);
    }
    mni_editing.handle = MNI_NONE;
}

bool mni_adding_is_drawn(void) {
    return class_is_drawn(mni_editing.adding);
}

static void set_number(uint32_t slot, const char *name, mni_setting_type type, float number) {
    mni_level_set(mni_editing.level, slot, (mni_setting){name, mn_format("%g", (double)number), type});
}

static void start_group(uint32_t slot) {
    mn_rect bounds = mni_editing.level->base.head->bounds;
    set_number(slot, "count", MNI_SETTING_WHOLE, 5);
    set_number(slot, "spacing", MNI_SETTING_REAL, 0.4f);
    set_number(slot, "speed", MNI_SETTING_REAL,
               mn_clamp(10 * mn_floor(mn_max(bounds.width, bounds.height) / 40), 40, 200));
    set_number(slot, "start", MNI_SETTING_REAL, mn_floor(mni_editing.time * 10 + 0.5f) / 10);
}

// A copy brings along what the editor cannot make, such as a tile or a size.
uint32_t mni_add_object(const mn_vec2 *points, uint32_t count, bool is_closed) {
    mni_level *level = mni_editing.level;
    const mni_thing_kind *kind = mni_kind_named(mni_editing.adding);
    for (uint32_t i = level->shown.head->objects.count; count == 1 && i-- > 0;) {
        const mni_baked_object *model = &level->shown.objects[i];
        if (mni_same_word(level->shown.texts + model->type, mni_editing.adding)) {
            uint32_t copy = mni_level_copy(level, level->slots.items[i]);
            if (copy != MNI_NONE) {
                mni_level_move(level, copy, mn_add(points[0], mn_sub(model->position, model->center)));
            }
            return copy;
        }
    }
    uint32_t slot = mni_level_add(level, mni_editing.adding, points, count, is_closed);
    if (slot != MNI_NONE && kind && kind->has_group) {
        start_group(slot);
    }
    return slot;
}
