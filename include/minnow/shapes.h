// Lines and shapes, with smooth edges of true weight. For `draw` and `ui`.
//
//     mn_rectangle(panel, mn_hex(0x203040), .radius = 8);
//     mn_circle(g->ball, 12, MN_WHITE, .outline = 2);
#pragma once

#include "record.h"

MN_BEGIN_DECLS

typedef enum mn_cap {
    MN_CAP_BUTT,   ///< Stops at the end point.
    MN_CAP_ROUND,  ///< A half circle round the end point.
    MN_CAP_SQUARE, ///< Goes on for half the width.
} mn_cap;

typedef enum mn_join {
    MN_JOIN_MITER, ///< A sharp corner; bevelled when it would be over four widths long.
    MN_JOIN_ROUND,
    MN_JOIN_BEVEL,
} mn_join;

typedef enum mn_gradient_kind {
    MN_GRADIENT_NONE,
    MN_GRADIENT_LINEAR,
    MN_GRADIENT_RADIAL,
} mn_gradient_kind;

/// A blend across a shape, from its own colour to another.
typedef struct mn_gradient {
    mn_gradient_kind kind;
    mn_color to;
    float angle;
} mn_gradient;

/// A blend from one side of a shape to the other, heading at `angle`: 0 is rightwards, pi / 2 downwards.
static inline mn_gradient mn_linear_gradient(mn_color to, float angle) {
    return MN_LITERAL(mn_gradient){MN_GRADIENT_LINEAR, to, angle};
}

/// A blend from a shape's centre to its rim.
static inline mn_gradient mn_radial_gradient(mn_color to) {
    return MN_LITERAL(mn_gradient){MN_GRADIENT_RADIAL, to, 0};
}

/// The last named arguments of every line and shape. They mean what they do for mn_draw.
#define MN_SHAPE_FIELDS                                                                                      \
    mn_gradient gradient MN_DEFAULT({});                                                                     \
    float opacity MN_DEFAULT(1);                                                                             \
    bool additive MN_DEFAULT(false);                                                                         \
    int32_t layer MN_DEFAULT(0);                                                                             \
    float order MN_DEFAULT(0);

typedef struct mn_line_args {
    mn_vec2 from, to;
    float width;
    mn_color color MN_DEFAULT(MN_WHITE);
    mn_cap cap MN_DEFAULT(MN_CAP_BUTT);
    MN_SHAPE_FIELDS
} mn_line_args;
#define mn_line_args_defaults .color = {255, 255, 255, 255}, .opacity = 1

typedef struct mn_rectangle_args {
    mn_rect rect;
    mn_color color MN_DEFAULT(MN_WHITE);
    float radius MN_DEFAULT(0);         ///< Of the corners.
    float outline MN_DEFAULT(MN_UNSET); ///< Draws only a rim this wide, inside the edge.
    float angle MN_DEFAULT(0);          ///< About the centre.
    MN_SHAPE_FIELDS
} mn_rectangle_args;
#define mn_rectangle_args_defaults .color = {255, 255, 255, 255}, .outline = MN_UNSET, .opacity = 1

typedef struct mn_circle_args {
    mn_vec2 center;
    float radius;
    mn_color color MN_DEFAULT(MN_WHITE);
    float outline MN_DEFAULT(MN_UNSET); ///< Draws only a rim this wide, inside the edge.
    MN_SHAPE_FIELDS
} mn_circle_args;
#define mn_circle_args_defaults .color = {255, 255, 255, 255}, .outline = MN_UNSET, .opacity = 1

typedef struct mn_ellipse_args {
    mn_vec2 center, radii;
    mn_color color MN_DEFAULT(MN_WHITE);
    float outline MN_DEFAULT(MN_UNSET); ///< Draws only a rim this wide, inside the edge.
    MN_SHAPE_FIELDS
} mn_ellipse_args;
#define mn_ellipse_args_defaults .color = {255, 255, 255, 255}, .outline = MN_UNSET, .opacity = 1

typedef struct mn_arc_args {
    mn_vec2 center;
    float radius;
    float sweep; ///< Radians, clockwise when positive.
    mn_color color MN_DEFAULT(MN_WHITE);
    float from MN_DEFAULT(0);           ///< The angle that it starts at: 0 is right, -pi / 2 is up.
    float outline MN_DEFAULT(MN_UNSET); ///< Draws only a band this wide, inside the radius.
    mn_cap cap MN_DEFAULT(MN_CAP_BUTT); ///< Of the band.
    MN_SHAPE_FIELDS
} mn_arc_args;
#define mn_arc_args_defaults .color = {255, 255, 255, 255}, .outline = MN_UNSET, .opacity = 1

