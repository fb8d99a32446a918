#include "open_game/art_files.h"

#include "content/art.h"
#include "os/file.h"

static void add(Words *paths, const Asset *asset, Origin origin, Arena *arena, Report *report) {
    if (!asset->bytes && file_require(asset->path, origin, report))
        VEC_PUSH_IN(arena, *paths, asset->path);
}

Words art_files(const Catalog *catalog, Arena *arena, Report *report) {
    Words paths = {0};
    EACH_DECL (const Sheet, sheet, catalog, SPACE_SHEET)
        add(&paths, &sheet->asset, sheet->decl.origin, arena, report);
    EACH_DECL (const Sound, sound, catalog, SPACE_SOUND)
        add(&paths, &sound->asset, sound->decl.origin, arena, report);
    EACH_DECL (const Sound, music, catalog, SPACE_MUSIC)
        add(&paths, &music->asset, music->decl.origin, arena, report);
    EACH (font, catalog_content(catalog)->theme.font_files)
        add(&paths, &(Asset){.path = *font}, (Origin){"[theme] font_files", 0}, arena, report);
    return paths;
}
