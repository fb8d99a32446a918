#include "view/sdl/fonts.h"

#include "base/hash.h"
#include "language/wording.h"
#include "os/file.h"

#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

enum {
    LONGEST_LINE = 2048, /* in bytes; the rest is off any screen */
    WIDEST_LINE = 8192,  /* in pixels */
    MEASURES = 1 << 12,
    UNLIMITED = -1
};

/* How a text came out on its first line. */
typedef struct Measure {
    uint64_t digest; /* of all that was asked */
    int width;
    size_t length;
} Measure;

struct Fonts {
    PangoFontMap *map;
    PangoLayout *layout;
    PangoFontDescription *faces[FACE_COUNT];
    uint64_t theme_digest;
    Measure measures[MEASURES];
};

static void describe_faces(Fonts *fonts, const char *body, const char *title) {
    for (Face face = 0; face < FACE_COUNT; face++) {
        const bool is_title = face == FACE_TITLE || face == FACE_DISPLAY;
        const char *own = is_title ? title : body;
        pango_font_description_set_family(fonts->faces[face], face == FACE_MONO ? "monospace"
                                                              : own             ? own
                                                              : is_title        ? "serif"
                                                                                : "sans-serif");
        pango_font_description_set_weight(fonts->faces[face],
                                          is_title || face == FACE_BOLD || face == FACE_LOUD
                                              ? PANGO_WEIGHT_BOLD
                                              : PANGO_WEIGHT_NORMAL);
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
    describe_faces(fonts, NULL, NULL);
    return fonts;
}

/* 0 for a theme that leaves the fonts as they are. */
static uint64_t digest_of_fonts(const Theme *theme) {
    const char *const families[] = {theme->font, theme->title_font};
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (families[i])
            digest = hash_pair(digest, hash_bytes(families[i], strlen(families[i])), i);
    EACH (path, theme->font_files)
        digest = hash_pair(digest, hash_bytes(*path, strlen(*path)), file_version(*path));
    return digest;
}

bool fonts_set_theme(Fonts *fonts, const Theme *theme, Notices *problems) {
    const uint64_t digest = digest_of_fonts(theme);
    if (digest == fonts->theme_digest)
        return false;
    fonts->theme_digest = digest;
    FcConfigAppFontClear(NULL);
    EACH (path, theme->font_files)
        if (!FcConfigAppFontAddFile(NULL, (const FcChar8 *)*path))
            notices_add(problems, true, "the font %s cannot be read; the system's stand in for it",
                        *path);
    pango_fc_font_map_config_changed(PANGO_FC_FONT_MAP(fonts->map));
    describe_faces(fonts, theme->font, theme->title_font);
    memset(fonts->measures, 0, sizeof fonts->measures);
    return true;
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

/* Pango takes only UTF-8, and draws a box for a control code. Each byte keeps its place. */
static PangoLayoutLine *first_line(Fonts *fonts, Font font, Slice text, int room, bool by_words) {
    char clean[LONGEST_LINE + 4];
    size_t used = 0;
    while (used < LESSER(text.length, LONGEST_LINE)) {
        uint32_t code;
        const size_t length = utf8_read(text.bytes + used, &code);
        if (!length || is_control(code))
            memset(clean + used, length ? ' ' : '?', GREATER(length, 1));
        else
            memcpy(clean + used, text.bytes + used, length);
        used += GREATER(length, 1);
    }
    PangoLayout *layout = fonts->layout;
    pango_font_description_set_absolute_size(fonts->faces[font.face], font.size * PANGO_SCALE);
    pango_layout_set_font_description(layout, fonts->faces[font.face]);
    pango_layout_set_width(layout,
                           room == UNLIMITED ? -1 : LESSER(room, WIDEST_LINE) * PANGO_SCALE);
    pango_layout_set_wrap(layout, by_words ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_CHAR);
    pango_layout_set_text(layout, clean, (int)used);
    return pango_layout_get_line_readonly(layout, 0);
}

static Measure measured(Fonts *fonts, Font font, Slice text, int room, bool by_words) {
    const int asked[] = {(int)font.face, font.size, room, by_words};
    const uint64_t digest =
        hash_pair(hash_bytes(text.bytes, text.length), hash_bytes(asked, sizeof asked), 0);
    Measure *measure = &fonts->measures[digest % MEASURES];
    if (measure->digest != digest) {
        PangoLayoutLine *line = first_line(fonts, font, text, room, by_words);
        PangoRectangle box;
        pango_layout_line_get_pixel_extents(line, NULL, &box);
        *measure = (Measure){digest, box.width, (size_t)line->length};
    }
    return *measure;
}

int fonts_text_width(Fonts *fonts, Font font, const char *text) {
    return measured(fonts, font, (Slice){text, strlen(text)}, UNLIMITED, false).width;
}

size_t fonts_line_length(Fonts *fonts, Font font, const char *text, int room, bool by_words) {
    const Slice line = {text, strcspn(text, "\n")};
    Measure measure = measured(fonts, font, line, UNLIMITED, false);
    if (measure.width > room)
        measure = measured(fonts, font, line, GREATER(room, 1), by_words);
    /* A line that a separator of Unicode's ends may be empty, and the text must still move on. */
    if (!measure.length && line.length)
        return GREATER(utf8_read(text, &(uint32_t){0}), 1);
    return measure.length -
           (measure.length > 1 && measure.length < line.length && text[measure.length - 1] == ' ');
}

int fonts_margin(Font font) { return font.size / 8 + 1; }

SDL_Surface *fonts_paint(Fonts *fonts, Font font, const char *text) {
    PangoLayoutLine *line = first_line(fonts, font, (Slice){text, strlen(text)}, UNLIMITED, false);
    PangoRectangle ink, box;
    pango_layout_line_get_pixel_extents(line, &ink, &box);
    const int margin = fonts_margin(font);
    const int above = GREATER(GREATER(box.y - ink.y, ink.y + ink.height - box.y - box.height), 0);
    const int width = LESSER(box.width + 2 * margin, WIDEST_LINE);
    const int height = box.height + 2 * LESSER(above, font.size);
    SDL_Surface *surface =
        ink.width ? SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888)
                  : NULL;
    if (!surface)
        return NULL;
    FT_Bitmap coverage = {.rows = (unsigned)height,
                          .width = (unsigned)width,
                          .pitch = width,
                          .buffer = mem_zeroed((size_t)width, (size_t)height),
                          .num_grays = 256,
                          .pixel_mode = FT_PIXEL_MODE_GRAY};
    pango_ft2_render_layout_line(&coverage, line, margin, (height - box.height) / 2 - box.y);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        ((Uint32 *)surface->pixels)[i] = (Uint32)coverage.buffer[i] << 24 | 0xffffff;
    free(coverage.buffer);
    return surface;
}
