/* The child's side of a trial. It ends by _exit, so it frees only what would pile up. */
#ifndef HOST_CHECK_RUNNER_H
#define HOST_CHECK_RUNNER_H

#include "check/trial.h"

/* A pointer that tw_get handed out. */
typedef struct Loan {
    const Decl *borrower;
    tw_object object;
    tw_name part;
    const void *row; /* a copy, as it was then */
} Loan;

/* A stretch of a plugin's writable data, and a copy of it as its set-up left it. */
typedef struct Statics {
    const Version *version;
    uint64_t address, size; /* as in its file */
    const uint8_t *copy;
} Statics;

typedef struct Runner {
    const Trial *trial;
    Logbook *log;
    const Store *store;
    MatchOptions wanted;
    OpenGame game;
    Arena arena;
    uint64_t declarations; /* a digest of the pieces, in any order */
    bool untrapped;        /* the view may ask the time */
    uint64_t shuffle;      /* which other load order to take */
    uint64_t draws;        /* of random play */
    const char *last;      /* the last line, if it was a command that was carried out */
    uint64_t hash_before;  /* that command */
    const Move *move;      /* that random play is making */
    struct Show *show;     /* null for no view */
    VEC(Statics) statics;
    VEC(Loan) loans;
} Runner;

/* A child has one, and the functions that stand in for libc's or a plugin's have no other way to
 * find it. */
extern Runner *the_runner;

/* runner.c */
_Noreturn void runner_main(const Trial *trial, Logbook *log, const Store *store);
_Noreturn PRINTF(3, 4) void runner_stop(Runner *runner, Trouble trouble, const char *format, ...);
PRINTF(2, 3) void runner_output(Runner *runner, const char *format, ...);
void runner_open(Runner *runner);
/* Gives a command, and says whether it was carried out. */
bool runner_command(Runner *runner, const char *line);
/* Undoes or redoes one, even where the game bars its players from that. */
bool runner_undo(Runner *runner, bool undo);
/* Stops at the first bad one, and forgets the rest. */
void runner_heed_notices(Runner *runner, const char *cure);
/* Takes the next line of the script. `line` must last. */
void runner_line(Runner *runner, const char *line);

/* directives.c. Each takes a line without its DIRECTIVE. */
bool directive_is_known(const char *directive);
bool directive_is_command(const char *directive); /* part of the game, so never left out */
void directive_prepare(Runner *runner, const char *directive); /* before the match opens */
bool directive_obey(Runner *runner, const char *directive);    /* false if it could do nothing */

/* pieces.c */
void pieces_list(Runner *runner, const Catalog *catalog, bool replaces);
/* From now on each piece that runs is counted. The catalog must stay. */
void pieces_count_code(Runner *runner);
void pieces_count_kinds(Runner *runner); /* those that have an object now */
/* The plugin whose code or embedded content made a declaration, or null. */
const Build *decl_build(const Catalog *catalog, const Decl *decl);

/* wander.c */
void wander(Runner *runner);
/* Whether the failure of a command is only steering's doing. */
bool wander_excuses(Runner *runner, const char *failure);
uint32_t runner_draw(Runner *runner, size_t count); /* below `count`, which is not 0 */

/* steer.c. Appends lines that give a piece the chance to run; maybe none. */
void steer_towards(Runner *runner, const Piece *piece, uint32_t runs, Words *lines);

/* suitability.c. As far as a kind can tell: where an object is, and whose, is left to chance. */
bool kind_suits(const Catalog *catalog, const Kind *kind, const Filter *filter);

/* show.c */
void show_open(Runner *runner);
void show_catch_up(Runner *runner); /* plays the last line, and draws the panels */

/* lookahead.c: the directives `preview` and `search`. */
bool lookahead_preview(Runner *runner, const char *move);
bool lookahead_search(Runner *runner, const char *seed);

/* needs.c */
void needs_test(Runner *runner);

/* traps.c. Has a loaded plugin's calls of rand(), time() and the like end the trial. */
void traps_set(const Version *version);
/* Those that it could call. */
Words traps_imported(Arena *arena, const Version *version);

/* statics.c */
void statics_copy(Runner *runner, const Version *version);
void statics_compare(Runner *runner); /* no plugin may have been swapped since */

/* audit.c */
bool audit_passes(Runner *runner);
/* Runs a line, and if the world changed behind the journal stops with who changed what. */
void audit_line(Runner *runner, const char *line, void (*run)(Runner *runner, const char *line));
void audit_print_state(Runner *runner); /* as the output, a fact a line */

#endif
