/* A file is named from a root: the game's folder, or the folder of a file that INI names by an
 * absolute path. Each root is put under as many folders called "_" as its paths climb out of. */
#include "os/file.h"
#include "packaging/shipment.h"

/* What follows the folder in a path, as text; or null. */
static const char *below(const char *path, const char *folder) {
    const char *rest = after_prefix(path, folder);
    return same(folder, "/") ? rest : rest && *rest == '/' ? rest + 1 : NULL;
}

typedef struct Rooted {
    ShippedFile *file;
    const char *root, *rest;
    size_t depth; /* how many folders its place is in */
} Rooted;

typedef VEC(Rooted) RootedFiles;

/* The shortest root, so that an INI file and all that it names have the same. */
static Rooted find_root(const Shipment *s, ShippedFile *file) {
    if (below(file->source, s->folder))
        return (Rooted){file, s->folder, below(file->source, s->folder), 0};
    const char *root = path_folder(s->arena, file->source);
    EACH (other, s->files) {
        const char *folder = other->place ? root : path_folder(s->arena, other->source);
        root = below(root, folder) ? folder : root;
    }
    const char *game = path_folder(s->arena, s->folder);
    return same(root, game) || below(root, game)
               ? (Rooted){file, s->folder, below(file->source, game), 0}
               : (Rooted){file, root, below(file->source, root), 0};
}

/* Follows a relative path from the folders in `steps`, and returns how far it tried to climb above
 * the first. `left`, unless null, gets each folder that it climbed out of. */
static size_t follow(Arena *arena, Words *steps, const char *path, Words *left) {
    size_t above = 0;
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        const char *name = arena_slice(arena, path, length);
        const char *here = steps->count ? steps->items[steps->count - 1] : ".";
        if (same(name, "..") && left)
            words_add_new(arena, left, here);
        if (same(name, "..") && steps->count)
            steps->count--;
        else if (same(name, ".."))
            above++;
        else if (!same(name, "."))
            VEC_PUSH_IN(arena, *steps, path_join(arena, here, name));
    }
    return above;
}

static const char *repeated(Arena *arena, const char *step, size_t count) {
    return count ? arena_format(arena, "%s%s", step, repeated(arena, step, count - 1)) : "";
}

static void place_root(Shipment *s, const RootedFiles *files, const char *root, size_t number,
                       Words *left) {
    Arena *arena = s->arena;
    size_t climb = 0;
    EACH (each, *files) {
        const size_t own =
            same(each->root, root) ? follow(arena, &(Words){0}, each->rest, NULL) : 0;
        climb = GREATER(climb, own);
    }
    const char *padding = repeated(arena, "_/", climb);
    const char *place = same(root, s->folder)
                            ? arena_format(arena, "games/%s%s", padding, s->lasting_name)
                            : arena_format(arena, "included/%zu/%s_", number, padding);
    EACH (each, *files) {
        if (!same(each->root, root))
            continue;
        Words steps = {0};
        follow(arena, &steps, arena_format(arena, "%s/%s", place, each->rest), left);
        each->depth = steps.count - 1;
        each->file->place = steps.count ? steps.items[each->depth] : place;
    }
}

/* Replaces a path wherever it starts a value, or an item of a list. */
static void replace_path(Text *text, const char *old, const char *replacement) {
    Text result = {0};
    const char *rest = text_string(text);
    for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old)) {
        text_bytes(&result, rest, (size_t)(at - rest));
        text_add(&result, at > text->items && strchr("=, \t\"'", at[-1]) ? replacement : old);
    }
    text_add(&result, rest);
    VEC_FREE(*text);
    *text = result;
}

static void replace_absolute_paths(Shipment *s, const Rooted *ini, const Rooted *game,
                                   const ShippedFiles *absolute) {
    Text text = {0};
    file_read_text(ini->file->source, &text, s->report);
    const char *before = arena_string(s->arena, text_string(&text));
    EACH (file, *absolute) {
        const size_t depth = (file->from_game ? game : ini)->depth;
        replace_path(&text, file->source,
                     arena_format(s->arena, "%s%s", repeated(s->arena, "../", depth), file->place));
    }
    char *after = arena_take_text(s->arena, &text);
    if (!same(before, after))
        ini->file->bytes = (Text){after, strlen(after), 0};
}

static bool is_notice(Arena *arena, const char *path) {
    static const char *const starts[] = {"licence", "license", "copying", "ofl", "credits"};
    const char *name = lower_case(arena_string(arena, path_name(path)));
    bool named = false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        named |= after_prefix(name, starts[i]) != NULL;
    return named && file_exists(path) &&
           (!strchr(name, '.') || ends_with(name, ".txt") || ends_with(name, ".md"));
}

static void add_notices_beside(Shipment *s, const ShippedFile *file, Words *folders) {
    const char *place = path_folder(s->arena, file->place);
    if (!words_add_new(s->arena, folders, place))
        return;
    const Words paths = folder_list(s->arena, path_folder(s->arena, file->source), "");
    EACH (path, paths)
        if (is_notice(s->arena, *path))
            VEC_PUSH_IN(
                s->arena, s->notices,
                (ShippedFile){*path, .place = path_join(s->arena, place, path_name(*path))});
}

static int compare_places(const void *a, const void *b) {
    const ShippedFile *one = a, *other = b;
    const int order = strcmp(one->place, other->place);
    return order ? order : COMPARE(other->bytes.count, one->bytes.count);
}

/* Through links, two files can come to one place. */
static void drop_repeats(Shipment *s) {
    VEC_SORT(s->files, compare_places);
    size_t kept = 0;
    EACH (file, s->files) {
        const ShippedFile *last = kept ? &s->files.items[kept - 1] : NULL;
        if (!last || !same(last->place, file->place))
            s->files.items[kept++] = *file;
        else if (!same(path_real(s->arena, last->source), path_real(s->arena, file->source)))
            report_add(s->report, (Origin){file->source, 0},
                       "would take the place of %s in the export; rename one", last->source);
    }
    s->files.count = kept;
}

bool shipment_lay_out(Shipment *s) {
    Arena *arena = s->arena;
    Words roots = {0}, left = {0}, folders = {0};
    RootedFiles rooted = {0};
    ShippedFiles absolute = {0};
    EACH (file, s->files)
        if (!file->place)
            VEC_PUSH_IN(arena, rooted, find_root(s, file));
    EACH (each, rooted)
        if (words_add_new(arena, &roots, each->root))
            place_root(s, &rooted, each->root, roots.count - 1, &left);
    s->game_place = s->files.items[0].place;
    EACH (each, rooted) {
        add_notices_beside(s, each->file, &folders);
        if (!below(each->file->source, s->folder))
            VEC_PUSH_IN(arena, absolute, *each->file);
    }
    EACH (each, rooted)
        if (each->file->names_paths && absolute.count)
            replace_absolute_paths(s, each, rooted.items, &absolute);
    /* "art/../a.png" leads nowhere unless there is a folder "art". */
    EACH (folder, left)
        VEC_PUSH_IN(arena, s->files,
                    (ShippedFile){"", path_join(arena, *folder, ".keep"), .bytes = {"\n", 1, 0}});
    drop_repeats(s);
    return !s->report->count;
}
