/* One line of the command language while it is read and run. Private to this folder.
 * A function here that returns false or null has put an error in the reply, unless it says so. */
#ifndef HOST_COMMANDS_CALL_H
#define HOST_COMMANDS_CALL_H

#include "commands/command.h"
#include "commands/command_table.h"

typedef struct Word {
    const char *text;  /* without its quotes */
    const char *start; /* in the line */
} Word;

typedef struct CommandCall {
    Match *match;
    const Guest *guest; /* who gives the command, or null */
    Arena *arena;
    const char *fault; /* see command_run */
    bool after_seen;   /* it follows `seen`, which asks for the seat view */
    const Catalog *catalog;
    Engine *engine;  /* what it reads: the true world, or a seat view */
    Reading reading; /* for parsing values against that engine */
    Reply *reply;
    const char *line; /* without any comment */
    const Command *command;
    VEC(Word) words;
    size_t next; /* the first word that is unread */
} CommandCall;

static inline bool call_on_seat_view(const CommandCall *call) {
    return call->engine != match_engine(call->match);
}

/* call.c */

/* Splits a line, finds its command and checks that it may be given. Takes the members up to
 * `after_seen` from `outer`. */
bool call_begin(CommandCall *call, const CommandCall *outer, const char *line, Reply *reply);
bool call_split(CommandCall *call, const char *given);              /* only into words */
bool call_is_open(const CommandCall *call, const Command *command); /* to its giver; no error */
PRINTF(2, 3) bool call_fail(const CommandCall *call, const char *format, ...);
/* Fails with the reason for the engine's last refusal or failure. */
bool call_fail_by_rule(const CommandCall *call);
bool call_usage(const CommandCall *call); /* fails, saying how the command is written */
bool call_conclude(const CommandCall *call, tw_status status); /* whether it is TW_OK */
const char *call_word(CommandCall *call);                      /* null at the end, with no error */
const char *call_rest(CommandCall *call);                      /* the line from the next word on */
/* The same, with `play` before it if it is a move in the game's notation. */
const char *call_rest_as_command(CommandCall *call);
bool call_take(CommandCall *call, const char *word); /* only if it is next; no error */
bool call_end(const CommandCall *call);              /* whether every word has been read */

/* arguments.c */

/* One of an object's values, as "hero.life.hp" or "hero.bag.slots[2]" names it. */
typedef struct FieldRef {
    tw_object object;
    const FieldPath *path; /* resolved */
    int64_t index;         /* -1 for the whole field */
} FieldRef;

/* Passes on the result of parsing with `call->reading`, and reports a failure. */
bool call_parsed(const CommandCall *call, bool ok);
const void *call_declared(const CommandCall *call, tw_space space, const char *name);
/* Adds the level of the object that is to act to a word whose cell names none. */
const char *call_on_level(const CommandCall *call, const char *word);
/* For these two, a null text is a missing argument. */
bool call_object(CommandCall *call, const char *text, tw_object *object);
bool call_field_ref(CommandCall *call, const char *text, FieldRef *ref);
/* Reads a target that is a name or a number. It needs no match. */
bool call_value_target(const CommandCall *call, const TargetSpec *spec, const char *text,
                       tw_target *target);
/* The field at offset 0 of a row of its own, with one element if one is named. */
Field field_ref_alone(const FieldRef *ref);
/* Compiles the rest of the line as a filter, and gives the objects that it takes. */
bool call_find(CommandCall *call, Objects *found); /* in the call's arena */
/* Reads "OBJECT EVENT [FIELD=VALUE...]", the fields into a new row. */
const struct Event *call_event(CommandCall *call, tw_object *object, void **row);
/* Reads the arguments of `restart`, and leaves `seed` alone if they give none. */
bool call_restart_seed(CommandCall *call, uint64_t *seed);
/* The level and the seed that `restart` or `level` asks for; 0 after an error. */
int32_t call_level(CommandCall *call, uint64_t *seed);

#endif