typedef struct mn_polyline_args {
    const mn_vec2 *points;
    int32_t count;
    float width;
    mn_color color MN_DEFAULT(MN_WHITE);
    mn_cap cap MN_DEFAULT(MN_CAP_BUTT);
    mn_join join MN_DEFAULT(MN_JOIN_MITER);
    bool closed MN_DEFAULT(false); ///< Joins the last point to the first.
    MN_SHAPE_FIELDS
} mn_polyline_args;
#define mn_polyline_args_defaults .color = {255, 255, 255, 255}, .opacity = 1

typedef struct mn_polygon_args {
    const mn_vec2 *points;
    int32_t count;
    mn_color color MN_DEFAULT(MN_WHITE);
    float outline MN_DEFAULT(MN_UNSET); ///< Draws only a line this wide, centred on the edge.
    mn_join join MN_DEFAULT(MN_JOIN_MITER);
    MN_SHAPE_FIELDS
} mn_polygon_args;
#define mn_polygon_args_defaults .color = {255, 255, 255, 255}, .outline = MN_UNSET, .opacity = 1

/// A straight line of any width: `mn_line(from, to, width, color)`.
#define mn_line(...) mn_line_inline(MN_ARGS4(mn_line_args, from, to, width, color, __VA_ARGS__))
/// A rectangle: `mn_rectangle(rect, color)`.
#define mn_rectangle(...) mn_rectangle_with(MN_ARGS2(mn_rectangle_args, rect, color, __VA_ARGS__))
/// A circle: `mn_circle(center, radius, color)`.
#define mn_circle(...) mn_circle_with(MN_ARGS3(mn_circle_args, center, radius, color, __VA_ARGS__))
/// An upright ellipse: `mn_ellipse(center, radii, color)`.
#define mn_ellipse(...) mn_ellipse_with(MN_ARGS3(mn_ellipse_args, center, radii, color, __VA_ARGS__))
/// A slice of a circle, or with `.outline` of a ring: `mn_arc(center, radius, sweep, color)`.
#define mn_arc(...) mn_arc_with(MN_ARGS4(mn_arc_args, center, radius, sweep, color, __VA_ARGS__))
/// Joined lines, which paint no pixel twice: `mn_polyline(points, count, width, color)`.
#define mn_polyline(...)                                                                                     \
    mn_polyline_with(MN_ARGS4(mn_polyline_args, points, count, width, color, __VA_ARGS__))
/// Like mn_polyline, for a Bézier curve: 3 points for a quadratic, or 4, 7, 10... for cubics end to end.
#define mn_bezier(...) mn_bezier_with(MN_ARGS4(mn_polyline_args, points, count, width, color, __VA_ARGS__))
/// A polygon, which may be concave or cross itself: `mn_polygon(points, count, color)`.
#define mn_polygon(...) mn_polygon_with(MN_ARGS3(mn_polygon_args, points, count, color, __VA_ARGS__))

void mn_line_with(const mn_line_args *args);
void mn_rectangle_with(mn_rectangle_args args);
void mn_circle_with(mn_circle_args args);
void mn_ellipse_with(mn_ellipse_args args);
void mn_arc_with(mn_arc_args args);
void mn_polyline_with(mn_polyline_args args);
void mn_bezier_with(mn_polyline_args args);
void mn_polygon_with(mn_polygon_args args);

// As with mn_draw, the common case is one store.
__attribute__((always_inline)) static inline void mn_line_inline(mn_line_args a) {
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
    mn_record *record = mn_stream.next;
    bool plain = a.cap == MN_CAP_BUTT && a.gradient.kind == MN_GRADIENT_NONE && a.layer == 0 && a.order == 0;
    if (__builtin_expect(plain && record != mn_stream.end && mn_stream.plain_line, 1)) {
        record->position = a.from;
        record->scale = a.to;
        record->angle = a.width;
        record->color = mn_record_color(a.color, a.opacity);
        record->what = mn_stream.plain_line | (uint32_t)a.additive * MN_RECORD_ADDITIVE;
        record->view = mn_stream.view;
        mn_stream.next = record + 1;
        return;
    }
#endif
    mn_line_args copy = a;
    mn_line_with(&copy);
}

MN_END_DECLS
