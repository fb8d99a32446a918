#include "view/sdl_canvas.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

enum { MOST_STAMPS = 1024 };

static TTF_Font *open_monospace(void) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"monospace");
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(NULL, wanted, &result);
    FcChar8 *path = NULL;
    TTF_Font *font = found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch
                         ? TTF_OpenFont((const char *)path, 16)
                         : NULL;
    if (found)
        FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    FcFini();
    return font;
}

bool canvas_open(Canvas *canvas, SDL_Window *window, Report *report) {
    /* In software the pixels are the same on every machine, and no graphics driver is loaded. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    *canvas = (Canvas){.renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE)};
    if (!canvas->renderer || TTF_Init() != 0)
        return report_add(report, NO_ORIGIN, "the window cannot be drawn in: %s", SDL_GetError());
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    canvas->font = open_monospace();
    return canvas->font ||
           report_add(report, NO_ORIGIN, "there is no monospace font; install fonts-dejavu-core");
}

static void drop_stamps(Canvas *canvas) {
    EACH (stamp, canvas->stamps)
        if (stamp->texture)
            SDL_DestroyTexture(stamp->texture);
    VEC_FREE(canvas->stamps);
}

void canvas_close(Canvas *canvas) {
    drop_stamps(canvas);
    if (canvas->font)
        TTF_CloseFont(canvas->font);
    if (TTF_WasInit())
        TTF_Quit();
    if (canvas->renderer)
        SDL_DestroyRenderer(canvas->renderer);
}

static float clamp01(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

static Uint8 byte_of(float fraction) { return (Uint8)lroundf(clamp01(fraction) * 255); }

void canvas_fill(const Canvas *canvas, SDL_Rect rect, uint32_t colour, float opacity) {
    SDL_SetRenderDrawBlendMode(canvas->renderer,
                               opacity < 1 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(canvas->renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                           (Uint8)colour, byte_of(opacity));
    SDL_RenderFillRect(canvas->renderer, &rect);
}

void canvas_outline(const Canvas *canvas, SDL_Rect rect, int thickness, uint32_t colour,
                    float opacity) {
    int inner = rect.h - 2 * thickness;
    const SDL_Rect sides[] = {{rect.x, rect.y, rect.w, thickness},
                              {rect.x, rect.y + rect.h - thickness, rect.w, thickness},
                              {rect.x, rect.y + thickness, thickness, inner},
                              {rect.x + rect.w - thickness, rect.y + thickness, thickness, inner}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        canvas_fill(canvas, sides[i], colour, opacity);
}

static float rounded_box(float x, float y, float half, float radius) {
    float across = fabsf(x) - half + radius;
    float down = fabsf(y) - half + radius;
    return hypotf(fmaxf(across, 0), fmaxf(down, 0)) + fminf(fmaxf(across, down), 0) - radius;
}

/* How far outside the shape a point is, in a tile that goes from -1 to 1. */
static float distance_to(Shape shape, float x, float y) {
    switch (shape) {
    case SHAPE_SQUARE: return rounded_box(x, y, 0.97F, 0.08F);
    case SHAPE_BLOCK: return rounded_box(x, y, 0.80F, 0.20F);
    case SHAPE_DISC: return hypotf(x, y) - 0.80F;
    case SHAPE_RING: return fabsf(hypotf(x, y) - 0.42F) - 0.09F;
    default: return rounded_box((x + y) * 0.7071F, (x - y) * 0.7071F, 0.66F, 0.14F);
    }
}

/* A white shape, lit from above and bevelled at the rim. */
static SDL_Surface *render_shape(Shape shape, int size) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, size, size, 32, SDL_PIXELFORMAT_ARGB8888);
    float pixel = 2.0F / (float)size;
    for (int row = 0; surface && row < size; row++) {
        Uint32 *pixels = (Uint32 *)((char *)surface->pixels + (ptrdiff_t)row * surface->pitch);
        for (int column = 0; column < size; column++) {
            float x = ((float)column + 0.5F) * pixel - 1;
            float y = ((float)row + 0.5F) * pixel - 1;
            float distance = distance_to(shape, x, y);
            float rim = shape == SHAPE_RING ? 0 : clamp01((distance + 0.13F) / pixel);
            float facing = (distance_to(shape, x + 0.01F, y + 0.02F) - distance) / 0.022F;
            Uint32 light = byte_of(0.90F - 0.05F * y - rim * (0.06F + 0.17F * facing));
            pixels[column] = (Uint32)byte_of(0.5F - distance / pixel) << 24 | light * 0x010101;
        }
    }
    return surface;
}

