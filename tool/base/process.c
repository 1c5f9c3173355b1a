#include "tool/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void command_add_list(command_line *line, const char *const *words) {
    for (; *words; words++) {
        *mni_push(line) = *words;
    }
}

void command_add_all(command_line *line, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *mni_push(line) = words[i];
    }
}

void command_free(command_line *line) {
    free(line->items);
    *line = (command_line){0};
}

static int spawn(command_line *line, int output, pid_t *child) {
    mni_reserve(line, line->count + 1);
    line->items[line->count] = NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    int error = posix_spawnp(child, line->items[0], &actions, NULL, (char *const *)line->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void read_to_end(int from, buffer *output) {
    char chunk[16384];
    for (ssize_t size = 1; size > 0 || (size < 0 && errno == EINTR);) {
        size = read(from, chunk, sizeof chunk);
        buffer_add(output, chunk, size > 0 ? (size_t)size : 0);
    }
}

bool process_run(command_line *line, buffer *output, failure *why) {
    const char *program = line->items[0];
    int ends[2] = {-1, STDERR_FILENO};
    pid_t child = 0;
    int error = output && pipe2(ends, O_CLOEXEC) != 0 ? errno : spawn(line, ends[1], &child);
    if (output && ends[0] >= 0) {
        close(ends[1]);
        read_to_end(ends[0], output);
        close(ends[0]);
    }
    if (error) {
        return fail(why, "cannot run %s: %s%s", program, strerror(error),
                    error == ENOENT ? "; `minnow doctor` says how to get it" : "");
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            return fail(why, "lost track of %s: %s", program, strerror(errno));
        }
    }
    if (WIFSIGNALED(status)) {
        return fail(why, "%s was stopped: %s", program, strsignal(WTERMSIG(status)));
    }
    return WEXITSTATUS(status) == 0 || fail(why, "%s failed with status %d", program, WEXITSTATUS(status));
}
