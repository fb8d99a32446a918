/* Starting a level from the game's files: at the start of a match, on a command, or because rules
 * have asked for it. */
#include "open_game/levels.h"

#include "mods/provenance.h"
#include "open_game/swap.h"
#include "os/finished_file.h"
#include "turn/seat.h"

enum { MOST_LEVELS_IN_A_ROW = 64 };

static bool read_map(Setup *setup, const char *path, Report *report) {
    Text text = {0};
    bool ok = file_await_text(path, &text, NULL, report);
    setup->map_path = mem_string(path);
    setup->map_text = text.items;
    setup->map_on_disk = true;
    return ok;
}

/* Null if the level has none. */
static const char *own_map(const OpenGame *game, const Catalog *catalog, int32_t level,
                           Arena *arena) {
    const LevelSetup *own = level_setup(catalog, level);
    const char *map = own && own->map ? own->map : catalog_content(catalog)->map;
    return map ? path_join(arena, path_folder(arena, game->options.reloader.game_file), map) : NULL;
}

const char *game_map_path(const OpenGame *game, const Catalog *catalog, int32_t level,
                          Arena *arena) {
    return game->options.map ? game->options.map : own_map(game, catalog, level, arena);
}

/* The line that names that map. */
static Origin own_map_origin(const Catalog *catalog, int32_t level, Arena *arena) {
    const LevelSetup *own = level_setup(catalog, level);
    const IniEntry *entry =
        own && own->map ? setting_entry(catalog, "level", arena_format(arena, "%d", level), "map")
                        : setting_entry(catalog, "game", "", "map");
    return entry ? entry->origin : NO_ORIGIN;
}

/* The game's own map is read afresh; one that the player gave is kept, since a save holds it. */
static bool choose_map(const OpenGame *game, const Catalog *catalog, Setup *setup, Report *report) {
    if (setup->map_given)
        return setup->map_text || read_map(setup, game->options.map, report);
    CLEANUP(arena_free) Arena arena = {0};
    const char *map = own_map(game, catalog, setup->level, &arena);
    return !map || (file_require(map, own_map_origin(catalog, setup->level, &arena), report) &&
                    read_map(setup, map, report));
}

/* The section of a level, or else of the next that has one, whose number may be the mistake. */
static const Section *section_from_level(const Catalog *catalog, int32_t level, Arena *arena) {
    int32_t first = INT32_MAX;
    EACH (each, catalog_content(catalog)->levels)
        first = each->number >= level ? LESSER(first, each->number) : first;
    return config_section(catalog, "level", arena_format(arena, "%d", first));
}

/* A game may have no maps at all, and a plugin may make a level's grid. But among levels that have
 * maps, one that starts with no grid is a mistake, unless an empty `map` says that it is meant. */
static bool has_grid_if_due(const State *state, Report *report) {
    const Catalog *catalog = state->catalog;
    const int32_t level = state->setup.level;
    CLEANUP(arena_free) Arena arena = {0};
    const Section *own = config_section(catalog, "level", arena_format(&arena, "%d", level));
    const Section *game = config_section(catalog, "game", "");
    if (state->setup.map_text || state->engine.world.levels.count || section_last(game, "map") ||
        (own && section_last(own, "map")))
        return true;
    const Section *place = section_from_level(catalog, level, &arena);
    EACH (other, catalog_content(catalog)->levels)
        if (other->map)
            return report_add(report, (place ? place : game)->origin,
                              "level %d has no map, though level %d has; write 'map = FILE' under "
                              "[level %d], or 'map =' if it needs none",
                              level, other->number, level);
    return true;
}

State *level_start_state(OpenGame *game, Catalog *catalog, Setup setup, LevelStart how,
                         Report *report) {
    State *state = state_new(catalog, game->options.heartbeat);
    state->setup = setup;
    state->brought = carry_out(game->match.state, catalog, how);
    if (state->brought) {
        game_read_profile(game, &state->brought->engine);
        state_seal_brought(state->brought);
    }
    if (choose_map(game, catalog, &state->setup, report) && state_start(state, report) &&
        has_grid_if_due(state, report))
        return state;
    state->catalog = NULL;
    state_free(state);
    return NULL;
}

/* What lies dormant is this match's. It is no part of the next, unless something is carried. */
static Catalog *catalog_for(OpenGame *game, LevelStart how, Report *report) {
    const State *state = game->match.state;
    const Campaign *campaign = &catalog_content(state->catalog)->campaign;
    const bool carries = how != START_NEW_MATCH && (campaign->part || campaign->profile.count ||
                                                    (how == START_AGAIN && state->brought));
    return state->catalog->has_dormant && !carries ? swap_rebuild(game, report) : state->catalog;
}

bool level_start(OpenGame *game, int32_t level, uint64_t seed, LevelStart how, Report *report) {
    if (how == START_ONWARD && campaign_lies_dormant(match_engine(&game->match)))
        return report_add(report, NO_ORIGIN,
                          "this match is a campaign, but the game no longer says what to keep; "
                          "bring back '[game] keep', or give 'discard " CAMPAIGN_PART "'");
    Catalog *present = game->match.state->catalog;
    Catalog *catalog = catalog_for(game, how, report);
    if (!catalog)
        return false;
    const Setup *old = &game->match.state->setup;
    Setup setup = old->map_given ? setup_copy(old) : (Setup){0};
    setup.level = level;
    setup.seed = seed;
    State *state = level_start_state(game, catalog, setup, how, report);
    const bool ok = state && game_snapshot(game, state, SNAPSHOT_START, report);
    if (catalog != present)
        swap_publish(game, ok ? catalog : present, true);
    if (ok) {
        match_adopt(&game->match, state);
        game->dormant_noticed = catalog->has_dormant ? game->dormant_noticed : 0;
        game->stalled_at = 0;
        game_write_profile(game);
        return true;
    }
    if (state)
        state->catalog = NULL;
    state_free(state);
    if (catalog != present)
        catalog_free(catalog);
    return false;
}

bool game_restart(OpenGame *game, int32_t level, uint64_t seed, Report *report) {
    return level_start(game, level, seed, START_NEW_MATCH, report);
}

bool game_is_leaving_level(const OpenGame *game) {
    const Engine *engine = match_engine(&game->match);
    const CampaignState *campaign = game->options.replica ? NULL : campaign_state(engine);
    return campaign && campaign->go && !campaign->last && !game->match.running &&
           !seat_choice(engine) && engine_hash(engine) != game->stalled_at;
}

static bool go_on_once(OpenGame *game, Report *report) {
    const State *state = game->match.state;
    const int64_t next = campaign_next_level(&state->engine);
    if (!campaign_may_go_on(&state->engine))
        return report_add(report, NO_ORIGIN, "there is no level %lld; they go from 1 to %d",
                          (long long)next, engine_match(&state->engine)->levels);
    return level_start(game, (int32_t)next, state->setup.seed, START_ONWARD, report);
}

bool game_go_on(OpenGame *game) {
    CLEANUP(report_free) Report report = {0};
    int started = 0;
    while (game_is_leaving_level(game)) {
        if (started == MOST_LEVELS_IN_A_ROW)
            report_add(&report, NO_ORIGIN,
                       "%d levels in a row set campaign.go as they started; let one be played",
                       started);
        else
            started += go_on_once(game, &report);
        if (report.count) {
            notices_add(&game->match.notices, true, "the next level cannot start: %s",
                        report_text(&report));
            notices_tell_players(&game->match.notices, TW_WORDS("The next level cannot start."));
            game->stalled_at = engine_hash(match_engine(&game->match));
        }
    }
    return started;
}
