// The tiles to paint with: a grid of pictures, or for a pixel level a list of its kinds by name.
#include "editor/session.h"

#include "minnow/draw.h"
#include "minnow/shapes.h"
#include "ui/box.h"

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

void mni_settle_brush(void) {
    const mni_level *level = mni_editing.level;
    const mni_baked_map *head = level->base.head;
    bool fits = level->source && mni_editing.brush && mni_editing.brush < head->looks.count &&
                level->meanings[mni_editing.brush].is_brush;
    mni_editing.brush = fits ? mni_editing.brush : level->source ? brush_after(0) : 0;
    for (uint32_t i = 0; !mni_level_can_paint(level, mni_editing.layer) && i < head->layers.count; i++) {
        mni_editing.layer = level->base.layers[i].grid == head->main_grid ? i : MNI_NONE;
    }
}

void mni_show_tiles(void) {
    int32_t count = 0;
    for (uint16_t look = brush_after(0); look; look = brush_after(look)) {
        count++;
    }
    (mni_editing.level->source->next_object_id ? show_pictures : show_kinds)(count);
}
