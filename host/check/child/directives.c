/* The lines of a script that are no commands. All but `give` and `think` disturb a match in some
 * way that should make no difference to it. */
#include "base/hash.h"
#include "bots/bot.h"
#include "check/child/runner.h"
#include "mods/load/load_order.h"
#include "mods/reload/steps.h"

#include <malloc.h>
#include <sys/mman.h>

enum { TRIED_ITERATIONS = 8 };

/* So that a value made from an address or from fresh memory comes out otherwise. */
static void perturb_memory(Runner *runner, const char *argument) {
    (void)argument;
    mallopt(M_PERTURB, 0x5a);
    for (size_t size = 16; size <= (size_t)1 << 18; size += size / 2)
        arena_alloc(&runner->arena, size);
    /* Left mapped, so that the plugins are loaded at other addresses. */
    for (size_t size = 4096; size <= (size_t)1 << 24; size *= 2)
        (void)!mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    srand(2);
}

/* The plugin under test goes as early as it can, or by turns as late. */
static uint64_t rank(const Build *build) {
    const char *name = build->manifest.name;
    uint64_t shuffle = the_runner->shuffle;
    if (the_runner->playtest->plugin && same(name, the_runner->playtest->plugin))
        return shuffle % 2 ? 0 : UINT64_MAX;
    uint64_t random = hash_pair(hash_bytes(name, strlen(name)), (shuffle + 1) / 2, 0);
    return shuffle % 2 ? random : ~random;
}

static int by_rank(const void *a, const void *b) {
    return COMPARE(rank(*(Build *const *)a), rank(*(Build *const *)b));
}

static void shuffle_builds(Builds *builds) {
    Builds ordered = {0};
    VEC_SORT(*builds, by_rank);
    EACH (build, *builds)
        builds_add_with_needs(&the_runner->arena, builds, *build, true, &ordered);
    for (size_t i = 0; i < ordered.count; i++)
        builds->items[i] = ordered.items[i];
}

static void take_other_order(Runner *runner, const char *argument) {
    runner->shuffle = strtoull(argument, NULL, 10);
    runner->wanted.reloader.reorder = shuffle_builds;
}

static void keep_save(Runner *runner, const char *argument) {
    (void)argument;
    runner->wanted.save = build_store_path(&runner->store, &runner->arena, 0, "save");
    runner->wanted.access = SAVE_SCRATCH;
}

static void allow_clock(Runner *runner, const char *argument) {
    (void)argument;
    runner->clock_allowed = true;
}

static bool show(Runner *runner, const char *argument) {
    (void)argument;
    if (!runner->view)
        headless_open(runner);
    return true;
}

static bool ask_what_is_legal(Runner *runner, const char *argument) {
    (void)argument;
    return runner_command(runner, "legal", true);
}

/* Where a hash comes out wrong it goes no further, so that the state shows it. */
static bool undo_and_repeat(Runner *runner, const char *argument) {
    (void)argument;
    Engine *engine = match_engine(&runner->game.match);
    uint64_t after = engine_hash(engine);
    bool right = true;
    for (int pass = 0; pass < 3 && right; pass++) {
        bool undo = pass != 1;
        if (!runner->last || !runner_undo(runner, undo))
            return false;
        right = engine_hash(engine) == (undo ? runner->hash_before : after);
    }
    if (right)
        runner_give(runner, runner->last);
    return true;
}

static bool reopen(Runner *runner, const char *argument) {
    (void)argument;
    game_close(&runner->game);
    watched_forget_all(&runner->store, &runner->arena);
    runner_open(runner);
    if (runner->view)
        headless_open(runner);
    return true;
}

/* Has the reloader take a file for a new version, and so load a fresh copy of a plugin. */
static void mark_as_changed(WatchedFile *watched) {
    watched->seen = (FileStatus){0};
    if (watched->accepted)
        watched->accepted->digest++;
    if (watched->latest)
        watched->latest->digest++;
}

static void build_catalog_again(Runner *runner) {
    Reloader *reloader = &runner->game.reloader;
    notices_clear(reloader->notices);
    mark_as_changed(reloader_file(reloader, reloader->options.game_file, false));
    game_reload(&runner->game, REFRESH_ASKED);
}

static bool reload(Runner *runner, const char *argument) {
    (void)argument;
    build_catalog_again(runner);
    runner_check_notices(runner, "; tw_setup must declare the same each time it runs");
    return true;
}

static bool swap(Runner *runner, const char *argument) {
    EACH (watched, runner->game.reloader.files)
        if ((*watched)->accepted && (*watched)->accepted->build)
            mark_as_changed(*watched);
    return reload(runner, argument);
}

