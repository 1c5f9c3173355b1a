// Decides which boxes the beam is tried in, and how broad it is, to spend a budget of steps well.
#ifndef ATLAS_SEARCH_H
#define ATLAS_SEARCH_H

#include "attempt.h"

/// The smallest page allowed that holds `extent`. `longest` is the longest side of any piece on it.
atlas_size atlas_page_around(const atlas_search *search, atlas_size extent, int32_t longest);

/// Puts as much of the pool as it can in `box`. It stops as soon as everything is in.
void atlas_fill(atlas_search *search, const atlas_pool *pool, atlas_size box, int64_t budget,
                atlas_layout *layout);

/// Looks for a smaller page than `layout` needs. That holds the whole pool, whose longest side is a width.
void atlas_shrink(atlas_search *search, const atlas_pool *pool, int64_t budget, atlas_layout *layout);

#endif
