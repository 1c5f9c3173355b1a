// Widgets on a 360 by 640 screen, where a unit is a point. widgets_test.py drives each one in a real game.
#include "support/play.h"
#include "support/test.h"

#include "base/utf8.h"
#include "gfx/recording.h"
#include "platform/null/null.h"
#include "platform/typing.h"
#include "sim/feature.h"
#include "sim/script.h"
#include "ui/overlay.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    int32_t touches, presses, ticks_played;
    mn_vec2 move;
} game;

static game final;
static void (*menu)(void);
static struct seen {
    int32_t clicks[4], chosen, first, rows, backs, ui_touches;
    mn_rect areas[8];
    mn_ui_panel_args panel;
    float value;
    bool flag, flags[8];
    char text[16];
} seen;

static void update(game *g, const mn_input *in) {
    g->touches += in->pointer.pressed;
    g->presses += mn_pressed(in, MN_BUTTON_A);
    g->ticks_played += in->focused;
    g->move = in->move;
}

static void ui(const game *g, mn_local *local, const mn_input *in) {
    (void)g, (void)local;
    seen.ui_touches += in->pointer.pressed;
    menu();
}

MN_GAME(game, .size = {360, 640}, .scaling = MN_SCALING_EXPAND, .update = update, .ui = ui)

static void run(void (*shown)(void), const char *script) {
    seen = (struct seen){.panel = MN_ARGS1(mn_ui_panel_args, title, "", .anchor = MN_UI_TOP)};
    menu = shown;
    play_script(&final, script);
}

static struct {
    mni_script script;
    size_t next;
    uint32_t frame;
    double rate;
    void (*each_frame)(const mni_loop *loop, uint32_t frame);
} live;

static void next_live_frame(const mni_loop *loop) {
    mni_null.nanoseconds += (uint64_t)(1e9 / live.rate);
    uint32_t tick = (uint32_t)(live.frame * 60 / live.rate);
    for (; live.next < live.script.events.count && live.script.events.items[live.next].tick <= tick;
         live.next++) {
        loop->event(&live.script.events.items[live.next].event);
    }
    if (live.each_frame) {
        live.each_frame(loop, live.frame);
    }
    if (tick >= live.script.end_tick) {
        loop->event(&(mni_event){MNI_EVENT_QUIT});
    }
    live.frame++;
}

// The script's positions are the display's pixels.
static void run_live(void (*shown)(void), mni_display display, double rate, const char *script,
                     void (*each_frame)(const mni_loop *loop, uint32_t frame)) {
    seen = (struct seen){.panel = MN_ARGS1(mn_ui_panel_args, title, "", .anchor = MN_UI_TOP)};
    menu = shown;
    live.next = live.frame = 0;
    live.rate = rate;
    live.each_frame = each_frame;
    assert_true(mni_script_parse(&live.script, "script", script));
    mni_null = (mni_null_device){display, .before_frame = next_live_frame};
    play_live(&final);
    mni_script_free(&live.script);
}

static const mni_display plain = {{360, 640}, {0, 0, 360, 640}, 1};

static void button(int32_t i, const char *label) {
    seen.clicks[i] += mn_ui_button(label);
    seen.areas[i] = mn_ui_last_area();
}

static void assert_inside(mn_rect inner, mn_rect outer) {
    assert_true(inner.width > 0 && inner.x >= outer.x - 0.01f &&
                inner.x + inner.width <= outer.x + outer.width + 0.01f);
    assert_true(inner.height > 0 && inner.y >= outer.y - 0.01f &&
                inner.y + inner.height <= outer.y + outer.height + 0.01f);
}

// The rows' middles are at y = 44, 96 and 148.
static void four_buttons(void) {
    mn_ui_begin_panel_with(seen.panel);
    button(0, "Same");
    mn_ui_begin_row("", .stack_below = 300);
    button(1, "Same");
    button(2, "Same");
    mn_ui_end_row();
    button(3, "Last");
    seen.backs += mn_ui_back();
    mn_ui_end_panel();
}

static void assert_clicks(int32_t a, int32_t b, int32_t c, int32_t d) {
    assert_memory_equal(seen.clicks, ((int32_t[]){a, b, c, d}), sizeof seen.clicks);
}

