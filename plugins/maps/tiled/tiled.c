/* The map format `tiled`: maps from the Tiled editor, as TMX or JSON. Tiles give terrain
 * and are drawn as in the editor; objects spawn kinds. */
#include "draw.h"
#include "map.h"
#include "mask.h"

#include <strings.h>

TW_PLUGIN("tiled", "1.0.0", "");

static bool has_tiled_ending(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot &&
           (!strcasecmp(dot, ".tmx") || !strcasecmp(dot, ".tmj") || !strcasecmp(dot, ".json"));
}

/* The place of an attribute's value among some words, or -1. */
static int32_t choice_of(const Node *node, const char *name, const char *const *words,
                         int32_t count) {
    while (count-- && !same(text_of(node, name), words[count]))
        continue;
    return count;
}

static void read_stagger(Map *map, Tiling *tiling) {
    static const char *const axes[] = {"x", "y", ""}, *const indices[] = {"even", "odd", ""};
    Reader *reader = &map->reader;
    const int32_t axis = choice_of(map->root, "staggeraxis", axes, 3);
    const int32_t index = choice_of(map->root, "staggerindex", indices, 3);
    if (axis < 0 || index < 0)
        fail_at(reader, map->root, "%s cannot be '%.40s'; give %s",
                axis < 0 ? "staggeraxis" : "staggerindex",
                text_of(map->root, axis < 0 ? "staggeraxis" : "staggerindex"),
                axis < 0 ? "x or y" : "odd or even");
    tiling->stagger = (axis == 0 ? TW_ODD_COLUMNS : TW_ODD_ROWS) + (index == 0);
    if (tiling->orientation != HEXAGONAL)
        return;
    const int32_t room = axis == 0 ? map->scenery.tile_width : map->scenery.tile_height;
    tiling->hex_side = integer_of(reader, map->root, "hexsidelength", 0, 0);
    if (tiling->hex_side > room)
        fail_at(reader, map->root, "hexsidelength cannot be %d; give at most the tile's %s, %d",
                tiling->hex_side, axis == 0 ? "width" : "height", room);
}

static void read_header(Map *map) {
    static const char *const orientations[] = {[ORTHOGONAL] = "orthogonal",
                                               [ISOMETRIC] = "isometric",
                                               [STAGGERED] = "staggered",
                                               [HEXAGONAL] = "hexagonal"};
    Reader *reader = &map->reader;
    Tiling tiling = {.orientation = choice_of(map->root, "orientation", orientations, 4)};
    const char *orientation = text_of(map->root, "orientation");
    const char *order = text_of(map->root, "renderorder");
    if (!*orientation)
        fail_at(reader, map->root, "this is no Tiled map, for it has no orientation");
    else if (tiling.orientation < 0)
        fail_at(reader, map->root,
                "the orientation '%.40s' cannot be played; in Tiled's Map Properties, choose "
                "Orthogonal, Isometric or Hexagonal",
                orientation);
    map->scenery.tile_width = integer_of(reader, map->root, "tilewidth", 1, 0);
    map->scenery.tile_height = integer_of(reader, map->root, "tileheight", 1, 0);
    if (tiling.orientation >= STAGGERED)
        read_stagger(map, &tiling);
    map->layout = layout_of(&map->scenery, &tiling);
    map->scenery.leftward = strstr(order, "left");
    map->scenery.upward = strstr(order, "up");
    uint32_t background = colour_of(reader, map->root, "backgroundcolor", 0);
    map->scenery.background = background >> 24 ? background : 0;
    if (reader->failed)
        return;
    map->tilesets = read_tilesets(map, map->root);
    map->scenery.numbered_sheets = (int32_t)map->scenery.images.count;
}

