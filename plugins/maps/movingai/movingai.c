/* The map format `movingai`: the .map files of the Moving AI pathfinding benchmarks. The section
 * [movingai] says which terrain stands for each sort of cell. */
#include <turnwise/plugin.h>

#include <stdlib.h>
#include <strings.h>

TW_PLUGIN("movingai", "1.0.0", "");

typedef struct {
    tw_name ground, outside, trees, swamp, water;
} Settings;

typedef struct {
    tw_ctx *tw;
    const char *line;
    size_t length; /* with no spaces at the end */
    int32_t number;
} Lines;

static void measure(Lines *lines) {
    lines->length = strcspn(lines->line, "\n");
    while (lines->length && strchr(" \t", lines->line[lines->length - 1]))
        lines->length--;
    tw_at_line(lines->tw, ++lines->number);
}

/* False at the end of the file. */
static bool next_line(Lines *lines) {
    const char *end = strchr(lines->line, '\n');
    if (!end || !end[1])
        return false;
    lines->line = end + 1;
    measure(lines);
    return true;
}

/* What follows a line's first word, if it is that word; else null. */
static const char *after(const char *line, const char *word) {
    size_t length = strlen(word);
    line += strspn(line, " \t");
    return strncasecmp(line, word, length) == 0 && strchr(" \t\n", line[length])
               ? line + length + strspn(line + length, " \t")
               : NULL;
}

static tw_status read_side(const Lines *lines, const char *value, int32_t *side) {
    char *end;
    long long number = strtoll(value, &end, 10);
    if (end != lines->line + lines->length || number < 1 || number > INT32_MAX)
        return tw_fail(lines->tw, "'%.*s' gives no size; give a whole number of cells, from 1",
                       (int)lines->length, lines->line);
    *side = (int32_t)number;
    return TW_OK;
}

static tw_status read_header(Lines *lines, tw_extent *extent) {
    if (!after(after(lines->line, "type"), "octile"))
        return tw_fail(lines->tw, "'%.*s' is not a sort of map that can be read; only octile is",
                       (int)lines->length, lines->line);
    while (next_line(lines) && !after(lines->line, "map")) {
        const char *height = after(lines->line, "height"), *width = after(lines->line, "width");
        if (!height && !width && lines->length)
            return tw_fail(lines->tw, "the header goes on with 'height N', 'width N' and 'map'");
        if ((height && read_side(lines, height, &extent->height) != TW_OK) ||
            (width && read_side(lines, width, &extent->width) != TW_OK))
            return TW_FAILED;
    }
    if (!extent->width || !extent->height)
        return tw_fail(lines->tw, "the header gives no %s; add it before 'map'",
                       extent->height ? "width" : "height");
    return TW_OK;
}

/* The terrain for a character, and its key in [movingai], which is null for an unknown one. */
static tw_name terrain_for(const Settings *settings, char glyph, const char **key) {
    switch (glyph) {
    case '.':
    case 'G': *key = "ground"; return settings->ground;
    case '@':
    case 'O': *key = "outside"; return settings->outside;
    case 'T': *key = "trees"; return settings->trees;
    case 'S': *key = "swamp"; return settings->swamp;
    case 'W': *key = "water"; return settings->water;
    default: *key = NULL; return 0;
    }
}

static tw_status read_row(const Lines *lines, tw_cell cell, int32_t width) {
    tw_ctx *tw = lines->tw;
    const Settings *settings = tw_settings(tw);
    tw_name known = 0;
    for (; (size_t)cell.x < lines->length && cell.x < width; cell.x++) {
        const char *key;
        tw_name terrain = terrain_for(settings, lines->line[cell.x], &key);
        if (!key)
            return tw_fail(tw, "the character in column %d is none of . G @ O T S W", cell.x + 1);
        if (terrain && terrain != known && !tw_declared(tw, TW_SPACE_TERRAIN, tw_text(tw, terrain)))
            return tw_fail(tw, "the game has no terrain '%s' for '%c'; name one in [movingai] %s",
                           tw_text(tw, terrain), lines->line[cell.x], key);
        known = terrain;
        tw_set_terrain(tw, cell, terrain);
    }
    if (lines->length != (size_t)width)
        return tw_fail(tw, "this row has %zu cells, but the header's width is %d", lines->length,
                       width);
    return TW_OK;
}

static tw_status load(tw_ctx *tw, const tw_map *map) {
    if (!after(map->text, "type"))
        return tw_refuse(tw, "it is not a Moving AI map, which starts with 'type octile'");
    if (map->number != 1)
        return tw_fail(tw, "there is no level %d; a Moving AI map holds only one", map->number);
    Lines lines = {.tw = tw, .line = map->text};
    tw_extent extent = {0};
    measure(&lines);
    if (read_header(&lines, &extent) != TW_OK)
        return TW_FAILED;
    tw_cell cell = {0, 0, tw_add_level(tw, extent.width, extent.height)};
    for (; cell.level >= 0 && cell.y < extent.height; cell.y++) {
        if (!next_line(&lines))
            return tw_fail(tw, "the map ends after %d rows, but the header's height is %d", cell.y,
                           extent.height);
        if (read_row(&lines, cell, extent.width) != TW_OK)
            return TW_FAILED;
    }
    while (next_line(&lines))
        if (lines.length)
            return tw_fail(tw, "there are more rows than the header's height, %d", extent.height);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_SETTINGS(
        tw, Settings, TW_FIELD_AS(Settings, ground, "name = floor"),
        TW_FIELD_AS(Settings, outside, "name = wall"), TW_FIELD_AS(Settings, trees, "name = wall"),
        TW_FIELD_AS(Settings, swamp, "name = floor"), TW_FIELD_AS(Settings, water, "name = wall"));
    TW_MAP_FORMAT(tw, .name = "movingai", .load = load);
}
