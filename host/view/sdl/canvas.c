#include "view/sdl/canvas.h"

#include <math.h>

enum { LARGEST_STAMP = 4096 };

static int font_size(const Canvas *canvas, Face face) {
    static const float points[FACE_COUNT] = {14, 11, 14, 20, 28, 13};
    return (int)lroundf(points[face] * canvas->scale);
}

int canvas_line_height(const Canvas *canvas, Face face) {
    return font_size(canvas, face) * 4 / 3 + 1;
}

static Stamp *letter(Canvas *canvas, Face face, uint32_t code, int size) {
    const StampKey key = {GREATER(code, ' '), .height = size, .sort = STAMP_LETTER, .flags = face};
    return stamp_for(&canvas->stamps, &key, NULL);
}

int canvas_advance(Canvas *canvas, Face face, uint32_t code) {
    return letter(canvas, face, code, font_size(canvas, face))->advance;
}

static Uint8 alpha_of(float opacity) {
    return opacity >= 1 ? 255 : opacity > 0 ? (Uint8)(opacity * 255) : 0;
}

static void fill(const Canvas *canvas, Box box, uint32_t colour, float opacity) {
    SDL_SetRenderDrawBlendMode(canvas->renderer,
                               opacity < 1 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(canvas->renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                           (Uint8)colour, alpha_of(opacity));
    SDL_RenderFillRect(canvas->renderer, &(const SDL_Rect){box.x, box.y, box.w, box.h});
}

static void draw_plate(const Canvas *canvas, const Stroke *stroke) {
    const Box box = stroke->box;
    int edge = GREATER((int)canvas->scale, 1);
    for (int ring = 0; ring < 2; ring++)
        for (int step = ring; step <= 2 - ring; step++)
            fill(canvas,
                 (Box){box.x + step * edge, box.y + (2 - step) * edge, box.w - 2 * step * edge,
                       box.h - 2 * (2 - step) * edge},
                 ring ? stroke->colour : stroke->tint, 1);
}

static void press_piece(const Canvas *canvas, Stamp *stamp, const SDL_Rect *piece, Box box,
                        uint32_t colour, float opacity, float angle) {
    SDL_Texture *texture = stamp->texture;
    const SDL_Rect place = {box.x, box.y, box.w, box.h};
    if (!texture || colour == TW_NO_COLOUR)
        return;
    bool plain = stamp->opaque && opacity >= 1 && angle == 0;
    uint64_t setting =
        (uint64_t)(1 + plain) << 32 | (uint64_t)alpha_of(opacity) << 24 | (colour & 0xffffff);
    if (setting != stamp->pressed) {
        SDL_SetTextureBlendMode(texture, plain ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        SDL_SetTextureColorMod(texture, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour);
        SDL_SetTextureAlphaMod(texture, alpha_of(opacity));
        stamp->pressed = setting;
    }
    if (angle == 0)
        SDL_RenderCopy(canvas->renderer, texture, piece, &place);
    else
        SDL_RenderCopyEx(canvas->renderer, texture, piece, &place, angle, NULL, SDL_FLIP_NONE);
}

static void press(const Canvas *canvas, Stamp *stamp, Box box, uint32_t colour, float opacity,
                  float angle) {
    press_piece(canvas, stamp, NULL, box, colour, opacity, angle);
}

static void write_line(Canvas *canvas, const Stroke *stroke, int x, int y, uint32_t colour) {
    for (const char *at = stroke->text; *at;) {
        const uint32_t code = next_character(&at, 0xfffd);
        Stamp *stamp = letter(canvas, stroke->face, code, font_size(canvas, stroke->face));
        press(canvas, stamp,
              (Box){x, y + (stroke->box.h - stamp->height) / 2, stamp->width, stamp->height},
              colour, stroke->opacity, 0);
        x += stamp->advance;
    }
}

static void draw_text(Canvas *canvas, const Stroke *stroke) {
    int reach = GREATER((int)canvas->scale, 1);
    for (int i = 0; stroke->outlined && i < 9; i++)
        write_line(canvas, stroke, stroke->box.x + (i % 3 - 1) * reach,
                   stroke->box.y + (i / 3 - 1) * reach, BACKGROUND);
    write_line(canvas, stroke, stroke->box.x, stroke->box.y, stroke->colour);
}

static Box scaled(Box box, int width, int height, float scale) {
    width = (int)((float)width * scale);
    height = (int)((float)height * scale);
    return (Box){box.x + (box.w - width) / 2, box.y + (box.h - height) / 2, width, height};
}

static bool lies_within(const SDL_Rect *piece, const SDL_Surface *image) {
    return piece->x >= 0 && piece->y >= 0 && piece->w > 0 && piece->h > 0 &&
           piece->x <= image->w - piece->w && piece->y <= image->h - piece->h;
}

static bool draw_sprite(Canvas *canvas, const Stroke *stroke) {
    const Sprite *sprite = &stroke->sprite;
    Image *image = sprite->sheet ? art_sheet(&canvas->art, sprite->sheet) : NULL;
    if (!image)
        return false;
    int size = sprite->sheet->size;
    StampKey key = {image->digest, {sprite->column * size, sprite->row * size, size, size},
                    stroke->box.w, stroke->box.h,
                    STAMP_PIECE,   .flags = stroke->mirrored ? TW_FLIP_ACROSS : 0};
    if (!lies_within(&key.piece, image->surface)) {
        const Decl *decl = &stroke->visual->decl;
        if (!image->outrun)
            notices_add(canvas->art.problems, true,
                        "%s:%d: the visual '%s' needs the tile %d,%d, but the sheet '%s' has %d by "
                        "%d; count from 0",
                        decl->origin.file, decl->origin.line, decl->name, sprite->column,
                        sprite->row, sprite->sheet->decl.name, image->surface->w / size,
                        image->surface->h / size);
        image->outrun = true;
        return false;
    }
    const Box box = scaled(stroke->box, stroke->box.w, stroke->box.h, stroke->scale);
    press(canvas, stamp_for(&canvas->stamps, &key, image->surface), box, 0xffffff, stroke->opacity,
          stroke->angle);
    key.flags |= STAMP_SILHOUETTE;
    if (stroke->glow > 0)
        press(canvas, stamp_for(&canvas->stamps, &key, image->surface), box, stroke->tint,
              stroke->glow * stroke->opacity, stroke->angle);
    return true;
}

static void draw_glyph(Canvas *canvas, const Stroke *stroke) {
    const Visual *visual = stroke->visual;
    const Box box = stroke->box;
    const Box own = scaled(box, box.w, box.h, stroke->scale);
    uint32_t colour = colour_mix(stroke->colour, stroke->tint, stroke->glow);
    if (visual && visual->ground != TW_NO_COLOUR)
        fill(canvas, own, visual->ground, stroke->opacity);
    if (visual && visual->shape) {
        const StampKey key = {visual->shape, .width = box.w, .sort = STAMP_SHAPE};
        press(canvas, stamp_for(&canvas->stamps, &key, NULL), own, colour, stroke->opacity, 0);
        colour = visual->shape == SHAPE_RING ? colour : colour_mix(colour, BACKGROUND, 0.8F);
    }
    const char *label = visual ? visual->label : stroke->text;
    uint32_t code;
    if (!label || !utf8_read(label, &code) || code <= ' ')
        return;
    Stamp *stamp = letter(canvas, FACE_BOLD, code, GREATER(box.h * 5 / 8, 1));
    press(canvas, stamp, scaled(box, stamp->width, stamp->height, stroke->scale), colour,
          stroke->opacity, 0);
}

/* Narrows a stretch of the screen, and the stretch of a stamp that fills it, to what is in view. */
static void crop(int room, int *start, int *length, int *first, int *count) {
    int64_t whole = *length;
    int64_t all = *count;
    int64_t from = LESSER(GREATER(-(int64_t)*start, 0) * all / whole, all);
    int64_t to = LESSER(GREATER(room - (int64_t)*start, 0) * all / whole + 1, all);
    *start += (int)(from * whole / all);
    *length = (int)(to * whole / all - from * whole / all);
    *first = (int)from;
    *count = (int)(to - from);
}

/* SDL would stretch all of it, in memory, before it looked at how much is on the screen. */
static void press_in_view(const Canvas *canvas, Stamp *stamp, Box box, float opacity) {
    SDL_Rect view;
    SDL_Rect piece = {0, 0, stamp->width, stamp->height};
    if (!stamp->texture)
        return;
    SDL_RenderGetViewport(canvas->renderer, &view);
    crop(view.w, &box.x, &box.w, &piece.x, &piece.w);
    crop(view.h, &box.y, &box.h, &piece.y, &piece.h);
    press_piece(canvas, stamp, &piece, box, 0xffffff, opacity, 0);
}

static void draw_tile(Canvas *canvas, const Stroke *stroke, const Image *image) {
    const tw_tile *tile = stroke->tile;
    const StampKey key = {image->digest,
                          {tile->left, tile->top, tile->columns, tile->rows},
                          LESSER(stroke->box.w, LARGEST_STAMP),
                          LESSER(stroke->box.h, LARGEST_STAMP),
                          STAMP_PIECE,
                          tile->flags & ~(uint32_t)STAMP_SILHOUETTE,
                          tile->key,
                          tile->tint};
    if (!lies_within(&key.piece, image->surface) || key.width <= 0 || key.height <= 0)
        return;
    Stamp *stamp = stamp_for(&canvas->stamps, &key, image->surface);
    /* SDL turns the whole of a piece in memory, so a huge one stays upright. */
    if (stroke->angle != 0 && key.width == stroke->box.w && key.height == stroke->box.h)
        press(canvas, stamp, stroke->box, 0xffffff, stroke->opacity, stroke->angle);
    else
        press_in_view(canvas, stamp, stroke->box, stroke->opacity);
}

void canvas_draw(Canvas *canvas, const Strokes *strokes) {
    SDL_SetRenderDrawColor(canvas->renderer, BACKGROUND >> 16, BACKGROUND >> 8 & 0xff,
                           BACKGROUND & 0xff, 255);
    SDL_RenderClear(canvas->renderer);
    EACH (stroke, *strokes) {
        const Image *image = stroke->tile ? art_file(&canvas->art, stroke->tile->image) : NULL;
        if (image)
            draw_tile(canvas, stroke, image);
        else if (stroke->sort == STROKE_FILL)
            fill(canvas, stroke->box, stroke->colour, stroke->opacity);
        else if (stroke->sort == STROKE_PLATE)
            draw_plate(canvas, stroke);
        else if (stroke->sort == STROKE_TEXT)
            draw_text(canvas, stroke);
        else if (stroke->sort == STROKE_FIGURE && !draw_sprite(canvas, stroke))
            draw_glyph(canvas, stroke);
    }
}
