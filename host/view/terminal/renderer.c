/* Drawing strokes as characters, in the colours that the terminal has. */
#include "view/terminal/terminal.h"

#include <curses.h>
#include <wchar.h>

typedef struct CharCell {
    wchar_t code;                  /* 0 for the right half of a wide one */
    wchar_t marks[CCHARW_MAX - 1]; /* that combine with it, up to the first 0 */
    uint32_t foreground, background;
    bool bold;
} CharCell;

typedef struct Grid {
    CharCell *cells;
    int width, height;
    uint32_t background;
} Grid;

static wchar_t shown_as(uint32_t code) {
    static const wchar_t fancy[] = L"…×·▏♣♦♥♠";
    const wchar_t *plain = code ? wcschr(fancy, (wchar_t)code) : NULL;
    return code < ' '                    ? L' '
           : wcwidth((wchar_t)code) >= 0 ? (wchar_t)code
           : plain                       ? L"~x.|CDHS"[plain - fancy]
                                         : L'?';
}

int terminal_text_width(Screen *screen, Face face, const char *text) {
    (void)screen, (void)face;
    int width = 0;
    while (*text)
        width += wcwidth(shown_as(utf8_take(&text)));
    return width;
}

size_t terminal_line_length(Screen *screen, Face face, const char *text, int room, bool by_words) {
    (void)screen, (void)face;
    const char *at = text;
    const char *space = text;
    for (int width = 0; *at && *at != '\n';) {
        const char *here = at;
        space = *at == ' ' && by_words ? at : space;
        const int columns = wcwidth(shown_as(utf8_take(&at)));
        if ((width += columns) > room && columns && here > text)
            return (size_t)((space > text ? space : here) - text);
    }
    return (size_t)(at - text);
}

static CharCell *cell_at(const Grid *grid, int x, int y) {
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height
               ? &grid->cells[(ptrdiff_t)y * grid->width + x]
               : NULL;
}

static void fill(const Grid *grid, Box box, uint32_t colour, float opacity) {
    for (int y = GREATER(box.y, 0); y < LESSER(box.y + box.h, grid->height); y++) {
        for (int x = GREATER(box.x, 0); x < LESSER(box.x + box.w, grid->width); x++) {
            CharCell *cell = cell_at(grid, x, y);
            cell->code = opacity >= 1 ? L' ' : cell->code;
            cell->marks[0] = opacity >= 1 ? 0 : cell->marks[0];
            cell->background = colour_mix(cell->background, colour, opacity);
            cell->foreground = !colour || colour == grid->background
                                   ? colour_mix(cell->foreground, colour, opacity)
                                   : cell->foreground;
        }
    }
}

/* Returns how many columns it took. */
static int put(const Grid *grid, int x, int y, uint32_t code, uint32_t foreground,
               const Stroke *stroke) {
    int width = wcwidth(shown_as(code));
    for (int i = 0; i < width && cell_at(grid, x, y) && cell_at(grid, x + width - 1, y); i++) {
        CharCell *cell = cell_at(grid, x + i, y);
        *cell = (CharCell){i ? 0 : shown_as(code),
                           {0},
                           colour_mix(cell->background, foreground, stroke->opacity),
                           cell->background,
                           stroke->face == FACE_BOLD || stroke->face == FACE_TITLE ||
                               stroke->face == FACE_DISPLAY};
    }
    return width;
}

/* As many as curses can hold. The cell may be null. */
static void add_mark(CharCell *cell, wchar_t mark) {
    const size_t count = cell ? wcsnlen(cell->marks, COUNT_OF(cell->marks)) : SIZE_MAX;
    if (count < COUNT_OF(cell->marks))
        cell->marks[count] = mark;
}

static void draw_text(const Grid *grid, const Stroke *stroke) {
    int x = stroke->box.x;
    CharCell *last = NULL;
    for (const char *at = stroke->text; *at;) {
        const bool is_valid = utf8_read(at, &(uint32_t){0});
        const uint32_t code = utf8_take(&at);
        const int width =
            put(grid, x, stroke->box.y, is_valid ? code : '?', stroke->colour, stroke);
        if (width)
            last = cell_at(grid, x, stroke->box.y);
        else
            add_mark(last, (wchar_t)code);
        x += width;
    }
}

