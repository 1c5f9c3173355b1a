// A source file's syntax tree, as clang parsed it.
#pragma once

#include "tool/base/process.h"

typedef struct syntax syntax;

/// Texts that a node does not have are "".
struct syntax {
    const char *kind;      // clang's name for it: "CallExpr", "FunctionDecl".
    const char *name;      // What it declares or refers to, or a literal's value.
    const char *refers_to; // The kind of declaration that a DeclRefExpr names.
    const char *type;
    const char *operation; // An operator's spelling, or the kind of a cast.
    const char *file;      // Where it starts; for a macro's text, where the macro was used.
    int32_t line;
    bool is_static;
    const syntax *children;
    size_t child_count;
};

/// Parses a file. `compile` is the command that would compile it, without -c or -o.
bool syntax_read(mni_arena *arena, const command_line *compile, syntax *root, failure *why);

bool syntax_is(const syntax *node, const char *kind);

/// The expression inside any brackets and casts.
const syntax *syntax_bare(const syntax *node);
