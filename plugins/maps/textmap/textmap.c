/* The map format `text`: a character a cell, read by the section [legend], whose keys are kinds and
 * terrains and whose values are their characters. Where a character gives no terrain, the legend's
 * first lies under it. An empty line starts another level, and "; " a comment. */
#include <textmap/textmap.h>

TW_PLUGIN("textmap", "1.0.0", "");

enum { MOST_OBJECTS = 1000000 };

typedef struct {
    tw_name name, glyphs;
    bool terrain;
} Symbol;

typedef struct {
    tw_name ground;
    uint32_t count;
    Symbol symbols[];
} Legend;

static size_t glyph_length(const char *text) {
    size_t length = 1;
    while (((unsigned char)text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

static bool stands_for(const char *glyphs, const char *glyph) {
    for (; *glyphs; glyphs += glyph_length(glyphs))
        if (glyph_length(glyphs) == glyph_length(glyph) &&
            memcmp(glyphs, glyph, glyph_length(glyph)) == 0)
            return true;
    return false;
}

/* By ASCII character: the terrain of one that was found to stand for no object, or else 0. Most of
 * a large map is those, and the legend may be long. */
typedef tw_name BareTerrains[128];

static tw_status place_kind(tw_ctx *tw, textmap_marks *large, tw_name kind, tw_cell cell,
                            int32_t line) {
    const bool continues = textmap_continues_large(tw, cell, kind);
    const tw_object object = continues ? 0 : tw_spawn(tw, kind, cell);
    if (!continues && !object)
        return TW_FAILED;
    if (tw_kind_size(tw, kind))
        textmap_add_mark(tw, large, (textmap_mark){cell, kind, object, line});
    return TW_OK;
}

static tw_status fill_cell(tw_ctx *tw, const Legend *legend, BareTerrains bare,
                           textmap_marks *large, tw_cell cell, const char *glyph, int32_t line) {
    tw_name *own = (unsigned char)*glyph < 128 ? &bare[(unsigned char)*glyph] : &(tw_name){0};
    if (*own) {
        tw_set_terrain(tw, cell, *own);
        return TW_OK;
    }
    bool known = false;
    for (int objects = 0; objects <= 1; objects++) {
        for (const Symbol *symbol = legend->symbols; symbol < legend->symbols + legend->count;
             symbol++) {
            if (symbol->terrain == objects || !stands_for(tw_text(tw, symbol->glyphs), glyph))
                continue;
            if (symbol->terrain || !known)
                tw_set_terrain(tw, cell, symbol->terrain ? symbol->name : legend->ground);
            if (!symbol->terrain && place_kind(tw, large, symbol->name, cell, line) != TW_OK)
                return TW_FAILED;
            known = true;
            *own = symbol->terrain ? symbol->name : 0;
        }
    }
    if (known || *glyph == ' ')
        return TW_OK;
    if (*glyph == '\t')
        return tw_fail(tw, "there is a tab in column %d; use spaces", cell.x + 1);
    return tw_fail(tw, "'%.*s' in column %d is not in [legend]; add it there",
                   (int)glyph_length(glyph), glyph, cell.x + 1);
}

static const char *next_line(const char *line) { return line + strcspn(line, "\n") + 1; }

/* Where a line's cells end: spaces after the last one are not cells. */
static const char *line_end(const char *line) {
    const char *end = next_line(line) - 1;
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return end;
}

static bool is_comment(const char *line) {
    return line[0] == ';' && (line[1] == ' ' || line[1] == '\n');
}

static tw_extent measure(const char *line) {
    tw_extent extent = {0};
    for (; *line && line_end(line) > line; line = next_line(line)) {
        int32_t width = 0;
        for (const char *at = line, *end = line_end(line); at < end && !is_comment(line);
             at += glyph_length(at))
            width++;
        extent.width = width > extent.width ? width : extent.width;
        extent.height += !is_comment(line);
    }
    return extent;
}

/* Before any is spawned, which takes far more time and memory. */
static tw_status count_objects(tw_ctx *tw, const Legend *legend, const char *line) {
    bool may_spawn[256] = {0}; /* by a character's first byte */
    for (const Symbol *each = legend->symbols; each < legend->symbols + legend->count; each++)
        for (const char *at = tw_text(tw, each->glyphs); *at && !each->terrain; at++)
            may_spawn[(unsigned char)*at] = true;
    int64_t count = 0;
    for (int32_t number = 1; *line; line = next_line(line), number++) {
        const char *end = is_comment(line) ? line : line_end(line);
        for (const char *at = line; at < end && count <= MOST_OBJECTS; at += glyph_length(at))
            for (uint32_t i = 0; may_spawn[(unsigned char)*at] && i < legend->count; i++)
                count += !legend->symbols[i].terrain &&
                         stands_for(tw_text(tw, legend->symbols[i].glyphs), at);
        if (count > MOST_OBJECTS) {
            tw_at_line(tw, number);
            return tw_fail(
                tw, "the map is over the limit of %d objects; use terrain for what never moves",
                MOST_OBJECTS);
        }
    }
    return TW_OK;
}

static tw_status load(tw_ctx *tw, const tw_map *map) {
    if (map->number != 1)
        return tw_fail(tw, "there is no level %d; a text map holds only one", map->number);
    if (count_objects(tw, map->user, map->text) != TW_OK)
        return TW_FAILED;
    tw_cell cell = TW_NOWHERE;
    BareTerrains bare = {0};
    textmap_marks large = {0};
    bool in_level = false;
    int32_t number = 1;
    for (const char *line = map->text; *line; line = next_line(line), number++) {
        const char *end = line_end(line);
        tw_at_line(tw, number);
        in_level &= end > line;
        if (end == line || is_comment(line))
            continue;
        if (!in_level) {
            tw_extent extent = measure(line);
            cell = (tw_cell){0, 0, tw_add_level(tw, extent.width, extent.height)};
        }
        in_level = true;
        cell.x = 0;
        for (const char *at = line; at < end; at += glyph_length(at), cell.x++)
            if (cell.level < 0 || fill_cell(tw, map->user, bare, &large, cell, at, number) != TW_OK)
                return TW_FAILED;
        cell.y++;
    }
    if (textmap_check_marks(tw, large, TW_OPTIONAL_ID(tw, part, "solid")) != TW_OK)
        return TW_FAILED;
    tw_at_line(tw, 0);
    return cell.level >= 0
               ? TW_OK
               : tw_fail(tw, "the map is empty; draw one with the characters of [legend]");
}

static void read_symbol(tw_ctx *tw, Legend *legend, const tw_entry *entry) {
    Symbol symbol = {tw_intern(tw, entry->key), tw_intern(tw, entry->value),
                     tw_declared(tw, TW_SPACE_TERRAIN, entry->key)};
    if (!symbol.terrain && !tw_declared(tw, TW_SPACE_KIND, entry->key))
        tw_fail_unknown(tw, TW_SPACE_KIND, entry->key, NULL);
    if (strcmp(entry->op, "=") != 0)
        tw_fail(tw, "a legend takes '=', with all the characters that stand for '%s'", entry->key);
    if (symbol.terrain && !legend->ground)
        legend->ground = symbol.name;
    uint32_t place = 0;
    while (place < legend->count && legend->symbols[place].name != symbol.name)
        place++;
    legend->symbols[place] = symbol;
    legend->count += place == legend->count;
}

static tw_status read_legend(tw_ctx *tw, const tw_section *section) {
    Legend *legend = tw_keep(tw, sizeof(Legend) + section->entry_count * sizeof(Symbol));
    TW_MAP_FORMAT(tw, .name = "text", .flags = TW_LAST_RESORT, .load = load, .user = legend);
    for (uint32_t i = 0; i < section->entry_count; i++)
        read_symbol(tw, legend, tw_section_entry(tw, i));
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_SECTION(tw, .name = "legend", .flags = TW_SINGLE, .read = read_legend);
}
