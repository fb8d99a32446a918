/* [visual]: how an object, a terrain or an ability is drawn. */
#include "content/section_readers.h"

static const char *read_glyph(Catalog *catalog, const Section *section, const char *key) {
    const char *glyph =
        catalog_text(catalog, (tw_name)section_value(catalog, section, key, "text", 0));
    uint32_t code;
    if (*glyph && glyph[utf8_read(glyph, &code)])
        catalog_error(catalog, "the %s '%s' is more than one character; give one", key, glyph);
    return glyph;
}

static Sprite read_sprite(Catalog *catalog, const Section *section, const char *key) {
    const char *text = section_text(catalog, section, key);
    if (!text || is_none(text))
        return (Sprite){0};
    Words words = split(&catalog->arena, text, " \t,");
    int64_t place[2] = {0};
    bool ok = words.count == 1 || words.count == 3;
    for (size_t i = 1; ok && i < words.count; i++)
        ok = parse_integer(words.items[i], &place[i - 1]) && place[i - 1] >= 0 &&
             place[i - 1] < 1 << 14;
    if (!ok) {
        catalog_error(catalog, "'%s' is no sprite; write SHEET COLUMN,ROW, counting from 0", text);
        return (Sprite){0};
    }
    return (Sprite){catalog_require(catalog, SPACE_SHEET, words.items[0]), (int32_t)place[0],
                    (int32_t)place[1]};
}

/* Frames and variants lie to the right of a sprite, and its facings below it. */
static void check_tiles(Catalog *catalog, const Section *section, const char *key, Sprite sprite,
                        int32_t columns, int32_t rows) {
    const Sheet *sheet = sprite.sheet;
    int32_t column = sprite.column + columns - 1;
    int32_t row = sprite.row + rows - 1;
    if (!sheet || sheet->columns < 0 || (column < sheet->columns && row < sheet->rows))
        return;
    catalog->origin = section_last(section, key)->origin;
    catalog_error(catalog,
                  "the visual '%s' needs the tile %d,%d, but the sheet '%s' has %d by %d; count "
                  "from 0%s",
                  section->name, column, row, sheet->decl.name, sheet->columns, sheet->rows,
                  columns * rows > 1 ? ", and leave room for its frames, variants and facings"
                                     : "");
}

static void read_anchor(Catalog *catalog, const Section *section, Visual *visual) {
    const char *text = section_text(catalog, section, "anchor");
    if (!text || is_none(text))
        return;
    const Words words = split(&catalog->arena, text, " \t,");
    int64_t x;
    int64_t y;
    if (words.count != 2 || !parse_integer(words.items[0], &x) ||
        !parse_integer(words.items[1], &y) || LESSER(x, y) < -LARGEST_TILE ||
        GREATER(x, y) > LARGEST_TILE) {
        catalog_error(catalog,
                      "'%s' is no anchor; write X,Y in pixels from the sprite's top left, each "
                      "from %d to %d",
                      text, -LARGEST_TILE, LARGEST_TILE);
        return;
    }
    visual->anchored = true;
    visual->anchor_x = (int32_t)x;
    visual->anchor_y = (int32_t)y;
}

static void read_idle(Catalog *catalog, const Section *section, Visual *visual) {
    enum { LONGEST_IDLE = 256 };
    visual->idle_time = (int32_t)section_value(catalog, section, "idle_time", "int 50..60000", 500);
    const char *text = section_text(catalog, section, "idle");
    const Words words = split(&catalog->arena, text && is_none(text) ? NULL : text, " \t,");
    EACH (word, words) {
        int64_t frame;
        if (!parse_integer(*word, &frame) || frame < 0 || frame >= visual->frames ||
            words.count > LONGEST_IDLE) {
            catalog_error(catalog,
                          "idle cannot be '%.60s'; list up to %d frames, each from 0 to %d, or "
                          "raise `frames`",
                          text, LONGEST_IDLE, visual->frames - 1);
            return;
        }
        VEC_PUSH_IN(&catalog->arena, visual->idle, (uint8_t)frame);
    }
    if (words.count && visual->variants > 1)
        catalog_error(catalog, "idle and variants both take the tiles to the right; remove one");
}

