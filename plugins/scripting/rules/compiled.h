/* The compiled form of rules, timers and machines. All of it lives in tw_keep memory and is only
 * read once loading is over; what changes during play is in parts. */
#ifndef RULES_COMPILED_H
#define RULES_COMPILED_H

#include <turnwise/plugin.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }

/* A value from INI, with the entry at which to report what is wrong with it. */
typedef struct Line {
    const char *text;
    uint32_t entry;
} Line;

typedef struct Lines {
    Line *items;
    size_t count;
} Lines;

typedef enum Op {
    OP_WORD, /* a bare word, until the type that is wanted of it makes it a constant */
    OP_CONSTANT,
    OP_SELF,
    OP_ACTOR,
    OP_ITEM,
    OP_ABILITY,
    OP_IT,
    OP_HERE,
    OP_TARGET,
    OP_NAMED,
    OP_ARGUMENT,
    OP_FIELD,
    OP_WHERE,
    OP_HAS,
    OP_RAISED,
    OP_COUNT,
    OP_MATCHES,
    OP_VACANT,
    OP_UNSIGNED, /* a whole number, on its way into a uint64 */
    OP_BETWEEN,  /* a comparison with a constant, as a test of a range */
    OP_NOT,
    OP_AND,
    OP_OR,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_MORE,
    OP_AT_LEAST,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_MIN,
    OP_MAX,
    OP_ROLL,
    OP_CELL,
    OP_DISTANCE,
    OP_TOWARD,
    OP_DIRECTION, /* the grid's own number for its operand, or else for the tw_compass `value` */
    OP_SEES,
    OP_NEAR
} Op;

struct Run;

typedef struct Expr {
    tw_value (*evaluate)(struct Run *run, const struct Expr *expr); /* see expr_bind */
    Op op;
    tw_type type; /* every integer is a TW_INT64, and text is a TW_NAME */
    int height;
    tw_name id;         /* of the field, part, trigger, filter, dice, table or object's name */
    tw_part part;       /* without which a field is not there; none for `object` */
    tw_value value;     /* of a constant, the index of a target, or the start of a range */
    uint64_t span;      /* how far that range goes on, wrapping round if need be */
    const char *word;   /* a bare word, or an event's field */
    const char *source; /* the field that it reads, which says what names it can hold */
    const struct Expr *left, *right;
    bool wide; /* a uint64, or a number worked out from one */
} Expr;

typedef struct Argument {
    struct Argument *next;
    const char *name;
    const Expr *value;
} Argument;

typedef enum Verb {
    DO_SET,
    DO_SEND,
    DO_AMEND,
    DO_VETO,
    DO_SAY,
    DO_SPAWN,
    DO_DELETE,
    DO_ADD,
    DO_REMOVE,
    DO_RAISE,
    DO_LOWER,
    DO_START,
    DO_STOP,
    DO_GO,
    DO_TEACH,
    DO_WIN,
    DO_SHARE_WIN,
    DO_END
} Verb;

typedef struct Timer {
    struct Timer *next;
    tw_part part;
    tw_event event;
    tw_filter running;
    int32_t turns;
    bool repeats;
} Timer;

typedef struct Machine {
    struct Machine *next;
    tw_part part;
    const char **states;
    size_t state_count;
} Machine;

typedef struct Effect {
    Verb verb;
    const char *text;
    tw_filter each;     /* for(FILTER) */
    const Expr *around; /* near(PLACE, STEPS, FILTER), whose filter is `each` */
    const Expr *condition, *object, *value;
    tw_name id;            /* of the field, event, message, kind, trigger or state */
    tw_part part;          /* that it needs, or the timer that it adds */
    const char *word;      /* the field amended, or the reason for a veto */
    const char *bare_veto; /* what a script is told of a veto with no reason */
    Argument *arguments;
    size_t argument_count;
} Effect;

typedef struct Condition {
    const char *text;
    const Expr *test;
    const char *reason; /* why an ability is refused, or null */
} Condition;

typedef enum Occasion { ON_NOTHING, ON_EVENT, ON_CHANGE, ON_PHASE, ON_USE } Occasion;

typedef struct Rule {
    struct Rule *next;
    const char *name;
    Line on, who, held, in, targets, actor_line, order_line; /* with a null text if not given */
    Lines ifs, dos;
    int32_t order;

    Occasion occasion;
    const char *subject; /* the event, field or phase */
    bool wraps;          /* `on = use ABILITY`, which is the subject */
    const char *edge;    /* "new" on entering `edge_state`, "old" on leaving it, else null */
    tw_name edge_state;
    tw_part machine; /* which must be in `state` */
    tw_name state;
    tw_filter carried; /* `held`, in a phase */
    const Expr *actor; /* or null */
    tw_part *timers;   /* in a phase, those that `who` asks for */
    size_t timer_count;
    bool needs_timer; /* `who` takes nothing that has none of them */
    tw_type target_types[TW_MAX_TARGETS];
    const char *target_texts[TW_MAX_TARGETS];
    Condition *conditions; /* one for each of `ifs` */
    Effect *effects;       /* one for each of `dos` */
} Rule;

/* All that the sections declared, each list in the order of the files. */
typedef struct Book {
    Rule *rules;
    Timer *timers;
    Machine *machines;
} Book;

#endif
