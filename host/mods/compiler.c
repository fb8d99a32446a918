#include "mods/compiler.h"

#include "base/hash.h"
#include "mods/find/own_folders.h"
#include "mods/web_imports.h"
#include "os/clock.h"
#include "os/environment.h"
#include "os/finished_file.h"

enum { TIME_LIMIT_MS = 120000 };

/* The compiler undoes one escaping, and the assembler the other. */
static void add_assembler_string(Text *code, const char *text) {
    text_add(code, "\"");
    for (; *text; text++)
        text_format(code, "\\\\%03o", (unsigned char)*text);
    text_add(code, "\"");
}

static bool write_content(Arena *arena, const Compilation *job, const char *path, Report *report) {
    CLEANUP(vec_free) Text code = {0};
    size_t errors = report->count;
    size_t folder_length = strlen(path_join(arena, job->mod->folder, ""));
    text_add(&code, "#include <turnwise/plugin.h>\n");
    EACH (file, job->content) {
        CLEANUP(vec_free) Text text = {0};
        if (!path_is_within(*file, job->mod->folder)) {
            report_add(report, (Origin){*file, 0},
                       "is a link that leads outside the mod's folder; copy the file into it");
        } else if (!ends_with(*file, ".ini")) {
            text_add(&code, "TW_EMBED(");
            add_assembler_string(&code, *file + folder_length);
            text_add(&code, ", ");
            add_assembler_string(&code, *file);
            text_add(&code, ");\n");
        } else if (file_await_text(*file, &text, NULL, report)) {
            text_add(&code, "TW_ASSEMBLE_(\".turnwise.content\", \".asciz \\\"\"");
            add_assembler_string(&code, text_string(&text));
            text_add(&code, "\"\\\"\");\n");
        }
    }
    file_remove(path);
    return report->count == errors && file_create(path, code.items, code.count, report);
}

static void add_words(Arena *arena, Words *command, const char *text) {
    const Words words = split(arena, text, " \t\n");
    VEC_APPEND_IN(arena, *command, words);
}

static Words command_for(Compiler *compiler, const Compilation *job, const char *content) {
    Arena *arena = &compiler->arena;
    Words command = {0};
    if (job->for_web) {
        add_words(arena, &command, "emcc -sSIDE_MODULE -sWASM_BIGINT");
    } else {
        add_words(arena, &command, environment_value("CC"));
        add_words(arena, &command, command.count ? "" : "cc");
        add_words(arena, &command, "-Wl,--no-undefined -g -shared");
    }
    /* Without that and the first of these, only the loader would find a misspelt function. */
    add_words(arena, &command,
              "-Werror=implicit-function-declaration -Wall -O2 -fPIC -fvisibility=hidden");
    EACH (folder, job->includes)
        words_format(arena, &command, "-I%s", *folder);
    /* So that TW_EMBED finds a path from the source's folder. */
    add_words(arena, &command, job->for_web ? "" : "-Xassembler");
    words_format(arena, &command, "-I%s", job->mod->folder);
    EACH (file, job->mod->code)
        words_format(arena, &command, "%s%s", strchr("-@", **file) ? "./" : "", *file);
    if (job->content.count)
        VEC_PUSH_IN(arena, command, content);
    add_words(arena, &command, job->for_web ? "" : environment_value("CFLAGS"));
    add_words(arena, &command, "-lm -o");
    VEC_PUSH_IN(arena, command, compiler->draft);
    VEC_PUSH_IN(arena, command, NULL);
    return command;
}

