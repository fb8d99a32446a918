/* [sheet], [sound] and [music]: where a game's or a mod's art is. */
#include "base/hash.h"
#include "base/path.h"
#include "content/confine.h"
#include "content/section_readers.h"

#include <endian.h>

static Asset held_asset(const char *name, const void *bytes, size_t size) {
    return (Asset){name, bytes, size, hash_bytes(bytes, size)};
}

Asset asset_named(Catalog *catalog, const char *name) {
    Arena *arena = &catalog->arena;
    const char *ini = catalog->origin.file;
    EACH_DECL (const Plugin, plugin, catalog, SPACE_PLUGIN) {
        const char *rest = after_prefix(ini, plugin->loaded.file);
        if (!rest || *rest != '(')
            continue;
        Nearest nearest = {.wrong = name};
        EACH (file, plugin->loaded.files) {
            if (same(file->name, name))
                return held_asset(name, arena_copy(arena, file->bytes, file->size), file->size);
            nearest_offer(&nearest, file->name);
        }
        catalog_error(catalog, "the plugin embeds no file called '%s'; %s", name,
                      nearest_hint(&nearest, arena, "add it with TW_EMBED"));
        return (Asset){0};
    }
    const char *path =
        catalog->origin.line ? path_join(arena, path_folder(arena, ini), name) : name;
    if (!confine_path(catalog, name, path))
        return (Asset){0};
    return (Asset){.path = path, .digest = hash_bytes(path, strlen(path))};
}

static Asset read_file_key(Catalog *catalog, const Section *section) {
    const char *name = section_text(catalog, section, "file");
    if (name)
        return asset_named(catalog, name);
    catalog->origin = section->origin;
    catalog_error(catalog, "'%s' names no file; add 'file = PATH'", section->name);
    return (Asset){0};
}

/* By ASCII character: 0xAARRGGBB, and above that a bit for being given. */
typedef uint64_t Palette[128];

static void read_palette(Catalog *catalog, const IniEntry *entry, Palette palette) {
    Words pairs = split(&catalog->arena, entry->value, " \t,");
    EACH (pair, pairs) {
        IniEntry colour = {"a palette's colour", *pair + 2, INI_SET, entry->origin};
        tw_value value;
        if ((*pair)[1] != ':' || (unsigned char)**pair >= sizeof(Palette) / sizeof *palette)
            catalog_error(catalog, "'%s' is no part of a palette; write such as r:#d04030", *pair);
        else if (entry_value(catalog, &colour, "colour", &value))
            palette[(unsigned char)**pair] =
                1ULL << 32 | (value == TW_NO_COLOUR ? 0 : 0xff000000U | (uint64_t)value);
    }
}

static void read_rows(Catalog *catalog, const Section *section, Sheet *sheet) {
    size_t errors = catalog->report->count;
    Palette palette = {0};
    VEC(uint32_t) pixels = {0};
    EACH (entry, section->entries) {
        catalog->origin = entry->origin;
        if (same(entry->key, "palette"))
            read_palette(catalog, entry, palette);
    }
    EACH (entry, section->entries) {
        if (!same(entry->key, "row"))
            continue;
        catalog->origin = entry->origin;
        size_t width = strlen(entry->value);
        pixels.count = entry->op == INI_SET ? 0 : pixels.count;
        sheet->width = pixels.count ? sheet->width : (int32_t)LESSER(width, LONGEST_SIDE);
        if (!width || width != (size_t)sheet->width)
            catalog_error(catalog, "this row has %zu pixels and the first has %d; make them agree",
                          width, sheet->width);
        for (const unsigned char *at = (const unsigned char *)entry->value; *at; at++) {
            if (*at >= COUNT_OF(palette) || !palette[*at]) {
                catalog_error(catalog, "pixel %td of this row is not in the palette; add it there",
                              (const char *)at - entry->value + 1);
                break;
            }
            VEC_PUSH_IN(&catalog->arena, pixels, (uint32_t)palette[*at]);
        }
    }
    sheet->asset = held_asset(section->name, pixels.items, pixels.count * sizeof(uint32_t));
    sheet->asset.digest += (uint64_t)sheet->width;
    if (catalog->report->count == errors && sheet->width) {
        sheet->columns = sheet->width / sheet->tile.width;
        sheet->rows = (int32_t)(pixels.count / (size_t)sheet->width) / sheet->tile.height;
    }
}