/* Whether it is a mod or one of the game's own. The game may refuse to do without it. */
static bool remove_and_return(Runner *runner, const char *name) {
    Arena *arena = &runner->arena;
    Reloader *reloader = &runner->game.reloader;
    if (runner->playtest->strict && !builds_find(&reloader->builds, name))
        runner_stop(runner, FAILURE, "no plugin is called '%s'", name);
    const Words overrides = reloader->options.overrides;
    Words without = {0};
    VEC_APPEND_IN(arena, without, overrides);
    words_format(arena, &without, "game.plugins-=%s", name);
    words_format(arena, &without, "game.mods_off+=%s", name);
    reloader->options.overrides = without;
    build_catalog_again(runner);
    bool removed = !builds_find(&reloader->builds, name);
    reloader->options.overrides = overrides;
    EACH (watched, reloader->files)
        if ((*watched)->off)
            mark_as_changed(*watched); /* as if its file had been away */
    reload(runner, "");
    return removed;
}

typedef struct PartAddition {
    tw_object object;
    const Part *part;
} PartAddition;

static tw_status add_part(Engine *engine, void *data) {
    const PartAddition *addition = data;
    if (!world_has(&engine->world, addition->object, addition->part))
        world_add(&engine->world, world_column(&engine->world, addition->part->decl.id),
                  addition->object, addition->part->schema.initial);
    return TW_OK;
}

/* "OBJECT PART", for a part that no kind has. */
static bool give(Runner *runner, const char *argument) {
    Match *match = &runner->game.match;
    const Words words = split(&runner->arena, argument, " ");
    Reading reading = {match->pool, &match_engine(match)->world, .arena = &runner->arena};
    PartAddition addition = {
        0, words.count == 2 ? catalog_find(match->state->catalog, TW_SPACE_PART, words.items[1])
                            : NULL};
    const CommandRequest request = {.text = argument, .body = add_part, .data = &addition};
    const bool given = addition.part && part_is_stored(addition.part) &&
                       object_parse(&reading, words.items[0], &addition.object) &&
                       match_do(match, &request, ARENA_NEW(&runner->arena, Report)) == TW_OK;
    if (!given && runner->playtest->strict)
        runner_stop(runner, FAILURE, "cannot give '%s'; name an object and a part", argument);
    return given;
}

/* It leaves nothing to undo, so it does not count as carried out. */
static bool think(Runner *runner, const char *name) {
    const Bot *bot = catalog_find(runner->game.match.state->catalog, SPACE_BOT, name);
    Report report = {0};
    if (!bot && runner->playtest->strict)
        runner_stop(runner, FAILURE, "no bot is called '%s'", name);
    if (bot && !bot_try(&runner->game.match, bot, TRIED_ITERATIONS, &report))
        runner_stop(runner, FAILURE, "%s", report_text(&report));
    return false;
}

static const struct Directive {
    const char *name;
    void (*prepare)(Runner *runner, const char *argument);
    bool (*obey)(Runner *runner, const char *argument);
} directives[] = {
    {"again", perturb_memory, NULL},
    {"reorder", take_other_order, NULL},
    {"legal", NULL, ask_what_is_legal},
    {"undo", NULL, undo_and_repeat},
    {"reopen", keep_save, reopen},
    {"reload", NULL, reload},
    {"swap", NULL, swap},
    {"remove", NULL, remove_and_return},
    {"give", NULL, give},
    {"think", NULL, think},
    {"show", allow_clock, show},
    {"preview", NULL, lookahead_preview},
    {"search", NULL, lookahead_search},
};

static const struct Directive *find(const char *directive, const char **argument) {
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        const char *rest = after_prefix(directive, directives[i].name);
        if (rest && (!*rest || *rest == ' ')) {
            *argument = rest + strspn(rest, " ");
            return &directives[i];
        }
    }
    return NULL;
}

bool directive_is_known(const char *directive) { return find(directive, &(const char *){NULL}); }

bool is_disturbance(const char *line) {
    const char *directive = after_prefix(line, DIRECTIVE);
    return directive && !after_prefix(directive, "give ") && !after_prefix(directive, "think ");
}

void directive_prepare(Runner *runner, const char *directive) {
    const char *argument;
    const struct Directive *found = find(directive, &argument);
    if (found && found->prepare)
        found->prepare(runner, argument);
}

bool directive_obey(Runner *runner, const char *directive) {
    const char *argument;
    const struct Directive *found = find(directive, &argument);
    return found && (!found->obey || found->obey(runner, argument));
}

bool runner_give(Runner *runner, const char *line) {
    const char *directive = after_prefix(line, DIRECTIVE);
    return directive ? directive_obey(runner, directive)
                     : runner_command(runner, line, runner->playtest->strict);
}
