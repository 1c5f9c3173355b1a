// The strip that shows when each group is out, and scrubs through the level's time.
#include "editor/session.h"

#include "minnow/shapes.h"
#include "minnow/text.h"

enum {
    LANES = 4,
    LABEL_WIDTH = 60,
};

void mni_measure_timeline(void) {
    const mni_map *map = &mni_editing.level->shown;
    mni_thing_kinds kinds = mni_game_kinds();
    bool has_groups = false;
    for (uint32_t i = 0; mni_editing.level->source && i < kinds.count; i++) {
        has_groups |= kinds.items[i].has_group && mni_editing.level->source->next_object_id;
    }
    float end = 0;
    for (uint32_t i = 0; i < map->head->objects.count; i++) {
        mn_group group;
        if (mni_group_of(&map->objects[i], &group)) {
            has_groups = true;
            end = mn_max(end, mn_group_end(group));
        }
    }
    // There is room after the last group for another.
    mni_editing.duration =
        has_groups ? mn_max(10 * mn_floor(mn_min(end, 1e6f) / 10) + 20, mni_editing.time) : 0;
}

static mn_rect track(void) {
    mn_rect strip = mni_editing.timeline;
    return mn_rect_at(strip.x + LABEL_WIDTH, strip.y + 8, strip.width - LABEL_WIDTH - 16, strip.height - 16);
}

static float x_of(float time) {
    return track().x + track().width * mn_clamp(time / mni_editing.duration, 0, 1);
}

float mni_time_at(float x) {
    float time = mn_clamp((x - track().x) / track().width, 0, 1) * mni_editing.duration;
    return mn_floor(time * 10) / 10;
}

void mni_draw_timeline(void) {
    const mni_level *level = mni_editing.level;
    mn_rect strip = mni_editing.timeline, inside = track();
    if (strip.width <= 0) {
        return;
    }
    mn_rectangle(mn_rect_grow(inside, 3), mn_rgb(14, 17, 27), .radius = 4);
    float lane = inside.height / LANES;
    for (uint32_t i = 0, shown = 0; i < level->slots.count; i++) {
        mn_group group;
        if (mni_group_of(&level->shown.objects[i], &group)) {
            float from = x_of(group.start), to = mn_max(x_of(mn_group_end(group)), from + 2);
            mn_color color = mni_is_selected(level->slots.items[i])
                                 ? mn_rgb(255, 210, 90)
                                 : mn_rgba(120, 226, 200, mni_group_is_out(group) ? 255 : 110);
            mn_rectangle(
                mn_rect_at(from, inside.y + lane * (float)(shown++ % LANES) + 1, to - from, lane - 2), color,
                .radius = 2);
        }
    }
    float x = x_of(mni_editing.time);
    mn_line(mn_v2(x, strip.y + 4), mn_v2(x, strip.y + strip.height - 4), 3, MN_WHITE, .cap = MN_CAP_ROUND);
    mn_text(mn_v2(inside.x - 10, mn_rect_center(strip).y), mn_format("%.1f s", (double)mni_editing.time),
            .size = 13, .align = MN_ALIGN_RIGHT, .anchor = MN_ANCHOR_MIDDLE);
}
