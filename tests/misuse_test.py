from support import minnow, write_files


def messages(folder, update, options=""):
    source = f"""#include <minnow.h>
typedef struct {{ float zero; struct {{ mn_vec2 speed; }} enemies[5]; MN_POOL(int32_t, 2) coins; }} game;
static void update(game *g, const mn_input *in) {{ {update} }}
MN_GAME(game, .update = update{options})
"""
    done = minnow("run", write_files(folder, {"game.c": source}), "--headless", "--frames", 100, status=1)
    return [line for line in done.stderr.splitlines() if line.startswith("minnow: ")]


def test_a_misuse_on_every_tick_is_said_once(tmp_path):
    [line] = messages(tmp_path, "*mn_pool_add(&g->coins) = 1;")
    assert line.startswith("minnow: pool_full: the pool g->coins is full at 2 items")


def test_a_nan_is_named_by_its_field_and_tick(tmp_path):
    [line] = messages(tmp_path, "if (mn_tick() == 7) g->enemies[3].speed.y = g->zero / g->zero;")
    assert "nan_in_state: enemies[3].speed.y became NaN in tick 7" in line


def test_too_many_players_is_a_misuse(tmp_path):
    [line] = messages(tmp_path, "", ", .players = 9")
    assert "bad_player_count" in line