static tw_status load(tw_ctx *tw, const tw_map *given) {
    static void (*const steps[])(Map * map) = {read_header,         read_layers, read_objects,
                                               size_level,          lay_tiles,   place_objects,
                                               check_large_objects, add_stamps,  override_game,
                                               link_references,     list_ignored};
    if (!is_document(given->text) && !has_tiled_ending(given->path))
        return tw_refuse(tw, "it is not a Tiled map, which is XML or JSON");
    if (given->number != 1)
        return tw_fail(tw, "there is no level %d; a Tiled map holds only one", given->number);
    Map map = {.reader = {.tw = tw}, .settings = *(const Settings *)tw_settings(tw)};
    map.root = read_document(&map.reader, NULL, given->text, "map");
    for (size_t i = 0; i < sizeof steps / sizeof *steps && !map.reader.failed; i++)
        steps[i](&map);
    if (map.reader.failed)
        return TW_FAILED;
    memcpy(tw_add(tw, TW_GAME, TW_ID(part, "tiled")), &map.scenery, sizeof map.scenery);
    if (map.layout.tiling.orientation != ORTHOGONAL)
        *(Tiling *)tw_add(tw, TW_GAME, TW_ID(part, "tiled_layout")) = map.layout.tiling;
    return TW_OK;
}

static const char *image(tw_ctx *tw, const tw_map *given, uint32_t index) {
    (void)given;
    const Scenery *scenery = tw_get(tw, TW_GAME, TW_ID(part, "tiled"));
    return scenery && index < scenery->images.count
               ? tw_text(tw, (tw_name)tw_item(tw, scenery->images, index))
               : NULL;
}

static tw_status mask(tw_ctx *tw, const tw_masking *masking) {
    return mask_scenery(tw, masking, tw_get(tw, TW_GAME, TW_ID(part, "tiled_layout")));
}

static tw_status draw(tw_ctx *tw, const tw_panel *panel) {
    const Scenery *scenery = tw_get(tw, TW_GAME, TW_ID(part, "tiled"));
    const Layout layout = layout_of(scenery, tw_get(tw, TW_GAME, TW_ID(part, "tiled_layout")));
    if (scenery)
        draw_scenery(tw, panel, &layout);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_SETTINGS(tw, Settings, TW_FIELD_AS(Settings, ground, "name = floor"),
                TW_FIELD(Settings, strict, true));
    TW_PART(
        tw, "tiled", Scenery, TW_FIELD(Scenery, level, 0), TW_FIELD(Scenery, width, 0),
        TW_FIELD(Scenery, height, 0), TW_FIELD(Scenery, left, 0), TW_FIELD(Scenery, top, 0),
        TW_FIELD_AS(Scenery, tile_width, "int 1..268435456 = 1"),
        TW_FIELD_AS(Scenery, tile_height, "int 1..268435456 = 1"),
        TW_FIELD(Scenery, numbered_sheets, 0), TW_FIELD_AS(Scenery, layers, "list of text"),
        TW_FIELD_AS(Scenery, tiles, "list of uint32"),
        TW_FIELD_AS(Scenery, terrains, "list of name"),
        TW_FIELD_AS(Scenery, images, "list of text"), TW_FIELD_AS(Scenery, looks, "list of int"),
        TW_FIELD_AS(Scenery, sheets, "list of int"), TW_FIELD_AS(Scenery, stamps, "list of int"),
        TW_FIELD_AS(Scenery, skipped, "list of text"), TW_FIELD(Scenery, leftward, false),
        TW_FIELD(Scenery, upward, false), TW_FIELD_AS(Scenery, cells, "list of int"),
        TW_FIELD(Scenery, masked, false), TW_FIELD_AS(Scenery, ignored, "list of text"),
        TW_FIELD_AS(Scenery, layer_details, "list of int"),
        TW_FIELD_AS(Scenery, stamp_details, "list of int"),
        TW_FIELD_AS(Scenery, scalings, "list of int"), TW_FIELD_AS(Scenery, frames, "list of int"),
        TW_FIELD_AS(Scenery, background, "uint32"), TW_FIELD(Scenery, overhang, 0),
        TW_FIELD(Scenery, origin_x, 0), TW_FIELD(Scenery, origin_y, 0));
    TW_PART(tw, "tiled_layout", Tiling, TW_FIELD_AS(Tiling, orientation, "int 0..3"),
            TW_FIELD_AS(Tiling, stagger, "int 0..4"), TW_FIELD_AS(Tiling, hex_side, "int 0.."));
    declare_spelling(tw);
    TW_MASK(tw, .part = "tiled", .flags = TW_ONLY_IN_FOG, .edit = mask);
    TW_MAP_FORMAT(tw, .name = "tiled", .load = load, .image = image, .convert = convert_to_tree);
    TW_PANEL(tw, .name = "tiled", .place = TW_BOARD, .order = -100, .draw = draw);
}
