/* The child's side of a playtest. It ends by _exit, so it frees only what would pile up. */
#ifndef HOST_CHECK_CHILD_RUNNER_H
#define HOST_CHECK_CHILD_RUNNER_H

#include "check/playtest.h"

/* A pointer that tw_get handed out. */
typedef struct RowTaken {
    const Decl *taker;
    tw_object object;
    tw_name part;
    const void *row; /* a copy, as it was then */
} RowTaken;

/* A stretch of a plugin's writable data, and a copy of it as its set-up left it. */
typedef struct Statics {
    const Version *version;
    uint64_t address, size; /* as in its file */
    const uint8_t *copy;
} Statics;

typedef struct Runner {
    const Playtest *playtest;
    PlaytestLog *log;
    Store store;
    MatchOptions wanted;
    OpenGame game;
    Arena arena;
    uint64_t declarations;     /* a digest of the features, in any order */
    bool clock_allowed;        /* no calls are forbidden, since the view may ask the time */
    uint64_t shuffle;          /* which other load order to take */
    uint64_t draws;            /* of random play */
    const char *last;          /* the last line, if it was a command that was carried out */
    uint64_t hash_before;      /* the state's, before that command */
    const Move *move;          /* that random play is making */
    struct HeadlessView *view; /* null for no view */
    VEC(Statics) statics;
    VEC(RowTaken) rows_taken;
    Bitset noted_names; /* of objects: those that this child has put in the log */
} Runner;

/* A child has one, and the functions that stand in for libc's or a plugin's have no other way to
 * find it. */
extern Runner *the_runner;

/* The files below are in the order of their dependencies: each calls only those above it. */

/* runner.c */
_Noreturn PRINTF(3, 4) void runner_stop(Runner *runner, Trouble trouble, const char *format, ...);
PRINTF(2, 3) void runner_output(Runner *runner, const char *format, ...);
uint32_t runner_draw(Runner *runner, size_t count); /* a random number below `count`, not 0 */
void runner_open(Runner *runner);
bool runner_has_next_level(const Runner *runner); /* of a campaign */
/* Gives a command, and says whether it was carried out. If it is `required`, a refusal stops the
 * playtest. */
bool runner_command(Runner *runner, const char *line, bool required);
/* Undoes or redoes one, even where the game bars its players from that. */
bool runner_undo(Runner *runner, bool undo);
/* Stops at the first bad one, and forgets the rest. */
void runner_check_notices(Runner *runner, const char *cure);

/* coverage.c */
void coverage_list(Runner *runner, const Catalog *catalog, bool replaces);
/* From now on each feature that runs is counted. The catalog must stay. */
void coverage_count_code(Runner *runner);
void coverage_count_kinds(Runner *runner); /* those that have an object now */
/* The plugin whose code or embedded content made a declaration, or null. */
const Build *decl_build(const Catalog *catalog, const Decl *decl);

/* forbidden_calls.c. Names those of rand(), time() and the like that a loaded plugin could call.
 * With `intercept`, such a call ends the playtest from now on. */
Words forbidden_calls_find(Arena *arena, const Version *version, bool intercept);

/* changed_statics.c */
void statics_copy(Runner *runner, const Version *version);
void statics_compare(Runner *runner); /* no plugin may have been swapped since */

/* undeclared_needs.c */
void needs_test(Runner *runner);

/* unused_names.c */
/* Adds a line to one of the log's lists, of `size` bytes, if it is new and there is room. */
void names_add_once(Runner *runner, char *all, size_t size, const char *name);
void names_note(Runner *runner);        /* those that objects have now */
void names_tell_unused(Runner *runner); /* as the output, a note a line */

/* unused_parts.c */
void parts_note(Runner *runner); /* those that objects have now */
void parts_tell_unused(Runner *runner, Report *remarks);

/* unused_sections.c */
void sections_tell_unused(Runner *runner, Report *remarks);

/* world_audit.c */
bool audit_passes(Runner *runner);
/* Runs a line, and if the world changed behind the journal stops with who changed what. */
void audit_line(Runner *runner, const char *line, void (*run)(Runner *runner, const char *line));
void audit_print_state(Runner *runner); /* as the output, a fact a line */

/* headless_view.c */
void headless_open(Runner *runner);
void headless_catch_up(Runner *runner); /* plays the last line, and draws the panels */

/* lookahead.c: the directives `preview` and `search`. */
bool lookahead_preview(Runner *runner, const char *move);
bool lookahead_search(Runner *runner, const char *seed);

/* directives.c. The first three take a line without its DIRECTIVE. */
bool directive_is_known(const char *directive);
void directive_prepare(Runner *runner, const char *directive); /* before the match opens */
bool directive_obey(Runner *runner, const char *directive);    /* false if it could do nothing */
bool is_disturbance(const char *line);              /* a directive that is no part of the game */
bool runner_give(Runner *runner, const char *line); /* a directive or a command */

/* follow_line.c */
void follow_line(Runner *runner, const char *line); /* the script's next, which must last */
void follow_line_end(Runner *runner, bool audit);

/* guiding_edits.c. Appends lines that give a feature the chance to run; maybe none. */
void guiding_edits_for(Runner *runner, const Feature *feature, uint32_t runs, Words *lines);

/* random_play.c */
void play_randomly(Runner *runner);

/* child_main.c */
_Noreturn void child_main(void *data, Text *answer); /* for process_call; `data` is the Runner */

#endif
