/* Writing a shipment out for the web or for Linux. What takes the system's tools, which is fonts,
 * libraries and archives, is left to export/steps.sh. */
#include "mods/find/own_folders.h"
#include "mods/template.h"
#include "os/environment.h"
#include "packaging/destination.h"
#include "packaging/shipment.h"

static Text bytes_of(Shipment *s, const ShippedFile *file, Arena *arena) {
    return file->bytes.items ? file->bytes : file_contents(arena, file->source, s->report);
}

static void write_file(Shipment *s, const char *folder, const ShippedFile *file) {
    CLEANUP(arena_free) Arena arena = {0};
    const char *path = path_join(&arena, folder, file->place);
    const Text bytes = s->report->count ? (Text){0} : bytes_of(s, file, &arena);
    if (bytes.items && folder_make_public(path_folder(&arena, path), s->report))
        file_create(path, bytes.items, bytes.count, s->report);
}

static void write_text(Shipment *s, const char *folder, const char *name, const char *text) {
    write_file(s, folder, &(ShippedFile){.place = name, .bytes = {(char *)text, strlen(text), 0}});
}

/* What a step says is a warning, or if it fails the error. */
static void run_step(Shipment *s, const char *step, const char *top, const Words *arguments) {
    if (s->report->count)
        return;
    const char *script = path_join(s->arena, own_folder(s->arena, OWN_DATA), "export/steps.sh");
    const char *log = build_store_path(s->store, s->arena, 0, "export.log");
    const char *start[] = {"/bin/sh", script, step, top};
    Words command = {0};
    VEC_APPEND_IN(s->arena, command, ((Words){start, COUNT_OF(start), 0}));
    VEC_APPEND_IN(s->arena, command, *arguments);
    VEC_PUSH_IN(s->arena, command, NULL);
    Process process = {0};
    if (!process_run(&process, command.items, log, "install a shell")) {
        report_add(s->report, (Origin){script, 0}, "cannot be started: %s", strerror(errno));
        return;
    }
    while (!process_has_ended(&process))
        process_wait(&process, 1);
    const Text said = file_contents(s->arena, log, s->report);
    const Words lines = split(s->arena, said.items, "\n");
    EACH (line, lines)
        if (process.ending.succeeded)
            VEC_PUSH_IN(s->arena, s->warnings, *line);
        else
            report_add(s->report, NO_ORIGIN, "%s", *line);
    if (!process.ending.succeeded && !lines.count)
        report_add(s->report, (Origin){script, 0}, "ended in %s", process.ending.text);
    process_free(&process);
}

/* Also safe in an attribute, and from being taken for a placeholder. */
static const char *as_html(Arena *arena, const char *text) {
    Text html = {0};
    for (; *text; text++)
        text_format(&html, strchr("&<>\"'@", *text) ? "&#%d;" : "%c", *text);
    return arena_take_text(arena, &html);
}

static void write_page(Shipment *s, const char *top, const char *source, const char *code_files) {
    const int64_t size = file_status(path_join(s->arena, top, "game.pack")).size +
                         file_status(path_join(s->arena, top, "turnwise.wasm")).size;
    const char *const values[][2] = {{"@TITLE@", s->title},
                                     {"@NAME@", s->name},
                                     {"@ID@", s->id},
                                     {"@FILES@", code_files},
                                     {"@GAME@", path_join(s->arena, "/turnwise", s->game_place)},
                                     {"@SIZE@", arena_format(s->arena, "%lld", (long long)size)}};
    const Text template = file_contents(s->arena, source, s->report);
    const char *page = text_string(&template);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        page = template_fill(s->arena, page, values[i][0], as_html(s->arena, values[i][1]));
    write_text(s, top, "index.html", page);
}

static void write_pack(Shipment *s, const char *top) {
    CLEANUP(vec_free) Text pack = {0};
    EACH (file, s->files) {
        CLEANUP(arena_free) Arena arena = {0};
        const Text bytes = bytes_of(s, file, &arena);
        embedded_file_add(&pack, file->place, &bytes);
    }
    write_file(s, top, &(ShippedFile){.place = "game.pack", .bytes = pack});
}

static void write_for_web(Shipment *s, const char *top, const char *fonts) {
    const Words packed = folder_list(s->arena, fonts, "");
    EACH (font, packed)
        VEC_PUSH_IN(s->arena, s->files,
                    (ShippedFile){*font, .place = path_join(s->arena, "fonts", path_name(*font))});
    write_pack(s, top);
    const char *runtime = own_folder(s->arena, OWN_WEB);
    const Words names = folder_walk(s->arena, runtime, NULL);
    CLEANUP(vec_free) Text code_files = {0};
    EACH (name, names) {
        if (!after_prefix(*name, "plugins/") && !same(*name, "index.html"))
            write_file(s, top, &(ShippedFile){path_join(s->arena, runtime, *name), .place = *name});
        if (ends_with(*name, ".js") || ends_with(*name, ".css"))
            text_format(&code_files, "%s%s", code_files.count ? " " : "", *name);
    }
    write_page(s, top, path_join(s->arena, runtime, "index.html"), text_string(&code_files));
}

static void write_for_linux(Shipment *s, const char *top) {
    const char *engine = path_join(s->arena, top, "engine");
    EACH (file, s->files)
        write_file(s, engine, file);
    write_file(s, engine, &(ShippedFile){PROGRAM_LINK, .place = "turnwise"});
    write_text(s, engine, "game.txt",
               arena_format(s->arena, "%s\n%s\n%s\n", s->name, s->lasting_name, s->game_place));
    const char *arguments[] = {s->title, own_folder(s->arena, OWN_DATA), s->lasting_name};
    run_step(s, "linux", top, &(Words){arguments, COUNT_OF(arguments), 0});
}

bool shipment_write(Shipment *s, const char *scratch, const char *archive) {
    const char *top = path_join(s->arena, scratch, s->name);
    const char *fonts = s->for_web ? arena_format(s->arena, "%s.fonts", top)
                                   : path_join(s->arena, top, "engine/fonts");
    EACH (notice, s->notices)
        write_file(s, path_join(s->arena, top, "licences"), notice);
    Words arguments = {0};
    VEC_PUSH_IN(s->arena, arguments, fonts);
    VEC_APPEND_IN(s->arena, arguments, s->font_families);
    if (s->font_families.count)
        run_step(s, "fonts", top, &arguments);
    if (s->for_web)
        write_for_web(s, top, fonts);
    else
        write_for_linux(s, top);
    run_step(s, s->for_web ? "zip" : "tar", top, &(Words){&archive, 1, 0});
    return !s->report->count;
}