TEST(a_touch_on_a_panel_does_not_reach_the_game) {
    run(four_buttons, "5 tap 180 44\n10 tap 14 70\n15 click 260 96\n20 end");
    assert_clicks(1, 0, 1, 0);
    assert_int_equal(final.touches, 0);
    run(four_buttons, "5 tap 180 400\n10 drag 180 400 180 44 5\n20 end");
    assert_clicks(0, 0, 0, 0);
    assert_int_equal(final.touches, 2);
}

static void ticking_title(void) {
    seen.panel.title = mn_format("Time: %d", (int32_t)(mn_time() * 60));
    four_buttons();
}

TEST(a_panel_is_the_same_one_as_a_number_in_its_title_changes) {
    run(ticking_title, "5 finger 0 down 180 62\n20 finger 0 up 180 62\n25 end");
    assert_clicks(1, 0, 0, 0);
}

TEST(sliding_off_a_button_cancels_it) {
    run(four_buttons, "5 drag 180 44 180 148 5\n20 end");
    assert_clicks(0, 0, 0, 0);
}

TEST(a_second_finger_presses_a_button_while_the_first_plays) {
    run(four_buttons, "3 finger 0 down 100 500\n5 tap 180 44\n10 end");
    assert_clicks(1, 0, 0, 0);
    assert_int_equal(final.touches, 1);
}

TEST(the_focus_goes_where_the_stick_points_and_round_the_ends) {
    run(four_buttons,
        "3 button down press\n6 stick 1 0\n8 stick 0 0\n10 button a press\n13 button left press\n"
        "16 key enter press\n19 key up press\n22 key up press\n25 key space press\n28 button b press\n31 end");
    assert_clicks(0, 1, 1, 1);
    assert_int_equal(seen.backs, 1);
    assert_int_equal(final.presses, 0);
}

TEST(shift_and_tab_go_backwards_without_leaving) {
    run(four_buttons, "3 key left_shift down\n5 key tab press\n8 key tab press\n11 key enter press\n14 end");
    assert_clicks(0, 0, 1, 0);
    assert_int_equal(seen.backs, 0);
}

TEST(after_a_touch_the_first_key_only_shows_the_focus) {
    run(four_buttons, "3 tap 180 148\n6 button a press\n9 end");
    assert_clicks(0, 0, 0, 1);
    run(four_buttons, "3 tap 180 148\n6 button a press\n9 button a press\n12 end");
    assert_clicks(0, 0, 0, 2);
}

static void passive_buttons(void) {
    seen.panel.passive = seen.panel.bare = true;
    four_buttons();
}

TEST(a_bare_passive_panel_leaves_keys_and_gaps_to_the_game) {
    run(passive_buttons, "3 button a press\n6 tap 180 56\n9 tap 180 30\n12 stick 1 0\n15 end");
    assert_clicks(1, 0, 0, 0);
    assert_true(final.presses == 1 && final.touches == 1 && final.move.x == 1);
}

static mn_ui_anchor anchor;
static void anchored_buttons(void) {
    seen.panel.anchor = anchor;
    four_buttons();
    seen.areas[4] = mn_safe_area();
}

TEST(widgets_are_44_points_and_in_the_safe_area_on_any_screen) {
    const mni_display displays[] = {{{1170, 2532}, {0, 141, 1170, 2289}, 3},
                                    {{2532, 1170}, {141, 0, 2250, 1107}, 3},
                                    {{640, 1136}, {0, 40, 640, 1096}, 2},
                                    {{1920, 1080}, {0, 0, 1920, 1080}, 1}};
    for (int32_t i = 0; i < MN_COUNT(displays); i++) {
        mn_size pixels = displays[i].pixels;
        float points =
            mn_min((float)pixels.width / 360, (float)pixels.height / 640) / displays[i].pixels_per_point;
        for (anchor = MN_UI_TOP_LEFT; anchor <= MN_UI_BOTTOM_RIGHT; anchor++) {
            run_live(anchored_buttons, displays[i], 60, "5 end", NULL);
            for (int32_t k = 0; k < 4; k++) {
                assert_inside(seen.areas[k], seen.areas[4]);
                assert_true(mn_min(seen.areas[k].width, seen.areas[k].height) * points >= 43.99f);
                assert_false(k > 0 && mn_rects_overlap(seen.areas[k], seen.areas[k - 1]));
            }
            // The narrowest screen stacks the row.
            assert_int_equal(seen.areas[1].y < seen.areas[2].y, i == 2);
        }
    }
}

