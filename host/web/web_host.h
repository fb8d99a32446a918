/* The host in a web page's worker. The page is its supervisor, and calls it through engine.js. */
#ifndef HOST_WEB_WEB_HOST_H
#define HOST_WEB_WEB_HOST_H

#include "saved_games/saved_games.h"

#include <emscripten/em_macros.h>

/* What is known of the engine's call that is under way, and what the page has been told of it. */
typedef struct Notes {
    uint64_t progress; /* the tracker's, when the call began; a call that fails makes none */
    bool in_line;      /* the call is web_run */
    uint32_t left;     /* how many more notes may name a callback */
    const Decl *named; /* by the last note */
    bool in_command;   /* as the last note had it */
    double sent_at;
    uint64_t beats;           /* the heartbeat's, then */
    bool has_mods;            /* compiled ones */
    uint64_t names_all_until; /* the progress up to which every callback is named */
    Text bytes;
} Notes;

typedef struct WebHost {
    Shared shared; /* first, and its first is the Heartbeat */
    Options options;
    Host host;
    SavedGames games;
    bool at_title;
    Notes notes;
    char *printed; /* what the session has written */
    size_t printed_size;
    Text answer; /* to the last call */
    struct WebFrame *frame;
} WebHost;

/* note.c */

void notes_begin_call(WebHost *web, bool is_line);
/* Takes up a dead host's last note, and blames its fault. False if there is to be no next host. */
bool notes_recover(WebHost *web, const void *note, size_t size, bool hung, Report *report);

/* For engine.js, which has their contracts in engine.d.ts. Answers are JSON, and last until the
 * next call. */

WebHost *web_new(void);
/* `words` is a command line, with a line end after each word. */
const char *web_open(WebHost *web, const char *words, const void *note, size_t size, bool hung);
const char *web_run(WebHost *web, const char *line);
const char *web_mods_folder(WebHost *web);
/* Once a file there has been written or deleted. */
const char *web_reload_mod(WebHost *web, const char *path);
/* Makes the save one whole file, and returns its path. */
const char *web_settle_save(WebHost *web);
/* Before any call of frame.c's. */
void web_begin_call(WebHost *web);
/* `ending` says how this host has died, or is null while it lives. */
void web_send_note(WebHost *web, const char *ending);

#endif