static void draw_figure(const Grid *grid, const Stroke *stroke) {
    const Visual *visual = stroke->visual;
    const char *glyph = visual ? visual->glyph : stroke->text;
    uint32_t code;
    if (visual && visual->ground != TW_NO_COLOUR)
        fill(grid, stroke->box, visual->ground, stroke->opacity);
    if (stroke->glow > 0)
        fill(grid, stroke->box, stroke->tint, stroke->glow * 0.6F);
    if (glyph && utf8_read(glyph, &code) && code > ' ' && stroke->scale > 0.3F &&
        stroke->colour != TW_NO_COLOUR)
        put(grid, stroke->box.x, stroke->box.y, code, stroke->colour, stroke);
}

static int channel(uint32_t colour, int index) { return (int)(colour >> (16 - 8 * index) & 0xff); }

/* The nearer of the colour cube's and the grey ramp's. */
static int nearest_of_256(uint32_t colour) {
    int grey = (channel(colour, 0) + channel(colour, 1) + channel(colour, 2)) / 3;
    int step = LESSER(GREATER((grey - 3) / 10, 0), 23);
    int cube = 0;
    int cube_error = 0;
    int grey_error = 0;
    for (int i = 0; i < 3; i++) {
        int value = channel(colour, i);
        int level = value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
        int off = value - (level ? 55 + 40 * level : 0);
        cube = cube * 6 + level;
        cube_error += off * off;
        grey_error += (value - 8 - 10 * step) * (value - 8 - 10 * step);
    }
    return cube_error < grey_error ? 16 + cube : 232 + step;
}

static int brightness(uint32_t colour) {
    return GREATER(GREATER(channel(colour, 0), channel(colour, 1)), channel(colour, 2));
}

/* Each of red, green and blue is on if it is near the strongest, and that is at least `least`. */
static int nearest_of_8(uint32_t colour, int least) {
    int bits = 0;
    for (int i = 0; i < 3 && brightness(colour) >= least; i++)
        bits |= (channel(colour, i) * 3 > brightness(colour) * 2) << i;
    return bits;
}

static void show(const CharCell *cell, int x, int y) {
    attr_t style = cell->bold ? A_BOLD : A_NORMAL;
    int pair = 0;
    if (COLORS >= 1 << 24) {
        pair = alloc_pair((int)GREATER(cell->foreground, 8), (int)GREATER(cell->background, 8));
    } else if (COLORS >= 256) {
        pair = alloc_pair(nearest_of_256(cell->foreground), nearest_of_256(cell->background));
    } else if (COLORS >= 8) {
        int background = nearest_of_8(cell->background, 80);
        int foreground = nearest_of_8(cell->foreground, 1);
        pair = alloc_pair(foreground != background ? foreground
                          : background             ? COLOR_BLACK
                                                   : COLOR_WHITE,
                          background);
    } else if (brightness(cell->background) >= 80) {
        style |= A_REVERSE;
    }
    cchar_t character;
    pair = GREATER(pair, 0);
    wchar_t codes[CCHARW_MAX + 1] = {cell->code};
    wmemcpy(codes + 1, cell->marks, COUNT_OF(cell->marks));
    setcchar(&character, codes, style, 0, &pair);
    mvadd_wch(y, x, &character);
}

void terminal_draw(Screen *screen, const Strokes *strokes) {
    const Grid grid = {mem_zeroed((size_t)COLS * (size_t)LINES + 1, sizeof(CharCell)), COLS, LINES,
                       screen->background};
    fill(&grid, (Box){0, 0, grid.width, grid.height}, grid.background, 1);
    EACH (stroke, *strokes) {
        if (stroke->sort == STROKE_FILL || stroke->sort == STROKE_PLATE)
            fill(&grid, stroke->box, stroke->colour, stroke->opacity);
        else if (stroke->sort == STROKE_TEXT)
            draw_text(&grid, stroke);
        else if (stroke->sort == STROKE_FIGURE)
            draw_figure(&grid, stroke);
    }
    erase();
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            if (cell_at(&grid, x, y)->code)
                show(cell_at(&grid, x, y), x, y);
    refresh();
    free(grid.cells);
}
