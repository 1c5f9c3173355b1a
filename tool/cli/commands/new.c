#include "tool/base/file.h"
#include "tool/base/path.h"
#include "tool/cli/command.h"

#include <stdio.h>
#include <string.h>

// The template's own: what draws its art, and flags that name another folder.
static bool is_left_out(const char *name) {
    return strcmp(name, "make_assets.py") == 0 || strcmp(name, "compile_flags.txt") == 0;
}

static bool copy_starter(mni_arena *arena, const char *folder, failure *why) {
    const char *starter = path_of_resource(arena, "templates/starter");
    path_list files = {0};
    if (file_inspect(folder).exists && !folder_list(arena, folder, &files, why)) {
        return false;
    }
    if (files.count) {
        return fail(why, "%s: already holds files, such as %s; name a new or empty folder", folder,
                    files.items[0]);
    }
    bool copied = folder_list(arena, starter, &files, why);
    for (size_t i = 0; copied && i < files.count; i++) {
        mni_bytes contents;
        copied = is_left_out(files.items[i]) ||
                 (file_read(arena, path_join(arena, starter, files.items[i]), &contents, why) &&
                  file_write(path_join(arena, folder, files.items[i]), contents, why));
    }
    static const char ignored[] = "captures/\ncompile_flags.txt\n";
    const char *ignore_path = path_join(arena, folder, ".gitignore");
    return copied && (file_inspect(ignore_path).exists ||
                      file_write(ignore_path, (mni_bytes){(const uint8_t *)ignored, strlen(ignored)}, why));
}

static exit_status run(const arguments *given) {
    const char *folder = *given->operands[0] ? given->operands[0] : ".";
    failure why;
    if (!copy_starter(given->arena, folder, &why)) {
        return failed(&why);
    }
    const char *quote = strpbrk(folder, " \t()&;") ? "'" : "";
    printf(
        "Made %s. Play it with: minnow run %s%s%s\nSave game.c while it runs, and the game changes. F1 rewinds it.\n",
        folder, quote, folder, quote);
    return STATUS_SUCCESS;
}

const command new_command = {
    .name = "new",
    .operands = "DIR",
    .summary = "Make a small game to start from.",
    .example = "minnow new mygame",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
