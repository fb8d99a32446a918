#include "mods/load/script_text.h"

#include "os/finished_file.h"

/* Whether a line differs from a mark only in spaces and in the case of its letters. */
static bool is_misspelt(const char *line, const char *mark) {
    for (; *line; line++)
        if (!is_space(*line) && (!*mark || strncasecmp(line, mark++, 1) != 0))
            return false;
    return !*mark;
}

bool script_text_ini(const char *text, IniMarks marks, const char *file, Text *ini,
                     Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    Origin origin = {file, 0};
    Origin opened = NO_ORIGIN;
    int32_t written = 0;
    const char *misplaced = NULL;
    for (const char *at = text; marks.opens && *at && !misplaced;) {
        const size_t length = strcspn(at, "\n");
        const char *line = trimmed(&arena, at, length);
        at += length + (at[length] != '\0');
        origin.line++;
        const char *rest = after_prefix(line, marks.opens);
        if (!opened.line && rest && (!*rest || is_space(*rest))) {
            opened = origin;
            misplaced = *rest ? marks.opens : NULL;
        } else if (!opened.line && is_misspelt(line, marks.opens)) {
            return report_add(report, origin, "this comment would not be read as INI; write '%s'",
                              marks.opens);
        } else if (opened.line && strstr(line, marks.closes)) {
            opened = NO_ORIGIN;
            const bool has_ini = !same(line, marks.closes) && (*line == '[' || strchr(line, '='));
            misplaced = has_ini ? marks.closes : NULL;
        } else if (opened.line) {
            while (++written < origin.line)
                text_add(ini, "\n");
            text_format(ini, "%s\n", line);
        }
    }
    if (misplaced)
        return report_add(report, origin, "'%s' shares its line with INI; give it one of its own",
                          misplaced);
    return !opened.line ||
           report_add(report, opened, "this INI never ends; put '%s' on a line after it",
                      marks.closes);
}

/* Links to folders are not followed, since they may go round in a circle. A CMake build
 * folder is large, and has only copies. */
static void list_modules(const ScriptReading *reading, const char *folder, const char *prefix,
                         int depth, Words *names) {
    Arena *arena = reading->arena;
    const char *real = path_real(arena, folder);
    const Words entries = folder_list(arena, folder, "");
    VEC_PUSH_IN(arena, *reading->places, folder);
    EACH (entry, entries) {
        const char *name = arena_format(arena, "%s%s", prefix, path_name(*entry));
        if (ends_with(name, strrchr(reading->path, '.')) && file_exists(*entry)) {
            if (!same(name, path_name(reading->path)))
                VEC_PUSH_IN(arena, *names, name);
        } else if (depth < DEEPEST_MODULE && folder_exists(*entry) &&
                   !file_exists(path_join(arena, *entry, "CMakeCache.txt")) &&
                   same(path_real(arena, *entry), path_join(arena, real, path_name(*entry)))) {
            list_modules(reading, *entry, arena_format(arena, "%s/", name), depth + 1, names);
        }
    }
}

/* The limit is on the decoded text, which line ends and the encoding do not change. UTF-16 with
 * two-character line ends is at most four times its size. */
static bool add_source(const ScriptReading *reading, const char *path, const char *name, Text *all,
                       Report *report) {
    const int64_t limit = (int64_t)LARGEST_SCRIPT_MB << 20;
    const Origin origin = {path, 0};
    if (reading->has_modules && !path_is_within(path, path_folder(reading->arena, reading->path))) {
        report_add(report, origin,
                   "is a link that leads outside the mod's folder; copy the file into it");
        return true;
    }
    CLEANUP(vec_free) Text bytes = {0};
    const bool huge = file_status(path).size > 4 * limit;
    const bool finished = huge || file_read_if_finished(path, reading->deadline, &bytes, report);
    text_bytes(all, name, strlen(name) + 1);
    if (finished && !report->count)
        text_decode(all, text_string(&bytes), bytes.count, path, report);
    text_bytes(all, "", 1);
    if (huge || all->count > (size_t)limit)
        report_add(report, origin,
                   "is over the limit of %d MiB for a script with its modules; make it shorter",
                   LARGEST_SCRIPT_MB);
    return finished;
}

bool script_text_read(const ScriptReading *reading, Text *bytes, Report *report) {
    Arena *arena = reading->arena;
    const char *folder = path_folder(arena, reading->path);
    const char *own_name = path_name(reading->path);
    Words modules = {0};
    if (reading->has_modules)
        list_modules(reading, folder, "", 0, &modules);
    VEC_SORT(modules, compare_words);
    if (modules.count >= MOST_SOURCES) {
        report_add(report, (Origin){reading->path, 0},
                   "is over the limit of %d files for a script with its modules; merge some",
                   MOST_SOURCES);
        return true;
    }
    CLEANUP(vec_free) Text sources = {0};
    bool finished = add_source(reading, reading->path, own_name, &sources, report);
    EACH (name, modules) {
        const char *path = path_join(arena, folder, *name);
        VEC_PUSH_IN(arena, *reading->places, path);
        finished =
            finished && (report->count || add_source(reading, path, *name, &sources, report));
    }
    if (finished && !report->count &&
        script_text_ini(text_string(&sources) + strlen(own_name) + 1, reading->marks, reading->path,
                        bytes, report)) {
        text_bytes(bytes, "", 1);
        text_bytes(bytes, sources.items, sources.count);
    }
    return finished;
}
