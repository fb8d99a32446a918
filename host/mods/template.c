#include "mods/template.h"

#include "mods/find/own_folders.h"
#include "os/file.h"

const char *template_fill(Arena *arena, const char *text, const char *mark, const char *name) {
    const char *at = strstr(text, mark);
    return !at ? arena_string(arena, text)
               : arena_format(arena, "%.*s%s%s", (int)(at - text), text, name,
                              template_fill(arena, at + strlen(mark), mark, name));
}

bool template_copy(Arena *arena, const char *sort, const char *name, Report *report) {
    const char *folder = path_join(arena, own_folder(arena, OWN_TEMPLATES), sort);
    const Words files = folder_list(arena, folder, "");
    Words paths = {0}, texts = {0};
    if (!files.count)
        report_add(report, (Origin){folder, 0}, "holds no templates; install Turnwise again");
    EACH (file, files) {
        CLEANUP(vec_free) Text text = {0};
        const char *dotted = template_fill(arena, path_name(*file), "DOT", ".");
        const char *path = path_join(arena, name, template_fill(arena, dotted, "NAME", name));
        if (path_is_taken(path))
            report_add(report, (Origin){path, 0},
                       "exists, and was left alone; choose another name");
        else if (file_read(*file, &text, report))
            VEC_PUSH_IN(arena, texts,
                        template_fill(arena,
                                      template_fill(arena, text_string(&text), "@NAME@", name),
                                      "@DATA@", own_folder(arena, OWN_DATA)));
        VEC_PUSH_IN(arena, paths, path);
    }
    if (report->count)
        return false;
    if (!folder_create(name, false) && !folder_exists(name))
        return report_add(report, (Origin){name, 0}, "cannot be made: %s", strerror(errno));
    for (size_t i = 0; i < texts.count; i++) {
        if (file_create(paths.items[i], texts.items[i], strlen(texts.items[i]), report))
            continue;
        while (i-- > 0)
            file_remove(paths.items[i]);
        return false;
    }
    return true;
}
