#include "tool/editor/markup.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

markup_node *markup_new_node(mni_arena *arena, markup_node *parent, const char *name) {
    markup_node *node = mni_new(arena, markup_node, 1);
    *node = (markup_node){mni_arena_copy(arena, name, strlen(name)), NULL, "", "", "", "", "", parent};
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = node;
        parent->last_child = node;
    }
    return node;
}

static void add(buffer *text, const char *part) {
    buffer_add(text, part, strlen(part));
}

void markup_print(const markup *file, const markup_node *node, buffer *text) {
    add(text, node->lead);
    add(text, node->head);
    for (const markup_node *child = node->first_child; child; child = child->next) {
        markup_print(file, child, text);
        add(text, file->is_json && child->next ? "," : "");
    }
    add(text, node->tail);
    add(text, node->close);
    add(text, node->trail);
}

markup_node *markup_child(const markup_node *node, const char *name) {
    markup_node *child = node ? node->first_child : NULL;
    while (child && strcmp(child->name, name) != 0) {
        child = child->next;
    }
    return child;
}

const char *markup_line_start(const markup *file, const markup_node *node) {
    const char *line = strrchr(node->lead, '\n');
    if (line) {
        return mni_format(file->arena, "%s%.*s", file->newline, (int)strspn(line + 1, " \t"), line + 1);
    }
    return "";
}

static void open_up(markup *file, markup_node *node) {
    if (!file->is_json && !*node->close) {
        node->head = mni_format(file->arena, "%.*s>", (int)strlen(node->head) - 2, node->head);
        node->close = mni_format(file->arena, "</%s>", node->name);
    }
}

static markup_node *append(markup *file, markup_node *parent, const char *name) {
    const char *own_line = markup_line_start(file, parent);
    const char *lead = parent->last_child ? markup_line_start(file, parent->last_child)
                       : *own_line ? mni_format(file->arena, "%s%s", own_line, file->is_json ? "  " : " ")
                                   : "";
    if (!parent->last_child && !parent->tail[strspn(parent->tail, SPACES)]) {
        parent->tail = own_line;
    }
    open_up(file, parent);
    markup_node *node = markup_new_node(file->arena, parent, name);
    node->lead = lead;
    return node;
}

// Returns the quote that opens an attribute's value, or null.
static const char *find_attribute(const char *tag, const char *name) {
    for (const char *at = tag + strcspn(tag, SPACES); *(at += strspn(at, SPACES)) && !strchr("/>", *at);) {
        const char *quote = at + strcspn(at, "\"'");
        if (strcspn(at, SPACES "=") == strlen(name) && strncmp(at, name, strlen(name)) == 0) {
            return quote;
        }
        at = strchr(quote + 1, *quote) + 1;
    }
    return NULL;
}

bool markup_has(const markup *file, const markup_node *node, const char *name) {
    return file->is_json ? markup_child(node, name) != NULL : find_attribute(node->head, name) != NULL;
}

static const char *json_string_of(mni_arena *arena, const char *text) {
    json_t *value = json_string(text);
    char *dumped = json_dumps(value, JSON_ENCODE_ANY);
    const char *copy = mni_format(arena, "%s", dumped ? dumped : "\"\"");
    free(dumped);
    json_decref(value);
    return copy;
}

static markup_node *set_member(markup *file, markup_node *node, const char *name, const char *literal) {
    markup_node *member = markup_child(node, name);
    if (!member) {
        member = append(file, node, name);
        member->head = mni_format(file->arena, "%s:", json_string_of(file->arena, name));
    } else if (*member->close) {
        member->head = mni_arena_copy(file->arena, member->head, strlen(member->head) - 1);
        member->close = "";
    }
    markup_set_contents(file, member, literal);
    return member;
}

