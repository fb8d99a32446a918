#include "view/terminal/terminal.h"

#include "os/streams.h"

#include <curses.h>

/* <term.h> would declare these, but defines hundreds of macros with everyday names. */
struct term;
int setupterm(const char *name, int descriptor, int *error);
int del_curterm(struct term *terminal);
struct term *set_curterm(struct term *terminal);

enum { ESCAPE = 0x1b, ESCAPE_MS = 25, LONGEST_SEQUENCE = 32 };

typedef struct Terminal {
    Screen screen;
    SCREEN *curses;
    TerminalModes *modes;
    Capture printed;    /* what plugins print, which would spoil the picture */
    VEC(Input) presses; /* of the mouse, yet to be handed on; the earliest is last */
} Terminal;

static const char *capability(const char *name) {
    const char *text = tigetstr(name);
    return text && (intptr_t)text != -1 && !strstr(text, "$<") ? text : "";
}

bool terminal_usable(FILE *out) {
    int error;
    if (!stream_is_terminal(stdin) || !stream_is_terminal(out) ||
        setupterm(NULL, fileno(out), &error) != OK)
        return false;
    const char *move = tigetstr("cup");
    del_curterm(set_curterm(NULL));
    return move;
}

static void close_terminal(Screen *screen) {
    Terminal *terminal = (Terminal *)screen;
    endwin();
    delscreen(terminal->curses);
    terminal->modes->changed = false;
    capture_end(&terminal->printed);
    notices_clear(&screen->problems);
    VEC_FREE(terminal->presses);
    free(terminal);
}

static Metrics measure(Screen *screen, float scale) {
    (void)screen, (void)scale;
    return (Metrics){COLS, LINES, 0, {1, 1, 1, 1, 1, 1, 1}};
}

static void read_mouse(Terminal *terminal) {
    static const struct {
        mmask_t mask;
        const char *name;
    } buttons[] = {{BUTTON1_PRESSED, "click"},
                   {BUTTON2_PRESSED, "middle-click"},
                   {BUTTON3_PRESSED, "right-click"},
                   {BUTTON4_PRESSED, "wheel-up"},
                   {BUTTON5_PRESSED, "wheel-down"}};
    /* ncurses reports events that came together as one key, and gives the latest first. */
    for (MEVENT event; getmouse(&event) == OK;)
        for (size_t i = 0; i < COUNT_OF(buttons); i++)
            if (event.bstate & buttons[i].mask)
                VEC_PUSH(terminal->presses,
                         input_mouse(INPUT_MOUSE, buttons[i].name, event.x, event.y));
}

/* A key that ncurses has recognised. Those with a modifier it knows by names that differ from one
 * terminal to the next, so they are read from the sequence that was sent. */
static Input function_key(wint_t key, unsigned modifiers) {
    static const struct {
        wint_t key;
        const char *name;
    } keys[] = {{KEY_LEFT, "left"},    {KEY_RIGHT, "right"},    {KEY_UP, "up"},
                {KEY_DOWN, "down"},    {KEY_HOME, "home"},      {KEY_END, "end"},
                {KEY_PPAGE, "pageup"}, {KEY_NPAGE, "pagedown"}, {KEY_IC, "insert"},
                {KEY_DC, "delete"},    {KEY_ENTER, "return"},   {KEY_BACKSPACE, "backspace"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].key == key)
            return input_named(keys[i].name, modifiers);
    if (key > KEY_F0 && key <= KEY_F(12)) {
        char name[KEY_SIZE];
        snprintf(name, sizeof name, "f%u", key - KEY_F0);
        return input_named(name, modifiers);
    }
    char *sent = keybound((int)key, 0);
    const Input input =
        sent && *sent == ESCAPE ? terminal_sequence(sent + 1, modifiers) : (Input){0};
    free(sent);
    return input;
}

/* Takes all of a sequence that ncurses does not know, so that none of it is mistaken for keys. */
static Input read_sequence(char opener) {
    char sequence[LONGEST_SEQUENCE + 1] = {opener};
    size_t length = 1;
    timeout(ESCAPE_MS);
    for (int byte = ' '; byte >= ' ' && byte < '@' && (byte = getch()) != ERR; length++)
        if (length < LONGEST_SEQUENCE)
            sequence[length] = (char)byte;
    return length == 1 ? terminal_character((uint32_t)opener, WITH_ALT)
                       : terminal_sequence(sequence, 0);
}

/* A terminal sends Alt as ESC followed at once by the key. */
static Input after_escape(void) {
    wint_t key;
    timeout(0);
    int got = get_wch(&key);
    bool function = got == KEY_CODE_YES;
    if (got == ERR)
        return terminal_character(ESCAPE, 0);
    if (function ? key == KEY_MOUSE || key == KEY_RESIZE : key == ESCAPE) {
        ungetch((int)key);
        return terminal_character(ESCAPE, 0);
    }
    if (function)
        return function_key(key, WITH_ALT);
    return key == '[' || key == 'O' ? read_sequence((char)key) : terminal_character(key, WITH_ALT);
}

static Input wait_for_input(Screen *screen, int timeout_ms, bool *stale) {
    Terminal *terminal = (Terminal *)screen;
    capture_take(&terminal->printed, &screen->problems);
    if (!terminal->presses.count) {
        wint_t key;
        timeout(timeout_ms);
        int got = get_wch(&key);
        if (got == ERR)
            return (Input){.sort = stream_is_terminal(stdin) ? INPUT_NONE : INPUT_QUIT};
        if (got != KEY_CODE_YES)
            return key == ESCAPE ? after_escape() : terminal_character(key, 0);
        *stale |= key == KEY_RESIZE;
        if (key != KEY_MOUSE)
            return function_key(key, 0);
        read_mouse(terminal);
    }
    return terminal->presses.count ? terminal->presses.items[--terminal->presses.count]
                                   : (Input){0};
}

/* The supervisor stops too, and the shell then writes at once. So the terminal is given back first,
 * and not by ncurses' handler of the signal. */
static void suspend(Screen *screen) {
    (void)screen;
    endwin();
    terminal_suspend();
    refresh();
}

Screen *terminal_open(FILE *out, TerminalModes *modes) {
    SCREEN *curses = terminal_prepare(modes) ? newterm(NULL, out, stdin) : NULL;
    if (!curses)
        return NULL;
    snprintf(modes->reset, sizeof modes->reset, "%s%s%s%s%s%s", capability("sgr0"),
             capability("op"), capability("cnorm"), capability("rmkx"),
             *capability("kmous") ? "\033[?1006;1000l" : "", capability("rmcup"));
    cbreak();
    noecho();
    terminal_take(modes);
    def_prog_mode();
    keypad(stdscr, true);
    curs_set(0);
    set_escdelay(ESCAPE_MS);
    start_color();
    /* Presses and releases only: ncurses would merge a pair that came together into a click. */
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON2_PRESSED | BUTTON2_RELEASED |
                  BUTTON3_PRESSED | BUTTON3_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED,
              NULL);
    mouseinterval(0);
    Terminal *terminal = mem_zeroed(1, sizeof *terminal);
    terminal->screen =
        (Screen){close_terminal, measure,       terminal_text_width, terminal_line_length,
                 wait_for_input, terminal_draw, .suspend = suspend};
    terminal->curses = curses;
    terminal->modes = modes;
    terminal->screen.has_stderr = stream_is_terminal(stderr) && capture_begin(&terminal->printed);
    return &terminal->screen;
}
