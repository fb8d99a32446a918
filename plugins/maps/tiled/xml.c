/* TMX, TSX and TX files into a document. */
#include "document.h"

#ifdef __wasm__

void parse_xml(Reader *reader, Node *holder, const char *text) {
    (void)text;
    fail_at(reader, holder, "XML cannot be read on the web; put the map in a game, and export it");
}

#else

#include <errno.h>
#include <expat.h>

typedef struct {
    Reader *reader;
    XML_Parser parser;
    Node *open[DEEPEST_NODE + 1]; /* for each open element, the node that it fills */
    bool takes_text[DEEPEST_NODE + 1];
    size_t depth;
} Xml;

static int32_t line_now(const Xml *xml) { return (int32_t)XML_GetCurrentLineNumber(xml->parser); }

static void stop(Xml *xml, const char *reason) {
    fail_at(xml->reader, &(Node){.file = xml->open[0]->file, .line = line_now(xml)}, "%s", reason);
    XML_StopParser(xml->parser, XML_FALSE);
}

static const char *image_attribute(const char *name) {
    return same(name, "source")   ? "image"
           : same(name, "width")  ? "imagewidth"
           : same(name, "height") ? "imageheight"
           : same(name, "trans")  ? "transparentcolor"
                                  : "";
}

/* The oldest encoding, an element a cell, is kept as CSV. */
static void add_cell(Xml *xml, Node *node, const char **attributes) {
    while (*attributes && !same(*attributes, "gid"))
        attributes += 2;
    const char *gid = *attributes ? attributes[1] : "0";
    add_text(xml->reader, node, gid, strlen(gid));
    add_text(xml->reader, node, ",", 1);
}

static void start_element(void *data, const char *tag, const char **attributes) {
    Xml *xml = data;
    if (xml->depth == DEEPEST_NODE) {
        stop(xml, "the elements are nested too deeply; flatten the groups");
        return;
    }
    Node *node = xml->open[xml->depth];
    bool image = same(tag, "image");
    bool cell = same(tag, "tile") && xml->takes_text[xml->depth];
    bool merges = xml->depth &&
                  (image || same(tag, "data") || same(tag, "properties") || same(tag, "animation"));
    if (cell)
        add_cell(xml, node, attributes);
    else if (!merges)
        node = add_node(xml->reader, node, tag, line_now(xml));
    if (same(tag, "data")) {
        node->text_line = line_now(xml);
        add_attribute(xml->reader, node, "encoding", "xml"); /* unless it says otherwise */
    }
    for (; !cell && *attributes; attributes += 2)
        add_attribute(xml->reader, node, image ? image_attribute(*attributes) : *attributes,
                      attributes[1]);
    xml->open[++xml->depth] = node;
    xml->takes_text[xml->depth] =
        same(tag, "data") || same(tag, "chunk") || same(tag, "property") || same(tag, "item");
}

static void end_element(void *data, const char *tag) {
    (void)tag;
    ((Xml *)data)->depth--;
}

static void characters(void *data, const char *text, int length) {
    Xml *xml = data;
    if (xml->takes_text[xml->depth])
        add_text(xml->reader, xml->open[xml->depth], text, (size_t)length);
}

static void start_doctype(void *data, const char *name, const char *system, const char *public,
                          int has_definitions) {
    (void)name, (void)system, (void)public;
    if (has_definitions)
        stop(data, "the DOCTYPE has definitions of its own, which Tiled never writes; remove them");
}

void parse_xml(Reader *reader, Node *holder, const char *text) {
    /* The host has decoded the text, whatever its first line claims. */
    Xml xml = {.reader = reader, .parser = XML_ParserCreate("UTF-8"), .open = {holder}};
    if (!xml.parser) {
        fail_at(reader, holder, "there is not enough memory to read it");
        return;
    }
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, start_element, end_element);
    XML_SetCharacterDataHandler(xml.parser, characters);
    XML_SetStartDoctypeDeclHandler(xml.parser, start_doctype);
    errno = 0; /* expat has several codes for a failed allocation */
    bool parsed = XML_Parse(xml.parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK;
    if (!parsed && errno == ENOMEM)
        fail_at(reader, holder, "there is not enough memory to read it");
    else if (!parsed)
        fail_at(reader, &(Node){.file = holder->file, .line = line_now(&xml)},
                "the XML is broken: %s; mend it, or save the file again in Tiled",
                XML_ErrorString(XML_GetErrorCode(xml.parser)));
    XML_ParserFree(xml.parser);
}

#endif