void markup_set_literal(markup *file, markup_node *node, const char *name, const char *literal) {
    if (file->is_json) {
        set_member(file, node, name, literal);
        return;
    }
    const char *tag = node->head;
    const char *quote = find_attribute(tag, name);
    if (quote) {
        node->head = mni_format(file->arena, "%.*s\"%s\"%s", (int)(quote - tag), tag, literal,
                                strchr(quote + 1, *quote) + 1);
    } else {
        size_t end = strlen(tag) - (*node->close ? 1 : 2);
        node->head = mni_format(file->arena, "%.*s %s=\"%s\"%s", (int)end, tag, name, literal, tag + end);
    }
}

void markup_set_text(markup *file, markup_node *node, const char *name, const char *text) {
    node->label = strcmp(name, "name") ? node->label : text;
    if (file->is_json) {
        set_member(file, node, name, json_string_of(file->arena, text));
        return;
    }
    buffer escaped = {0};
    for (; *text; text++) {
        const char *entity = *text == '&'   ? "amp"
                             : *text == '<' ? "lt"
                             : *text == '>' ? "gt"
                             : *text == '"' ? "quot"
                                            : NULL;
        if (entity) {
            buffer_print(&escaped, "&%s;", entity);
        } else if (strchr("\t\r\n", *text)) {
            buffer_print(&escaped, "&#%d;", *text);
        } else if ((uint8_t)*text >= ' ') { // XML cannot hold the other control characters.
            buffer_add(&escaped, text, 1);
        }
    }
    markup_set_literal(file, node, name, (const char *)buffer_bytes(&escaped).data);
    buffer_free(&escaped);
}

void markup_set_contents(markup *file, markup_node *node, const char *contents) {
    if (*contents) {
        open_up(file, node);
    }
    node->first_child = node->last_child = NULL;
    node->tail = contents;
}

markup_node *markup_list(markup *file, markup_node *node, const char *key) {
    markup_node *list = file->is_json ? markup_child(node, key) : node;
    if (file->is_json && (!list || !*list->close)) {
        list = set_member(file, node, key, "");
        list->head = mni_format(file->arena, "%s[", list->head);
        list->close = "]";
    }
    return list;
}

markup_node *markup_add(markup *file, markup_node *list, const char *element) {
    markup_node *node = append(file, list, file->is_json ? "" : element);
    node->head = file->is_json ? "{" : mni_format(file->arena, "<%s/>", element);
    node->close = file->is_json ? "}" : "";
    return node;
}

static void copy_into(markup *file, markup_node *copy, const markup_node *original) {
    copy->label = original->label;
    copy->head = original->head;
    copy->tail = original->tail;
    copy->close = original->close;
    for (const markup_node *each = original->first_child; each; each = each->next) {
        markup_node *child = markup_new_node(file->arena, copy, each->name);
        child->lead = each->lead;
        child->trail = each->trail;
        copy_into(file, child, each);
    }
}

markup_node *markup_add_copy(markup *file, markup_node *list, const markup_node *original) {
    markup_node *copy = append(file, list, original->name);
    copy_into(file, copy, original);
    return copy;
}

static void unlink_node(markup_node *node) {
    markup_node *before = NULL;
    markup_node **link = &node->parent->first_child;
    for (; *link != node; link = &before->next) {
        before = *link;
    }
    *link = node->next;
    node->parent->last_child = node->next ? node->parent->last_child : before;
}

void markup_move_to_front(markup_node *node) {
    markup_node *last = node->last_child;
    if (last != node->first_child) {
        unlink_node(last);
        last->next = node->first_child;
        node->first_child = last;
    }
}

void markup_remove(markup_node *node) {
    size_t kept = strlen(node->lead);
    while (kept && strchr(SPACES, node->lead[kept - 1])) {
        kept--;
    }
    if (!kept) {
        unlink_node(node);
        return;
    }
    // A comment before it stays.
    *node = (markup_node){"", NULL, node->lead, "", "", "", "", node->parent, .next = node->next};
}
