/* Stands where the window would be, for tests/system/puppet.py. It has no pixels: it writes each
 * frame's texts to a socket, and reads each input from there, so a test never has to wait. */
#include "os/environment.h"
#include "view/screen.h"

#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 1600, HEIGHT = 1000, LETTER = 8, LINE = 20 };

typedef struct ScriptedWindow {
    Screen screen;
    FILE *in, *out;
} ScriptedWindow;

static void close_window(Screen *screen) {
    ScriptedWindow *window = (ScriptedWindow *)screen;
    notices_clear(&screen->problems);
    fclose(window->in);
    fclose(window->out);
    free(window);
}

static Metrics measure(Screen *screen, float scale) {
    (void)screen, (void)scale;
    Metrics metrics = {.width = WIDTH, .height = HEIGHT, .scale = 1};
    for (Face face = 0; face < FACE_COUNT; face++)
        metrics.line[face] = LINE;
    return metrics;
}

static int text_width(Screen *screen, Face face, const char *text) {
    (void)screen, (void)face;
    int width = 0;
    for (; *text; utf8_take(&text))
        width += LETTER;
    return width;
}

/* No line is wrapped or cut, so that a test reads it whole. */
static size_t line_length(Screen *screen, Face face, const char *text, int room, bool by_words) {
    (void)screen, (void)face, (void)room, (void)by_words;
    return strcspn(text, "\n");
}

static void draw(Screen *screen, const Strokes *strokes) {
    FILE *out = ((ScriptedWindow *)screen)->out;
    fputs("frame\n", out);
    EACH (stroke, *strokes)
        if (stroke->sort == STROKE_TEXT)
            fprintf(out, "text %d %d %s\n", stroke->box.x + stroke->box.w / 2,
                    stroke->box.y + stroke->box.h / 2, stroke->text);
}

static void set_title(Screen *screen, const char *title) {
    fprintf(((ScriptedWindow *)screen)->out, "title %s\n", title);
}

/* A line is "key NAME", "repeat NAME" of a held key, "type LETTER", "click X Y", "point X Y", or
 * else nothing. */
static Input wait_for_input(Screen *screen, int timeout_ms, bool *stale) {
    (void)stale;
    ScriptedWindow *window = (ScriptedWindow *)screen;
    char line[100];
    fprintf(window->out, "wait %d\n", timeout_ms);
    fflush(window->out);
    if (!fgets(line, sizeof line, window->in))
        return (Input){.sort = INPUT_QUIT};
    line[strcspn(line, "\n")] = '\0';
    const char *rest;
    if ((rest = after_word(line, "key")) || (rest = after_word(line, "repeat"))) {
        Input input = input_named(rest, 0);
        input.repeated = after_word(line, "repeat");
        return input;
    }
    if ((rest = after_word(line, "type")))
        return input_typed(utf8_take(&rest), 0, 0);
    if (!(rest = strchr(line, ' ')))
        return (Input){0};
    char *end;
    const int x = (int)strtol(rest, &end, 10);
    const int y = (int)strtol(end, NULL, 10);
    return after_word(line, "click") ? input_mouse(INPUT_MOUSE, "click", x, y)
                                     : input_mouse(INPUT_POINT, "", x, y);
}

Screen *window_open(WindowPlace *place, Report *report) {
    (void)place;
    const char *number = environment_value("TURNWISE_TEST_SOCKET");
    int64_t socket;
    if (!number || !parse_integer(number, &socket)) {
        report_add(report, NO_ORIGIN, "TURNWISE_TEST_SOCKET gives no descriptor");
        return NULL;
    }
    ScriptedWindow *window = mem_zeroed(1, sizeof *window);
    *window = (ScriptedWindow){{.close = close_window,
                                .measure = measure,
                                .text_width = text_width,
                                .line_length = line_length,
                                .wait = wait_for_input,
                                .draw = draw,
                                .set_title = set_title},
                               fdopen(dup((int)socket), "r"),
                               fdopen(dup((int)socket), "w")};
    return &window->screen;
}
