#include "tool/build/embed.h"
#include "tool/base/file.h"
#include "tool/cli/command.h"

#include <stdio.h>

static exit_status embed(const arguments *given) {
    embed_options options = {
        .name = argument_text(given, "--name"),
        .run_lengths = argument_flag(given, "--rle"),
        .numbers = argument_flag(given, "--array"),
    };
    if (!embed_is_name(options.name)) {
        return wrong_usage(
            given, "--name takes an identifier that C, C++ and libc leave free, such as logo_png, not \"%s\"",
            options.name);
    }
    mni_bytes contents;
    failure why;
    if (!file_read(given->arena, given->operands[0], &contents, &why)) {
        return failed(&why);
    }
    buffer source = {0};
    embed_write(&source, contents, options);
    fwrite(source.items, 1, source.count, stdout);
    buffer_free(&source);
    return STATUS_SUCCESS;
}

const command embed_command = {
    .name = "embed",
    .operands = "FILE",
    .summary = "Write a file as C source, on standard output.",
    .example = "minnow embed logo.png --name logo > logo.c",
    .fewest_operands = 1,
    .most_operands = 1,
    .options =
        (const command_option[]){
            {"--name", "NAME", "Define the array NAME and its length NAME_size.", .required = true},
            {"--rle", NULL, "Shorten runs of one byte, and define NAME_decode(out)."},
            {"--array", NULL, "Write numbers, for compilers that limit string literals."},
            {0},
        },
    .run = embed,
};
