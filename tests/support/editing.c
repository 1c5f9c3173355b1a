#include "editing.h"

#include "test.h"

#include "base/hash.h"
#include "editor/level.h"
#include "tool/bake/bake.h"
#include "tool/base/path.h"
#include "tool/base/process.h"
#include "tool/editor/keeper.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    mni_arena arena;
    const char *folder, *path, *assets, *asset_path;
    bake_result baked;
    mn_map map;
    mni_level *level;
    uint64_t on_disk, random;
} bench;

static uint32_t below(bench *work, size_t limit) {
    return (uint32_t)(mni_hash_mix(++work->random) % (limit ? limit : 1));
}

static void run(const char *program, const char *option, const char *first, const char *second) {
    command_line line = {0};
    buffer said = {0};
    command_add(&line, program, option, first, second);
    assert_true(process_run(&line, &said, &(failure){0}));
    command_free(&line);
    buffer_free(&said);
}

// Bakes the file as it is now, and opens that.
static mni_level *open_baked(bench *work) {
    bake_result next;
    failure why;
    bake_options options = {
        .folder = work->assets, .cache = path_join(&work->arena, work->folder, "bake"), .editable = true};
    assert_string_equal(bake(&options, &next, &why) ? "" : why.message, "");
    assert_null(mni_pack_use(next.pack));
    bake_free(&work->baked);
    work->baked = next;
    keeper_remember(work->folder, next.pack);
    const mni_pack_entry *entry = mni_pack_find(MNI_ASSET_EDITABLE, work->map.id);
    assert_non_null(entry);
    mni_level *level = mni_level_open(work->map, MNI_ASSET_EDITABLE, mni_pack_blob(entry));
    assert_non_null(level);
    return level;
}

static void save(bench *work) {
    mni_writer request = {0}, bytes = {0};
    mni_level_show(work->level);
    mni_write_save_head(&request,
                        (mni_save_head){work->asset_path, work->level->source->stamp, work->on_disk});
    mni_level_write_changes(work->level, &request);
    keeper_save(work->folder, (mni_bytes){request.items, request.count}, &bytes);
    mni_save_answer answer = mni_read_save_answer(&(mni_reader){{bytes.items, bytes.count}}, &work->arena);
    assert_string_equal(answer.outcome == MNI_SAVE_DONE ? "" : answer.text, "");
    work->on_disk = answer.stamp;
    free(request.items);
    free(bytes.items);
}

static void edit_cells(bench *work) {
    const mni_baked_map *head = work->level->base.head;
    uint32_t layer = below(work, head->layers.count);
    uint16_t look = below(work, 4) ? (uint16_t)below(work, head->looks.count) : 0;
    while (!work->level->meanings[look].is_brush) {
        look = (uint16_t)below(work, head->looks.count);
    }
    mn_cell cell = {(int32_t)below(work, (size_t)head->size.width + 2) - 1};
    cell.y = (int32_t)below(work, (size_t)head->size.height + 2) - 1;
    if (!below(work, 4)) {
        mni_level_fill(work->level, layer, cell, look);
    }
    for (uint32_t count = below(work, 5); count; count--, cell.x++) {
        mni_level_paint(work->level, layer, cell, look);
    }
}

static void edit_object(bench *work) {
    static const mni_setting settings[] = {
        {"count", "7", MNI_SETTING_WHOLE},          {"speed", "-2.5", MNI_SETTING_REAL},
        {"note", "<\"é\" & co>", MNI_SETTING_TEXT}, {"asleep", "false", MNI_SETTING_FLAG},
        {"glow", "#80112233", MNI_SETTING_COLOR},   {"count", "0", MNI_SETTING_WHOLE}};
    mni_level *level = work->level;
    mn_vec2 points[4];
    for (int32_t i = 0; i < MN_COUNT(points); i++) {
        points[i].x = (float)below(work, 800) - 100;
        points[i].y = (float)below(work, 800) - 100;
    }
    uint32_t index = below(work, level->slots.count), action = level->slots.count ? below(work, 7) : 0;
    uint32_t slot = level->slots.count ? level->slots.items[index] : 0;
    if (action == 0) {
        mni_level_add(level, "wave", points, 1 + below(work, 4), index % 2);
    } else if (action == 1) {
        mni_level_copy(level, slot);
    } else if (action == 2) {
        mni_level_remove(level, slot);
    } else if (action == 3) {
        mni_level_move(level, slot, points[0]);
    } else if (action == 4 && level->shown.objects[index].shape == MN_OBJECT_POLYLINE) {
        mni_level_reshape(level, slot, points, 2 + below(work, 3));
    } else {
        mni_level_set(level, slot, settings[below(work, MN_COUNT(settings))]);
    }
}

static void take_step(bench *work) {
    uint32_t choice = below(work, 12);
    if (choice < 2) {
        mni_level_undo(work->level);
    } else if (choice < 3) {
        mni_level_redo(work->level);
    }
    for (uint32_t count = choice < 3 ? 0 : 1 + below(work, 3); count; count--) {
        (below(work, 2) ? edit_cells : edit_object)(work);
        mni_level_show(work->level);
    }
    (choice == 3 ? mni_level_cancel : mni_level_commit)(work->level);
    mni_level_show(work->level);
}

static void assert_same_place(mn_vec2 a, mn_vec2 b) {
    assert_near(mn_distance(a, b), 0, 0.02);
}

