// Menus for fingers, mouse, keyboard and gamepad, from the game's `ui` function. docs/ui.md has the rest.
//
//     mn_ui_begin_panel("Fish");
//     if (mn_ui_button("Play", .primary = true)) { mn_post(PLAY, 0); }
//     mn_ui_slider("Speed", &local->speed, .high = 10);
//     mn_ui_end_panel();
//
// Sizes are in points: the game's shorter side is 360 of them, or fewer on a small screen, and a row is 44
// high.
#pragma once

#include "input.h"
#include "text.h"

MN_BEGIN_DECLS

/// A side or corner of an area.
// clang-format off
typedef enum mn_ui_anchor {
    MN_UI_TOP_LEFT = -4, MN_UI_TOP,    MN_UI_TOP_RIGHT,
    MN_UI_LEFT,          MN_UI_CENTER, MN_UI_RIGHT,
    MN_UI_BOTTOM_LEFT,   MN_UI_BOTTOM, MN_UI_BOTTOM_RIGHT,
} mn_ui_anchor;
// clang-format on

/// A picture made of lines, for a button.
typedef enum mn_ui_icon {
    MN_UI_ICON_NONE,
    MN_UI_ICON_PAUSE,
    MN_UI_ICON_PLAY,
    MN_UI_ICON_MENU,
    MN_UI_ICON_CLOSE,
    MN_UI_ICON_CHECK,
    MN_UI_ICON_BACK,
    MN_UI_ICON_NEXT,
    MN_UI_ICON_PLUS,
    MN_UI_ICON_MINUS,
} mn_ui_icon;

/// The last named arguments of every panel, row, column and widget.
#define MN_UI_FIELDS                                                                                         \
    const char *id;                   /* Names it, when its label changes while it is pressed or edited. */  \
    float width MN_DEFAULT(MN_UNSET); /* In a row, those that leave it out share what is left. */            \
    bool disabled;                    /* Dimmed, and deaf to input. */                                       \
    mn_vec2 offset;                   /* Moves it from its place, as a tween might. */                       \
    mn_vec3 turn;                     /* Turns it in perspective, about its centre; see depth.h. */          \
    float opacity MN_DEFAULT(1);
#define MN_UI_DEFAULTS .width = MN_UNSET, .opacity = 1

typedef struct mn_ui_panel_args {
    const char *title;                 ///< "" for none.
    mn_ui_anchor anchor;               ///< The centre when left out.
    mn_rect area;                      ///< What it is anchored in, in game units; the safe area by default.
    float height MN_DEFAULT(MN_UNSET); ///< That of its contents by default. What does not fit scrolls.
    bool modal;                        ///< Dims the screen, takes every touch, and clears `in->focused`.
    bool bare;                         ///< Has no background, so touches between its widgets reach the game.
    bool passive;                      ///< Leaves the keys and the gamepad to the game, as during play.
    MN_UI_FIELDS
} mn_ui_panel_args;
#define mn_ui_panel_args_defaults .height = MN_UNSET, MN_UI_DEFAULTS

typedef struct mn_ui_group_args {
    const char *name;  ///< "" will do, unless groups come and go.
    float stack_below; ///< A row that is narrower than this becomes a column, as in portrait.
    MN_UI_FIELDS
} mn_ui_group_args;
#define mn_ui_group_args_defaults MN_UI_DEFAULTS

typedef struct mn_ui_label_args {
    const char *text;
    mn_align align;
    float scale MN_DEFAULT(1); ///< Of the theme's text size.
    bool muted;                ///< In the theme's fainter colour.
    mn_color color;            ///< The theme's when left out.
    MN_UI_FIELDS
} mn_ui_label_args;
#define mn_ui_label_args_defaults .scale = 1, MN_UI_DEFAULTS

typedef struct mn_ui_button_args {
    const char *label;
    bool primary;    ///< In the accent colour. The first such button has the focus at first.
    mn_ui_icon icon; ///< Before the label, which may be "".
    mn_image image;  ///< The same, for a picture of the game's.
    MN_UI_FIELDS
} mn_ui_button_args;
#define mn_ui_button_args_defaults MN_UI_DEFAULTS

typedef struct mn_ui_toggle_args {
    const char *label;
    bool *value;
    MN_UI_FIELDS
} mn_ui_toggle_args;
#define mn_ui_toggle_args_defaults MN_UI_DEFAULTS

typedef struct mn_ui_slider_args {
    const char *label;
    float *value;
    float low, high MN_DEFAULT(1);
    float step;        ///< It stops only at `low` plus multiples of this. 0 is anywhere.
    const char *shown; ///< The value as text. By default a percentage from 0 to 1, or else the number.
    MN_UI_FIELDS
} mn_ui_slider_args;
#define mn_ui_slider_args_defaults .high = 1, MN_UI_DEFAULTS

typedef struct mn_ui_tabs_args {
    const char *const *labels;
    int32_t count;
    int32_t *chosen;
    MN_UI_FIELDS
} mn_ui_tabs_args;
#define mn_ui_tabs_args_defaults MN_UI_DEFAULTS

