/* Reading `[theme]`. */
#include "content/section_readers.h"

enum { MOST_FONT_FILES = 32 };

static uint32_t read_colour(Catalog *catalog, const Section *section, const char *key,
                            uint32_t usual) {
    const tw_value colour = section_value(catalog, section, key, "colour", usual);
    return colour == TW_NO_COLOUR ? usual : (uint32_t)colour;
}

static const char *read_family(Catalog *catalog, const Section *section, const char *key) {
    const char *family = section_text(catalog, section, key);
    if (family && (ends_with(family, ".ttf") || ends_with(family, ".otf")))
        catalog_error(catalog, "%s takes the name of a family; list '%s' in font_files", key,
                      family);
    return family && *family ? family : NULL;
}

static Words read_font_files(Catalog *catalog, const Section *section) {
    Words paths = {0};
    EACH (entry, section->entries) {
        if (!same(entry->key, "font_files"))
            continue;
        const Words names = split(&catalog->arena, entry->value, ",");
        catalog->origin = entry->origin;
        paths.count = entry->op == INI_SET ? 0 : paths.count;
        if (paths.count + names.count > MOST_FONT_FILES) {
            catalog_error(catalog, "font_files is over the limit of %d; list fewer",
                          MOST_FONT_FILES);
            break;
        }
        EACH (name, names) {
            const Asset asset = asset_named(catalog, *name);
            if (asset.bytes)
                catalog_error(catalog, "a font cannot be embedded; give '%s' in a mod's folder",
                              *name);
            else if (asset.path && entry->op == INI_REMOVE)
                VEC_KEEP(path, paths, !same(*path, asset.path));
            else if (asset.path)
                words_add_new(&catalog->arena, &paths, asset.path);
        }
    }
    return paths;
}

static const Visual *read_picture(Catalog *catalog, const Section *section, const char *key,
                                  int32_t slices) {
    const Visual *visual =
        catalog_get(catalog, TW_SPACE_VISUAL,
                    (tw_name)section_value(catalog, section, key, "name of visual", 0));
    const Sheet *sheet = visual ? visual->sprite.sheet : NULL;
    if (visual && !sheet)
        catalog_error(catalog, "the %s '%s' has no sprite; give it one", key, visual->decl.name);
    else if (sheet && (sheet->tile.width % slices || sheet->tile.height % slices))
        catalog_error(catalog,
                      "a frame is cut in thirds, which %d by %d pixels cannot be; give the sheet "
                      "'%s' a size such as 12 or 24",
                      sheet->tile.width, sheet->tile.height, sheet->decl.name);
    return visual;
}

void theme_read(Catalog *catalog, const Section *section) {
    Theme *theme = &catalog_content(catalog)->theme;
    section_assign(catalog, section, NULL,
                   "background panel plate edge ink faint accent alert good font title_font "
                   "font_files frame button focused_button frame_scale icon");
    theme->background = read_colour(catalog, section, "background", 0x0c0d13);
    theme->panel = read_colour(catalog, section, "panel", 0x161923);
    theme->plate = read_colour(catalog, section, "plate", 0x242a3a);
    theme->edge = read_colour(catalog, section, "edge", 0x39415a);
    theme->ink = read_colour(catalog, section, "ink", 0xe6e9f0);
    theme->faint = read_colour(catalog, section, "faint", 0x8a93aa);
    theme->accent = read_colour(catalog, section, "accent", 0xf2c14e);
    theme->alert = read_colour(catalog, section, "alert", 0xff8274);
    theme->good = read_colour(catalog, section, "good", 0x8bd672);
    theme->font = read_family(catalog, section, "font");
    theme->title_font = read_family(catalog, section, "title_font");
    theme->font_files = read_font_files(catalog, section);
    theme->frames[FRAME_PANEL] = read_picture(catalog, section, "frame", 3);
    theme->frames[FRAME_BUTTON] = read_picture(catalog, section, "button", 3);
    theme->frames[FRAME_FOCUSED] = read_picture(catalog, section, "focused_button", 3);
    theme->frame_scale = (int32_t)section_value(catalog, section, "frame_scale", "int 1..8", 2);
    theme->icon = read_picture(catalog, section, "icon", 1);
}
