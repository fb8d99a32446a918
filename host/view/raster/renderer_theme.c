/* What a device takes from the theme: its fonts and its icon. */
#include "base/hash.h"
#include "os/file.h"
#include "view/raster/renderer.h"

enum { ICON_SIZE = 192 };

static bool is_title(Face face) { return face == FACE_TITLE || face == FACE_DISPLAY; }

const char *face_families(const Theme *theme, Face face) {
    const char *own = is_title(face) ? theme->title_font : theme->font;
    return face == FACE_MONO ? "monospace" : own ? own : is_title(face) ? "serif" : "sans-serif";
}

bool face_is_bold(Face face) { return is_title(face) || face == FACE_BOLD || face == FACE_LOUD; }

void renderer_forget_text(Renderer *renderer) {
    textures_drop(&renderer->textures);
    memset(renderer->lines.lines, 0, sizeof renderer->lines.lines);
}

bool renderer_set_theme(Renderer *renderer, const Theme *theme) {
    const char *const families[] = {face_families(theme, FACE_BODY),
                                    face_families(theme, FACE_TITLE)};
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        digest = hash_pair(digest, hash_bytes(families[i], strlen(families[i])), i);
    EACH (path, theme->font_files)
        digest = hash_pair(digest, hash_bytes(*path, strlen(*path)), file_version(*path));
    if (digest == renderer->fonts_digest)
        return false;
    renderer->fonts_digest = digest;
    renderer_forget_text(renderer);
    return true;
}

Bitmap renderer_new_icon(Renderer *renderer, const Theme *theme) {
    const Sprite sprite = theme->icon ? theme->icon->sprite : (Sprite){0};
    const Image *image = sprite.sheet ? image_of_sheet(&renderer->images, sprite.sheet) : NULL;
    if (!image)
        return (Bitmap){0};
    const Box piece = sprite_piece(sprite);
    const uint64_t digest =
        hash_pair(image->digest, image->version, hash_bytes(&piece, sizeof piece));
    if (digest == renderer->icon_digest || !image_holds(image, piece))
        return (Bitmap){0};
    renderer->icon_digest = digest;
    const int side = GREATER(piece.w, piece.h);
    const TextureKey key = {.piece = piece,
                            .width = GREATER(ICON_SIZE * piece.w / side, 1),
                            .height = GREATER(ICON_SIZE * piece.h / side, 1)};
    return picture_render(&key, &image->bitmap, NULL, &(bool){false});
}
