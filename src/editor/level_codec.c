// A level's changes and its history as bytes. Both name a tile as the source does, so they outlast a bake.
#include "editor/level.h"

#include <string.h>

enum {
    MOST_NEW_OBJECTS = 1 << 20
};

static void write_layer(const mni_level *level, uint32_t index, mni_writer *to) {
    const mni_baked_layer *layer = &level->base.layers[index];
    const mni_baked_map *head = level->base.head;
    int32_t width = layer->size.width;
    for (int32_t y = 0; y < layer->size.height; y++) {
        size_t start = layer->first_cell + (size_t)(y * mni_layer_pitch(layer));
        const uint16_t *old = level->base.cells + start, *now = level->shown.cells + start;
        for (int32_t x = memcmp(old, now, (size_t)width * sizeof *old) ? 0 : width, end; x < width; x = end) {
            for (end = x + 1;
                 end < width && now[end] == now[x] && (now[end] == old[end]) == (now[x] == old[x]);) {
                end++;
            }
            mni_painted_run run = {(uint32_t)(end - x),
                                   index,
                                   {x + head->first_x, y + head->first_y},
                                   level->meanings[now[x]].value};
            mni_write_bytes(to, &run, now[x] == old[x] ? 0 : sizeof run);
        }
    }
}

void mni_level_write_changes(const mni_level *level, mni_writer *to) {
    for (uint32_t i = 0; i < level->base.head->layers.count; i++) {
        if (mni_level_can_paint(level, i)) {
            write_layer(level, i, to);
        }
    }
    mni_write_bytes(to, &(mni_painted_run){0}, sizeof(mni_painted_run));
    for (size_t i = 0; i < level->objects.count; i++) {
        const mni_level_object *object = &level->objects.items[i];
        if (object->is_new
                ? object->exists
                : !object->exists || object->moved || object->point_count || object->setting_count) {
            mni_write_object(to, object);
        }
    }
}

void mni_level_write_history(const mni_level *level, mni_writer *to) {
    uint32_t undone = 0;
    mni_write_number(to, (uint32_t)level->history.count);
    for (size_t i = 0; i < level->history.count; i++) {
        const mni_level_edit *edit = &level->history.items[i];
        undone += i >= level->done && edit->starts_step;
        mni_write_number(to, (uint32_t)(edit->starts_step | edit->is_object << 1));
        if (edit->is_object) {
            mni_write_number(to, edit->slot);
            mni_write_object(to, &edit->states[1]);
        } else {
            mni_painted_run run = {edit->count, edit->layer, edit->first,
                                   level->meanings[edit->looks[1]].value};
            mni_write_bytes(to, &run, sizeof run);
        }
    }
    mni_write_number(to, undone);
}

static bool read_run(mni_level *level, mni_reader *from) {
    mni_painted_run run;
    mni_read_bytes(from, &run, sizeof run);
    uint32_t look = 0, count = level->base.head->looks.count;
    while (look < count && !(level->meanings[look].is_brush && level->meanings[look].value == run.value)) {
        look++;
    }
    if (look == count || (uint32_t)run.first.x > MN_MAX_GRID_SIDE || run.count > MN_MAX_GRID_SIDE) {
        return false;
    }
    for (; run.count; run.count--, run.first.x++) {
        mni_level_paint(level, run.layer, run.first, (uint16_t)look);
    }
    return true;
}

static bool read_object(mni_level *level, mni_reader *from) {
    const mni_baked_map *head = level->base.head;
    uint32_t slot = mni_read_number(from);
    mni_level_object object = mni_read_object(from, &level->arena);
    bool fits = !from->failed && slot < head->objects.count + MOST_NEW_OBJECTS &&
                object.is_new == (slot >= head->objects.count) && (object.is_new || object.source == slot) &&
                (object.source == MNI_NONE ? object.layer == MNI_NONE || object.layer < head->layers.count
                                           : object.source < head->objects.count &&
                                                 object.layer == level->base.objects[object.source].layer);
    if (fits) {
        mni_level_put(level, slot, object);
    }
    return fits;
}

bool mni_level_read_history(mni_level *level, mni_reader *from) {
    bool fits = level->source;
    for (uint32_t count = mni_read_number(from); count && fits && !from->failed; count--) {
        uint32_t flags = mni_read_number(from);
        if (flags & 1) {
            mni_level_commit(level);
        }
        fits = flags & 2 ? read_object(level, from) : read_run(level, from);
    }
    mni_level_commit(level);
    for (uint32_t undone = mni_read_number(from); undone && mni_level_undo(level);) {
        undone--;
    }
    mni_level_show(level);
    return fits && !from->failed;
}
