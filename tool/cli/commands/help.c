#include "tool/cli/manual.h"

static exit_status run(const arguments *given) {
    const char *shell = argument_text(given, "--completion");
    if (shell) {
        return manual_print_completion(shell)
                   ? STATUS_SUCCESS
                   : wrong_usage(given, "--completion takes bash, zsh or fish, not \"%s\"", shell);
    }
    if (argument_flag(given, "--man")) {
        manual_print_man_page();
    } else if (!given->operand_count) {
        manual_print_commands(stdout);
    } else {
        const command *about = command_find(given->operands[0]);
        if (!about) {
            return STATUS_WRONG_USAGE;
        }
        manual_print_help(about, given->arena);
    }
    return STATUS_SUCCESS;
}

const command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .summary = "Describe the commands, or one of them.",
    .example = "minnow help run",
    .most_operands = 1,
    .options =
        (const command_option[]){
            {"--man", NULL, "Print the man page."},
            {"--completion", "SHELL", "Print completions for bash, zsh or fish."},
            {0},
        },
    .run = run,
};
