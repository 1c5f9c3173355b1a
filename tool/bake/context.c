#include "tool/bake/context.h"

#include "assets/image_format.h"
#include "base/hash.h"
#include "tool/bake/record.h"
#include "tool/bake/sprite.h"
#include "tool/bake/variants.h"
#include "tool/base/path.h"
#include "tool/base/stamp.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

bool import_is_under(const char *asset_path, const char *folder) {
    size_t length = strlen(folder);
    return strncasecmp(asset_path, folder, length) == 0 && asset_path[length] == '/';
}

mni_arena *import_arena(import_context *context) {
    return &context->arena;
}

const char *import_folder(import_context *context) {
    return context->around->folder;
}

// Some systems store an accent apart from its letter. Text that is not UTF-8 is left as it is.
static const char *composed(mni_arena *arena, const char *text, utf8proc_option_t more) {
    uint8_t *mapped = NULL;
    utf8proc_map((const uint8_t *)text, 0, &mapped, UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | more);
    const char *result = mapped ? mni_format(arena, "%s", (const char *)mapped) : text;
    free(mapped);
    return result;
}

const char *context_asset_name(mni_arena *arena, const char *asset_path) {
    return composed(arena, path_without_extension(arena, asset_path), 0);
}

// Relative to the assets folder where it can be, so that the cache holds wherever the tool is run from.
static const char *portable_path(import_context *context, const char *path) {
    mni_arena *arena = &context->arena;
    const char *prefix = path_join(arena, context->around->folder, "");
    if (strncmp(path, prefix, strlen(prefix)) == 0) {
        return path + strlen(prefix);
    }
    const char *here = path_resolve(arena, ".");
    return path_join(arena, here ? here : ".", path);
}

static const char *without_dots(mni_arena *arena, const char *path) {
    char *clean = mni_new(arena, char, strlen(path) + 2);
    size_t length = *path == '/';
    clean[0] = '/';
    for (size_t removable = 0; *path; path += *path == '/') {
        size_t size = strcspn(path, "/");
        bool up = size == 2 && strncmp(path, "..", 2) == 0;
        if (up && removable) {
            removable--;
            for (length--; length && clean[length - 1] != '/'; length--) {
            }
        } else if (size > 1 || (size == 1 && *path != '.')) {
            removable += !up;
            memcpy(clean + length, path, size);
            length += size;
            clean[length++] = '/';
        }
        path += size;
    }
    clean[length ? length - 1 : 0] = '\0';
    return clean;
}

static const char *asset_path_of(import_context *context, const char *path) {
    mni_arena *arena = &context->arena;
    const char *written = without_dots(arena, portable_path(context, path));
    if (written[0] != '/' && strncmp(written, "../", 3) != 0) {
        return written;
    }
    // It may leave the folder only to come back: "../assets/tiles.png".
    const char *folder = path_resolve(arena, context->around->folder);
    const char *real = path_resolve(arena, path);
    const char *prefix = folder ? path_join(arena, folder, "") : NULL;
    return prefix && real && strncmp(real, prefix, strlen(prefix)) == 0 ? real + strlen(prefix) : written;
}

const char *import_name_of(import_context *context, const char *path) {
    const char *name = context_asset_name(&context->arena, asset_path_of(context, path));
    return name[0] == '/' ? mni_format(&context->arena, "..%s", name) : name;
}

static void depend_on(import_context *context, const char *path) {
    record_write(
        &context->notes,
        &(record){.type = RECORD_READ_FILE, .name = portable_path(context, path), .value = stamp_file(path)});
}

// The only entry of the folder that differs from `name` by no more than letter case, or null.
static const char *find_alike(import_context *context, const char *folder, const char *name) {
    mni_arena *arena = &context->arena;
    depend_on(context, path_join(arena, folder, "."));
    const char *wanted = composed(arena, name, UTF8PROC_CASEFOLD);
    const char *found = NULL;
    size_t count = 0;
    DIR *listing = opendir(folder);
    if (!listing) {
        return NULL;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(composed(arena, entry->d_name, UTF8PROC_CASEFOLD), wanted) == 0) {
            found = path_join(arena, folder, entry->d_name);
            count++;
        }
    }
    closedir(listing);
    return count == 1 ? found : NULL;
}

const char *import_find(import_context *context, const char *from, const char *reference) {
    mni_arena *arena = &context->arena;
    const char *path = reference[0] == '/' ? "/" : path_folder(arena, from);
    char *rest = NULL;
    for (char *part = strtok_r(mni_format(arena, "%s", reference), "/\\", &rest); part && path;
         part = strtok_r(NULL, "/\\", &rest)) {
        const char *exact = path_join(arena, path, part);
        path = file_inspect(exact).exists ? exact : find_alike(context, path, part);
    }
    if (path) {
        depend_on(context, path);
    }
    return path && !file_inspect(path).is_folder ? path : NULL;
}

// Depends on the file, or in the second run changes the path to its variant's.
static bool choose_file(import_context *context, const char **path, failure *why) {
    const import_surroundings *around = context->around;
    const char *original = *path, *variant = NULL;
    if (variants_suit(original)) {
        record_write(&context->notes,
                     &(record){.type = RECORD_READ_VARIANTS, .value = around->variants_stamp});
        variant = around->variant_count ? variants_of(around, asset_path_of(context, original)) : NULL;
    }
    context->met_variant |= variant != NULL;
    if (variant && context->making_variants) {
        *path = path_join(&context->arena, around->folder, variant);
    }
    depend_on(context, *path);
    return *path == original || variants_check(&context->arena, original, *path, why);
}

