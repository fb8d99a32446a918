/* turnwise run */
#include "base/file.h"
#include "cli/supervisor.h"

static int run_in_host(Host *host) {
    Report report = {0};
    if (!host_open(host, host->options->save, &report))
        return fail_with(&report, EXIT_UNUSABLE);
    const Words *arguments = &host->options->arguments;
    const char *path = arguments->items[arguments->count - 1];
    /* Or a test would pass on the build before the one that it is meant for. */
    bool stale = host->data && host->match.library.miscompiled;
    if (stale) {
        session_print_notices(&host->session);
        print_line(stderr, "%s: not run, since a mod does not compile; mend that first", path);
    }
    int status = host->shared->status =
        stale ? EXIT_REFUSED : seat_script(&host->session, path, host->data);
    host_close(host);
    return status;
}

int cli_run(Options *options) {
    const char *path = options->arguments.count > 1 ? options->arguments.items[1] : "-";
    Report report = {0};
    MatchOptions wanted;
    Text script = {0};
    /* The script is read here, once, since it may be a pipe. */
    bool ready = match_options(options, options->arguments.items[0], &wanted, &report) &&
                 (same(path, "-") || file_read_text(path, &script, DECODE_STRICT, &report));
    int status = ready ? supervise(options, &wanted, run_in_host, script.items)
                       : fail_with(&report, EXIT_UNUSABLE);
    VEC_FREE(script);
    return status;
}
