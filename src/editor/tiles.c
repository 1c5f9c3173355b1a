// The tiles to paint with: a grid of pictures, or for a pixel level a list of its kinds by name.
#include "editor/session.h"

#include "minnow/draw.h"
#include "minnow/shapes.h"
#include "ui/box.h"

#include <stdlib.h>

static uint16_t brush_after(uint32_t look) {
    const mni_level *level = mni_editing.level;
    do {
        look++;
    } while (look < level->base.head->looks.count && !level->meanings[look].is_brush);
    return look < level->base.head->looks.count ? (uint16_t)look : 0;
}

static void choose(uint16_t brush) {
    mni_editing.brush = brush;
    mni_editing.is_folded = true;
    mni_editing.tool = mni_editing.tool == MNI_TOOL_ERASE ? MNI_TOOL_PAINT : mni_editing.tool;
}

static void show_kinds(int32_t count) {
    const mni_map *map = &mni_editing.level->base;
    mn_ui_begin_list("kinds", count);
    uint16_t look = brush_after(0);
    for (int32_t index, at = 0; mn_ui_next_item(&index);) {
        for (; at < index; at++) {
            look = brush_after(look);
        }
        if (mn_ui_item(mni_label_of(map->texts + map->tiles[map->looks[look].tile].type),
                       .image = map->looks[look].image, .checked = look == mni_editing.brush)) {
            choose(look);
        }
    }
    mn_ui_end_list();
}

static void show_pictures(int32_t count) {
    mni_ui *ui = mni_ui_current(__func__);
    const mni_ui_box *panel = mni_ui_top(ui);
    int32_t columns = (int32_t)mn_max(1, panel->area.width / (mni_editing.by_touch ? 44.0f : 30.0f));
    int32_t rows = (count + columns - 1) / columns, index = 0;
    float side = panel->area.width / (float)columns;
    mn_rect all = mn_ui_space(side * (float)rows);
    bool tapped =
        ui->touch.released && !ui->touch.strayed && panel->pointer.start_inside && panel->pointer.at_inside;
    for (uint16_t look = brush_after(0); look; look = brush_after(look), index++) {
        int32_t column = index % columns, row = index / columns;
        mn_rect cell = mn_rect_at(all.x + side * (float)column, all.y + side * (float)row, side, side);
        if (!mn_rects_overlap(cell, panel->visible)) {
            continue;
        }
        mn_image image = mni_editing.level->base.looks[look].image;
        mn_vec2 size = mn_image_size(image);
        mn_rectangle(mn_rect_grow(cell, -1), ui->theme.well, .radius = 3, .opacity = panel->opacity);
        mn_draw(image, mn_rect_center(cell), .scale = (side - 6) / mn_max(1, mn_max(size.x, size.y)),
                .opacity = panel->opacity);
        if (look == mni_editing.brush) {
            mn_rectangle(cell, ui->theme.accent, .radius = 4, .outline = 2.5f, .opacity = panel->opacity);
        }
        if (tapped && mn_rect_contains(cell, panel->pointer.at)) {
            choose(look);
        }
    }
}

// The top one that shows. A pixel level's may be hidden under its art.
static uint32_t first_layer(void) {
    const mni_level *level = mni_editing.level;
    uint32_t hidden = MNI_NONE;
    for (uint32_t i = level->base.head->layers.count; i-- > 0;) {
        if (mni_level_can_paint(level, i)) {
            if (level->base.layers[i].flags & MNI_LAYER_VISIBLE) {
                return i;
            }
            hidden = i;
        }
    }
    return hidden;
}

// The one that the layer uses most, since a level's first tile may be a marker that hardly shows.
static uint16_t first_brush(uint32_t layer) {
    const mni_level *level = mni_editing.level;
    uint16_t best = brush_after(0);
    if (!best || !mni_level_can_paint(level, layer)) {
        return best;
    }
    uint32_t *uses = mni_allocate(level->base.head->looks.count, sizeof *uses);
    mn_size size = level->base.layers[layer].size;
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            uint16_t look = mni_level_look(level, layer, mn_cell_xy(x, y));
            if (look && look < level->base.head->looks.count && level->meanings[look].is_brush) {
                uses[look]++;
                best = uses[look] > uses[best] ? look : best;
            }
        }
    }
    free(uses);
    return best;
}

void mni_settle_brush(void) {
    const mni_level *level = mni_editing.level;
    if (!mni_level_can_paint(level, mni_editing.layer)) {
        mni_editing.layer = first_layer();
    }
    bool fits = level->source && mni_editing.brush && mni_editing.brush < level->base.head->looks.count &&
                level->meanings[mni_editing.brush].is_brush;
    mni_editing.brush = fits ? mni_editing.brush : level->source ? first_brush(mni_editing.layer) : 0;
}

void mni_show_tiles(void) {
    int32_t count = 0;
    for (uint16_t look = brush_after(0); look; look = brush_after(look)) {
        count++;
    }
    (mni_editing.level->source->next_object_id ? show_pictures : show_kinds)(count);
}
