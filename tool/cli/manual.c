#include "tool/cli/manual.h"

#include "tool/ship/ship.h"

#include <string.h>

void manual_print_commands(FILE *to) {
    fputs("Minnow makes 2D games in C.\n\nUsage: minnow COMMAND [OPTION...]\n\n", to);
    for (const command *const *each = all_commands; *each; each++) {
        fprintf(to, "  %-10s%s\n", (*each)->name, (*each)->summary);
    }
    fputs("\nStart with `minnow new mygame`, then `minnow run mygame`.\n"
          "`minnow COMMAND --help` describes a command, and `minnow --version` prints the version.\n",
          to);
}

void manual_print_help(const command *about, mni_arena *arena) {
    printf("%s\n\nUsage: minnow %s%s%s", about->summary, about->name, *about->operands ? " " : "",
           about->operands);
    for (const command_option *option = about->options; option && option->name; option++) {
        if (option->required) {
            printf(" %s %s", option->name, option->value);
        }
    }
    puts(about->options ? " [OPTION...]\n" : "");
    for (const command_option *option = about->options; option && option->name; option++) {
        printf("  %-22s %s\n", mni_format(arena, "%s %s", option->name, option->value ? option->value : ""),
               option->help);
    }
    printf("\nExample: %s\n", about->example);
}

static void print_roff(const char *before, const char *text, const char *after) {
    printf("%s\\&", before);
    for (; text && *text; text++) {
        printf("%s%c", strchr("-\\", *text) ? "\\" : "", *text);
    }
    fputs(after, stdout);
}

void manual_print_man_page(void) {
    puts(".TH MINNOW 1 \"\" \"Minnow " MINNOW_VERSION "\"\n.SH NAME\nminnow \\- make 2D games in C\n"
         ".SH SYNOPSIS\n.B minnow\n.I COMMAND\n.RI [ OPTION ...]\n.SH COMMANDS");
    for (const command *const *each = all_commands; *each; each++) {
        print_roff(".SS minnow ", (*each)->name, " ");
        print_roff("", (*each)->operands, "\n");
        print_roff("", (*each)->summary, "\n");
        for (const command_option *option = (*each)->options; option && option->name; option++) {
            print_roff(".TP\n\\fB", option->name, "\\fR ");
            print_roff("\\fI", option->value, "\\fR\n");
            print_roff("", option->help, "\n");
        }
        print_roff(".PP\nExample: \\fB", (*each)->example, "\\fR\n");
    }
    puts(
        ".SH EXIT STATUS\n0 for success, 1 for failure, 2 for wrong usage.\n"
        ".SH FILES\n.TP\n.I $XDG_CACHE_HOME/minnow\nBaked assets, compiled code and toolchains. It is safe to delete.\n"
        ".SH SEE ALSO\nThe manual, in\n.IR share/doc/minnow .");
}

static void print_targets(void) {
    for (const target *const *each = all_targets; *each; each++) {
        printf(" %s", (*each)->name);
    }
}

// With no match, the shell offers files.
static void print_bash(void) {
    printf("_minnow() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
           "    case $COMP_CWORD,${COMP_WORDS[1]},$word in\n    1,* | 2,help,[!-]* | 2,help,) words='");
    for (const command *const *each = all_commands; *each; each++) {
        printf("%s ", (*each)->name);
    }
    printf("' ;;\n");
    for (const command *const *each = all_commands; *each; each++) {
        printf("    *,%s,-*) words='--help", (*each)->name);
        for (const command_option *option = (*each)->options; option && option->name; option++) {
            printf(" %s", option->name);
        }
        printf("' ;;\n");
    }
    printf("    2,ship,*) words='");
    print_targets();
    puts("' ;;\n    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n"
         "complete -o default -F _minnow minnow");
}

static void print_quoted(const char *before, const char *text, const char *escaped, const char *after) {
    printf("%s", before);
    for (; *text; text++) {
        printf("%s%c", *text == '\'' ? "'\\'" : strchr(escaped, *text) ? "\\" : "", *text);
    }
    fputs(after, stdout);
}

static void print_zsh(void) {
    puts("#compdef minnow\nif ((CURRENT == 2)); then\n    local -a commands=(");
    for (const command *const *each = all_commands; *each; each++) {
        printf("        '%s:", (*each)->name);
        print_quoted("", (*each)->summary, "", "'\n");
    }
    puts(
        "    )\n    _describe command commands\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (const command *const *each = all_commands; *each; each++) {
        printf("%s) _arguments --help", (*each)->name);
        for (const command_option *option = (*each)->options; option && option->name; option++) {
            printf(" '*%s", option->name);
            print_quoted("[", option->help, "[]:\\", option->value ? "]:value:_files'" : "]'");
        }
        if (strcmp((*each)->name, "ship") == 0) {
            printf(" '1:target:(");
            print_targets();
            printf(")'");
        }
        puts(" '*:file:_files' ;;");
    }
    puts("esac");
}

static void print_fish(void) {
    for (const command *const *each = all_commands; *each; each++) {
        printf("complete -c minnow -f -n __fish_use_subcommand -a %s", (*each)->name);
        print_quoted(" -d '", (*each)->summary, "\\", "'\n");
        for (const command_option *option = (*each)->options; option && option->name; option++) {
            bool is_long = option->name[1] == '-';
            printf("complete -c minnow -n '__fish_seen_subcommand_from %s' -%c %s%s", (*each)->name,
                   is_long ? 'l' : 's', option->name + 1 + is_long, option->value ? " -r" : "");
            print_quoted(" -d '", option->help, "\\", "'\n");
        }
    }
    printf("complete -c minnow -n '__fish_seen_subcommand_from ship' -a '");
    print_targets();
    puts("'");
}

bool manual_print_completion(const char *shell) {
    static const struct {
        const char *name;
        void (*print)(void);
    } shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; i < sizeof shells / sizeof *shells; i++) {
        if (strcmp(shell, shells[i].name) == 0) {
            shells[i].print();
            return true;
        }
    }
    return false;
}
