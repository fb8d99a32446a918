#include "document.h"

#include <stdlib.h>

#define SPACES " \t\n"

void locate(Reader *reader, const Node *node) {
    if (node->file != reader->file)
        tw_map_file(reader->tw, node->file);
    reader->file = node->file;
    tw_at_line(reader->tw, node->line);
}

bool fail_at(Reader *reader, const Node *node, const char *format, ...) {
    locate(reader, node);
    va_list args;
    va_start(args, format);
    tw_report_(reader->tw, TW_FAILED, format, args);
    va_end(args);
    reader->failed = true;
    return false;
}

char *join(tw_ctx *tw, const char *a, size_t a_length, const char *between, const char *b) {
    char *text = tw_scratch(tw, a_length + strlen(between) + strlen(b) + 1);
    memcpy(text, a, a_length);
    stpcpy(stpcpy(text + a_length, between), b);
    return text;
}

static char *copy(Reader *reader, const char *text) { return join(reader->tw, "", 0, "", text); }

const char *path_from(Reader *reader, const Node *node, const char *path) {
    const char *slash = node->file && *path && *path != '/' ? strrchr(node->file, '/') : NULL;
    return slash ? join(reader->tw, node->file, (size_t)(slash - node->file), "/", path) : path;
}

const char *clean_path(Reader *reader, const char *path) {
    char *clean = copy(reader, path);
    char *end = clean + (*path == '/'), *kept = end; /* nothing before `kept` can be taken back */
    while (*(path += strspn(path, "/"))) {
        size_t length = strcspn(path, "/");
        bool up = length == 2 && strncmp(path, "..", 2) == 0;
        if (up && end > kept) {
            while (--end > kept && end[-1] != '/')
                continue;
        } else if (length > 1 || *path != '.') {
            end = stpncpy(end, path, length + (path[length] == '/'));
            kept = up ? end : kept;
        }
        path += length;
    }
    *end = '\0';
    return clean;
}

static const char *skip_spaces(const char *text) { return text + strspn(text, SPACES); }

bool is_document(const char *text) {
    text = skip_spaces(text);
    return *text == '{' ? *skip_spaces(text + 1) == '"'
                        : strncmp(text, "<?xml", 5) == 0 || strncmp(text, "<map ", 5) == 0;
}

const Node *read_document(Reader *reader, const char *file, const char *text, const char *tag) {
    Node *holder = tw_scratch(reader->tw, sizeof *holder);
    holder->tag = "";
    holder->file = file;
    holder->line = 1;
    if (is_tree(text))
        parse_tree(reader, holder, text);
    else if (*skip_spaces(text) == '{')
        parse_json(reader, holder, text, tag);
    else if (*skip_spaces(text) == '<')
        parse_xml(reader, holder, text);
    else
        fail_at(reader, holder, "it is neither XML nor JSON; save it again in Tiled");
    if (!reader->failed && tag && !same(holder->first->tag, tag))
        fail_at(reader, holder->first, "this is a '%.40s', where a Tiled %s is wanted",
                holder->first->tag, tag);
    return reader->failed ? NULL : holder->first;
}

const Node *open_document(Reader *reader, const Node *from, const char *file, const char *tag) {
    locate(reader, from);
    const char *text = tw_map_file(reader->tw, file);
    reader->failed |= !text;
    reader->file = file;
    return text ? read_document(reader, file, text, tag) : NULL;
}

const Node *child_of(const Node *node, const char *tag) {
    EACH_CHILD (child, node, tag)
        return child;
    return NULL;
}

const char *text_of(const Node *node, const char *name) {
    for (const Attribute *attribute = node->attributes; attribute; attribute = attribute->next)
        if (same(attribute->name, name))
            return attribute->value;
    return "";
}

const char *scan_number(const char *text, double *number) {
    bool negative = *text == '-', point = false, digits = false;
    long exponent = 0;
    *number = 0;
    for (text += negative; (*text >= '0' && *text <= '9') || (*text == '.' && !point); text++) {
        if (*text != '.')
            *number = *number * 10 + (*text - '0');
        exponent -= point;
        digits |= *text != '.';
        point |= *text == '.';
    }
    char *end = NULL;
    long power = *text == 'e' || *text == 'E' ? strtol(text + 1, &end, 10) : 0;
    if (!digits || power > 400 || power < -400)
        return NULL;
    double scale = 1;
    for (long i = labs(exponent + power); i > 0; i--)
        scale *= 10;
    *number = exponent + power < 0 ? *number / scale : *number * scale;
    *number = negative ? -*number : *number;
    return end ? end : text;
}