/* The view looks this far beyond the screen for sprites that reach into it. */
static void note_overhang(Catalog *catalog, const Section *section, const Visual *visual) {
    const Sheet *sheet = visual->sprite.sheet;
    if (!sheet || (!visual->anchored && !sheet->cell && sheet->tile.width == sheet->tile.height))
        return;
    const int32_t cell = sheet->cell ? sheet->cell : sheet->tile.width;
    const int32_t across =
        GREATER(abs(visual->anchor_x), abs(sheet->tile.width - visual->anchor_x));
    const int32_t down = GREATER(abs(visual->anchor_y), abs(sheet->tile.height - visual->anchor_y));
    const int32_t cells = (GREATER(across, down) + cell - 1) / cell;
    ViewSettings *view = &catalog_content(catalog)->view;
    view->overhang = GREATER(view->overhang, cells);
    catalog->origin = section_last(section, visual->anchored ? "anchor" : "sprite")->origin;
    if (cells > MOST_OVERHANG)
        catalog_error(catalog,
                      "the visual '%s' reaches over %d cells, and the most is %d; raise `cell` in "
                      "the sheet '%s'",
                      section->name, cells, MOST_OVERHANG, sheet->decl.name);
}

void visual_declare(Catalog *catalog, const Section *section) {
    DECLARE(catalog, TW_SPACE_VISUAL, section->name, Visual, 0);
}

void visual_read(Catalog *catalog, const Section *section) {
    static const char known[] =
        "extends glyph label shape colour ground layer sprite face frames "
        "idle idle_time anchor variants facing under behaviours on.EVENT BEHAVIOUR.KEY";
    Visual *visual = catalog_find(catalog, TW_SPACE_VISUAL, section->name);
    if (!visual)
        return;
    const Section merged = section_inherit(catalog, TW_SPACE_VISUAL, section, NULL);
    visual->sprite = read_sprite(catalog, &merged, "sprite");
    uint32_t initial;
    visual->glyph =
        visual->sprite.sheet && !section_last(&merged, "glyph")
            ? arena_slice(&catalog->arena, section->name, utf8_read(section->name, &initial))
            : read_glyph(catalog, &merged, "glyph");
    visual->shape =
        (Shape)section_choice(catalog, &merged, "shape", "none square block disc ring diamond", 0);
    visual->label = section_last(&merged, "label") ? read_glyph(catalog, &merged, "label")
                    : visual->shape                ? ""
                                                   : visual->glyph;
    visual->colour = (uint32_t)section_value(catalog, &merged, "colour", "colour", PLAIN_COLOUR);
    visual->ground = (uint32_t)section_value(catalog, &merged, "ground", "colour", TW_NO_COLOUR);
    visual->layer = (int32_t)section_value(catalog, &merged, "layer", "int -100..100", 0);
    visual->face = read_sprite(catalog, &merged, "face");
    visual->frames = (int32_t)section_value(catalog, &merged, "frames", "int 1..256", 1);
    visual->variants = (int32_t)section_value(catalog, &merged, "variants", "int 1..256", 1);
    visual->facing = (Facing)section_choice(catalog, &merged, "facing", "none mirror rows turn", 0);
    check_tiles(catalog, &merged, "sprite", visual->sprite,
                GREATER(visual->frames, visual->variants), visual->facing == FACING_ROWS ? 4 : 1);
    check_tiles(catalog, &merged, "face", visual->face, visual->variants, 1);
    read_idle(catalog, &merged, visual);
    read_anchor(catalog, &merged, visual);
    note_overhang(catalog, &merged, visual);
    visual->under =
        catalog_get(catalog, TW_SPACE_VISUAL,
                    (tw_name)section_value(catalog, &merged, "under", "name of visual", 0));
    reactions_read(catalog, visual, &merged);
    section_check_plain_keys(catalog, &merged, known);
}

const Visual *visual_of_kind(const Catalog *catalog, const Kind *kind, tw_value own) {
    const Visual *visual = catalog_get(catalog, TW_SPACE_VISUAL, (tw_name)own);
    for (size_t i = 0; !visual && kind && i < kind->lineage.count; i++)
        visual = catalog_get(catalog, TW_SPACE_VISUAL, kind->lineage.items[i]);
    return visual;
}

const Visual *visual_of_object(const World *world, tw_object object) {
    tw_name kind = (tw_name)world_attribute(world, object, ATTR_KIND);
    return visual_of_kind(world->catalog, catalog_get(world->catalog, TW_SPACE_KIND, kind),
                          world_attribute(world, object, ATTR_VISUAL));
}

const Visual *visual_of_terrain(const Catalog *catalog, tw_name terrain) {
    const Kind *kind = catalog_get(catalog, TW_SPACE_TERRAIN, terrain);
    return visual_of_kind(catalog, kind, kind ? kind->attributes[ATTR_VISUAL] : 0);
}

const Visual *visual_of_ability(const Catalog *catalog, tw_name ability) {
    const Visual *visual = NULL;
    for (const Ability *each = catalog_get(catalog, TW_SPACE_ABILITY, ability); each && !visual;
         each = each->base)
        visual = catalog_get(catalog, TW_SPACE_VISUAL, each->decl.id);
    return visual;
}