/* Reads the size from the header. Another format, or a missing file, is left to the window. */
static void measure_png(const FileAccess *files, Sheet *sheet) {
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    const Asset *asset = &sheet->asset;
    struct {
        char start[sizeof start - 1];
        uint32_t width, height;
    } header = {0};
    const bool whole =
        asset->bytes ? asset->size >= sizeof header
                     : asset->path && files->file_read_start(asset->path, &header, sizeof header);
    if (whole && asset->bytes)
        memcpy(&header, asset->bytes, sizeof header);
    if (!whole || memcmp(header.start, start, sizeof header.start) != 0)
        return;
    sheet->columns = (int32_t)(be32toh(header.width) & INT32_MAX) / sheet->tile.width;
    sheet->rows = (int32_t)(be32toh(header.height) & INT32_MAX) / sheet->tile.height;
}

/* The sheet has been measured in tiles of one pixel. */
static void make_one_tile(Catalog *catalog, Sheet *sheet, Origin origin) {
    catalog->origin = origin;
    if (sheet->columns < 1 || sheet->rows < 1 ||
        GREATER(sheet->columns, sheet->rows) > LARGEST_TILE) {
        catalog_error(catalog,
                      "'whole' needs a PNG that can be read, of at most %d pixels a side; mend the "
                      "file, or give WIDTHxHEIGHT",
                      LARGEST_TILE);
        return;
    }
    sheet->tile = (tw_extent){sheet->columns, sheet->rows};
    sheet->columns = sheet->rows = 1;
}

void sheet_declare(Catalog *catalog, const Section *section) {
    Sheet *sheet = DECLARE(catalog, SPACE_SHEET, section->name, Sheet, 0);
    section_assign(catalog, section, NULL, "file size cell smooth palette row");
    const IniEntry *size = section_last(section, "size");
    const bool whole = size && strcasecmp(size->value, "whole") == 0;
    sheet->tile =
        whole ? (tw_extent){1, 1} : section_size(catalog, section, "size", 1, LARGEST_TILE, 16);
    sheet->tile.height = sheet->tile.height ? sheet->tile.height : sheet->tile.width;
    sheet->cell = (int32_t)section_value(catalog, section, "cell", "int 1..4096", 0);
    sheet->smooth = section_value(catalog, section, "smooth", "bool", false);
    sheet->columns = sheet->rows = -1;
    if (section_last(section, "row") > section_last(section, "file")) {
        read_rows(catalog, section, sheet);
    } else {
        sheet->asset = read_file_key(catalog, section);
        measure_png(catalog_content(catalog)->files, sheet);
    }
    if (whole)
        make_one_tile(catalog, sheet, size->origin);
}

void sound_declare(Catalog *catalog, const Section *section) {
    Sound *sound = DECLARE(catalog, SPACE_SOUND, section->name, Sound, 0);
    section_assign(catalog, section, NULL, "file volume");
    sound->volume = (int32_t)section_value(catalog, section, "volume", "int 0..100", 100);
    sound->asset = read_file_key(catalog, section);
}

void music_declare(Catalog *catalog, const Section *section) {
    Sound *music = DECLARE(catalog, SPACE_MUSIC, section->name, Sound, 0);
    section_assign(catalog, section, NULL, "file volume fade loop");
    music->volume = (int32_t)section_value(catalog, section, "volume", "int 0..100", 100);
    music->fade = (int32_t)section_value(catalog, section, "fade", "int 0..10000", 1000);
    music->loops = section_value(catalog, section, "loop", "bool", true);
    music->asset = read_file_key(catalog, section);
}
