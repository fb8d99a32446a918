/* The tables of subcommands and flags, by which a command line is read and explained. */
#ifndef HOST_OPTIONS_SYNTAX_H
#define HOST_OPTIONS_SYNTAX_H

#include "options/options.h"

typedef struct Subcommand {
    const char *name, *arguments, *summary;
    size_t fewest, most; /* arguments */
    const char *flags;   /* their names, with spaces between */
    int (*run)(Options *options, Report *report);
} Subcommand;

typedef enum FlagType { FLAG_SWITCH, FLAG_TEXT, FLAG_LIST, FLAG_COUNT, FLAG_PARSED } FlagType;

typedef struct Flag {
    const char *name, *value, *summary; /* `value` is what help calls it; null for a switch */
    FlagType type;
    size_t offset; /* of its member of Options */
    int64_t most;  /* of a count, which is at least 1 */
    /* Returns what the text should have been, or null. It may change and keep the text. */
    const char *(*parse)(Options *options, char *text);
} Flag;

typedef VEC(const Flag) Flags;
typedef VEC(const Subcommand) Subcommands;

/* flags.c */
extern const Flags all_flags;
/* Fills the options from the words of `main`. False once it has printed an error. */
bool flags_read(Options *options, int count, char **words);

/* usage.c */
void print_help(const Subcommands *subcommands, Arena *arena, FILE *to);
void print_man_page(const Subcommands *subcommands, Arena *arena);
/* Prints what the last word could be, a line each; a last line ":files" adds the file names. */
void print_completions(const Subcommands *subcommands, Arena *arena, int count, char **words);

#endif
