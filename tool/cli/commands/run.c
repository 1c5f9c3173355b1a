#include "app/playback.h"
#include "tool/cli/command.h"
#include "tool/host/host.h"
#include "tool/host/recording.h"
#include "tool/host/sanitizer.h"

enum {
    LARGEST_PICTURE = 16384
};

static bool read_script(mni_arena *arena, const char *path, mni_script *script, failure *why) {
    const char *text = NULL;
    return file_read_text(arena, path, &text, why) &&
           (mni_script_parse(script, path, text) || fail(why, "%s: the input script has a mistake", path));
}

static bool read_replay(mni_arena *arena, const char *path, mni_app_options *app, failure *why) {
    mni_bytes file;
    if (!file_read(arena, path, &file, why)) {
        return false;
    }
    const char *fault = mni_playback_prepare(app, path, file);
    return !fault || fail(why, "%s: %s", path, fault);
}

static bool load_sanitizer(const arguments *given, failure *why) {
    const char **words = mni_new(given->arena, const char *, given->option_count + 3);
    size_t count = 0;
    words[count++] = given->command->name;
    for (const struct given_option *each = given->options; each < given->options + given->option_count;
         each++) {
        words[count++] = mni_format(given->arena, "%s%s%s", each->name, *each->value ? "=" : "", each->value);
    }
    words[count++] = "--";
    words[count++] = given->operand_count ? given->operands[0] : ".";
    return sanitizer_load(words, count, why);
}

static exit_status run(const arguments *given) {
    host_options options = {.recipe = {.folder = given->operand_count ? given->operands[0] : ".",
                                       .build = {.debug = argument_flag(given, "--debug"),
                                                 .sanitize = argument_flag(given, "--sanitize")}},
                            .app = {.headless = argument_flag(given, "--headless")},
                            .screenshot = argument_text(given, "--screenshot"),
                            .audio_out = argument_text(given, "--audio-out"),
                            .print_hash = argument_flag(given, "--hash")};
    int32_t ticks = -1;
    if (!argument_number(given, "--frames", 0, INT32_MAX, &ticks) ||
        !argument_size(given, "--size", LARGEST_PICTURE, &options.app.size)) {
        return STATUS_WRONG_USAGE;
    }
    options.app.tick_limit = ticks < 0 ? UINT32_MAX : (uint32_t)ticks;
    const char *script_path = argument_text(given, "--input");
    const char *replay_path = argument_text(given, "--replay");
    if (options.app.headless && ticks < 0 && !script_path && !replay_path) {
        return wrong_usage(given,
                           "a headless run needs an end; add --frames N, --input SCRIPT or --replay FILE");
    }
    if (script_path && replay_path) {
        return wrong_usage(given, "--input and --replay both give the input; use one of them");
    }
    if (argument_flag(given, "--record")) {
        recording_start(argument_text(given, "--record"));
    }
    if (options.audio_out && !options.app.headless) {
        return wrong_usage(given, "--audio-out records a headless run; add --headless");
    }
    failure why;
    if (options.recipe.build.sanitize && !load_sanitizer(given, &why)) {
        return failed(&why);
    }
    mni_script script = {0};
    options.app.script = script_path ? &script : NULL;
    bool ran = (!script_path || read_script(given->arena, script_path, &script, &why)) &&
               (!replay_path || read_replay(given->arena, replay_path, &options.app, &why)) &&
               host_run(&options, &why);
    ran = recording_finish(&why) && ran;
    mni_script_free(&script);
    return ran ? STATUS_SUCCESS : failed(&why);
}

const command run_command = {
    .name = "run",
    .operands = "[DIR]",
    .summary = "Bake, compile and play a game.",
    .example = "minnow run mygame --headless --frames 60 --screenshot shot.png",
    .most_operands = 1,
    .options =
        (const command_option[]){
            {"--headless", NULL, "Run with no window, as fast as possible."},
            {"--frames", "N", "Stop after N ticks."},
            {"--size", "WxH", "The size of the window or the picture; the game's own by default."},
            {"--screenshot", "OUT.png", "Write the last frame."},
            {"--audio-out", "OUT.wav", "Write the sound that a headless run would have played."},
            {"--input", "SCRIPT", "Play an input script in place of live input."},
            {"--record", "FILE", "Write a replay of the run."},
            {"--replay", "FILE", "Play a replay in place of live input, and fail if it diverges."},
            {"--hash", NULL, "Print the state's hash at the end."},
            {"--debug", NULL, "Compile without optimisation, for a debugger."},
            {"--sanitize", NULL, "Check the game's code with ASan and UBSan."},
            {0},
        },
    .run = run,
};
