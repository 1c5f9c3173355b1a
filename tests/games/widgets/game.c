// Every widget. Each change goes to `update` as a command, which logs it.
#include <minnow.h>

enum {
    PLAY = 1,
    HINTS,
    SPEED,
    TAB,
    LEVEL,
    FRUIT,
    NAME,
    ANSWER,
    POPUP
};

typedef struct {
    int32_t values[POPUP + 1];
    int32_t touches;
} game;

struct mn_local {
    bool hints, asking, popped, color_blind, fruit[5];
    float speed;
    int32_t tab, level;
    char name[24];
};

static void update(game *g, const mn_input *in) {
    static const char *const names[] = {"",      "play",  "hints", "speed",  "tab",
                                        "level", "fruit", "name",  "answer", "popup"};
    for (int32_t kind = PLAY; kind <= POPUP; kind++) {
        if (mn_posted(in, kind)) {
            g->values[kind] = g->values[kind] * 31 % 9973 + mn_posted(in, kind)->value % 1000 + 1;
            mn_log("%s %d", names[kind], mn_posted(in, kind)->value);
        }
    }
    if (in->pointer.pressed) {
        mn_log("game touched %d", ++g->touches);
    }
}

static void draw(const game *g) {
    (void)g;
    mn_clear(mn_hex(0x3A6B7C));
}

static void controls(mn_local *local) {
    if (mn_ui_text_field("Name", local->name, sizeof local->name, .placeholder = "Who are you?")) {
        mn_log("typed [%s]", local->name);
        mn_post(NAME, mn_text_length(local->name));
    }
    if (mn_ui_toggle("Hints", &local->hints)) {
        mn_post(HINTS, local->hints);
    }
    if (mn_ui_slider("Speed", &local->speed, .high = 10, .step = 1)) {
        mn_post(SPEED, (int32_t)local->speed);
    }
    mn_ui_begin_row("");
    local->asking |= mn_ui_button("Quit", .icon = MN_UI_ICON_CLOSE);
    if (mn_ui_button("Play", .primary = true)) {
        mn_post(PLAY, 0);
    }
    mn_ui_end_row();
}

static void levels(mn_local *local) {
    mn_ui_begin_list("levels", 100000, .chosen = &local->level);
    for (int32_t i; mn_ui_next_item(&i);) {
        bool heading = i % 10 == 0;
        if (mn_ui_item(heading ? mn_format("World %d", i / 10) : mn_format("Level %d", i), .heading = heading,
                       .detail = "1:20")) {
            mn_post(LEVEL, i);
        }
    }
    mn_ui_end_list();
}

static void ui(const game *g, mn_local *local, const mn_input *in) {
    (void)g;
    (void)in;
    static const char *const tabs[] = {"Controls", "Levels", "Fruit"};
    static const char *const fruit[] = {"Apple", "Banana", "Cherry", "Damson", "Elderberry"};
    mn_ui_begin_panel("", .anchor = MN_UI_TOP, .width = 344);
    if (mn_ui_tabs(tabs, MN_COUNT(tabs), &local->tab)) {
        mn_post(TAB, local->tab);
    }
    if (local->tab == 0) {
        controls(local);
    } else if (local->tab == 1) {
        levels(local);
    } else {
        int32_t pressed = mn_ui_list("fruit", MN_COUNT(fruit), .items = fruit, .checked = local->fruit);
        if (pressed >= 0) {
            mn_post(FRUIT, 10 * pressed + local->fruit[pressed]);
        }
    }
    mn_ui_end_panel();

    bool popped = mn_ui_begin_popup("Rules", mn_rect_at(100, 560, 260, 80), .button = MN_BUTTON_Y);
    if (popped) {
        mn_ui_label("Red and yellow make orange.");
        mn_ui_end_panel();
    }
    if (popped != local->popped) {
        mn_post(POPUP, local->popped = popped);
    }
    mn_ui_pause("Paused", .anchor = MN_UI_BOTTOM_LEFT);
    if (mn_get_settings().color_blind != local->color_blind) {
        local->color_blind = !local->color_blind;
        mn_log("colour-blind %d", local->color_blind);
    }
    mn_ui_answer answer = mn_ui_dialog(&local->asking, "Quit?", "The level will be lost.", "Quit", "Stay");
    if (answer) {
        mn_post(ANSWER, answer == MN_UI_YES);
    }
}

MN_GAME(game, .title = "Widgets", .size = {360, 360}, .scaling = MN_SCALING_EXPAND, .update = update,
        .draw = draw, .ui = ui)