bool compiler_start(Compiler *compiler, const Store *store, const Compilation *job,
                    Report *report) {
    Arena *arena = &compiler->arena;
    /* A compiler may outlive a host that crashed, and must not write over the next one's files. */
    uint64_t key = hash_bytes(job->output, strlen(job->output)) + (uint64_t)process_own_id();
    const char *content = build_store_path(store, arena, key, "content.c");
    compiler->output = arena_string(arena, job->output);
    compiler->draft = build_store_path(store, arena, key, job->for_web ? "draft.wasm" : "draft");
    compiler->for_web = job->for_web;
    compiler->log = build_store_path(store, arena, key, "log");
    compiler->started = clock_ms();
    file_remove(compiler->draft);
    const Words command = command_for(compiler, job, content);
    if (!job->content.count || write_content(arena, job, content, report)) {
        if (process_run(&compiler->process, command.items, compiler->log,
                        job->for_web ? "install Emscripten, as with `apt install emscripten`"
                                     : "install a C compiler, or set CC"))
            return true;
        report_add(report, NO_ORIGIN, "cannot start the compiler: %s", strerror(errno));
    }
    compiler_stop(compiler);
    return false;
}

bool compiler_done(Compiler *compiler, bool wait) {
    while (!process_has_ended(&compiler->process)) {
        if (clock_ms() - compiler->started > TIME_LIMIT_MS)
            process_kill(&compiler->process);
        else if (wait)
            process_wait(&compiler->process, 1);
        else
            return false;
    }
    return true;
}

static bool put_in_place(Compiler *compiler, Report *report) {
    Arena *arena = &compiler->arena;
    const char *beside = path_join(arena, path_folder(arena, compiler->output),
                                   arena_format(arena, ".turnwise-%d", process_own_id()));
    CLEANUP(vec_free) Text bytes = {0};
    const bool was_read = file_read(compiler->draft, &bytes, NULL);
    if (was_read && compiler->for_web && !web_imports_check(&bytes, compiler->output, report))
        return false;
    bool ok = was_read && file_create(beside, bytes.items, bytes.count, NULL) &&
              file_rename(beside, compiler->output);
    if (!ok)
        report_add(report, (Origin){compiler->output, 0}, "cannot be written: %s", strerror(errno));
    file_remove(beside);
    return ok;
}

bool compiler_finish(Compiler *compiler, Text *said, Report *report) {
    file_read(compiler->log, said, report); /* undecoded, since it may quote any bytes */
    if (said->count && !ends_with(said->items, "\n"))
        text_add(said, "\n");
    const ProcessEnding *ending = &compiler->process.ending;
    bool built = ending->succeeded && file_exists(compiler->draft);
    if (!built && (!said->count || ending->signalled))
        report_add(report, (Origin){compiler->output, 0}, "the compiler ended in %s, and made none",
                   ending->text);
    built = built && put_in_place(compiler, report);
    compiler_stop(compiler);
    return built;
}

void compiler_stop(Compiler *compiler) {
    process_free(&compiler->process);
    arena_free(&compiler->arena);
    *compiler = (Compiler){0};
}

bool compile_mod(const Store *store, const Compilation *job, Text *said, Report *report) {
    Compiler compiler = {0};
    return compiler_start(&compiler, store, job, report) && compiler_done(&compiler, true) &&
           compiler_finish(&compiler, said, report);
}

const char *compile_into_store(const Store *store, const Mod *mod, bool for_web, Arena *arena,
                               Report *report) {
    const char *output =
        arena_format(arena, "%s/%s.%s", store->folder, mod->name, for_web ? "wasm" : "so");
    const Compilation job = {mod, mod_content(arena, mod), header_folders(arena), output, for_web};
    CLEANUP(vec_free) Text said = {0};
    if (!compile_mod(store, &job, &said, report))
        report_add(report, NO_ORIGIN, "%sthe plugin '%s' does not build%s; mend that first",
                   text_string(&said), mod->name, for_web ? " for the web" : "");
    return output;
}

size_t compile_stale_plugins(const Store *store, const char *folder, Arena *arena, Report *report) {
    Mods mods = mods_in(&(ModFinder){.arena = arena}, folder);
    VEC_KEEP(mod, mods,
             mod_newer_input(arena, mod, arena_format(arena, "%s/%s.so", folder, mod->name)));
    EACH (mod, mods)
        compile_into_store(store, mod, false, arena, report);
    return mods.count;
}