static void turned_buttons(void) {
    mn_ui_begin_panel("", MN_UI_TOP, .offset = {0, 200});
    mn_ui_begin_row("", .turn = {.y = MN_PI});
    button(0, "Left");
    button(1, "Right");
    mn_ui_end_row();
    seen.clicks[2] += mn_ui_button("Off", .disabled = true);
    mn_ui_end_panel();
}

TEST(a_moved_and_flipped_widget_is_pressed_where_it_shows) {
    run(turned_buttons, "5 tap 260 244\n10 tap 180 296\n15 end");
    assert_clicks(1, 0, 0, 0);
    assert_true(seen.areas[0].x > 180);
}

static void tall_panel(void) {
    mn_ui_begin_panel("");
    mn_ui_slider("", &seen.value);
    seen.areas[1] = mn_ui_last_area();
    mn_ui_space(2000);
    button(0, "End");
    mn_ui_end_panel();
}

TEST(a_tall_panel_scrolls_by_finger_wheel_and_focus) {
    run(tall_panel, "5 drag 150 50 152 10 10\n17 end");
    assert_true(seen.areas[1].y < 0 && seen.value == 0);
    run(tall_panel, "5 drag 40 44 300 90 10\n20 end");
    assert_true(seen.areas[1].y == 22 && seen.value == 1);
    run(tall_panel, "3 mouse 180 300\n5 wheel -100\n8 end");
    assert_inside(seen.areas[0], mn_rect_at(0, 0, 360, 640));
    run(tall_panel, "5 button down press\n8 end");
    assert_inside(seen.areas[0], mn_rect_at(0, 0, 360, 640));
}

static int32_t row_count = 100000;
static size_t records;
static void long_list(void) {
    mn_ui_begin_panel("", MN_UI_TOP);
    button(0, "Above");
    mn_ui_begin_list("list", row_count, .chosen = &seen.chosen);
    seen.rows = 0;
    for (int32_t i; mn_ui_next_item(&i); seen.rows++) {
        seen.first = seen.rows ? seen.first : i;
        seen.clicks[1] += mn_ui_item("Row", .heading = i % 10 == 0, .disabled = i == 3);
    }
    mn_ui_end_list();
    button(2, "Below");
    mn_ui_end_panel();
    records = (size_t)(mn_stream.next - mni_recording.records);
}

TEST(a_long_list_costs_what_its_visible_rows_cost) {
    row_count = 100;
    run(long_list, "20 end");
    size_t few = records;
    row_count = INT32_MAX;
    run(long_list, "20 end");
    assert_int_equal(records, few);
    assert_int_equal(seen.rows, 12);
    assert_inside(seen.areas[2], mn_rect_at(0, 570, 360, 70));
    row_count = 100000;
    run(long_list, "5 key down press\n8 key end press\n11 key enter press\n14 end");
    assert_int_equal(seen.chosen, 99999);
    run(long_list, "5 key down press\n8 key end press\n11 tap 180 500\n14 end");
    assert_int_equal(seen.chosen, 99998);
}

TEST(a_drag_on_a_row_scrolls_and_chooses_nothing) {
    run(long_list, "5 finger 0 down 180 500\n6 finger 0 move 180 400\n7 finger 0 move 180 270\n"
                   "40 finger 0 up 180 270\n100 end");
    assert_true(seen.first == 5 && seen.clicks[1] == 0);
    run(long_list, "5 finger 0 down 180 460\n5 finger 0 up 180 445\n10 end");
    assert_int_equal(seen.clicks[1], 0);
}

TEST(a_fling_goes_on_and_a_touch_stops_it_without_choosing) {
    run(long_list, "5 drag 180 500 180 200 10\n300 end");
    int32_t free = seen.first;
    assert_in_range(free, 14, 30); // The finger itself went 7 rows.
    run(long_list, "5 drag 180 500 180 200 10\n22 tap 180 300\n300 end");
    assert_true(seen.first < free - 4 && seen.clicks[1] == 0);
    run_live(long_list, plain, 120, "5 drag 180 500 180 200 10\n300 end", NULL);
    assert_in_range(seen.first, free - 3, free + 3);
}

TEST(the_cursor_skips_headings_and_leaves_a_list_at_its_ends) {
    run(long_list, "5 button down press\n10 button a press\n15 end");
    assert_int_equal(seen.chosen, 1);
    run(long_list,
        "5 button down press\n10 button down press\n15 button down press\n20 button a press\n25 end");
    assert_int_equal(seen.chosen, 4);
    run(long_list, "5 button down press\n10 button up press\n15 button a press\n20 end");
    assert_clicks(1, 0, 0, 0);
    run(long_list, "5 button down press\n10 key end press\n15 button down press\n20 button a press\n25 end");
    assert_clicks(0, 0, 1, 0);
    run(long_list, "5 button down down\n125 button down up\n130 button a press\n135 end");
    assert_in_range(seen.chosen, 20, 50);
}

