#include "mods/load/own_libraries.h"

#include "os/finished_file.h"

/* Ends the bytes, after the libraries, which are laid out as embedded files. */
typedef struct Footer {
    uint64_t start;
    char mark[8];
} Footer;

static const char mark[sizeof(((Footer *)0)->mark)] = "TWLIBS1";

typedef struct Finder {
    Arena *arena;
    Words *places;
    Report *report;
    double deadline;
    Words names; /* of those found */
    Text found;
    bool unfinished;
} Finder;

/* A process can have only one C library. */
static bool is_of_libc(const char *name) {
    static const char *const stems[] = {"libc.so",       "libm.so", "libdl.so", "librt.so",
                                        "libpthread.so", "ld-",     "ld64."};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (after_prefix(name, stems[i]))
            return true;
    return false;
}

/* Null if it does not start from $ORIGIN. */
static const char *from_origin(Arena *arena, const char *path, const char *origin) {
    const char *rest = after_prefix(path, "$ORIGIN");
    rest = rest ? rest : after_prefix(path, "${ORIGIN}");
    return rest ? arena_format(arena, "%s%s", origin, rest) : NULL;
}

static void add_folders(Arena *arena, const void *bytes, const char *origin, Words *folders) {
    static const int tags[] = {DT_RUNPATH, DT_RPATH};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        const Words lists = elf_dynamic_strings(arena, bytes, tags[i]);
        const Words entries = split(arena, lists.count ? lists.items[0] : NULL, ":");
        EACH (entry, entries)
            if (from_origin(arena, *entry, origin))
                VEC_PUSH_IN(arena, *folders, from_origin(arena, *entry, origin));
    }
    VEC_PUSH_IN(arena, *folders, origin);
    VEC_PUSH_IN(arena, *folders, path_join(arena, origin, "lib"));
}

/* Null if it is left to the system's loader. */
static const char *locate(Finder *finder, const char *name, const Words *folders) {
    EACH (folder, *folders) {
        const char *path = strchr(name, '/') ? from_origin(finder->arena, name, *folder)
                                             : path_join(finder->arena, *folder, name);
        if (path)
            words_add_new(finder->arena, finder->places, path);
        if (path && file_exists(path))
            return path;
    }
    return NULL;
}

static void add_needs(Finder *finder, const Text *bytes, const char *path, const Words *inherited);

static void add_library(Finder *finder, const char *name, const char *path, const Words *folders) {
    CLEANUP(vec_free) Text bytes = {0};
    VEC_PUSH_IN(finder->arena, finder->names, name);
    if (finder->names.count > MOST_OWN_LIBRARIES)
        report_add(finder->report, (Origin){path, 0},
                   "is over the limit of %d libraries for a plugin; link some in statically",
                   MOST_OWN_LIBRARIES);
    else if (!file_read_if_finished(path, finder->deadline, &bytes, finder->report))
        finder->unfinished = true;
    else if (!finder->report->count && elf_problem(bytes.items, bytes.count))
        report_add(finder->report, (Origin){path, 0}, "%s", elf_problem(bytes.items, bytes.count));
    if (!finder->report->count && !finder->unfinished) {
        embedded_file_add(&finder->found, name, &bytes);
        add_needs(finder, &bytes, path, folders);
    }
}

static void add_needs(Finder *finder, const Text *bytes, const char *path, const Words *inherited) {
    Arena *arena = finder->arena;
    const char *origin = path_folder(arena, path);
    const char *real_origin = path_folder(arena, path_real(arena, path));
    Words folders = {0};
    add_folders(arena, bytes->items, origin, &folders);
    if (!same(path_real(arena, origin), real_origin)) /* the file is a link */
        add_folders(arena, bytes->items, real_origin, &folders);
    VEC_APPEND_IN(arena, folders, *inherited);
    const Words needed = elf_dynamic_strings(arena, bytes->items, DT_NEEDED);
    EACH (name, needed) {
        if (finder->report->count || is_of_libc(*name) || words_have(&finder->names, *name))
            continue;
        const char *library = locate(finder, *name, &folders);
        if (library)
            add_library(finder, *name, library, &folders);
    }
}

bool own_libraries_append(Text *bytes, const char *path, double deadline, Arena *arena,
                          Words *places, Report *report) {
    Finder finder = {.arena = arena, .places = places, .report = report, .deadline = deadline};
    if (!elf_problem(bytes->items, bytes->count))
        add_needs(&finder, bytes, path, &(Words){0});
    Footer footer = {.start = bytes->count};
    memcpy(footer.mark, mark, sizeof mark);
    if (finder.found.count) {
        text_bytes(bytes, finder.found.items, finder.found.count);
        text_bytes(bytes, (const char *)&footer, sizeof footer);
    }
    VEC_FREE(finder.found);
    return !finder.unfinished;
}

EmbeddedFiles own_libraries_in(const Text *bytes, Arena *arena) {
    EmbeddedFiles libraries = {0};
    Footer footer;
    if (bytes->count < sizeof footer)
        return libraries;
    const size_t end = bytes->count - sizeof footer;
    memcpy(&footer, bytes->items + end, sizeof footer);
    if (memcmp(footer.mark, mark, sizeof mark) == 0 && footer.start <= end)
        embedded_files_read(arena, bytes->items + footer.start, end - footer.start, &libraries);
    return libraries;
}

bool is_plain_library(const Text *bytes) {
    CLEANUP(arena_free) Arena arena = {0};
    bool plain = !elf_problem(bytes->items, bytes->count) &&
                 !elf_strings(&arena, bytes->items, ".turnwise.manifest").count;
    const ElfSymbols symbols =
        plain ? elf_symbols(&arena, bytes->items, SHT_DYNSYM) : (ElfSymbols){0};
    EACH (symbol, symbols)
        plain &= !symbol->defined || !same(symbol->name, "tw_setup");
    return plain;
}
