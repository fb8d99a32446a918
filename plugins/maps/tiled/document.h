/* A Tiled file as a tree, of one shape whether it was XML or JSON: tags are TMX's, and attributes
 * JSON's, so that a tileset has `image` and `imagewidth`, and a layer `encoding`. A property is a
 * child of what has it, and so are a class's members and a list's items. All memory is scratch. */
#ifndef PLUGIN_TILED_DOCUMENT_H
#define PLUGIN_TILED_DOCUMENT_H

#include <turnwise/plugin.h>

enum { DEEPEST_NODE = 100, LARGEST_NUMBER = 1 << 28 };

typedef struct Attribute {
    const char *name, *value;
    struct Attribute *next;
} Attribute;

typedef struct Node {
    const char *tag;
    const char *file; /* from the map's folder; null for the map itself */
    int32_t line, text_line;
    Attribute *attributes;
    char *text; /* a layer's cells, or a property of several lines; may be null */
    size_t length, room;
    bool used; /* a property has had its effect; a tile is somewhere in the map */
    struct Node *parent, *first, *last, *next;
} Node;

/* The first failure stands, and whatever is read after it is a default. */
typedef struct Reader {
    tw_ctx *tw;
    const char *file; /* in which the host now reports failures */
    bool failed;
} Reader;

#define EACH_CHILD(child, node, wanted)                                                            \
    for (Node * (child) = (node)->first; (child); (child) = (child)->next)                         \
        if (same((child)->tag, wanted))

static inline bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }

/* Has the host report any failure at this node. */
void locate(Reader *reader, const Node *node);
/* Returns false. */
__attribute__((format(printf, 3, 4))) bool fail_at(Reader *reader, const Node *node,
                                                   const char *format, ...);
char *join(tw_ctx *tw, const char *a, size_t a_length, const char *between, const char *b);
/* A path that a node gives, as seen from the map's folder. */
const char *path_from(Reader *reader, const Node *node, const char *path);
/* Without the steps "." and "FOLDER/..", so that one file has one spelling. */
const char *clean_path(Reader *reader, const char *path);

/* Whether the text starts as Tiled's XML or JSON does. */
bool is_document(const char *text);
/* The root, which must have this tag; else null. XML and a tree may be read with a null tag. */
const Node *read_document(Reader *reader, const char *file, const char *text, const char *tag);
/* As read_document, for a file that a node names. */
const Node *open_document(Reader *reader, const Node *from, const char *file, const char *tag);

const Node *child_of(const Node *node, const char *tag); /* the first, or null */
const char *text_of(const Node *node, const char *name); /* an attribute, or "" */
/* As strtod, but whatever the locale. Returns where the number ends; null if there is none. */
const char *scan_number(const char *text, double *number);
double number_of(Reader *reader, const Node *node, const char *name, double otherwise);
/* From `least` to LARGEST_NUMBER. It is required if `otherwise` is below `least`. */
int32_t integer_of(Reader *reader, const Node *node, const char *name, int32_t least,
                   int32_t otherwise);
bool flag_of(Reader *reader, const Node *node, const char *name, bool otherwise);
/* 0xAARRGGBB. */
uint32_t colour_of(Reader *reader, const Node *node, const char *name, uint32_t otherwise);
/* In lower case. For tiles and objects only Tiled 1.9 writes `class`, and the others `type`. */
const char *class_of(Reader *reader, const Node *node);
/* Also without spaces at its ends, which cannot be seen in the editor. */
const char *lower_case(Reader *reader, const char *text);
const char *property_value(const Node *property);

/* For the parsers. */
Node *add_node(Reader *reader, Node *parent, const char *tag, int32_t line);
void add_attribute(Reader *reader, Node *node, const char *name, const char *value);
void add_text(Reader *reader, Node *node, const char *text, size_t length);
/* Each adds the root as the only child of `holder`, or fails. */
void parse_xml(Reader *reader, Node *holder, const char *text);
void parse_json(Reader *reader, Node *holder, const char *text, const char *usual_tag);
void parse_tree(Reader *reader, Node *holder, const char *text);
bool is_tree(const char *text);

/* tree.c: the map format's `convert`. */
const char *convert_to_tree(tw_ctx *tw, const tw_map *map, const char *file);

#endif
