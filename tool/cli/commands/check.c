#include "tool/build/flags.h"
#include "tool/check/findings.h"
#include "tool/cli/command.h"
#include "tool/host/edition.h"

#include <stdio.h>

// The analyzer follows paths, so it finds the reads of unset locals that the compiler's warnings miss.
static bool analyze(command_line *compile, buffer *findings, failure *why) {
    size_t count = compile->count;
    command_add(compile, "--analyze", "--analyzer-output", "text", "-Xanalyzer",
                "-analyzer-disable-checker=deadcode", "-Xanalyzer", "-analyzer-disable-checker=security",
                "-o", "/dev/null");
    bool analyzed = process_run(compile, findings, why);
    compile->count = count;
    command_add(compile, "-fsyntax-only", "-Wno-everything", "-Wuninitialized", "-Wunsequenced");
    analyzed = analyzed && process_run(compile, findings, why);
    compile->count = count;
    return analyzed;
}

static bool check_sources(project *game, buffer *findings, failure *why) {
    syntax *files = mni_new(&game->arena, syntax, game->sources.count);
    for (size_t i = 0; i < game->sources.count; i++) {
        const char *source = game->sources.items[i];
        command_line compile = {0};
        command_add(&compile, "clang", flags_standard(source), source);
        flags_add_portable(&compile, game);
        bool read = analyze(&compile, findings, why) && syntax_read(&game->arena, &compile, &files[i], why);
        command_free(&compile);
        if (!read) {
            return false;
        }
        find_order_hazards(&files[i], findings);
    }
    find_unsteady_calls(files, game->sources.count, findings);
    return true;
}

static bool check_palette(const char *folder, buffer *findings, buffer *notes, failure *why) {
    edition built = {0};
    buffer diagnostics = {0};
    bool made = edition_make(&built, &(edition_recipe){folder, .again = true}, &diagnostics, why);
    if (made) {
        find_confusable_colors(built.game.palette, findings, notes);
    } else {
        buffer_add(findings, diagnostics.items, diagnostics.count);
    }
    buffer_free(&diagnostics);
    edition_free(&built);
    return made;
}

static exit_status check(const arguments *given) {
    project game = {0};
    bake_result baked = {0};
    buffer findings = {0}, notes = {0};
    failure why;
    const char *folder = given->operand_count ? given->operands[0] : ".";
    bool checked = project_open(&game, folder, &why) && project_bake(&game, 0, &baked, &why) &&
                   check_sources(&game, &findings, &why);
    bake_free(&baked);
    project_close(&game);
    checked = checked && check_palette(folder, &findings, &notes, &why);
    fputs((const char *)buffer_bytes(&notes).data, stdout);
    fputs((const char *)buffer_bytes(&findings).data, checked ? stdout : stderr);
    exit_status status = !checked ? failed(&why) : findings.count ? STATUS_FAILURE : STATUS_SUCCESS;
    if (status == STATUS_SUCCESS) {
        puts("Found nothing wrong.");
    }
    buffer_free(&findings);
    buffer_free(&notes);
    return status;
}

const command check_command = {
    .name = "check",
    .operands = "[DIR]",
    .summary = "Find code that would play differently on another device, and colours that look alike.",
    .example = "minnow check mygame",
    .most_operands = 1,
    .run = check,
};
