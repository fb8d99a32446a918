#include "view/terminal/terminal.h"

#include "view/terminal/canvas.h"
#include "view/terminal/keys.h"

#include <curses.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <sys/mman.h>
#include <unistd.h>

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
    int real_stderr, caught; /* -1 unless standard error would have scribbled on the screen */
    off_t read;
    VEC(Input) presses; /* of the mouse, yet to be handed on; the earliest is last */
} Terminal;

static const char *capability(const char *name) {
    const char *text = tigetstr(name);
    return text && (intptr_t)text != -1 && !strstr(text, "$<") ? text : "";
}

bool terminal_usable(FILE *out) {
    int error;
    if (!isatty(STDIN_FILENO) || !isatty(fileno(out)) || setupterm(NULL, fileno(out), &error) != OK)
        return false;
    const char *move = tigetstr("cup");
    del_curterm(set_curterm(NULL));
    return move;
}

/* What plugins print becomes notices. */
static void take_stderr(Terminal *terminal) {
    char text[1024];
    ssize_t size =
        terminal->caught < 0 ? 0 : pread(terminal->caught, text, sizeof text - 1, terminal->read);
    if (size <= 0)
        return;
    terminal->read += size;
    text[size - (text[size - 1] == '\n')] = '\0';
    notices_add(&terminal->screen.problems, false, "%s", text);
}

static void close_terminal(Screen *screen) {
    Terminal *terminal = (Terminal *)screen;
    endwin();
    delscreen(terminal->curses);
    terminal->modes->changed = false;
    if (terminal->caught >= 0) {
        dup2(terminal->real_stderr, STDERR_FILENO);
        dup2(terminal->real_stderr, STDOUT_FILENO);
        close(terminal->real_stderr);
        close(terminal->caught);
    }
    notices_clear(&screen->problems);
    VEC_FREE(terminal->presses);
    free(terminal);
}

static Metrics measure(Screen *screen, float scale) {
    (void)screen, (void)scale;
    return (Metrics){COLS, LINES, 0, {1, 1, 1, 1, 1, 1}};
}

static int advance(Screen *screen, Face face, uint32_t code) {
    (void)screen, (void)face;
    return terminal_advance(code);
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
    /* Events that came together are one key, and are handed out last first. */
    for (MEVENT event; getmouse(&event) == OK;) {
        for (size_t i = 0; i < COUNT_OF(buttons); i++) {
            if (event.bstate & buttons[i].mask) {
                Input input = input_named(buttons[i].name, 0);
                input.sort = INPUT_MOUSE;
                input.x = event.x;
                input.y = event.y;
                VEC_PUSH(terminal->presses, input);
            }
        }
    }
}

static Input next_press(Terminal *terminal) {
    return terminal->presses.count ? terminal->presses.items[--terminal->presses.count]
                                   : (Input){0};
}

/* One that ncurses has recognised. Those with a modifier it knows by names that differ from one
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

/* A terminal sends Alt as ESC with the key on its heels. */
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
    take_stderr(terminal);
    if (terminal->presses.count)
        return next_press(terminal);
    wint_t key;
    timeout(timeout_ms);
    int got = get_wch(&key);
    bool function = got == KEY_CODE_YES;
    if (got == ERR)
        return (Input){.sort = isatty(STDIN_FILENO) ? INPUT_NONE : INPUT_QUIT};
    *stale |= function && key == KEY_RESIZE;
    if (!function)
        return key == ESCAPE ? after_escape() : terminal_character(key, 0);
    if (key != KEY_MOUSE)
        return function_key(key, 0);
    read_mouse(terminal);
    return next_press(terminal);
}

static void draw(Screen *screen, const Strokes *strokes) {
    (void)screen;
    terminal_draw(strokes);
}

/* The supervisor stops too, and the shell then writes at once. So the terminal is given back first,
 * and not by ncurses' handler of the signal. */
static void suspend(Screen *screen) {
    (void)screen;
    struct sigaction handler;
    endwin();
    sigaction(SIGTSTP, &(const struct sigaction){.sa_handler = SIG_DFL}, &handler);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &handler, NULL);
    refresh();
}

/* The terminal would keep Ctrl+S, Ctrl+Q and Ctrl+Z for itself. */
static void claim_control_keys(void) {
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_iflag &= ~(tcflag_t)IXON;
    modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

/* Only the encoding is taken from the user's locale: letter case must mean the same everywhere. */
static void choose_encoding(void) {
    bool unicode = setlocale(LC_CTYPE, "") && same(nl_langinfo(CODESET), "UTF-8");
    if (!unicode || !setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "C");
}

static void catch_stderr(Terminal *terminal) {
    if (!isatty(STDERR_FILENO) || (terminal->caught = memfd_create("stderr", MFD_CLOEXEC)) < 0)
        return;
    terminal->real_stderr = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(terminal->caught, STDERR_FILENO);
    dup2(terminal->caught, STDOUT_FILENO);
    terminal->screen.has_stderr = true;
}

Screen *terminal_open(FILE *out, TerminalModes *modes) {
    choose_encoding();
    SCREEN *curses = tcgetattr(STDIN_FILENO, &modes->modes) == 0 ? newterm(NULL, out, stdin) : NULL;
    if (!curses)
        return NULL;
    snprintf(modes->reset, sizeof modes->reset, "%s%s%s%s%s%s", capability("sgr0"),
             capability("op"), capability("cnorm"), capability("rmkx"),
             *capability("kmous") ? "\033[?1006;1000l" : "", capability("rmcup"));
    terminal_guard(modes);
    cbreak();
    noecho();
    claim_control_keys();
    keypad(stdscr, true);
    curs_set(0);
    set_escdelay(ESCAPE_MS);
    start_color();
    /* Not for clicks, which ncurses would make of a press and a release that came together. */
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON2_PRESSED | BUTTON2_RELEASED |
                  BUTTON3_PRESSED | BUTTON3_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED,
              NULL);
    mouseinterval(0);
    Terminal *terminal = mem_zeroed(1, sizeof *terminal);
    *terminal = (Terminal){
        {close_terminal, measure, advance, wait_for_input, .draw = draw, .suspend = suspend},
        curses,
        modes,
        -1,
        .caught = -1};
    catch_stderr(terminal);
    return &terminal->screen;
}
