#include "tool/ship/order_guard.h"

#include "tool/build/flags.h"
#include "tool/check/findings.h"

#include <string.h>

bool order_guard_print(project *game, buffer *source, failure *why) {
    buffer findings = {0};
    bool read = true;
    for (size_t i = 0; read && i < game->sources.count; i++) {
        command_line compile = {0};
        command_add(&compile, "clang", flags_standard(game->sources.items[i]), game->sources.items[i]);
        flags_add_portable(&compile, game);
        syntax file;
        read = syntax_read(&game->arena, &compile, &file, why);
        command_free(&compile);
        if (read) {
            find_order_hazards(&file, &findings);
        }
    }
    char *rest = findings.items;
    for (const char *line = strsep(&rest, "\n"); line && *line; line = strsep(&rest, "\n")) {
        const char *message = mni_format(&game->arena, "%s, or build with clang", line);
        buffer_print(source, "\n#ifndef __clang__\n#error ");
        buffer_add_c_string(source, message, strlen(message));
        buffer_print(source, "\n#endif\n");
    }
    buffer_free(&findings);
    return read;
}
