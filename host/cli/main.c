/* turnwise: reads the command line and hands over to a subcommand. */
#include "base/exhaustion.h"
#include "cli/cli.h"

int main(int count, char **words) {
    Options options = {0};
    int (*subcommand)(Options *) = NULL;
    reserve_standard_streams();
    exhaustion_begin();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* so that a file size limit is an error like a full disk */
    int status = options_read(&options, count, words, &subcommand);
    if (status < 0)
        status = subcommand(&options);
    arena_free(&options.arena);
    return close_output(stdout, status);
}
