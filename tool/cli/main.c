#include "tool/cli/command.h"

#include "base/spelling.h"

#include <stdio.h>
#include <string.h>

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void print_commands(FILE *to) {
    fputs("Minnow makes 2D games in C.\n\nUsage: minnow COMMAND [OPTION...]\n\n", to);
    for (const command *const *each = all_commands; *each; each++) {
        fprintf(to, "  %-10s%s\n", (*each)->name, (*each)->summary);
    }
    fputs("\nStart with `minnow new mygame`, then `minnow run mygame`.\n"
          "`minnow COMMAND --help` describes a command.\n",
          to);
}

static void print_help(const command *about, mni_arena *arena) {
    printf("%s\n\nUsage: minnow %s %s%s\n", about->summary, about->name, about->operands,
           about->options ? " [OPTION...]\n" : "");
    for (const command_option *option = about->options; option && option->name; option++) {
        printf("  %-22s %s\n", mni_format(arena, "%s %s", option->name, option->value ? option->value : ""),
               option->help);
    }
    printf("\nExample: %s\n", about->example);
}

static const command *find_command(const char *name) {
    mni_spelling spelling = {.typed = name};
    for (const command *const *each = all_commands; *each; each++) {
        if (strcmp((*each)->name, name) == 0) {
            return *each;
        }
        mni_spelling_consider(&spelling, (*each)->name);
    }
    if (spelling.nearest) {
        fprintf(stderr, "minnow: there is no command \"%s\"; did you mean %s?\n", name, spelling.nearest);
    } else {
        fprintf(stderr, "minnow: there is no command \"%s\"; see `minnow --help`\n", name);
    }
    return NULL;
}

static exit_status dispatch(const char *const *words, size_t count, mni_arena *arena) {
    if (count == 0 || asks_for_help(words[0]) || strcmp(words[0], "help") == 0) {
        print_commands(count ? stdout : stderr);
        return count ? STATUS_SUCCESS : STATUS_WRONG_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("minnow " MINNOW_VERSION);
        return STATUS_SUCCESS;
    }
    arguments given = {.command = find_command(words[0]), .arena = arena};
    if (!given.command) {
        return STATUS_WRONG_USAGE;
    }
    for (size_t i = 1; i < count; i++) {
        if (asks_for_help(words[i])) {
            print_help(given.command, arena);
            return STATUS_SUCCESS;
        }
    }
    return arguments_parse(&given, words + 1, count - 1) ? given.command->run(&given) : STATUS_WRONG_USAGE;
}

int main(int argc, char **argv) {
    mni_arena arena = {0};
    exit_status status = dispatch((const char *const *)argv + 1, (size_t)argc - 1, &arena);
    mni_arena_free(&arena);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("minnow: cannot write to standard output\n", stderr);
        return STATUS_FAILURE;
    }
    return (int)status;
}
