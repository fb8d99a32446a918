#include "view/sdl/fonts.h"

#include "view/raster/renderer.h"

#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

enum { WIDEST_LINE = 8192 }; /* in pixels */

struct Fonts {
    PangoFontMap *map;
    PangoLayout *layout;
    PangoFontDescription *faces[FACE_COUNT];
};

static void describe_faces(Fonts *fonts, const Theme *theme) {
    for (Face face = 0; face < FACE_COUNT; face++) {
        pango_font_description_set_family(fonts->faces[face], face_families(theme, face));
        pango_font_description_set_weight(
            fonts->faces[face], face_is_bold(face) ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    }
}

Fonts *fonts_open(Report *report) {
    const FcFontSet *installed = FcConfigGetFonts(NULL, FcSetSystem);
    if (!installed || !installed->nfont) {
        report_add(report, NO_ORIGIN, "there is no font; install fonts-dejavu-core");
        return NULL;
    }
    Fonts *fonts = mem_zeroed(1, sizeof *fonts);
    fonts->map = pango_ft2_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts->map);
    fonts->layout = pango_layout_new(context);
    g_object_unref(context);
    for (Face face = 0; face < FACE_COUNT; face++)
        fonts->faces[face] = pango_font_description_new();
    describe_faces(fonts, &(const Theme){0});
    return fonts;
}

void fonts_set_theme(Fonts *fonts, const Theme *theme, Notices *problems) {
    FcConfigAppFontClear(NULL);
    EACH (path, theme->font_files)
        if (!FcConfigAppFontAddFile(NULL, (const FcChar8 *)*path))
            notices_add(problems, true, "the font %s cannot be read; the system's stand in for it",
                        *path);
    pango_fc_font_map_config_changed(PANGO_FC_FONT_MAP(fonts->map));
    describe_faces(fonts, theme);
}

void fonts_close(Fonts *fonts) {
    if (!fonts)
        return;
    for (Face face = 0; face < FACE_COUNT; face++)
        pango_font_description_free(fonts->faces[face]);
    g_object_unref(fonts->layout);
    g_object_unref(fonts->map);
    free(fonts);
}

static PangoLayoutLine *first_line(Fonts *fonts, Font font, const char *text, int room,
                                   bool by_words) {
    PangoLayout *layout = fonts->layout;
    pango_font_description_set_absolute_size(fonts->faces[font.face], font.size * PANGO_SCALE);
    pango_layout_set_font_description(layout, fonts->faces[font.face]);
    pango_layout_set_width(layout,
                           room == UNLIMITED_ROOM ? -1 : LESSER(room, WIDEST_LINE) * PANGO_SCALE);
    pango_layout_set_wrap(layout, by_words ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_CHAR);
    pango_layout_set_text(layout, text, -1);
    return pango_layout_get_line_readonly(layout, 0);
}

FirstLine fonts_first_line(Fonts *fonts, Font font, const char *text, int room, bool by_words) {
    PangoLayoutLine *line = first_line(fonts, font, text, room, by_words);
    PangoRectangle box;
    pango_layout_line_get_pixel_extents(line, NULL, &box);
    return (FirstLine){box.width, (size_t)line->length};
}

Bitmap fonts_paint(Fonts *fonts, Font font, const char *text) {
    PangoLayoutLine *line = first_line(fonts, font, text, UNLIMITED_ROOM, false);
    PangoRectangle ink, box;
    pango_layout_line_get_pixel_extents(line, &ink, &box);
    const int margin = font_margin(font);
    const int above = GREATER(GREATER(box.y - ink.y, ink.y + ink.height - box.y - box.height), 0);
    const int width = LESSER(box.width + 2 * margin, WIDEST_LINE);
    const int height = box.height + 2 * LESSER(above, font.size);
    if (!ink.width)
        return (Bitmap){0};
    const Bitmap bitmap = bitmap_new(width, height);
    FT_Bitmap coverage = {.rows = (unsigned)height,
                          .width = (unsigned)width,
                          .pitch = width,
                          .buffer = mem_zeroed((size_t)width, (size_t)height),
                          .num_grays = 256,
                          .pixel_mode = FT_PIXEL_MODE_GRAY};
    pango_ft2_render_layout_line(&coverage, line, margin, (height - box.height) / 2 - box.y);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        bitmap.pixels[i] = (uint32_t)coverage.buffer[i] << 24 | 0xffffff;
    free(coverage.buffer);
    return bitmap;
}
