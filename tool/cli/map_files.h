// The maps that a command line names, as files to bake.
#pragma once

#include "tool/bake/bake.h"
#include "tool/cli/command.h"

/// Each operand gets an asset path under levels/, numbered so that the maps keep their order.
bool map_files_given(const arguments *given, bake_files *files, failure *why);
