/* A note is what a desktop's supervisor would read in shared memory. A host that hangs can send
 * nothing, so it sends one beforehand: as a command begins, as a plugin loads, and as a compiled
 * mod's callback is entered or left. Notes also show the page that a long call is not hung. */
#include "os/clock.h"
#include "os/web/page.h"
#include "web/web_host.h"

enum {
    MOST_NAMING_NOTES = 256, /* in one call, since each costs as much as many callbacks */
    UNWATCHED_CHANGES = 512, /* of the running callback, between two looks at the clock */
    LIFE_SIGN_MS = 250,
    /* After a hang that no note explained, its command runs again, and every callback is named for
       this many commands. */
    THOROUGH_COMMANDS = 8
};

typedef struct Note {
    char ending[sizeof((ProcessEnding){0}).text];
    bool has_label;
    CallbackLabel label;
    BuildLabel build;
    uint64_t progress;
    bool in_command;
    bool names_all; /* so a hang with no label was in no plugin */
} Note;

/* Adds a value to `out`, or else takes it from `in`. */
typedef struct Transfer {
    Text *out;
    const char *in, *end;
} Transfer;

static void transfer_bytes(Transfer *transfer, void *value, size_t size) {
    if (transfer->out) {
        text_bytes(transfer->out, value, size);
    } else if (size <= (size_t)(transfer->end - transfer->in)) {
        memcpy(value, transfer->in, size);
        transfer->in += size;
    }
}

static void transfer_text(Transfer *transfer, char *text, size_t room) {
    size_t length = strnlen(text, room - 1);
    transfer_bytes(transfer, &length, sizeof length);
    length = LESSER(length, room - 1);
    transfer_bytes(transfer, text, length);
    text[length] = '\0';
}

#define VALUE(value) transfer_bytes(transfer, &(value), sizeof(value))
#define TEXT(text) transfer_text(transfer, (text), sizeof(text))

static void transfer_note(Transfer *transfer, Note *note, Shared *shared) {
    TEXT(note->ending);
    VALUE(note->has_label);
    TEXT(note->label.what);
    VALUE(note->build.digest);
    TEXT(note->build.name);
    TEXT(note->build.file);
    VALUE(note->progress);
    VALUE(note->in_command);
    VALUE(note->names_all);
    VALUE(shared->loading.digest);
    TEXT(shared->loading.file);
    VALUE(shared->restarts);
    VALUE(shared->idle_restarts);
    VALUE(shared->progress_at_start);
    TEXT(shared->save);
    VALUE(shared->scratch);
    VALUE(shared->tracker.stepping);
    TEXT(shared->tracker.command);
    VALUE(shared->in_bot);
    VALUE(shared->screen.view);
    VALUE(shared->screen.in_overlay);
}

EMSCRIPTEN_KEEPALIVE void web_send_note(WebHost *web, const char *ending) {
    Shared *shared = &web->shared;
    Notes *notes = &web->notes;
    const CallbackLabel *label = ending || notes->named ? running_label(shared) : NULL;
    Note note = {.has_label = label,
                 .progress = notes->progress,
                 .in_command = shared->tracker.in_command || notes->in_line,
                 .names_all = notes->progress < notes->names_all_until};
    snprintf(note.ending, sizeof note.ending, "%s", ending ? ending : "");
    if (label) {
        note.label = *label;
        note.build = shared->builds[label->build];
    }
    text_cut(&notes->bytes, 0);
    transfer_note(&(Transfer){.out = &notes->bytes}, &note, shared);
    notes->in_command = shared->tracker.in_command;
    notes->sent_at = clock_ms();
    page_take_note(notes->bytes.items, notes->bytes.count, label || *shared->loading.file);
}

/* A script cannot hang, since its loader gives it a budget. */
static bool is_compiled_mod(const WebHost *web, const Build *build) {
    return !build->script && !after_prefix(build->file, web->host.wanted.reloader.bundled_plugins);
}

static void tell(Heartbeat *heartbeat) {
    WebHost *web = (WebHost *)heartbeat;
    Notes *notes = &web->notes;
    const Decl *running = heartbeat->running;
    const bool all = notes->progress < notes->names_all_until;
    const bool mods = notes->has_mods && notes->left && !web->shared.in_bot;
    const bool names = running && running->plugin &&
                       (all || (mods && is_compiled_mod(web, plugin_build(running->plugin))));
    const Decl *named = names ? running : NULL;
    const bool is_news =
        named != notes->named || web->shared.tracker.in_command != notes->in_command;
    heartbeat->countdown = all || mods ? 1 : UNWATCHED_CHANGES;
    notes->left -= is_news && notes->left;
    notes->named = named;
    /* A callback that calls others without end makes no beats, and must not pass for alive. */
    if (is_news ||
        (heartbeat->beats != notes->beats && clock_ms() > notes->sent_at + LIFE_SIGN_MS)) {
        notes->beats = heartbeat->beats;
        web_send_note(web, NULL);
    }
}

void notes_begin_call(WebHost *web, bool is_line) {
    Notes *notes = &web->notes;
    const bool was_news = notes->in_line || notes->progress != web->shared.tracker.progress;
    notes->progress = web->shared.tracker.progress;
    notes->in_line = is_line;
    notes->left = MOST_NAMING_NOTES;
    notes->has_mods = !web->host.game.reloader.loaded;
    EACH (build, web->host.game.reloader.builds)
        notes->has_mods |= is_compiled_mod(web, *build);
    web->shared.heartbeat.tell = tell;
    web->shared.heartbeat.countdown = 1;
    notes->sent_at = clock_ms();
    if (is_line || was_news)
        web_send_note(web, NULL);
}

bool notes_recover(WebHost *web, const void *bytes, size_t size, bool hung, Report *report) {
    Shared *shared = &web->shared;
    Note note = {0};
    transfer_note(&(Transfer){.in = bytes, .end = (const char *)bytes + size}, &note, shared);
    shared->tracker.progress = note.progress;
    shared->tracker.in_command = note.in_command;
    shared->tracker.saved_before = INT64_MAX; /* the page keeps nothing of a call that fails */
    const Decl stand_in = {0};
    if (note.has_label) {
        note.label.decl = shared->heartbeat.running = &stand_in;
        shared->labels[shared->label_count++] = note.label;
        shared->builds[shared->build_count++] = note.build;
    } else if (hung && !*shared->loading.file) {
        web->notes.names_all_until = note.progress + THOROUGH_COMMANDS;
        shared->tracker.runs_again = note.in_command && !note.names_all;
    }
    ProcessEnding ending = {0};
    snprintf(ending.text, sizeof ending.text, "%s",
             hung           ? "a hang"
             : *note.ending ? note.ending
                            : "a trap");
    const bool goes_on = blame_fault(&web->host, &ending, report);
    shared->label_count = shared->build_count = 0;
    shared->rerun = RERUN_UNKNOWN; /* nobody could run a crash script from a worker's memory */
    return goes_on;
}