static Stamp stamp_for(Canvas *canvas, Shape shape, uint32_t code, int size) {
    EACH (stamp, canvas->stamps)
        if (stamp->code == code && stamp->size == size && stamp->shape == shape)
            return *stamp;
    if (canvas->stamps.count == MOST_STAMPS)
        drop_stamps(canvas);
    if (!shape)
        TTF_SetFontSize(canvas->font, size);
    SDL_Surface *surface =
        shape ? render_shape(shape, size)
              : TTF_RenderGlyph32_Blended(canvas->font, code, (SDL_Color){255, 255, 255, 255});
    Stamp stamp = {shape, code, size, NULL, 0, 0};
    if (surface)
        stamp = (Stamp){shape,      code,
                        size,       SDL_CreateTextureFromSurface(canvas->renderer, surface),
                        surface->w, surface->h};
    SDL_FreeSurface(surface);
    VEC_PUSH(canvas->stamps, stamp);
    return stamp;
}

static void press(const Canvas *canvas, const Stamp *stamp, SDL_Rect place, uint32_t colour,
                  float opacity) {
    if (!stamp->texture || colour == TW_NO_COLOUR)
        return;
    SDL_SetTextureColorMod(stamp->texture, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                           (Uint8)colour);
    SDL_SetTextureAlphaMod(stamp->texture, byte_of(opacity));
    SDL_RenderCopy(canvas->renderer, stamp->texture, NULL, &place);
}

void canvas_shape(Canvas *canvas, Shape shape, int size, SDL_Rect box, uint32_t colour,
                  float opacity) {
    const Stamp stamp = stamp_for(canvas, shape, 0, size);
    press(canvas, &stamp, box, colour, opacity);
}

void canvas_glyph(Canvas *canvas, const char *glyph, int size, SDL_Rect box, uint32_t colour,
                  float opacity) {
    uint32_t code;
    if (!utf8_read(glyph, &code) || code <= ' ')
        return;
    const Stamp stamp = stamp_for(canvas, SHAPE_NONE, code, size * 5 / 8);
    int width = stamp.width * box.w / size;
    int height = stamp.height * box.h / size;
    press(canvas, &stamp,
          (SDL_Rect){box.x + (box.w - width) / 2, box.y + (box.h - height) / 2, width, height},
          colour, opacity);
}

SDL_Point canvas_metrics(Canvas *canvas, int size) {
    const Stamp stamp = stamp_for(canvas, SHAPE_NONE, '0', size);
    return (SDL_Point){GREATER(stamp.width, 1), stamp.height + size / 5};
}

/* How many bytes of the text go on a line of so many characters. */
static size_t line_length(const char *text, int columns) {
    size_t length = 0;
    size_t last_space = 0;
    for (int column = 0; text[length] && text[length] != '\n'; column++) {
        last_space = text[length] == ' ' ? length : last_space;
        if (column == columns)
            return last_space ? last_space : length;
        uint32_t code;
        size_t size = utf8_read(text + length, &code);
        length += GREATER(size, 1);
    }
    return length;
}

int canvas_text(Canvas *canvas, const char *text, int size, SDL_Rect box, uint32_t colour) {
    const SDL_Point cell = canvas_metrics(canvas, size);
    int y = box.y;
    for (; *text; y += cell.y) {
        const char *end = text + line_length(text, GREATER(box.w / cell.x, 1));
        for (int x = box.x; text < end; x += cell.x) {
            uint32_t code;
            size_t length = utf8_read(text, &code);
            text += GREATER(length, 1);
            if (code <= ' ' || colour == TW_NO_COLOUR)
                continue;
            const Stamp stamp = stamp_for(canvas, SHAPE_NONE, length ? code : 0xfffd, size);
            press(canvas, &stamp, (SDL_Rect){x, y, stamp.width, stamp.height}, colour, 1);
        }
        text += *text == ' ' || *text == '\n';
    }
    return y - box.y;
}
