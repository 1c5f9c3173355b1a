// XML or JSON as a tree that keeps every byte, so that printing it changes only what was edited.
#pragma once

#include "base/arena.h"
#include "tool/base/buffer.h"

/// An element, or a JSON value. Its text is lead, head, children, tail, close and trail, in that order.
typedef struct markup_node {
    const char *name;  // Of the element, or the value's key; "" in an array.
    const char *label; // Its attribute or member "name", decoded, or null.
    const char *lead;  // White space, comments and the like.
    const char *head;  // The start tag; or the key, its colon and any opening bracket.
    const char *tail;  // What follows the last child: all of a leaf's contents.
    const char *close; // "" after an empty-element tag or a JSON scalar.
    const char *trail; // White space before a JSON comma.
    struct markup_node *parent, *first_child, *last_child, *next;
} markup_node;

typedef struct {
    mni_arena *arena;
    bool is_json;
    const char *newline;
    markup_node *root;
} markup;

/// Reads text that tiled_parse has accepted. A JSON array named "data" is left as a leaf, being long.
markup markup_parse(mni_arena *arena, const char *text);
void markup_print(const markup *file, const markup_node *node, buffer *text);

/// The first child of this name, or null.
markup_node *markup_child(const markup_node *node, const char *name);
/// Whether there is an attribute or a member of this name.
bool markup_has(const markup *file, const markup_node *node, const char *name);
/// Sets an attribute or a member to a string.
void markup_set_text(markup *file, markup_node *node, const char *name, const char *text);
/// Sets an attribute or a member to what needs neither quotes nor escapes: a number, or any JSON.
void markup_set_literal(markup *file, markup_node *node, const char *name, const char *literal);

/// What holds a node's items: in JSON its array `key`, made if need be; in XML the node itself.
markup_node *markup_list(markup *file, markup_node *node, const char *key);
/// Adds an empty element of this name, or an empty JSON object, laid out like its neighbours.
markup_node *markup_add(markup *file, markup_node *list, const char *element);
/// Adds a copy of a node.
markup_node *markup_add_copy(markup *file, markup_node *list, const markup_node *original);
/// Moves a node's last child to the front.
void markup_move_to_front(markup_node *node);
void markup_remove(markup_node *node);
/// Makes a node a leaf with these contents, which are not escaped.
void markup_set_contents(markup *file, markup_node *node, const char *contents);
/// A line break and the indentation of a node's line, or "" when it does not start one.
const char *markup_line_start(const markup *file, const markup_node *node);

/// For the parsers: adds an empty child at the end.
markup_node *markup_new_node(mni_arena *arena, markup_node *parent, const char *name);
