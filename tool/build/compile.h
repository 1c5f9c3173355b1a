// Sources into objects, in parallel, skipping those whose command and inputs have not changed.
#pragma once

#include "tool/base/file.h"
#include "tool/base/process.h"

/// Makes something other than an object from a source. `clang` names the source and has every flag but -c and
/// -o; this adds what it needs, runs it once, and appends the result to `product`. Any thread may call it.
typedef bool compile_study(command_line *clang, buffer *product, failure *why);

typedef struct {
    const command_line *command; // The compiler and its flags. The language standard is added for each file.
    const char *folder;          // For the objects; no other process is using it.
    path_list sources;
    bool ignores_working_folder; // Every path is absolute, and there is no debug information.
    compile_study *study;        // Optional. Each "object" is then its product, and a zero byte.
} compile_request;

typedef struct {
    path_list objects; // One a source.
    path_list inputs;  // The sources and what they include, but for the system's headers.
    uint64_t key;      // Equal keys mean equal objects.
    size_t compiled;   // How many had to be.
} compile_result;

/// Adds what the compiler says to `diagnostics`, unchanged.
bool compile(mni_arena *arena, const compile_request *request, compile_result *result, buffer *diagnostics,
             failure *why);
