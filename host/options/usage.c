/* Help, the man page and shell completion, all from the tables that read the command line. */
#include "mods/find/find_game.h"
#include "options/syntax.h"

static const char what_a_game_is[] =
    "GAME is a bundled game's name, a game's folder, or its game.ini.";

static const char man_page_end[] =
    ".SH FILES\n"
    ".TP\n.I $XDG_DATA_HOME/turnwise/mods/GAME/\nThe user's mods for a game.\n"
    ".TP\n.I $XDG_CONFIG_HOME/turnwise/GAME.ini\nThe user's settings for a game.\n"
    ".TP\n.I $XDG_DATA_HOME/turnwise/saves/\nAutosaves.\n"
    ".TP\n.I $XDG_STATE_HOME/turnwise/crashes/\nScripts that reproduce faults.\n"
    ".TP\n.I $XDG_STATE_HOME/turnwise/checks/\nScripts that reproduce what check found.\n"
    ".PP\nBy default the three folders are ~/.local/share, ~/.config and ~/.local/state.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.BR CC \", \" CFLAGS\nThe compiler and more flags for it, for build and \\-\\-dev.\n"
    ".TP\n.B TMPDIR\nWhere the copies of running plugins are kept.\n"
    ".TP\n.B TURNWISE_TOKEN\nThe token for join, where other users cannot see it.\n"
    ".SH EXIT STATUS\n"
    "0 if all went well; 1 if a command was refused, or an expectation, check or build failed;\n"
    "2 for bad usage or unreadable input.\n"
    ".SH SECURITY\n"
    "A native mod runs with your rights and is not sandboxed. Load only what you trust.\n"
    ".SH SEE ALSO\n"
    "The manual, in share/doc/turnwise/ where the program is installed.\n";

static const char *flag_text(Arena *arena, const Flag *flag) {
    return arena_format(arena, "--%s%s%s", flag->name, flag->value ? " " : "",
                        flag->value ? flag->value : "");
}

void print_help(const Subcommands *subcommands, Arena *arena, FILE *to) {
    int width = 0;
    EACH (each, *subcommands)
        width = GREATER(width, (int)(strlen(each->name) + 1 + strlen(each->arguments)));
    EACH (flag, all_flags)
        width = GREATER(width, (int)strlen(flag_text(arena, flag)));
    fputs("Turnwise, an engine for turn-based grid games.\n\nturnwise COMMAND [FLAGS]\n\n", to);
    EACH (each, *subcommands)
        fprintf(to, "  %-*s  %s\n", width,
                arena_format(arena, "%s %s", each->name, each->arguments), each->summary);
    fprintf(to, "\n%s\n\n", what_a_game_is);
    EACH (flag, all_flags)
        fprintf(to, "  %-*s  %s\n", width, flag_text(arena, flag), flag->summary);
}

static void print_roff(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++)
        printf(*text == '-' ? "\\%c" : *text == '\\' ? "%ce" : "%c", *text);
    fputs(after, stdout);
}

void print_man_page(const Subcommands *subcommands, Arena *arena) {
    printf(".TH TURNWISE 6 \"\" \"Turnwise %s\"\n.nh\n.ad l\n"
           ".SH NAME\nturnwise \\- an engine for turn-based grid games\n"
           ".SH SYNOPSIS\n.B turnwise\n.I COMMAND\n.RI [ FLAGS ]\n"
           ".SH DESCRIPTION\nEvery rule of a game is a plugin, every number is in an INI file, and "
           "both can be changed while it runs.\n%s\n.SH COMMANDS\n",
           TURNWISE_VERSION, what_a_game_is);
    EACH (each, *subcommands) {
        print_roff(".TP\n\\fB", each->name, "\\fR ");
        print_roff("", each->arguments, "\n");
        print_roff("\\&", each->summary, "\n.br\nFlags:");
        const Words flags = split(arena, each->flags, " ");
        EACH (flag, flags)
            print_roff(" \\-\\-", *flag, "");
        putchar('\n');
    }
    puts(".SH OPTIONS");
    EACH (flag, all_flags) {
        print_roff(".TP\n\\fB", flag_text(arena, flag), "\\fR\n");
        print_roff("\\&", flag->summary, "\n");
    }
    fputs(man_page_end, stdout);
}

static void offer(const char *word, const char *begun) {
    if (after_prefix(word, begun))
        puts(word);
}

/* `wanted` is as help has it: "GAME", "[SCRIPT]", "plugin|game". */
static void offer_values(Arena *arena, const char *wanted, const char *begun) {
    const Words sorts = split(arena, wanted, "[]|");
    const Words games = bundled_games(arena);
    bool files = false;
    EACH (sort, sorts) {
        files |= is_among(*sort, " GAME SCRIPT SAVE SOURCE OUTPUT DIR FILE FILE... MOD ");
        if (**sort >= 'a' && **sort <= 'z')
            offer(*sort, begun);
        EACH (game, games)
            if (same(*sort, "GAME"))
                offer(*game, begun);
    }
    if (files)
        puts(":files");
}

static const char *value_of_flag(const char *word) {
    const char *name = same(word, "-o") ? "output" : after_prefix(word, "--");
    EACH (flag, all_flags)
        if (name && same(flag->name, name))
            return flag->value;
    return NULL;
}

void print_completions(const Subcommands *subcommands, Arena *arena, int count, char **words) {
    const char *begun = words[count - 1];
    const char *wanted = NULL;
    Words arguments = {0};
    for (int i = 0; i < count - 1; i++) {
        if (!wanted && *words[i] != '-')
            VEC_PUSH_IN(arena, arguments, words[i]);
        wanted = wanted ? NULL : value_of_flag(words[i]);
    }
    const Subcommand *chosen = NULL;
    EACH (each, *subcommands)
        chosen = arguments.count && same(each->name, arguments.items[0]) ? each : chosen;
    if (wanted) {
        offer_values(arena, wanted, begun);
    } else if (*begun == '-') {
        const Words flags = split(arena, chosen ? chosen->flags : "help version", " ");
        EACH (flag, flags)
            offer(arena_format(arena, "--%s", *flag), begun);
    } else if (chosen) {
        const Words places = split(arena, chosen->arguments, " ");
        const char *place = places.items[LESSER(arguments.count, places.count) - 1];
        if ((arguments.count <= places.count || ends_with(place, "...")) && *place != '-')
            offer_values(arena, place, begun);
    } else if (!arguments.count) {
        EACH (each, *subcommands)
            offer(each->name, begun);
    }
}
