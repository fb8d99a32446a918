/* A playtest is one match in a child process, with a log that survives however it ends. */
#ifndef HOST_CHECK_PLAYTEST_H
#define HOST_CHECK_PLAYTEST_H

#include "check/check.h"

/* A script is commands, and lines that begin with this, which `turnwise run` takes for comments. */
#define DIRECTIVE "# check: "

enum { MOST_FEATURES = 16384, LONGEST_OUTPUT = 64 << 20 };

typedef enum Trouble {
    NO_TROUBLE,
    UNLOADABLE,
    FAULT,         /* a crash, a hang or an exit */
    FAILURE,       /* the host failed a command, or would not swap or reopen */
    UNDECLARED,    /* a plugin uses another that it does not name */
    MISTRANSLATED, /* a catalog has an error */
    CHANCE,        /* a call of rand() or the like */
    CLOCK,         /* or of time() */
    STRAY_WRITE,   /* the world changed, and the journal does not say so */
    DIVERGENCE,    /* between two playtests */
    NO_PROCESS     /* the playtest could not be started */
} Trouble;

typedef enum FeatureSort {
    FEATURE_PLUGIN,
    FEATURE_OTHER, /* code that is not counted */
    FEATURE_ABILITY,
    FEATURE_WRAP,
    FEATURE_ACTION,
    FEATURE_PROCESSOR,
    FEATURE_LISTENER,
    FEATURE_BOT,
    FEATURE_KIND
} FeatureSort;

/* A declaration in the child's catalog whose running is counted or blamed, in words that the parent
 * can read. */
typedef struct Feature {
    const Decl *decl;
    FeatureSort sort;
    bool own;     /* it is under test */
    bool bundled; /* it came with Turnwise; known only in random play */
    char plugin[128];
    char what[200];
    union {
        tw_use_fn use;
        tw_status (*act)(tw_ctx *tw, const tw_act *act);
        tw_status (*process)(tw_ctx *tw, const tw_process *process);
        tw_status (*hear)(tw_ctx *tw, const tw_heard *heard);
        tw_status (*think)(tw_ctx *tw, const tw_thought *thought);
    } code; /* while a counter stands in for it */
} Feature;

/* The memory that a playtest shares with its parent. */
typedef struct PlaytestLog {
    Heartbeat heartbeat;
    Probe loading;
    bool finished;
    bool is_campaign;
    bool played;       /* random play has made a move, beyond the choices that lead up to play */
    bool on_seat_view; /* a move is being previewed, or searched for, on a seat view */
    Trouble trouble;
    uint32_t reached; /* the line in progress or last finished, from 1; 0 is the opening */
    uint32_t feature_count, output_size;
    uint32_t obeyed;    /* how many directives had something to do */
    uint32_t catalogs;  /* how many TASK_INSPECT has read */
    int32_t levels;     /* 0 until the match has opened */
    char site[1200];    /* whose code was running, or "" */
    char detail[4096];  /* of the trouble */
    char statics[1024]; /* those that changed in play, a line each */
    char note[512];

    /* The rest is not cleared between playtests. */
    uint64_t hashes[LONGEST_SCRIPT + 1]; /* after each line */
    uint32_t runs[MOST_FEATURES];        /* of each feature, in all the random play so far */
    bool over_budget[MOST_FEATURES];     /* an ability that guided play is not to use again */
    char object_names[1 << 16];          /* all that random play has seen, between new lines */
    char parts_met[1 << 16];             /* likewise, parts and filters: see unused_parts.c */
    bool keep_has_matched;               /* some object, in random play */
    Feature features[MOST_FEATURES];
    char output[LONGEST_OUTPUT];
} PlaytestLog;

typedef enum Task {
    TASK_FOLLOW,      /* the script */
    TASK_RANDOM_PLAY, /* the output is the script */
    TASK_NAMES,       /* after random play; the output is notes */
    TASK_INSPECT      /* builds, needs and catalogs; the output is notes */
} Task;

typedef struct Playtest {
    Task task;
    MatchOptions game;
    const char *plugin; /* under test; null for all */
    int32_t timeout_ms;
    Words script;
    bool strict;     /* see CheckScript */
    bool disturbed;  /* it obeys the directives that should make no difference */
    bool thorough;   /* it looks for the cause of a stray write, and its output is the last state */
    bool guided;     /* random play also edits the world, so that rare code runs */
    uint32_t length; /* of random play, in lines */
    int32_t carry_to; /* the level that random play goes to first, with what is kept; or 0 */
} Playtest;

Trouble playtest_run(const Playtest *playtest, PlaytestLog *log);

/* playtest_log.c */

/* Ends its strings and bounds its counts, since a plugin may have written anywhere in it. */
void playtest_log_make_safe(PlaytestLog *log);
/* The index of a declaration among the features, or else their count. */
uint32_t playtest_log_find(const PlaytestLog *log, const void *decl);
/* Sets `site` to what is running, in words such as "the ability 'zap' of the plugin 'zap'". */
void playtest_log_note_site(PlaytestLog *log, const Decl *running);

#endif