static void list_at_far_choice(void) {
    seen.chosen = mn_tick() == 1 ? 5005 : seen.chosen;
    long_list();
}

TEST(a_list_opens_at_its_choice) {
    run(list_at_far_choice, "10 end");
    assert_in_range(5005, seen.first + 4, seen.first + seen.rows - 4);
}

static mn_rect target;
static void popup(void) {
    seen.flag = mn_ui_begin_popup("", target);
    if (seen.flag) {
        seen.rows++;
        mn_ui_space(120);
        seen.areas[0] = mn_rect_grow(mn_ui_last_area(), 14);
        mn_ui_end_panel();
    }
}

TEST(a_popup_is_clear_of_the_finger_and_on_the_screen) {
    target = mn_rect_at(0, 0, 2000, 2000);
    for (int32_t i = 0; i < 50; i++) {
        bool wide = i >= 25;
        mn_rect screen = wide ? mn_rect_at(0, 0, 1138, 640) : mn_rect_at(0, 0, 360, 640);
        int32_t column = i % 5, row = i % 25 / 5;
        mn_vec2 finger =
            mn_v2(1 + (screen.width - 2) * (float)column / 4, 1 + (screen.height - 2) * (float)row / 4);
        char script[100];
        snprintf(script, sizeof script, "0 screen %s\n2 finger 0 down %f %f\n30 end",
                 wide ? "640 360" : "360 640", (double)finger.x, (double)finger.y);
        run(popup, script);
        assert_true(seen.flag);
        assert_inside(seen.areas[0], screen);
        assert_false(mn_circle_overlaps_rect(finger, 40, seen.areas[0]));
    }
}

TEST(a_popup_needs_a_finger_that_rests) {
    target = mn_rect_at(100, 100, 100, 100);
    run(popup, "2 tap 150 150\n10 drag 110 150 190 150 40\n60 finger 0 down 20 20\n100 end");
    assert_int_equal(seen.rows, 0);
    run(popup, "2 finger 0 down 150 150\n40 finger 0 up 150 150\n42 end");
    assert_true(seen.rows > 10 && !seen.flag);
}

static bool on_finish;
static void field(void) {
    mn_ui_begin_panel("", MN_UI_TOP);
    seen.clicks[1] += mn_ui_text_field("", seen.text, sizeof seen.text, .on_finish = on_finish);
    button(0, "OK");
    seen.backs += mn_ui_back();
    mn_ui_end_panel();
    seen.flag = mni_null.typing;
}

static void assert_typed(const char *script, const char *expected) {
    char all[600];
    snprintf(all, sizeof all, "3 tap 300 44\n%s\n60 end", script);
    run(field, all);
    assert_string_equal(seen.text, expected);
}

TEST(a_field_edits_whole_characters) {
    assert_typed("6 type aé漢😀\n8 key left press\n10 key backspace press\n12 type x", "aéx😀");
    assert_typed("6 type ae\xCC\x81\n8 key backspace press", "a");
    assert_typed("6 type ab\n6 key backspace press\n6 type c", "ac");
    assert_typed("6 type 1234567890123漢x", "1234567890123");
}

TEST(a_field_selects_by_keys) {
    assert_typed("6 type one two\n8 key left_ctrl down\n8 key left_shift down\n10 key left press\n14 type 2",
                 "one 2");
    assert_typed("6 type one two\n8 key home press\n10 key delete press", "ne two");
}

TEST(letters_and_escape_stay_in_the_field) {
    assert_typed(
        "6 key s press\n8 key space press\n10 key x press\n12 type ok\n14 key escape press\n16 type no",
        "ok");
    assert_true(seen.backs == 0 && seen.clicks[0] == 0 && final.presses == 0);
}

TEST(a_field_may_wait_until_it_is_finished) {
    on_finish = true;
    assert_typed("6 type abc", "");
    assert_typed("6 type abc\n8 key escape press", "");
    assert_typed("6 type a\n8 type b\n10 key enter press", "ab");
    assert_clicks(0, 1, 0, 0);
    assert_typed("6 type abc\n10 tap 180 96", "abc");
    assert_clicks(1, 1, 0, 0);
    on_finish = false;
}