typedef struct mn_ui_text_field_args {
    const char *label;
    char *text;              ///< UTF-8, on one line.
    size_t size;             ///< Of the buffer, with its zero. A character that does not fit is left out.
    const char *placeholder; ///< Shows while it is empty.
    bool on_finish;          ///< Changes `text` only on Enter or on leaving the field. Escape then cancels.
    bool select_all;         ///< Starts with all of it selected, so that typing replaces it, as for a number.
    MN_UI_FIELDS
} mn_ui_text_field_args;
#define mn_ui_text_field_args_defaults MN_UI_DEFAULTS

typedef struct mn_ui_list_args {
    const char *name; ///< Not shown.
    int32_t count;
    const char *const *items;          ///< For mn_ui_list: a text a row.
    const bool *headings;              ///< For mn_ui_list: a flag a row, set for those that start a section.
    int32_t *chosen;                   ///< Single choice: the row with the check mark, or -1.
    bool *checked;                     ///< Multiple choice: a flag a row.
    float height MN_DEFAULT(MN_UNSET); ///< By default what its rows need, or else what the panel has left.
    MN_UI_FIELDS
} mn_ui_list_args;
#define mn_ui_list_args_defaults .height = MN_UNSET, MN_UI_DEFAULTS

typedef struct mn_ui_item_args {
    const char *text;
    const char *detail; ///< Fainter, on the right.
    mn_image image;     ///< Before the text.
    bool checked;       ///< Shows a check mark, whatever the list's choice.
    bool heading;       ///< Starts a section, and cannot be chosen.
    bool disabled;
} mn_ui_item_args;
#define mn_ui_item_args_defaults .disabled = false

typedef enum mn_ui_answer {
    MN_UI_NO_ANSWER,
    MN_UI_YES,
    MN_UI_NO, ///< Going back too.
} mn_ui_answer;

typedef struct mn_ui_dialog_args {
    bool *open; ///< It shows while this is set, and an answer clears it.
    const char *title;
    const char *message;
    const char *yes MN_DEFAULT("OK");
    const char *no; ///< There is one button when this is left out.
} mn_ui_dialog_args;
#define mn_ui_dialog_args_defaults .yes = "OK"

typedef struct mn_ui_popup_args {
    const char *title;
    mn_rect target;                ///< What to rest a finger on, in game units.
    mn_button button;              ///< Holding this shows it too, for keys and gamepads.
    float delay MN_DEFAULT(0.35f); ///< Seconds that the finger must rest.
    float width MN_DEFAULT(240);
} mn_ui_popup_args;
#define mn_ui_popup_args_defaults .delay = 0.35f, .width = 240

// clang-format off
typedef struct mn_ui_theme {
    mn_color panel MN_DEFAULT({24, 29, 43, 246});
    mn_color control MN_DEFAULT({50, 59, 82, 255});   ///< Buttons and tracks.
    mn_color well MN_DEFAULT({14, 17, 27, 255});      ///< Behind lists, tabs and typed text.
    mn_color accent MN_DEFAULT({92, 184, 255, 255});
    mn_color on_accent MN_DEFAULT({8, 24, 42, 255});  ///< Text over the accent.
    mn_color text MN_DEFAULT({240, 243, 250, 255});
    mn_color muted MN_DEFAULT({158, 168, 192, 255});
    mn_color focus MN_DEFAULT({255, 255, 255, 255});  ///< The ring round what keys would press.
    mn_font font;
    float text_size MN_DEFAULT(16);
    float radius MN_DEFAULT(10);
    float scale MN_DEFAULT(1);     ///< Of everything. A row never falls below 44 of the device's points.
    mn_image panel_art;            ///< Nine-slice art, in place of the plain shapes; likewise the next three.
    mn_image control_art, accent_art, well_art;
    float art_scale MN_DEFAULT(1); ///< Points a pixel of that art.
} mn_ui_theme;
#define mn_ui_theme_defaults                                                                                 \
    .panel = {24, 29, 43, 246}, .control = {50, 59, 82, 255}, .well = {14, 17, 27, 255},                     \
    .accent = {92, 184, 255, 255}, .on_accent = {8, 24, 42, 255}, .text = {240, 243, 250, 255},              \
    .muted = {158, 168, 192, 255}, .focus = {255, 255, 255, 255}, .text_size = 16, .radius = 10, .scale = 1, \
    .art_scale = 1
// clang-format on

/// Holds a column of widgets, until mn_ui_end_panel. Later panels lie on top; the last has the keys.
#define mn_ui_begin_panel(...) mn_ui_begin_panel_with(MN_ARGS1(mn_ui_panel_args, title, __VA_ARGS__))
void mn_ui_end_panel(void);
/// Puts widgets side by side, until mn_ui_end_row: `mn_ui_begin_row("")`.
#define mn_ui_begin_row(...) mn_ui_begin_row_with(MN_ARGS1(mn_ui_group_args, name, __VA_ARGS__))
void mn_ui_end_row(void);
/// Puts widgets one above another, until mn_ui_end_column.
#define mn_ui_begin_column(...) mn_ui_begin_column_with(MN_ARGS1(mn_ui_group_args, name, __VA_ARGS__))
void mn_ui_end_column(void);
/// Leaves a gap, and returns it to draw in. Inside a panel, drawing is in points.
mn_rect mn_ui_space(float height);

