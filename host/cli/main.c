/* turnwise: reads the command line and hands over to a subcommand. */
#include "base/exhaustion.h"
#include "cli/cli.h"
#include "os/signals.h"

int main(int count, char **words) {
    Options options = {0};
    int (*subcommand)(Options *) = NULL;
    streams_reserve();
    exhaustion_begin();
    signals_init();
    int status = options_read(&options, count, words, &subcommand);
    if (status < 0)
        status = subcommand(&options);
    arena_free(&options.arena);
    return output_close(stdout, status);
}