static void send_edit(const mni_loop *loop, mni_edit_kind kind, uint32_t n) {
    loop->event(&(mni_event){MNI_EVENT_EDIT, .device = MNI_EDIT(kind, n)});
}

static void compose_and_cut(const mni_loop *loop, uint32_t frame) {
    const char *const drafts[] = {"k", "か", "漢"};
    if (frame == 4) {
        assert_true(mni_null.typing); // Already, while the touch is being delivered.
    } else if (frame >= 10 && frame <= 12) {
        send_edit(loop, MNI_EDIT_COMPOSE, 0);
        mni_send_typed(drafts[frame - 10], loop->event);
    } else if (frame == 13) {
        loop->event(&(mni_event){MNI_EVENT_KEY, MN_KEY_ENTER, true}); // It settles the draft, and no more.
        send_edit(loop, MNI_EDIT_COMMIT, 0);
    } else if (frame == 15) {
        assert_string_equal(seen.text, "a漢");
        send_edit(loop, MNI_EDIT_ANCHOR, 2); // Inside a character.
        send_edit(loop, MNI_EDIT_COMPOSE, 1);
        send_edit(loop, MNI_EDIT_COPY, 1);
        mni_send_typed("b\r\nc\x01", loop->event);
    }
}

TEST(a_field_takes_drafts_and_uses_the_clipboard) {
    run_live(field, plain, 60, "3 tap 300 44\n8 type a\n20 tap 180 400\n25 end", compose_and_cut);
    assert_string_equal(seen.text, "ab c");
    assert_string_equal(mni_null.clipboard, "漢");
    assert_false(seen.flag);
}

static void pause(void) {
    int32_t choice = mn_ui_pause("Paused", .choices = {"Restart"}, .actions = {.a = "Jump"});
    seen.clicks[0] += choice == 0;
    seen.value = mn_get_settings().text_size;
    seen.flag = mn_get_settings().reduced_motion;
}

TEST(the_pause_menu_holds_the_game_until_it_is_left) {
    run(pause, "10 tap 330 30\n50 end");
    assert_in_range(final.ticks_played, 11, 14);
    run(pause, "10 button start press\n40 button start press\n50 end");
    assert_in_range(final.ticks_played, 20, 23);
    run(pause,
        "10 focus lost\n12 focus gained\n20 button down press\n25 button down press\n30 button up press\n"
        "40 button a press\n50 end");
    assert_true(seen.clicks[0] == 1 && final.ticks_played < 23 && final.presses == 0);
}

static void hide_for_a_while(const mni_loop *loop, uint32_t frame) {
    if (frame == 10) {
        loop->event(&(mni_event){MNI_EVENT_VISIBLE, .down = false});
        loop->event(&(mni_event){MNI_EVENT_VISIBLE, .down = true});
    }
}

TEST(coming_back_from_another_app_shows_the_pause_menu) {
    run_live(pause, plain, 60, "50 end", hide_for_a_while);
    assert_in_range(final.ticks_played, 5, 14);
}

#define TO_SETTINGS "2 key escape press\n6 key up press\n9 key enter press\n"

TEST(a_key_can_be_bound_anew) {
    run(pause, TO_SETTINGS
        "13 key left press\n13 button l press\n17 key down press\n20 key enter press\n25 key j press\n"
        "30 key escape press\n35 key escape press\n40 key j press\n43 key j press\n46 key space press\n50 end");
    assert_int_equal(final.presses, 2);
    run(pause, "3 key j press\n6 key space press\n10 end");
    assert_int_equal(final.presses, 1);
}

TEST(comfort_settings_apply) {
    run(pause,
        TO_SETTINGS "13 button r press\n17 button down press\n20 button down press\n23 button a press\n"
                    "26 button down press\n29 button right press\n32 button right press\n36 end");
    assert_true(seen.flag && seen.value == 1.25f);
}

static mni_overlay overlay = {.ui.compact = true};
static bool overlay_is_up;

static bool intercept(const mni_event *event) {
    return overlay_is_up && mni_overlay_take(&overlay, event);
}

static void show_overlay(void) {
    if (overlay_is_up) {
        mni_overlay_begin(&overlay);
        mn_ui_begin_panel("", MN_UI_TOP);
        seen.chosen += mn_ui_button("Same");
        mn_ui_end_panel();
        mni_overlay_end();
    }
}