static bool parse_number(const char *text, double *number) {
    const char *end = scan_number(text, number);
    return end && !*end && *number >= -LARGEST_NUMBER && *number <= LARGEST_NUMBER;
}

double number_of(Reader *reader, const Node *node, const char *name, double otherwise) {
    const char *text = text_of(node, name);
    double number;
    if (*text && parse_number(text, &number))
        return number;
    if (*text)
        fail_at(reader, node, "%s cannot be '%.40s'; give a number from -%d to %d", name, text,
                LARGEST_NUMBER, LARGEST_NUMBER);
    return otherwise;
}

int32_t integer_of(Reader *reader, const Node *node, const char *name, int32_t least,
                   int32_t otherwise) {
    const char *text = text_of(node, name);
    double number;
    if (!*text && otherwise >= least)
        return otherwise;
    if (!*text)
        fail_at(reader, node, "this %s has no %s; give it one", node->tag, name);
    else if (parse_number(text, &number) && number >= least && number == (int32_t)number)
        return (int32_t)number;
    else
        fail_at(reader, node, "%s cannot be '%.40s'; give a whole number from %d to %d", name, text,
                least, LARGEST_NUMBER);
    return least;
}

bool flag_of(Reader *reader, const Node *node, const char *name, bool otherwise) {
    const char *text = text_of(node, name);
    bool yes = same(text, "1") || same(text, "true");
    if (*text && !yes && !same(text, "0") && !same(text, "false"))
        fail_at(reader, node, "%s cannot be '%.40s'; give 1 or 0", name, text);
    return *text ? yes : otherwise;
}

uint32_t colour_of(Reader *reader, const Node *node, const char *name, uint32_t otherwise) {
    const char *text = text_of(node, name), *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[count] && (count == 6 || count == 8))
        return (uint32_t)strtoul(digits, NULL, 16) | (count == 6 ? 0xff000000 : 0);
    if (*text)
        fail_at(reader, node, "%s cannot be '%.40s'; give #RRGGBB or #AARRGGBB", name, text);
    return otherwise;
}

const char *lower_case(Reader *reader, const char *text) {
    text = skip_spaces(text);
    size_t length = strlen(text);
    while (length && strchr(SPACES, text[length - 1]))
        length--;
    char *lower = join(reader->tw, text, length, "", "");
    for (char *at = lower; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    return lower;
}

const char *class_of(Reader *reader, const Node *node) {
    const char *name = text_of(node, "class");
    bool typed = same(node->tag, "tile") || same(node->tag, "object");
    return lower_case(reader, *name || !typed ? name : text_of(node, "type"));
}

const char *property_value(const Node *property) {
    const char *value = text_of(property, "value");
    return !*value && property->text && *skip_spaces(property->text) ? property->text : value;
}

Node *add_node(Reader *reader, Node *parent, const char *tag, int32_t line) {
    Node *node = tw_scratch(reader->tw, sizeof *node);
    *node = (Node){.tag = copy(reader, tag),
                   .file = parent->file,
                   .line = line,
                   .text_line = line,
                   .parent = parent};
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = node;
    return node;
}

void add_attribute(Reader *reader, Node *node, const char *name, const char *value) {
    Attribute *attribute = tw_scratch(reader->tw, sizeof *attribute);
    *attribute = (Attribute){copy(reader, name), copy(reader, value), node->attributes};
    node->attributes = attribute;
}

void add_text(Reader *reader, Node *node, const char *text, size_t length) {
    if (node->length + length >= node->room) {
        node->room = 2 * node->length + length + 1;
        char *moved = tw_scratch(reader->tw, node->room);
        node->text = node->text ? memcpy(moved, node->text, node->length) : moved;
    }
    memcpy(node->text + node->length, text, length);
    node->length += length;
}
