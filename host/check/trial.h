/* One match in a child process, and what it leaves behind however it ends. For this layer only. */
#ifndef HOST_CHECK_TRIAL_H
#define HOST_CHECK_TRIAL_H

#include "check/check.h"

/* A script is commands, and lines that begin with this, which `turnwise run` takes for comments. */
#define DIRECTIVE "# check: "

enum { MOST_PIECES = 16384, LONGEST_OUTPUT = 64 << 20 };

typedef enum Trouble {
    NO_TROUBLE,
    UNLOADABLE,
    FAULT,       /* a crash, a hang or an exit */
    FAILURE,     /* the host failed a command, or would not swap or reopen */
    UNDECLARED,  /* a plugin uses another that it does not name */
    CHANCE,      /* a call of rand() or the like */
    CLOCK,       /* or of time() */
    STRAY_WRITE, /* the world changed, and the journal does not say so */
    DIVERGENCE,  /* between two trials */
    NO_PROCESS   /* the trial could not be started */
} Trouble;

typedef enum PieceSort {
    PIECE_PLUGIN,
    PIECE_OTHER, /* code that is not counted */
    PIECE_ABILITY,
    PIECE_WRAP,
    PIECE_ACTION,
    PIECE_PROCESSOR,
    PIECE_LISTENER,
    PIECE_BOT,
    PIECE_KIND
} PieceSort;

/* Something in the child's catalog that can run, in words that the parent can read. */
typedef struct Piece {
    const Decl *decl;
    PieceSort sort;
    bool own; /* it is under test */
    char plugin[128];
    char what[200];
    union {
        tw_use_fn use;
        tw_status (*act)(tw_ctx *tw, const tw_act *act);
        tw_status (*process)(tw_ctx *tw, const tw_process *process);
        tw_status (*hear)(tw_ctx *tw, const tw_heard *heard);
        tw_status (*think)(tw_ctx *tw, const tw_thought *thought);
    } code; /* while a counter stands in for it */
} Piece;

/* The memory that a trial shares with its parent. */
typedef struct Logbook {
    Heartbeat heartbeat;
    Probe loading;
    bool finished;
    bool on_view; /* a move is being previewed, or searched for, on a seat's view */
    Trouble trouble;
    uint32_t reached; /* the line in progress or last finished, from 1; 0 is the opening */
    uint32_t piece_count, output_size;
    uint32_t obeyed;    /* how many directives had something to do */
    int32_t levels;     /* 0 until the match has opened */
    char site[1200];    /* whose code was running, or "" */
    char detail[4096];  /* of the trouble */
    char statics[1024]; /* those that changed in play, a line each */
    char note[512];

    /* The rest is not cleared between trials. */
    uint64_t hashes[LONGEST_SCRIPT + 1]; /* after each line */
    uint32_t runs[MOST_PIECES];          /* of each piece, in all the random play so far */
    bool shunned[MOST_PIECES];           /* an ability that steered play has found too costly */
    Piece pieces[MOST_PIECES];
    char output[LONGEST_OUTPUT];
} Logbook;

typedef enum Task {
    TASK_FOLLOW, /* the script */
    TASK_WANDER, /* at random; the output is the script */
    TASK_NEEDS   /* the output is notes */
} Task;

typedef struct Trial {
    Task task;
    MatchOptions game;
    const char *plugin; /* under test; null for all */
    int32_t timeout_ms;
    Words script;
    bool disturbed; /* it obeys the directives that should make no difference */
    bool thorough;  /* it looks for the cause of a stray write, and its output is the last state */
    bool steered;
    uint32_t length; /* of random play, in lines */
} Trial;

Logbook *logbook_new(void); /* null if there is no memory */
void logbook_free(Logbook *log);
Trouble trial_run(const Trial *trial, Logbook *log);
/* "the ability 'zap' of the plugin 'zap'", for what the heartbeat or the probe says is running. */
void logbook_note_site(Logbook *log, const Decl *running);

#endif