/// Text, which wraps.
#define mn_ui_label(...) mn_ui_label_with(MN_ARGS1(mn_ui_label_args, text, __VA_ARGS__))
/// True when it is pressed: `if (mn_ui_button("Play"))`.
#define mn_ui_button(...) mn_ui_button_with(MN_ARGS1(mn_ui_button_args, label, __VA_ARGS__))
/// True when it changes, as are the next three: `mn_ui_toggle("Hints", &local->hints)`.
#define mn_ui_toggle(...) mn_ui_toggle_with(MN_ARGS2(mn_ui_toggle_args, label, value, __VA_ARGS__))
/// `mn_ui_slider("Speed", &local->speed, .low = 1, .high = 5, .step = 1)`.
#define mn_ui_slider(...) mn_ui_slider_with(MN_ARGS2(mn_ui_slider_args, label, value, __VA_ARGS__))
/// One choice of a few, side by side: `mn_ui_tabs(labels, count, &local->tab)`.
#define mn_ui_tabs(...) mn_ui_tabs_with(MN_ARGS3(mn_ui_tabs_args, labels, count, chosen, __VA_ARGS__))
/// `mn_ui_text_field("Name", local->name, sizeof local->name)`.
#define mn_ui_text_field(...)                                                                                \
    mn_ui_text_field_with(MN_ARGS3(mn_ui_text_field_args, label, text, size, __VA_ARGS__))

/// Returns the row that was pressed, or -1: `mn_ui_list("levels", count, .items = names, .chosen = &level)`.
#define mn_ui_list(...) mn_ui_list_with(MN_ARGS2(mn_ui_list_args, name, count, __VA_ARGS__))
/// A list whose rows are made as they are needed, until mn_ui_end_list:
/// `for (int32_t i; mn_ui_next_item(&i);) { if (mn_ui_item(mn_format("Level %d", i))) { ... } }`.
#define mn_ui_begin_list(...) mn_ui_begin_list_with(MN_ARGS2(mn_ui_list_args, name, count, __VA_ARGS__))
/// Gives the next of the rows that can be seen.
bool mn_ui_next_item(int32_t *index);
/// Shows that row. True when it is pressed.
#define mn_ui_item(...) mn_ui_item_with(MN_ARGS1(mn_ui_item_args, text, __VA_ARGS__))
void mn_ui_end_list(void);

/// Asks, over all else: `if (mn_ui_dialog(&local->asking, "Quit?", .no = "Cancel") == MN_UI_YES)`.
#define mn_ui_dialog(...) mn_ui_dialog_with(MN_ARGS2(mn_ui_dialog_args, open, title, __VA_ARGS__))
/// True while a finger rests on a target, and then begins a panel beside it, for mn_ui_end_panel to end:
/// `if (mn_ui_begin_popup("Rules", wheel))`.
#define mn_ui_begin_popup(...) mn_ui_begin_popup_with(MN_ARGS2(mn_ui_popup_args, title, target, __VA_ARGS__))

/// Inside a panel: whether the player asked to leave it, with Escape, B or a phone's back button.
bool mn_ui_back(void);
/// Where the latest widget is, in game units: a target for a popup.
mn_rect mn_ui_last_area(void);
/// Whether a widget or panel lies at a point, in game units. `ui` sees the touches that `update` does not.
bool mn_ui_covers(mn_vec2 point);

/// In `load` or `ui`: changes the look, with any of mn_ui_theme by name: `mn_ui_set_theme(.radius = 0)`.
#define mn_ui_set_theme(...) mn_ui_set_theme_with(MN_FILL(mn_ui_theme, __VA_ARGS__))
/// In `load` or `ui`: translates the ready-made screens, with lines such as "Resume = Reprendre". Null is
/// English.
void mn_ui_set_words(const char *words);
/// A key as the player's keyboard marks it, for a prompt: MN_KEY_W is "Z" in France. Not for `update`.
const char *mn_key_label(mn_button key);

void mn_ui_begin_panel_with(mn_ui_panel_args args);
void mn_ui_begin_row_with(mn_ui_group_args args);
void mn_ui_begin_column_with(mn_ui_group_args args);
void mn_ui_label_with(mn_ui_label_args args);
bool mn_ui_button_with(mn_ui_button_args args);
bool mn_ui_toggle_with(mn_ui_toggle_args args);
bool mn_ui_slider_with(mn_ui_slider_args args);
bool mn_ui_tabs_with(mn_ui_tabs_args args);
bool mn_ui_text_field_with(mn_ui_text_field_args args);
int32_t mn_ui_list_with(mn_ui_list_args args);
void mn_ui_begin_list_with(mn_ui_list_args args);
bool mn_ui_item_with(mn_ui_item_args args);
mn_ui_answer mn_ui_dialog_with(mn_ui_dialog_args args);
bool mn_ui_begin_popup_with(mn_ui_popup_args args);
void mn_ui_set_theme_with(mn_ui_theme theme);

MN_END_DECLS
