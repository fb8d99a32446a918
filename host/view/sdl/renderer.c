#include "view/sdl/renderer.h"

#include <math.h>

enum { LARGEST_TEXTURE = 4096 };

static int font_size(const Renderer *renderer, Face face) {
    static const float points[FACE_COUNT] = {14, 11, 14, 20, 28, 13, 52};
    return (int)lroundf(points[face] * renderer->scale);
}

int renderer_line_height(const Renderer *renderer, Face face) {
    return font_size(renderer, face) * 4 / 3 + 1;
}

Font renderer_font(const Renderer *renderer, Face face) {
    return (Font){face, font_size(renderer, face)};
}

static Uint8 alpha_of(float opacity) {
    return opacity >= 1 ? 255 : opacity > 0 ? (Uint8)(opacity * 255) : 0;
}

static void fill(const Renderer *renderer, Box box, uint32_t colour, float opacity) {
    SDL_SetRenderDrawBlendMode(renderer->sdl,
                               opacity < 1 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(renderer->sdl, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                           (Uint8)colour, alpha_of(opacity));
    SDL_RenderFillRect(renderer->sdl, &(const SDL_Rect){box.x, box.y, box.w, box.h});
}

/* All that a stroke covers of a box: with a facet, row by row. */
static void fill_stroke(const Renderer *renderer, const Stroke *stroke, Box box, uint32_t colour) {
    if (!stroke->facet) {
        fill(renderer, box, colour, stroke->opacity);
        return;
    }
    SDL_Rect view;
    SDL_RenderGetViewport(renderer->sdl, &view);
    for (int y = GREATER(-box.y, 0); y < LESSER(box.h, view.h - box.y); y++) {
        const Box row = outline_row(&stroke->facet->outline, y);
        if (row.w)
            fill(renderer, (Box){box.x + row.x, box.y + y, row.w, 1}, colour, stroke->opacity);
    }
}

static void draw_plate(const Renderer *renderer, const Stroke *stroke) {
    const Box box = stroke->box;
    int edge = GREATER((int)renderer->scale, 1);
    for (int ring = 0; ring < 2; ring++)
        for (int step = ring; step <= 2 - ring; step++)
            fill(renderer,
                 (Box){box.x + step * edge, box.y + (2 - step) * edge, box.w - 2 * step * edge,
                       box.h - 2 * (2 - step) * edge},
                 ring ? stroke->colour : stroke->tint, 1);
}

static void blit(const Renderer *renderer, CachedTexture *cached, const SDL_Rect *piece, Box box,
                 uint32_t colour, float opacity, float angle) {
    SDL_Texture *texture = cached->texture;
    const SDL_Rect place = {box.x, box.y, box.w, box.h};
    if (!texture || colour == TW_NO_COLOUR)
        return;
    bool plain = cached->opaque && opacity >= 1 && angle == 0;
    uint64_t setting =
        (uint64_t)(1 + plain) << 32 | (uint64_t)alpha_of(opacity) << 24 | (colour & 0xffffff);
    if (setting != cached->setting) {
        SDL_SetTextureBlendMode(texture, plain ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        SDL_SetTextureColorMod(texture, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour);
        SDL_SetTextureAlphaMod(texture, alpha_of(opacity));
        cached->setting = setting;
    }
    if (angle == 0)
        SDL_RenderCopy(renderer->sdl, texture, piece, &place);
    else
        SDL_RenderCopyEx(renderer->sdl, texture, piece, &place, angle, NULL, SDL_FLIP_NONE);
}

static void draw_text(Renderer *renderer, const Stroke *stroke) {
    const Font font = renderer_font(renderer, stroke->face);
    CachedTexture *cached = texture_of_text(&renderer->textures, font, stroke->text);
    const Box box = {stroke->box.x - fonts_margin(font),
                     stroke->box.y + (stroke->box.h - cached->height) / 2, cached->width,
                     cached->height};
    const int reach = GREATER((int)renderer->scale, 1);
    for (int i = 0; stroke->outlined && i < 9; i++)
        blit(renderer, cached, NULL,
             (Box){box.x + (i % 3 - 1) * reach, box.y + (i / 3 - 1) * reach, box.w, box.h},
             renderer->background, stroke->opacity, 0);
    blit(renderer, cached, NULL, box, stroke->colour, stroke->opacity, 0);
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

static bool fits_texture(Box box) { return box.w <= LARGEST_TEXTURE && box.h <= LARGEST_TEXTURE; }

static bool draw_sprite(Renderer *renderer, const Stroke *stroke) {
    const Sprite *sprite = &stroke->sprite;
    Image *image = sprite->sheet ? image_of_sheet(&renderer->images, sprite->sheet) : NULL;
    if (!image)
        return false;
    const tw_extent tile = sprite->sheet->tile;
    TextureKey key = {
        image->digest,
        {sprite->column * tile.width, sprite->row * tile.height, tile.width, tile.height},
        LESSER(stroke->box.w, LARGEST_TEXTURE),
        LESSER(stroke->box.h, LARGEST_TEXTURE),
        TEXTURE_PIECE,
        .flags = stroke->mirrored ? TW_FLIP_ACROSS : 0,
        .key = renderer->background,
        .shade = alpha_of(stroke->shade)};
    const Facet *facet = fits_texture(stroke->box) ? stroke->facet : NULL;
    if (!lies_within(&key.piece, image->surface)) {
        const Decl *decl = &stroke->visual->decl;
        if (!image->told_overrun)
            notices_add(renderer->images.problems, true,
                        "%s:%d: the visual '%s' needs the tile %d,%d, but the sheet '%s' has %d by "
                        "%d; count from 0",
                        decl->origin.file, decl->origin.line, decl->name, sprite->column,
                        sprite->row, sprite->sheet->decl.name, image->surface->w / tile.width,
                        image->surface->h / tile.height);
        image->told_overrun = true;
        return false;
    }
    const Box box = scaled(stroke->box, stroke->box.w, stroke->box.h, stroke->scale);
    blit(renderer, texture_for(&renderer->textures, &key, image->surface, facet), NULL, box,
         0xffffff, stroke->opacity, stroke->angle);
    key.flags |= TEXTURE_SILHOUETTE;
    if (stroke->glow > 0)
        blit(renderer, texture_for(&renderer->textures, &key, image->surface, facet), NULL, box,
             stroke->tint, stroke->glow * stroke->opacity, stroke->angle);
    return true;
}

static void draw_glyph(Renderer *renderer, const Stroke *stroke) {
    const Visual *visual = stroke->visual;
    const Box box = stroke->box;
    const Box own = scaled(box, box.w, box.h, stroke->scale);
    uint32_t colour = colour_mix(colour_mix(stroke->colour, stroke->tint, stroke->glow),
                                 renderer->background, stroke->shade);
    if (visual && visual->ground != TW_NO_COLOUR)
        fill_stroke(renderer, stroke, own,
                    colour_mix(visual->ground, renderer->background, stroke->shade));
    if (visual && visual->shape && fits_texture(box)) {
        TextureKey key = {visual->shape, .width = box.w, .height = box.h, .sort = TEXTURE_SHAPE};
        blit(renderer, texture_for(&renderer->textures, &key, NULL, stroke->facet), NULL, own,
             colour, stroke->opacity, 0);
        colour =
            visual->shape == SHAPE_RING ? colour : colour_mix(colour, renderer->background, 0.8F);
    }
    const char *label = visual ? visual->label : stroke->text;
    uint32_t code;
    if (!label || !utf8_read(label, &code) || code <= ' ')
        return;
    char letter[5] = "";
    memcpy(letter, label, utf8_read(label, &code));
    const Font font = {FACE_BOLD,
                       GREATER(LESSER(LESSER(box.w, box.h), LARGEST_TEXTURE) * 5 / 8, 1)};
    CachedTexture *cached = texture_of_text(&renderer->textures, font, letter);
    blit(renderer, cached, NULL, scaled(box, cached->width, cached->height, stroke->scale), colour,
         stroke->opacity, 0);
}

/* Along one axis, narrows a range of the screen and the texture that fills it to what is seen. */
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

/* SDL would stretch all of it, in memory, before clipping it to the screen. */
static void blit_cropped(const Renderer *renderer, CachedTexture *cached, Box box, float opacity) {
    SDL_Rect view;
    SDL_Rect piece = {0, 0, cached->width, cached->height};
    if (!cached->texture)
        return;
    SDL_RenderGetViewport(renderer->sdl, &view);
    crop(view.w, &box.x, &box.w, &piece.x, &piece.w);
    crop(view.h, &box.y, &box.h, &piece.y, &piece.h);
    blit(renderer, cached, &piece, box, 0xffffff, opacity, 0);
}

static void draw_tile(Renderer *renderer, const Stroke *stroke, const Image *image) {
    const tw_tile *tile = stroke->tile;
    TextureKey key = {image->digest,
                      {tile->left, tile->top, tile->columns, tile->rows},
                      LESSER(stroke->box.w, LARGEST_TEXTURE),
                      LESSER(stroke->box.h, LARGEST_TEXTURE),
                      TEXTURE_PIECE,
                      tile->flags & ~(uint32_t)TEXTURE_SILHOUETTE,
                      tile->key,
                      .tint = tile->tint};
    if (!lies_within(&key.piece, image->surface) || key.width <= 0 || key.height <= 0 ||
        (stroke->facet && !fits_texture(stroke->box)))
        return;
    CachedTexture *cached = texture_for(&renderer->textures, &key, image->surface, stroke->facet);
    /* SDL turns the whole of a piece in memory, so a huge one stays upright. */
    if (stroke->angle != 0 && fits_texture(stroke->box))
        blit(renderer, cached, NULL, stroke->box, 0xffffff, stroke->opacity, stroke->angle);
    else
        blit_cropped(renderer, cached, stroke->box, stroke->opacity);
}

void renderer_draw(Renderer *renderer, const Strokes *strokes) {
    const uint32_t ground = renderer->background;
    SDL_SetRenderDrawColor(renderer->sdl, (Uint8)(ground >> 16), (Uint8)(ground >> 8),
                           (Uint8)ground, 255);
    SDL_RenderClear(renderer->sdl);
    EACH (stroke, *strokes) {
        const Image *image =
            stroke->tile ? image_of_file(&renderer->images, stroke->tile->image) : NULL;
        if (image)
            draw_tile(renderer, stroke, image);
        else if (stroke->sort == STROKE_FILL)
            fill_stroke(renderer, stroke, stroke->box, stroke->colour);
        else if (stroke->sort == STROKE_PLATE)
            draw_plate(renderer, stroke);
        else if (stroke->sort == STROKE_TEXT)
            draw_text(renderer, stroke);
        else if (stroke->sort == STROKE_FIGURE && !draw_sprite(renderer, stroke))
            draw_glyph(renderer, stroke);
    }
}
