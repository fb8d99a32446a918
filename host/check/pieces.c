/* Listing what can run, so that a fault has a name, and counting what has run. */
#include "base/hash.h"
#include "bots/search.h"
#include "check/runner.h"
#include "turn/event.h"
#include "turn/processor.h"

#include <stdio.h>

/* Past this many runs a piece is no longer rare, and its counter steps aside. */
enum { ENOUGH_RUNS = 1000 };

const Build *decl_build(const Catalog *catalog, const Decl *decl) {
    EACH_DECL (const PluginDecl, plugin, catalog, SPACE_PLUGIN) {
        const char *rest =
            decl->origin.file ? after_prefix(decl->origin.file, plugin->decl.origin.file) : NULL;
        if (rest && (!*rest || *rest == '('))
            return plugin_build(plugin);
    }
    return NULL;
}

static void add(Runner *runner, const Catalog *catalog, const Decl *decl, PieceSort sort,
                const char *noun, const char *subject) {
    Logbook *log = runner->log;
    const char *tested = runner->trial->plugin;
    if ((!decl->plugin && sort != PIECE_KIND) || log->piece_count == MOST_PIECES)
        return;
    const Build *maker = tested ? decl_build(catalog, decl) : NULL;
    const char *plugin = decl->plugin ? decl->plugin->decl.name : "";
    Piece *piece = &log->pieces[log->piece_count++];
    *piece = (Piece){.decl = decl,
                     .sort = sort,
                     .own = !tested || same(plugin, tested) ||
                            (maker && same(maker->manifest.name, tested))};
    snprintf(piece->plugin, sizeof piece->plugin, "%s", plugin);
    snprintf(piece->what, sizeof piece->what, "%s '%s'%s%s", noun, decl->name,
             subject ? " on " : "", subject ? subject : "");
    runner->declarations += hash_bytes(piece->what, strlen(piece->what));
}

void pieces_list(Runner *runner, const Catalog *catalog, bool replaces) {
    static const struct {
        tw_space space;
        PieceSort sort;
    } spaces[] = {{SPACE_PLUGIN, PIECE_PLUGIN},      {TW_SPACE_ABILITY, PIECE_ABILITY},
                  {TW_SPACE_KIND, PIECE_KIND},       {TW_SPACE_PROCESSOR, PIECE_PROCESSOR},
                  {TW_SPACE_ACTION, PIECE_ACTION},   {TW_SPACE_PART, PIECE_OTHER},
                  {SPACE_TURN_ORDER, PIECE_OTHER},   {SPACE_MAP_FORMAT, PIECE_OTHER},
                  {SPACE_VISIBILITY, PIECE_OTHER},   {SPACE_MASK, PIECE_OTHER},
                  {SPACE_COMMAND, PIECE_OTHER},      {SPACE_PANEL, PIECE_OTHER},
                  {TW_SPACE_BEHAVIOUR, PIECE_OTHER}, {SPACE_BOT, PIECE_BOT}};
    if (replaces)
        runner->declarations = runner->log->piece_count = 0;
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        EACH_DECL (const Decl, decl, catalog, spaces[i].space)
            add(runner, catalog, decl, spaces[i].sort, space_name(catalog, spaces[i].space), NULL);
    EACH (each, catalog_rules(catalog)->listeners)
        add(runner, catalog, &(*each)->decl, PIECE_LISTENER, "listener",
            (*each)->event ? (*each)->event : (*each)->changed);
    EACH (wrap, catalog_rules(catalog)->wraps)
        add(runner, catalog, &(*wrap)->decl, PIECE_WRAP, "wrapper of", NULL);
}

static void exchange_code(Piece *piece);

/* Returns the running piece as it was, with its own code. */
static Piece count_run(tw_ctx *tw) {
    Logbook *log = the_runner->log;
    uint32_t i = 0;
    while (log->pieces[i].decl != engine_of(tw)->frame->decl)
        i++;
    const Piece piece = {.code = log->pieces[i].code};
    if (++log->runs[i] >= ENOUGH_RUNS)
        exchange_code(&log->pieces[i]);
    return piece;
}

static tw_status count_use(tw_ctx *tw, const tw_use *use) {
    return count_run(tw).code.use(tw, use);
}

static tw_status count_act(tw_ctx *tw, const tw_act *act) {
    return count_run(tw).code.act(tw, act);
}

static tw_status count_process(tw_ctx *tw, const tw_process *process) {
    return count_run(tw).code.process(tw, process);
}

static tw_status count_hearing(tw_ctx *tw, const tw_heard *heard) {
    return count_run(tw).code.hear(tw, heard);
}

static tw_status count_thought(tw_ctx *tw, const tw_thought *thought) {
    return count_run(tw).code.think(tw, thought);
}

/* Puts a counter in a callback's place, or the callback back in the counter's. */
#define EXCHANGE(callback, kept, counter)                                                          \
    do {                                                                                           \
        __typeof__(callback) *place = &(callback);                                                 \
        if (*place == (counter)) {                                                                 \
            *place = (kept);                                                                       \
        } else if (*place) {                                                                       \
            (kept) = *place;                                                                       \
            *place = (counter);                                                                    \
        }                                                                                          \
    } while (0)

static void exchange_code(Piece *piece) {
    void *decl = (void *)piece->decl;
    Wrap *wrap = decl;
    Processor *processor = decl;
    if (piece->sort == PIECE_ABILITY)
        EXCHANGE(((Ability *)decl)->use, piece->code.use, count_use);
    else if (piece->sort == PIECE_WRAP)
        EXCHANGE(*(wrap->use ? &wrap->use : &wrap->check), piece->code.use, count_use);
    else if (piece->sort == PIECE_ACTION)
        EXCHANGE(((ActionType *)decl)->run, piece->code.act, count_act);
    else if (piece->sort == PIECE_PROCESSOR)
        EXCHANGE(*(processor->each ? &processor->each : &processor->bulk), piece->code.process,
                 count_process);
    else if (piece->sort == PIECE_LISTENER)
        EXCHANGE(((Listener *)decl)->hear, piece->code.hear, count_hearing);
    else if (piece->sort == PIECE_BOT)
        EXCHANGE(((Bot *)decl)->desc.think, piece->code.think, count_thought);
}

void pieces_count_code(Runner *runner) {
    Logbook *log = runner->log;
    for (uint32_t i = 0; i < log->piece_count; i++) {
        Piece *piece = &log->pieces[i];
        if (piece->sort == PIECE_ABILITY && !((const Ability *)piece->decl)->use)
            log->runs[i] = ENOUGH_RUNS; /* it has no code to run */
        if (log->runs[i] < ENOUGH_RUNS)
            exchange_code(piece);
    }
}

void pieces_count_kinds(Runner *runner) {
    const World *world = &match_engine(&runner->game.match)->world;
    Logbook *log = runner->log;
    Bitset present = {0};
    EACH_DECL (const Kind, kind, world->catalog, TW_SPACE_KIND)
        if (kind->decl.id < world->groups[ATTR_KIND].count &&
            world->groups[ATTR_KIND].items[kind->decl.id].count)
            EACH (ancestor, kind->lineage)
                bitset_put(&present, *ancestor, true);
    for (uint32_t i = 0; i < log->piece_count; i++)
        if (log->pieces[i].sort == PIECE_KIND)
            log->runs[i] += bitset_has(&present, log->pieces[i].decl->id);
    bitset_free(&present);
}
