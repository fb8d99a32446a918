/* turnwise run */
#include "cli/subcommands.h"
#include "os/file.h"
#include "recovery/supervisor.h"
#include "ui/line_seat.h"

/* A test must not pass without the mod that it is meant for, nor on the build before it. */
static bool has_its_mods(Host *host, const char *script, const char *outcome) {
    const Reloader *reloader = &host->game.reloader;
    const WatchedFile *refused = reloader_refused_mod(reloader);
    if (!reloader->miscompiled && !refused)
        return true;
    print_notices(&host->session.match->notices);
    if (reloader->miscompiled)
        print_line(stderr, "%s: %s, since a mod is not compiled; see to that first", script,
                   outcome);
    else
        print_line(stderr, "%s: %s, since %s was refused; mend that mod, or switch it off", script,
                   outcome, refused->path);
    return false;
}

static int run_script_file(Host *host) {
    const char *path = host->options->arguments.items[1];
    if (!host->shared->restarts && !has_its_mods(host, path, "not run"))
        return EXIT_REFUSED;
    const int status = seat_script(&host->session, path, host->data);
    return status == EXIT_FINE && !has_its_mods(host, path, "failed") ? EXIT_REFUSED : status;
}

static int run_in_host(Host *host, Report *report) {
    if (!host_open(host, host->options->save, report))
        return EXIT_UNUSABLE;
    return host_close(host,
                      host->data ? run_script_file(host) : seat_script(&host->session, "-", NULL));
}

int cli_run(Options *options, Report *report) {
    const char *path = options->arguments.count > 1 ? options->arguments.items[1] : "-";
    MatchOptions wanted;
    CLEANUP(vec_free) Text script = {0};
    /* The script is read here, once, since it may be a pipe. */
    bool ready = match_options(options, options->arguments.items[0], &wanted, report) &&
                 (same(path, "-") || file_read_text(path, &script, report));
    return ready ? supervise(options, &wanted, run_in_host, script.items, report) : EXIT_UNUSABLE;
}
