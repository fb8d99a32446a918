/* The entry points by which the page's worker shows the game and plays it. */
#include "open_game/save_manifest.h"
#include "os/file.h"
#include "saved_games/screen_play.h"
#include "view/web/imports.h"
#include "view/web/window.h"
#include "web/web_host.h"

typedef struct WebFrame {
    ScreenPlay play;
    const Language *language; /* of the words that the page has */
} WebFrame;

/* Does all that is due, and returns how many milliseconds the next call may wait. */
EMSCRIPTEN_KEEPALIVE int web_frame(WebHost *web);
/* After any other entry point has changed the match or its content. */
EMSCRIPTEN_KEEPALIVE void web_note_change(WebHost *web);
/* Has the next frame go on in a copy of a save. The match that is open is kept. */
EMSCRIPTEN_KEEPALIVE void web_bring_save(WebHost *web, const void *bytes, size_t size);

#define BROUGHT_SAVE "/tmp/brought.save"

static void send_words(const OpenGame *game) {
    static const char *const words[][2] = {
        {"back", TW_WORDS("Back")},
        {"done", TW_WORDS("Done")},
        {"fullscreen", TW_WORDS("Fullscreen")},
        {"files", TW_WORDS("Saves and mods")},
        {"download", TW_WORDS("Download the save")},
        {"open", TW_WORDS("Open a save or add a mod")},
        {"drop", TW_WORDS("You can also drop the file on the game.")},
        {"remove", TW_WORDS("Remove")},
        {"added", TW_WORDS("The mod is added.")},
        {"refused", TW_WORDS("That file cannot be used.")},
        {"unbuilt", TW_WORDS("A page takes a C mod as a .wasm file. Build it with `turnwise build "
                             "--target web`.")},
        {"barred", TW_WORDS("This browser lets the page store nothing, so the game is not being "
                            "saved. Download the save to keep it.")},
        {"full", TW_WORDS("This browser's storage is full, so the game is not being saved. Free "
                          "some space, or download the save to keep it.")},
        {"elsewhere", TW_WORDS("This game is now open in another tab.")},
        {"failed", TW_WORDS("The game has stopped because of a fault.")},
        {"continue", TW_WORDS("Continue")}};
    CLEANUP(arena_free) Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        page_setWord(words[i][0], translate(game->match.language, &arena, words[i][1]));
    const char *title = catalog_content(game->match.state->catalog)->title;
    page_setWord("title",
                 translate(game->match.language, &arena, title ? title : game->match.game_name));
    page_setWord("language", *game->languages.code ? game->languages.code : SOURCE_LANGUAGE);
}

/* What a finger needs: where a drag scrolls, and whether to bring up the phone's keyboard. */
static void send_touch_state(const View *view) {
    const Canvas *canvas = &view->canvas;
    const Box scrolls = view_is_covered(view)
                            ? (Box){0, 0, canvas->metrics.width, canvas->metrics.height}
                            : view->side;
    page_setScrolling(scrolls.x, scrolls.y, scrolls.w, scrolls.h);
    CLEANUP(arena_free) Arena arena = {0};
    if (canvas->edited)
        page_setTyping(translate(canvas->language, &arena, canvas->edited->text),
                       text_string(&view->typed));
}

int web_frame(WebHost *web) {
    const OpenGame *game = &web->host.game;
    if (!web->frame) {
        web->frame = mem_zeroed(1, sizeof *web->frame);
        screen_play_begin(&web->frame->play, &web->games, window_open(NULL, NULL), web->at_title);
        send_words(game);
    }
    WebFrame *frame = web->frame;
    CLEANUP(report_free) Report report = {0};
    int wait_ms = WINDOW_NOT_WAITING;
    while (wait_ms == WINDOW_NOT_WAITING) {
        if (!screen_play_step(&frame->play, &report)) {
            page_setError(report_text(&report));
            return 0;
        }
        wait_ms = window_take_wait(frame->play.screen);
    }
    if (frame->language != game->match.language)
        send_words(game);
    frame->language = game->match.language;
    send_touch_state(&frame->play.player.view);
    return wait_ms;
}

void web_note_change(WebHost *web) {
    if (web->frame)
        player_note_change(&web->frame->play.player);
}

static bool is_save_of(MatchOptions game, const char *path, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    SaveManifest manifest;
    game.autosave = false;
    game.save = path;
    return save_manifest_read(path, &arena, &manifest, report) &&
           save_manifest_check_game(&game, &manifest, report);
}

void web_bring_save(WebHost *web, const void *bytes, size_t size) {
    SavedGames *games = &web->games;
    CLEANUP(report_free) Report report = {0};
    file_remove(BROUGHT_SAVE);
    if (!file_create(BROUGHT_SAVE, bytes, size, &report) ||
        !is_save_of(web->host.wanted, BROUGHT_SAVE, &report)) {
        const char *why = report_text(&report);
        page_setError(after_prefix(why, BROUGHT_SAVE ": ") ? why + sizeof BROUGHT_SAVE + 1 : why);
        return;
    }
    games->menu.chosen = games->loadable.count;
    VEC_PUSH_IN(&games->arena, games->loadable,
                (Autosave){BROUGHT_SAVE, .sort = AUTOSAVE_UNMANAGED});
    web->frame->play.player.leaving = LOADING_GAME;
}