static void free_overlay(void) {
    mni_overlay_free(&overlay);
}

MNI_FEATURE(.intercept = intercept, .after_ui = show_overlay, .close = free_overlay)

TEST(an_overlay_has_input_that_the_game_and_its_menus_never_see) {
    overlay_is_up = true;
    run(four_buttons, "3 button a press\n6 click 180 30\n9 click 180 148\n12 end");
    overlay_is_up = false;
    assert_clicks(0, 0, 0, 1);
    assert_true(seen.chosen == 2 && seen.ui_touches == 1 && final.presses == 0);
}

static void everything(void) {
    static const char *const labels[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    mn_ui_begin_panel("All");
    mn_ui_tabs(labels, 3, &seen.first);
    mn_ui_text_field("Text", seen.text, sizeof seen.text, .on_finish = seen.flags[0]);
    mn_ui_slider("Slider", &seen.value, .low = -2, .high = 3);
    mn_ui_list("list", 4 * seen.first, .items = labels, .checked = seen.flags);
    seen.flag |= seen.flags[1] && mn_ui_button("Ask");
    mn_ui_end_panel();
    mn_ui_dialog(&seen.flag, "Sure?", .no = "No");
    mn_ui_pause("Paused");
    assert_true(seen.value >= -2 && seen.value <= 3 && seen.first >= 0 && seen.first < 3);
    for (int32_t offset = 0; seen.text[offset];) {
        assert_int_not_equal(mni_utf8_decode(seen.text, &offset), 0xFFFD);
    }
    seen.rows += seen.text[0] != 0;
}

static void monkey(const mni_loop *loop, uint32_t frame) {
    static mn_rng rng;
    static const mn_button keys[] = {MN_KEY_UP,        MN_KEY_DOWN,       MN_KEY_LEFT,   MN_KEY_RIGHT,
                                     MN_KEY_ENTER,     MN_KEY_TAB,        MN_KEY_ESCAPE, MN_KEY_END,
                                     MN_KEY_BACKSPACE, MN_KEY_LEFT_SHIFT, MN_MOUSE_LEFT};
    rng = frame ? rng : mn_rng_seeded(8);
    for (int32_t count = mn_random_int(&rng, 0, 3); count > 0; count--) {
        mni_event event = {(mni_event_kind)mn_random_int(&rng, MNI_EVENT_KEY, MNI_EVENT_FINGER_UP)};
        event.button = keys[mn_random_int(&rng, 0, MN_COUNT(keys) - 1)];
        event.down = mn_random_int(&rng, 0, 2) == 0;
        event.device = (uint32_t)mn_random_int(&rng, 0, 1);
        event.position = mn_random_point(&rng, mn_rect_at(0, 100, 360, 440));
        event.motion.y = (float)mn_random_int(&rng, -3, 3);
        loop->event(&event);
        uint32_t most = mn_random_int(&rng, 0, 1) ? 16 : 0xF000;
        mni_edit_kind kind = (mni_edit_kind)mn_random_int(&rng, MNI_EDIT_INSERT, MNI_EDIT_COPY + 1);
        send_edit(loop, kind, (uint32_t)mn_random_int(&rng, 0, (int32_t)most));
    }
}

TEST(random_input_keeps_every_value_valid) {
    run_live(everything, plain, 60, "10000 end", monkey);
    assert_true(seen.rows > 0 && seen.value != 0);
}

static void misuse(void) {
    if (seen.first++ == 0) {
        mn_ui_button("Loose");
        assert_misuse(ui_misplaced);
        mn_ui_begin_panel("");
        mn_ui_begin_panel("Inner");
        mn_ui_button("Ignored");
        mn_ui_end_panel();
        assert_misuse(ui_misplaced);
        mn_ui_end_row();
        assert_misuse(ui_unmatched_end);
        mn_ui_text_field("Full", (char[2]){'a', 'b'}, 2);
        assert_misuse(ui_no_value);
        for (int32_t i = 0; i < 20; i++) {
            mn_ui_begin_column("");
        }
        assert_misuse(ui_too_deep);
    } else if (seen.first == 2) {
        assert_misuse(ui_not_ended);
    } else {
        four_buttons();
    }
}

TEST(each_misuse_is_named_and_menus_work_afterwards) {
    run(misuse, "8 tap 180 44\n12 end");
    assert_clicks(1, 0, 0, 0);
    mn_ui_button("Outside");
    assert_misuse(only_in_ui);
}
