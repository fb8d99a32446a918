/* turnwise perft */
#include "bots/perft.h"

#include "cli/subcommands.h"

#include <inttypes.h>

enum { DEEPEST = 1000 };

static void print_branch(const char *move, uint64_t count, void *out) {
    print_line(out, "%s: %" PRIu64, move, count);
    fflush(out);
}

static int count_sequences(Options *options, Session *session) {
    Report report = {0};
    int64_t depth = 0;
    uint64_t total;
    const WatchedFile *refused = reloader_refused_mod(&session->game->reloader);
    if (refused) {
        print_notices(&session->match->notices);
        report_add(&report, (Origin){refused->path, 0},
                   "this mod was refused, so nothing is counted; mend it, or switch it off");
        return report_print(&report, EXIT_REFUSED);
    }
    parse_integer(options->arguments.items[1], &depth);
    if (!perft(session->match, (int32_t)depth, session->json ? NULL : print_branch, session->out,
               &total, &report))
        return report_print(&report, EXIT_REFUSED);
    fprintf(session->out, "%" PRIu64 "\n", total);
    return EXIT_FINE;
}

int cli_perft(Options *options, Report *report) {
    int64_t depth;
    if (!parse_integer(options->arguments.items[1], &depth) || depth < 0 || depth > DEEPEST)
        return program_error("'%s' is no depth; give a whole number from 0 to %d",
                             options->arguments.items[1], DEEPEST);
    return with_match(options, count_sequences, report);
}
