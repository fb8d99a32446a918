/* What the commands share: one line's words, and the making of its reply. For this layer only. */
#ifndef HOST_COMMANDS_CONSOLE_H
#define HOST_COMMANDS_CONSOLE_H

#include "commands/command.h"

typedef struct Word {
    const char *text;  /* without its quotes */
    const char *start; /* in the line */
} Word;

typedef struct Console {
    Match *match;
    const Guest *guest; /* who gives the command, or null */
    Engine *engine;     /* where it looks: the truth, or the watching seat's view */
    bool seated;        /* `seen` has asked for the view */
    Reply *reply;
    Arena *arena;
    const char *fault;
    const char *line; /* without any comment */
    const struct Command *command;
    VEC(Word) words;
    size_t next;
} Console;

typedef enum CommandFlag {
    DEBUG_ONLY = 1,
    MID_COMMAND = 2, /* may be given while step mode holds a command open */
    SEATED = 4,      /* runs on the seat's view even with debug on */
    ALL_SEEING = 8,  /* cannot run on a seat's view */
    ANEW = 16,       /* with debug off, only once the game is over */
    LOCAL = 32,      /* reaches this machine's files, so no guest may give it */
    LOADS = 64       /* needs the match to have a Loader */
} CommandFlag;

typedef struct Command {
    const char *name, *usage, *summary;
    unsigned flags;
    /* A command has one of these. Those that prepare a request can be previewed and retried. */
    bool (*run)(Console *console);
    bool (*prepare)(Console *console, CommandRequest *request);
} Command;

static inline bool console_is_in_view(const Console *console) {
    return console->engine != match_engine(console->match);
}

const Command *host_command(size_t index); /* null past the last */

/* Starts on a line and finds its command. All of these return false after reporting an error. */
bool console_begin(Console *console, const Console *outer, const char *line, Reply *reply);
bool console_split(Console *console, const char *given); /* its first step: into words */
bool console_run(Console *console);
PRINTF(2, 3) bool console_fail(const Console *console, const char *format, ...);
bool console_conclude(const Console *console, tw_status status); /* whether it is TW_OK */
bool console_usage(const Console *console);
const char *console_word(Console *console);            /* null at the end */
const char *console_rest(Console *console);            /* the line from the next word on */
bool console_take(Console *console, const char *word); /* only if it is next; reports nothing */
bool console_end(const Console *console);
bool console_object(Console *console, const char *text, tw_object *object);
/* A word with the level of the object to act, if it has a cell that names none. */
const char *console_on_level(const Console *console, const char *word);
Reading console_reading(const Console *console);

/* One of an object's values, as "hero.life.hp" or "hero.bag.slots[2]" names it. */
typedef struct Place {
    tw_object object;
    const FieldPath *path; /* resolved */
    int64_t index;         /* -1 for the whole field */
} Place;

bool place_parse(Reading *reading, const char *text, Place *place);
bool console_place(Console *console, Place *place); /* the one word that is left */

void reply_string(Reply *reply, const char *text);
/* A list is begun empty and grown item by item. With no JSON, an item is its text as a string.
 * `data` is the reply, untyped so that this can be a visitor. */
void reply_list(Reply *reply);
void reply_item(void *data, const char *text, const char *json);
void reply_lines(const Console *console, Text *lines); /* an item a line; frees them */

/* play_commands.c */
bool prepare_use(Console *console, CommandRequest *request);
bool prepare_choose(Console *console, CommandRequest *request);
bool run_undo(Console *console);
bool run_legal(Console *console);
bool run_preview(Console *console);
bool run_retry(Console *console);
bool run_step(Console *console);
/* Reads the words of `restart` or `level`; 0 after an error. */
int32_t console_level_wanted(Console *console);
bool run_level(Console *console);
bool run_reload(Console *console);
bool run_save(Console *console);

/* edit_commands.c */
bool prepare_set(Console *console, CommandRequest *request);
bool prepare_spawn(Console *console, CommandRequest *request);
bool prepare_delete(Console *console, CommandRequest *request);
bool prepare_send(Console *console, CommandRequest *request);
bool prepare_refresh(Console *console, CommandRequest *request);

/* query_commands.c */
bool run_get(Console *console);
bool run_show(Console *console);
bool run_ask(Console *console);
bool run_find(Console *console);
bool run_map(Console *console);
bool run_queue(Console *console);
bool run_hash(Console *console);
bool run_result(Console *console);
/* Compiles the rest of the line as a filter, and appends what it takes. */
bool console_find(Console *console, Objects *found);
/* Reads "OBJECT EVENT [FIELD=VALUE...]" into a payload. */
bool console_event(Console *console, tw_object *object, const struct Event **event, void **row);

/* dormant_commands.c */
bool run_dormant(Console *console);
bool run_discard(Console *console);

/* why.c */
bool run_why(Console *console);

/* expect.c */
bool run_expect(Console *console);

#endif
