// What lines, shapes and paths share: gradients, and edges corrected for gamma.
#pragma once

#include "gfx/stream.h"
#include "minnow/shapes.h"

/// Like mni_kind_bits, for a kind whose GLSL sets `coverage`.
uint32_t mni_ink_bits(const mni_kind *kind);

/// A gradient's far colour for the side table, premultiplied.
mni_side mni_gradient_color(mn_gradient gradient, float opacity);
