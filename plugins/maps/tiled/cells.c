#include "cells.h"

/* Where in its file a character of a node's text is. */
static Node place_of(const Node *holder, const char *at) {
    Node place = {.file = holder->file, .line = holder->text_line};
    for (const char *text = holder->text; text && text < at; text++)
        place.line += *text == '\n';
    return place;
}

static bool wrong_count(Reader *reader, const Node *holder, size_t found, size_t count) {
    if (found > count)
        return fail_at(reader, holder,
                       "this %s has more than the %zu cells that its width and height make",
                       holder->tag, count);
    return fail_at(reader, holder, "this %s has %zu cells, but its width and height make %zu",
                   holder->tag, found, count);
}

/* With `may_end`, the cells that it does not get to are empty. */
static bool read_csv(Reader *reader, const Node *holder, uint32_t *gids, size_t count,
                     bool may_end) {
    size_t found = 0;
    for (const char *at = holder->text ? holder->text : ""; *(at += strspn(at, " \t\n"));) {
        const char *start = at;
        uint64_t gid = 0;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++)
            gid = gid * 10 + (uint64_t)(*at - '0');
        const char *after = at + strspn(at, " \t\n");
        if (at == start || gid > UINT32_MAX || (*after && *after != ',')) {
            Node place = place_of(holder, start);
            return fail_at(reader, &place,
                           "cell %zu is no tile's number; give whole numbers from 0 to %u, with "
                           "commas between them",
                           found + 1, UINT32_MAX);
        }
        if (found == count)
            return wrong_count(reader, holder, count + 1, count);
        gids[found++] = (uint32_t)gid;
        at = after + (*after == ',');
    }
    return found == count || may_end || wrong_count(reader, holder, found, count);
}

static int base64_digit(char c) {
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+'             ? 62
           : c == '/'             ? 63
                                  : -1;
}

static bool read_base64(Reader *reader, const Node *holder, Bytes *out) {
    *out = (Bytes){tw_scratch(reader->tw, holder->length + 1), 0};
    uint32_t bits = 0, held = 0;
    bool ended = false;
    for (size_t i = 0; i < holder->length; i++) {
        int digit = base64_digit(holder->text[i]);
        ended |= holder->text[i] == '=';
        if (digit < 0 && strchr("= \t\n\r", holder->text[i]))
            continue;
        if (digit < 0 || ended) {
            Node place = place_of(holder, holder->text + i);
            return fail_at(reader, &place, "the cells are not base64; save the map again in Tiled");
        }
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            out->bytes[out->size++] = (uint8_t)(bits >> held);
        }
    }
    return true;
}

static bool read_binary(Reader *reader, const Node *holder, const char *method, uint32_t *gids,
                        size_t count) {
    Bytes data;
    if (!read_base64(reader, holder, &data) ||
        (*method && !unpack(reader, holder, method, count, &data)))
        return false;
    if (data.size != 4 * count)
        return wrong_count(reader, holder, data.size > 4 * count ? count + 1 : data.size / 4,
                           count);
    for (size_t i = 0; i < data.size; i++)
        gids[i / 4] |= (uint32_t)data.bytes[i] << i % 4 * 8;
    return true;
}

uint32_t *read_cells(Reader *reader, const Node *layer, const Node *holder, size_t count) {
    const char *encoding = text_of(layer, "encoding");
    uint32_t *gids = tw_scratch(reader->tw, count * sizeof *gids);
    if (same(encoding, "base64"))
        read_binary(reader, holder, text_of(layer, "compression"), gids, count);
    else if (!*encoding || same(encoding, "csv") || same(encoding, "xml"))
        read_csv(reader, holder, gids, count, same(encoding, "xml"));
    else
        fail_at(reader, layer, "the encoding '%.40s' is unknown; use csv or base64", encoding);
    return reader->failed ? NULL : gids;
}
