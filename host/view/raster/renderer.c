#include "view/raster/renderer.h"

#include <math.h>

enum { LARGEST_TEXTURE = 4096 };

static Font renderer_font(const Renderer *renderer, Face face) {
    static const float points[FACE_COUNT] = {14, 11, 14, 20, 28, 13, 52};
    return (Font){face, (int)lroundf(points[face] * renderer->metrics.scale)};
}

static int text_width(Screen *screen, Face face, const char *text) {
    Renderer *renderer = (Renderer *)screen;
    return lines_text_width(&renderer->lines, renderer_font(renderer, face), text);
}

static size_t line_length(Screen *screen, Face face, const char *text, int room, bool by_words) {
    Renderer *renderer = (Renderer *)screen;
    return lines_first_length(&renderer->lines, renderer_font(renderer, face), text, room,
                              by_words);
}

static tw_extent image_extent(Screen *screen, const char *path) {
    const Image *image = image_of_file(&((Renderer *)screen)->images, path);
    return image ? (tw_extent){image->bitmap.width, image->bitmap.height} : (tw_extent){0};
}

void renderer_open(Renderer *renderer, Device *device) {
    renderer->screen.text_width = text_width;
    renderer->screen.line_length = line_length;
    renderer->screen.image_extent = image_extent;
    renderer->device = renderer->lines.device = device;
    renderer->images = (ImageCache){device, .problems = &renderer->screen.problems};
    textures_open(&renderer->textures, device);
}

void renderer_close(Renderer *renderer) {
    textures_close(&renderer->textures);
    images_close(&renderer->images);
}

Metrics renderer_resize(Renderer *renderer, int width, int height, float scale) {
    renderer->metrics = (Metrics){width, height, .scale = scale};
    for (Face face = 0; face < FACE_COUNT; face++)
        renderer->metrics.line[face] = renderer_font(renderer, face).size * 4 / 3 + 1;
    return renderer->metrics;
}

bool renderer_refresh(Renderer *renderer) {
    const bool changed = images_refresh(&renderer->images);
    if (changed)
        textures_drop(&renderer->textures);
    return changed;
}

static void fill(const Renderer *renderer, Box box, uint32_t colour, float opacity) {
    renderer->device->fill(renderer->device, box, colour, opacity);
}

static void blit(const Renderer *renderer, Texture *texture, Box box, uint32_t colour,
                 float opacity, float angle) {
    if (texture->handle && colour != TW_NO_COLOUR)
        renderer->device->copy(renderer->device, texture,
                               (Box){0, 0, texture->width, texture->height}, box,
                               (Paint){colour, opacity, angle});
}

static bool fits_texture(Box box) { return box.w <= LARGEST_TEXTURE && box.h <= LARGEST_TEXTURE; }

/* All that a stroke covers of a box. */
static void fill_stroke(Renderer *renderer, const Stroke *stroke, Box box, uint32_t colour) {
    if (!stroke->facet) {
        fill(renderer, box, colour, stroke->opacity);
    } else if (renderer->device->slow_to_call && fits_texture(stroke->box)) {
        TextureKey key = {SHAPE_NONE, .width = stroke->box.w, .height = stroke->box.h,
                          .sort = TEXTURE_SHAPE};
        blit(renderer, texture_for(&renderer->textures, &key, NULL, stroke->facet), box, colour,
             stroke->opacity, 0);
    } else {
        for (int y = GREATER(-box.y, 0); y < LESSER(box.h, renderer->metrics.height - box.y); y++) {
            const Box row = outline_row(&stroke->facet->outline, y);
            if (row.w)
                fill(renderer, (Box){box.x + row.x, box.y + y, row.w, 1}, colour, stroke->opacity);
        }
    }
}

static void draw_plate(const Renderer *renderer, const Stroke *stroke) {
    const Box box = stroke->box;
    int edge = GREATER((int)renderer->metrics.scale, 1);
    for (int ring = 0; ring < 2; ring++)
        for (int step = ring; step <= 2 - ring; step++)
            fill(renderer,
                 (Box){box.x + step * edge, box.y + (2 - step) * edge, box.w - 2 * step * edge,
                       box.h - 2 * (2 - step) * edge},
                 ring ? stroke->colour : stroke->tint, 1);
}

static void draw_text(Renderer *renderer, const Stroke *stroke) {
    const Font font = renderer_font(renderer, stroke->face);
    Texture *texture = texture_of_text(&renderer->textures, font, stroke->text);
    const Box box = {stroke->box.x - font_margin(font),
                     stroke->box.y + (stroke->box.h - texture->height) / 2, texture->width,
                     texture->height};
    const int reach = GREATER((int)renderer->metrics.scale, 1);
    for (int i = 0; stroke->outlined && i < 9; i++)
        blit(renderer, texture,
             (Box){box.x + (i % 3 - 1) * reach, box.y + (i / 3 - 1) * reach, box.w, box.h},
             renderer->screen.background, stroke->opacity, 0);
    blit(renderer, texture, box, stroke->colour, stroke->opacity, 0);
}

static Box scaled(Box box, int width, int height, float scale) {
    width = (int)((float)width * scale);
    height = (int)((float)height * scale);
    return (Box){box.x + (box.w - width) / 2, box.y + (box.h - height) / 2, width, height};
}