bool import_read(import_context *context, const char *path, mni_bytes *contents, failure *why) {
    return choose_file(context, &path, why) && file_read(&context->arena, path, contents, why);
}

bool import_read_text(import_context *context, const char *path, const char **text, failure *why) {
    depend_on(context, path);
    return file_read_text(&context->arena, path, text, why);
}

bool import_read_bitmap(import_context *context, const char *path, bitmap *picture, failure *why) {
    return choose_file(context, &path, why) && bitmap_read(&context->arena, path, picture, why);
}

path_list import_list_assets(import_context *context) {
    record_write(&context->notes,
                 &(record){.type = RECORD_READ_ASSET_LIST, .value = context->around->assets_stamp});
    return context->around->assets;
}

character_list import_characters(import_context *context) {
    record_write(&context->notes,
                 &(record){.type = RECORD_READ_CHARACTERS, .value = context->around->characters_stamp});
    return context->around->characters;
}

uint32_t import_add_image(import_context *context, const import_image *image) {
    buffer sprite = {0};
    sprite_cut(image, &sprite);
    uint32_t id = mni_hash_name(image->name) + image->index;
    record_write(&context->outputs,
                 &(record){.type = RECORD_IMAGE,
                           .kind = MNI_ASSET_IMAGE,
                           .id = context->making_variants ? mni_variant_id(id) : id,
                           .value = id,
                           .name = image->name,
                           .prefix = image->hidden || context->making_variants ? NULL : "IMAGE_",
                           .handle_type = "mn_image",
                           .contents = buffer_bytes(&sprite)});
    buffer_free(&sprite);
    return id;
}

uint32_t import_add_blob(import_context *context, const import_blob *blob) {
    uint32_t id = mni_hash_name(blob->name) + blob->index;
    if (context->making_variants) {
        return id;
    }
    record_write(&context->outputs, &(record){.type = RECORD_BLOB,
                                              .kind = blob->kind,
                                              .id = id,
                                              .value = id,
                                              .name = blob->name,
                                              .prefix = blob->prefix,
                                              .handle_type = blob->handle_type,
                                              .contents = blob->contents});
    return id;
}

void import_add_constant(import_context *context, const import_constant *constant) {
    if (context->making_variants) {
        return;
    }
    record_write(&context->outputs, &(record){.type = RECORD_CONSTANT,
                                              .value = (uint64_t)constant->value,
                                              .name = constant->name,
                                              .prefix = constant->prefix,
                                              .handle_type = constant->handle_type});
}

bool import_is_for_editor(const import_context *context) {
    return context->is_for_editor;
}

void import_consume(import_context *context, const char *path) {
    if (context->is_for_editor) {
        return;
    }
    record_write(&context->notes, &(record){.type = RECORD_CONSUMED, .name = asset_path_of(context, path)});
}

void import_note_text(import_context *context, const char *text) {
    buffer points = {0};
    for (const uint8_t *at = (const uint8_t *)text; *at && !context->is_for_editor;) {
        int32_t point = 0;
        utf8proc_ssize_t size = *at < 128 ? 1 : utf8proc_iterate(at, -1, &point);
        at += size > 0 ? size : 1;
        if (point >= 128) {
            buffer_add(&points, &point, sizeof point);
        }
    }
    if (points.count) {
        record_write(&context->notes,
                     &(record){.type = RECORD_CHARACTERS, .contents = buffer_bytes(&points)});
    }
    buffer_free(&points);
}

void import_warn(import_context *context, const char *format, ...) {
    if (context->making_variants || context->is_for_editor) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = mni_format_list(&context->arena, format, arguments);
    va_end(arguments);
    record_write(&context->notes, &(record){.type = RECORD_WARNING, .name = message});
}

static bool import_once(import_context *context, const importer *format, const char *path,
                        const char *asset_path, failure *why) {
    import_source source = {"", "", "", {(const uint8_t *)"", 0}};
    if (*asset_path) {
        source.path = path;
        source.asset_path = asset_path;
        source.name = context_asset_name(&context->arena, asset_path);
    }
    return (!*asset_path || import_read(context, source.path, &source.contents, why)) &&
           format->import(context, &source, why);
}

bool context_import(import_context *context, const importer *format, const char *path, const char *asset_path,
                    failure *why) {
    context->is_for_editor = format->is_for_editor;
    if (variants_is_named(asset_path)) {
        import_warn(
            context,
            "%s: has no picture to stand in for; name it after one, as gem.colorblind.png is after gem.png",
            path);
    }
    context->met_variant = context->making_variants = false;
    bool imported = import_once(context, format, path, asset_path, why);
    context->making_variants = context->met_variant;
    return imported && (!context->making_variants || import_once(context, format, path, asset_path, why));
}

bool context_notes_hold(const import_surroundings *around, mni_bytes notes) {
    mni_arena arena = {0};
    bool hold = true;
    for (record note; hold && record_next(&notes, &note);) {
        if (note.type == RECORD_READ_FILE) {
            hold = note.value == stamp_file(path_join(&arena, around->folder, note.name));
        } else if (note.type == RECORD_READ_ASSET_LIST) {
            hold = note.value == around->assets_stamp;
        } else if (note.type == RECORD_READ_VARIANTS) {
            hold = note.value == around->variants_stamp;
        } else if (note.type == RECORD_READ_CHARACTERS) {
            hold = note.value == around->characters_stamp;
        }
    }
    mni_arena_free(&arena);
    return hold;
}
