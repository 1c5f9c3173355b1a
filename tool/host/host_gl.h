// GL functions that only the tool needs, so that no shipped game looks for them: HOST_GL(Scissor)(...).
// A file includes this or platform/gl.h, never both.
#pragma once

#include "platform/platform.h"

#include <GLES3/gl3.h>

#define HOST_GL(name) ((__typeof__(gl##name) *)mni_platform_gl_function("gl" #name))
