/* turnwise export */
#include "cli/subcommands.h"
#include "mods/find/own_folders.h"
#include "mods/template.h"
#include "packaging/destination.h"
#include "packaging/shipment.h"
#include "saved_games/play_start.h"

static bool has_runtime(Arena *arena, Report *report) {
    const char *folder = own_folder(arena, OWN_WEB);
    return file_exists(path_join(arena, folder, "turnwise.wasm")) ||
           report_add(report, (Origin){folder, 0},
                      "the web runtime is not there; in Turnwise's source, run `./run web` and "
                      "then `./run install`");
}

/* On Linux the program has the game's name, and lies beside these. */
static bool has_usable_name(const char *name, bool for_web, Report *report) {
    return (*name && !strchr(name, '\n') &&
            (for_web || !is_among(name, " engine licences mods README.txt "))) ||
           report_add(report, NO_ORIGIN,
                      "an exported game cannot be called '%s'; rename the game's folder", name);
}

static void print_result(const Options *options, const Shipment *shipment, const Destination *to) {
    if (!options->json) {
        EACH (warning, shipment->warnings)
            print_line(stderr, "%s", *warning);
        print_line(stdout, "wrote %s\nwrote %s", to->folder, to->archive);
        if (shipment->for_web)
            print_line(stdout, "to try it, run `python3 -m http.server --bind 127.0.0.1` in that "
                               "folder and open http://127.0.0.1:8000");
        return;
    }
    CLEANUP(vec_free) Text json = {0};
    json_object(answer_begin(&json), "value");
    json_string(&json, "folder", to->folder);
    json_string(&json, "archive", to->archive);
    json_object_end(&json);
    json_strings(&json, "warnings", &shipment->warnings);
    json_object_end(&json);
    puts(text_string(&json));
}

static bool export(Options *options, Shipment *shipment, Destination *to) {
    Report *report = shipment->report;
    MatchOptions wanted;
    options->no_user = options->has_seed = true;
    if (!play_options(options, &wanted, report))
        return false;
    to->label = arena_format(to->arena, "the %s export of '%s'", options->target,
                             game_lasting_id(&wanted, to->arena));
    return has_usable_name(wanted.game, shipment->for_web, report) &&
           (!shipment->for_web || has_runtime(&options->arena, report)) &&
           build_store_open(&options->store, report) &&
           destination_open(to, options->output, shipment->for_web ? ".zip" : ".tar.gz") &&
           shipment_gather(shipment, &wanted) && shipment_lay_out(shipment) &&
           shipment_write(shipment, to->scratch, to->draft_archive) &&
           destination_commit(to, path_join(to->arena, to->scratch, shipment->name));
}

int cli_export(Options *options, Report *report) {
    if (!options->target || !options->output)
        return program_error("write: turnwise export GAME --target linux|web -o DIR");
    Arena *arena = &options->arena;
    CLEANUP(report_free) Report errors = {0};
    Shipment shipment = {arena, &errors, &options->store, .for_web = same(options->target, "web")};
    Destination to = {arena, .report = &errors};
    const bool ok = export(options, &shipment, &to);
    destination_close(&to);
    if (ok)
        print_result(options, &shipment, &to);
    else /* see Shipment's `folder` */
        report_add(report, NO_ORIGIN, "%s", template_fill(arena, report_text(&errors), "/./", "/"));
    return ok ? EXIT_FINE : EXIT_UNUSABLE;
}
