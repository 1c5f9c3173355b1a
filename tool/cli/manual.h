// The table of commands, written out for people and for shells.
#pragma once

#include "tool/cli/command.h"

#include <stdio.h>

void manual_print_commands(FILE *to);
void manual_print_help(const command *about, mni_arena *arena);
/// Prints minnow(1), in roff.
void manual_print_man_page(void);
/// Prints completions for "bash", "zsh" or "fish". False for another shell.
bool manual_print_completion(const char *shell);