static bool draw_sprite(Renderer *renderer, const Stroke *stroke) {
    const Sprite *sprite = &stroke->sprite;
    Image *image = sprite->sheet ? image_of_sheet(&renderer->images, sprite->sheet) : NULL;
    if (!image)
        return false;
    const tw_extent tile = sprite->sheet->tile;
    TextureKey key = {image->digest,
                      sprite_piece(*sprite),
                      LESSER(stroke->box.w, LARGEST_TEXTURE),
                      LESSER(stroke->box.h, LARGEST_TEXTURE),
                      TEXTURE_PIECE,
                      .flags = (stroke->mirrored ? TW_FLIP_ACROSS : 0) |
                               (sprite->sheet->smooth ? TEXTURE_SMOOTH : 0),
                      .key = renderer->screen.background,
                      .shade = alpha_of(stroke->shade)};
    const Facet *facet = fits_texture(stroke->box) ? stroke->facet : NULL;
    if (!image_holds(image, key.piece)) {
        const Decl *decl = stroke->visual ? &stroke->visual->decl : NULL; /* a thumbnail has none */
        if (decl && !image->told_overrun)
            notices_add(renderer->images.problems, true,
                        "%s:%d: the visual '%s' needs the tile %d,%d, but the sheet '%s' has %d by "
                        "%d; count from 0",
                        decl->origin.file, decl->origin.line, decl->name, sprite->column,
                        sprite->row, sprite->sheet->decl.name, image->bitmap.width / tile.width,
                        image->bitmap.height / tile.height);
        image->told_overrun = true;
        return false;
    }
    const Box box = scaled(stroke->box, stroke->box.w, stroke->box.h, stroke->scale);
    blit(renderer, texture_for(&renderer->textures, &key, &image->bitmap, facet), box, 0xffffff,
         stroke->opacity, stroke->angle);
    key.flags |= TEXTURE_SILHOUETTE;
    if (stroke->glow > 0)
        blit(renderer, texture_for(&renderer->textures, &key, &image->bitmap, facet), box,
             stroke->tint, stroke->glow * stroke->opacity, stroke->angle);
    return true;
}

static void draw_glyph(Renderer *renderer, const Stroke *stroke) {
    const Visual *visual = stroke->visual;
    const Box box = stroke->box;
    const Box own = scaled(box, box.w, box.h, stroke->scale);
    uint32_t colour = colour_mix(colour_mix(stroke->colour, stroke->tint, stroke->glow),
                                 renderer->screen.background, stroke->shade);
    if (visual && visual->ground != TW_NO_COLOUR)
        fill_stroke(renderer, stroke, own,
                    colour_mix(visual->ground, renderer->screen.background, stroke->shade));
    if (visual && visual->shape && fits_texture(box)) {
        TextureKey key = {visual->shape, .width = box.w, .height = box.h, .sort = TEXTURE_SHAPE};
        blit(renderer, texture_for(&renderer->textures, &key, NULL, stroke->facet), own, colour,
             stroke->opacity, 0);
        colour = visual->shape == SHAPE_RING
                     ? colour
                     : colour_mix(colour, renderer->screen.background, 0.8F);
    }
    const char *label = visual ? visual->label : stroke->text;
    uint32_t code;
    if (!label || !utf8_read(label, &code) || code <= ' ')
        return;
    char letter[5] = "";
    memcpy(letter, label, utf8_read(label, &code));
    const Font font = {FACE_BOLD,
                       GREATER(LESSER(LESSER(box.w, box.h), LARGEST_TEXTURE) * 5 / 8, 1)};
    Texture *texture = texture_of_text(&renderer->textures, font, letter);
    blit(renderer, texture, scaled(box, texture->width, texture->height, stroke->scale), colour,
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
static void blit_cropped(const Renderer *renderer, Texture *texture, Box box, float opacity) {
    Box piece = {0, 0, texture->width, texture->height};
    if (!texture->handle)
        return;
    crop(renderer->metrics.width, &box.x, &box.w, &piece.x, &piece.w);
    crop(renderer->metrics.height, &box.y, &box.h, &piece.y, &piece.h);
    renderer->device->copy(renderer->device, texture, piece, box, (Paint){0xffffff, opacity, 0});
}

static void draw_tile(Renderer *renderer, const Stroke *stroke, const Image *image) {
    const tw_tile *tile = stroke->tile;
    TextureKey key = {image->digest,
                      {tile->left, tile->top, tile->columns, tile->rows},
                      LESSER(stroke->box.w, LARGEST_TEXTURE),
                      LESSER(stroke->box.h, LARGEST_TEXTURE),
                      TEXTURE_PIECE,
                      tile->flags & ~(uint32_t)(TEXTURE_SILHOUETTE | TEXTURE_SMOOTH),
                      tile->key,
                      .tint = tile->tint};
    if (!image_holds(image, key.piece) || key.width <= 0 || key.height <= 0 ||
        (stroke->facet && !fits_texture(stroke->box)))
        return;
    Texture *texture = texture_for(&renderer->textures, &key, &image->bitmap, stroke->facet);
    /* SDL turns the whole of a piece in memory, so a huge one stays upright. */
    if (stroke->angle != 0 && fits_texture(stroke->box))
        blit(renderer, texture, stroke->box, 0xffffff, stroke->opacity, stroke->angle);
    else
        blit_cropped(renderer, texture, stroke->box, stroke->opacity);
}

void renderer_draw(Renderer *renderer, const Strokes *strokes) {
    fill(renderer, (Box){0, 0, renderer->metrics.width, renderer->metrics.height},
         renderer->screen.background, 1);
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