static void assert_same_objects(const mni_map *a, const mni_map *b) {
    assert_int_equal(a->head->objects.count, b->head->objects.count);
    for (uint32_t i = 0; i < a->head->objects.count; i++) {
        const mni_baked_object *left = &a->objects[i], *right = &b->objects[i];
        assert_int_equal(left->id, right->id);
        assert_int_equal(left->layer, right->layer);
        assert_int_equal(left->shape, right->shape);
        assert_string_equal(a->texts + left->type, b->texts + right->type);
        assert_same_place(left->position, right->position);
        assert_int_equal(left->points.count, right->points.count);
        for (uint32_t k = 0; k < left->points.count; k++) {
            assert_same_place(a->points[left->points.first + k], b->points[right->points.first + k]);
        }
        assert_int_equal(left->properties.count, right->properties.count);
        for (uint32_t k = 0; k < left->properties.count; k++) {
            const mni_baked_property *own = &a->properties[left->properties.first + k];
            const mni_baked_property *other = &b->properties[right->properties.first];
            for (uint32_t rest = right->properties.count;
                 strcmp(a->texts + own->name, b->texts + other->name) != 0; other++) {
                assert_true(--rest);
            }
            assert_string_equal(a->texts + own->text, b->texts + other->text);
            assert_memory_equal(&own->type, &other->type, sizeof *own - offsetof(mni_baked_property, type));
        }
    }
    assert_int_equal(a->head->sprites.count, b->head->sprites.count);
}

// An infinite map's bounds follow its tiles.
static const mni_baked_look *look_at(const mni_map *map, uint32_t index, mn_cell cell) {
    const mni_baked_layer *layer = &map->layers[index];
    uint32_t x = (uint32_t)(cell.x - map->head->first_x), y = (uint32_t)(cell.y - map->head->first_y);
    bool inside = layer->planes && x < (uint32_t)layer->size.width && y < (uint32_t)layer->size.height;
    return &map->looks[inside ? map->cells[layer->first_cell + y * (uint32_t)mni_layer_pitch(layer) + x] : 0];
}

static void assert_same_level(const mni_level *edited, mni_level *other) {
    const mni_map *a = &edited->shown, *b = &other->shown;
    assert_int_equal(a->head->layers.count, b->head->layers.count);
    for (uint32_t layer = 0; layer < edited->base.head->layers.count; layer++) {
        int32_t width = a->head->size.width, count = width * a->head->size.height;
        for (int32_t i = 0; i < count; i++) {
            mn_cell cell = {i % width + a->head->first_x, i / width + a->head->first_y};
            const mni_baked_look *left = look_at(a, layer, cell), *right = look_at(b, layer, cell);
            assert_int_equal(a->tiles[left->tile].image.id, b->tiles[right->tile].image.id);
            assert_true(edited->source->next_object_id || left->image.id == right->image.id);
            assert_same_place(left->scale, right->scale);
        }
        if (edited->grids[layer] && width == b->head->size.width && count == width * b->head->size.height) {
            assert_memory_equal(edited->grids[layer]->kinds, other->grids[layer]->kinds, (size_t)count);
        }
    }
    assert_same_objects(a, b);
    mni_level_free(other);
}

static mni_level *replayed(const mni_level *level) {
    mni_writer history = {0};
    mni_level_write_history(level, &history);
    mni_level *copy = mni_level_open(level->handle, MNI_ASSET_EDITABLE, level->blob);
    assert_true(mni_level_read_history(copy, &(mni_reader){{history.items, history.count}}));
    free(history.items);
    return copy;
}

static void assert_file_is(bench *work, mni_bytes expected, bool is) {
    mni_bytes found;
    assert_true(file_read(&work->arena, work->path, &found, &(failure){0}));
    assert_int_equal(found.size == expected.size && !memcmp(found.data, expected.data, found.size), is);
}

static void remove_other_maps(bench *work) {
    path_list files;
    assert_true(folder_list(&work->arena, work->assets, &files, &(failure){0}));
    for (size_t i = 0; i < files.count; i++) {
        bool is_map =
            path_has_extension(files.items[i], ".tmx") || path_has_extension(files.items[i], ".tmj");
        if (is_map && strcmp(files.items[i], work->asset_path) != 0) {
            remove(path_join(&work->arena, work->assets, files.items[i]));
        }
    }
}

void check_random_editing(const char *assets, const char *level, uint64_t seed, int32_t saves) {
    bench work = {.asset_path = level, .random = seed << 32};
    mni_arena *arena = &work.arena;
    work.folder = mkdtemp(mni_format(arena, "%s/minnow-editing-XXXXXX", P_tmpdir));
    work.assets = path_join(arena, work.folder, "assets");
    work.path = path_join(arena, work.assets, level);
    work.map = (mn_map){mni_hash_name(path_without_extension(arena, level))};
    setenv("XDG_CACHE_HOME", work.folder, true);
    run("cp", "-R", assets, work.assets);
    run("chmod", "-R", "u+w", work.assets);
    remove_other_maps(&work);
    mni_bytes original;
    assert_true(file_read(arena, work.path, &original, &(failure){0}));
    work.level = open_baked(&work);
    work.on_disk = work.level->source->stamp;
    save(&work);
    assert_file_is(&work, original, true);
    for (int32_t i = 0; i < saves; i++) {
        for (int32_t step = 0; step < 40; step++) {
            take_step(&work);
        }
        save(&work);
        assert_same_level(work.level, open_baked(&work));
        assert_same_level(work.level, replayed(work.level));
    }
    assert_file_is(&work, original, false);
    while (mni_level_undo(work.level)) {
    }
    save(&work);
    assert_file_is(&work, original, true);
    mni_level_free(work.level);
    mni_pack_use((mni_bytes){0});
    bake_free(&work.baked);
    run("rm", "-r", "--", work.folder);
    mni_arena_free(arena);
}
