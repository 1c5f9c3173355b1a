// Shortest routes over a grid (A*), in any projection, as plain data in the state.
//
//     if (in->pointer.pressed) { mn_find_route(&g->route, &g->grid, g->walker, tapped); }
//     g->walker = mn_follow_route(&g->route, &g->grid, g->walker, 90 * MN_DT);
#pragma once

#include "grid.h"

#define MN_ROUTE_STEPS 128 ///< Steps that a route holds at once. mn_follow_route finds the rest on the way.
#define MN_BLOCKED 255     ///< The cost of a kind that cannot be entered.

MN_BEGIN_DECLS

/// A zeroed route leads nowhere. A game may set `costs` and `no_diagonals`, which every search keeps.
typedef struct mn_route {
    uint8_t costs[MN_MAX_KINDS]; ///< Of entering each kind. 0 is 1 if empty or one-way, else MN_BLOCKED.
    bool no_diagonals;           ///< Steps only across a cell's sides. Diagonals never cut a corner.

    mn_cell goal;   ///< Where it ends.
    int32_t length; ///< Steps in all, which may be more than `steps` holds.
    int32_t next;   ///< The index of the step being walked to.
    mn_cell steps[MN_ROUTE_STEPS];
} mn_route;

/// Finds the cheapest route between two points. With none, leads as near as it can and returns false.
bool mn_find_route(mn_route *route, const mn_grid *grid, mn_vec2 from, mn_vec2 to);
/// `position` moved `distance` along the route. When the way has been blocked, it finds another.
mn_vec2 mn_follow_route(mn_route *route, const mn_grid *grid, mn_vec2 position, float distance);

/// Whether the route has been walked to its end.
static inline bool mn_route_done(const mn_route *route) {
    return route->next >= route->length;
}

MN_END_DECLS
