/* The sections about the game as a whole: [game], [level N] and [view]. */
#include "content/campaign_keys.h"
#include "content/confine.h"
#include "content/section_readers.h"
#include "turn/processor.h"

static void read_undo_bars(Catalog *catalog, const Section *section) {
    const IniEntry *last = section_last(section, "no_undo_after");
    Words bars = section_list(catalog, section, "no_undo_after");
    catalog->origin = last ? last->origin : section->origin;
    catalog_rules(catalog)->undo_bars_given = last != NULL;
    catalog_rules(catalog)->roll_bars_undo = words_have(&bars, "roll");
    catalog_rules(catalog)->reveal_bars_undo = words_have(&bars, "reveal");
    EACH (bar, bars)
        if (!same(*bar, "roll") && !same(*bar, "reveal"))
            catalog_error(catalog, "undo cannot be barred after '%s'; give roll, reveal or both",
                          *bar);
}

static void read_geometry(Catalog *catalog, const Section *section) {
    const tw_name stagger = (tw_name)section_value(catalog, section, "stagger", "name", 0);
    const Geometry hexes = stagger ? stagger_named(catalog_text(catalog, stagger)) : HEX_ODD_ROWS;
    if (!hexes)
        catalog_error(catalog,
                      "hexes cannot be staggered in '%s'; give odd_rows, even_rows, odd_columns or "
                      "even_columns",
                      catalog_text(catalog, stagger));
    const tw_value neighbours = section_value(catalog, section, "neighbours", "int 4..8", SQUARE_4);
    if (neighbours % 2)
        catalog_error(catalog, "a cell cannot have %d neighbours; give 4, 6 or 8", (int)neighbours);
    catalog->geometry = neighbours == 6 && hexes ? hexes
                        : neighbours == SQUARE_8 ? SQUARE_8
                                                 : SQUARE_4;
}

/* The seats past the count stay declared, so that kinds and rules may name them, but are not among
 * those that are gone through in order. */
static void read_seat_count(Catalog *catalog, const Section *section) {
    Content *content = catalog_content(catalog);
    const size_t most = content->most_seats = catalog->spaces[TW_SPACE_SEAT].in_order.count;
    if (!most)
        return;
    const size_t fewest = content->fewest_seats =
        (size_t)section_value(catalog, section, "fewest_seats",
                              arena_format(&catalog->arena, "int 1..%zu", most), (tw_value)most);
    const size_t count =
        (size_t)section_value(catalog, section, "seat_count", "int 1..1000000", (tw_value)most);
    if (count >= fewest && count <= most)
        catalog->spaces[TW_SPACE_SEAT].in_order.count = count;
    else if (fewest == most)
        catalog_error(catalog,
                      "this game always has %zu seat%s; '[game] fewest_seats' allows fewer", most,
                      most == 1 ? "" : "s");
    else
        catalog_error(catalog, "this game cannot have %zu seat%s; give from %zu to %zu", count,
                      count == 1 ? "" : "s", fewest, most);
}

void game_declare(Catalog *catalog, const Section *section) {
    Content *content = catalog_content(catalog);
    section_assign(
        catalog, section, NULL,
        "title id plugins mods_off native_mods content map seats players turns neighbours "
        "stagger budget history history_mb debug perft_counts_ended no_undo_after "
        "keep keep_parts arrive_at profile profile_lowest fewest_seats seat_count");
    section_value(catalog, section, "native_mods", "bool", true); /* only to check it */
    content->title = section_text(catalog, section, "title");
    content->map = section_map(catalog, section);
    content->debug = section_value(catalog, section, "debug", "bool", true);
    const IniEntry *debug = section_last(section, "debug");
    content->debug_overridden = debug && !debug->origin.line;
    content->perft_counts_ended =
        section_value(catalog, section, "perft_counts_ended", "bool", false);
    content->history =
        (int32_t)section_value(catalog, section, "history", "int 0..10000000", 10000);
    content->history_mb =
        (int32_t)section_value(catalog, section, "history_mb", "int 1..1000000", 64);
    catalog_rules(catalog)->budget =
        section_value(catalog, section, "budget", "int 1..2000000000", 200000);
    read_geometry(catalog, section);
    read_undo_bars(catalog, section);

    const IniEntry *last = section_last(section, "seats");
    Words seats = section_list(catalog, section, "seats");
    catalog->origin = last ? last->origin : section->origin;
    if (!seats.count)
        VEC_PUSH_IN(&catalog->arena, seats, "player");
    EACH (seat, seats)
        DECLARE(catalog, TW_SPACE_SEAT, *seat, Decl, 0);
    read_seat_count(catalog, section);
    campaign_declare(catalog, section);
}

void game_read(Catalog *catalog, const Section *section) {
    tw_name chosen = (tw_name)section_value(catalog, section, "turns", "name", 0);
    const TurnOrder *first = catalog_nth(catalog, SPACE_TURN_ORDER, 0);
    const TurnOrder *second = catalog_nth(catalog, SPACE_TURN_ORDER, 1);
    if (chosen)
        catalog_rules(catalog)->order =
            catalog_require(catalog, SPACE_TURN_ORDER, catalog_text(catalog, chosen));
    else if (!section_last(section, "turns"))
        catalog_rules(catalog)->order = first;
    if (second && !section_last(section, "turns"))
        catalog_error(catalog,
                      "the turn orders '%s' and '%s' are both loaded; choose with 'turns = NAME'",
                      first->decl.name, second->decl.name);
    campaign_read(catalog, section);
}

static void switch_processors(Catalog *catalog, const Section *section, int32_t level, bool on) {
    NameList names = section_names(catalog, section, on ? "on" : "off", TW_SPACE_PROCESSOR);
    EACH (name, names) {
        Processor *processor = catalog_get(catalog, TW_SPACE_PROCESSOR, *name);
        if (processor && processor->enabled != on)
            VEC_PUSH_IN(&catalog->arena, processor->switched, level);
    }
}

static tw_name read_music(Catalog *catalog, const Section *section) {
    return (tw_name)section_value(catalog, section, "music", "name of music", 0);
}

void level_read(Catalog *catalog, const Section *section) {
    int64_t number;
    if (!parse_integer(section->name, &number) || number < 1 || number > INT32_MAX ||
        !is_digit(*section->name) || *section->name == '0') {
        catalog_error(catalog, "a level is named by its number, from 1; write such as [level 2]");
        return;
    }
    section_check_plain_keys(catalog, section, "map music on off PART.FIELD");
    switch_processors(catalog, section, (int32_t)number, true);
    switch_processors(catalog, section, (int32_t)number, false);
    const LevelSetup setup = {(int32_t)number, section_map(catalog, section),
                              kind_for_level(catalog, section), section_last(section, "music"),
                              read_music(catalog, section)};
    VEC_PUSH_IN(&catalog->arena, catalog_content(catalog)->levels, setup);
}

const LevelSetup *level_setup(const Catalog *catalog, int32_t number) {
    EACH (setup, catalog_content(catalog)->levels)
        if (setup->number == number)
            return setup;
    return NULL;
}

const Kind *game_kind(const Catalog *catalog, int32_t level) {
    const LevelSetup *setup = level_setup(catalog, level);
    return setup ? setup->game : catalog_find(catalog, TW_SPACE_KIND, "game");
}

static Words read_labels(Catalog *catalog, const Section *section, const char *key) {
    enum { LONGEST_LABEL = 16 };
    const Words labels = split(&catalog->arena, section_text(catalog, section, key), " \t,");
    EACH (label, labels)
        if (strlen(*label) > LONGEST_LABEL)
            catalog_error(catalog,
                          "the label '%.20s' is over the limit of %d bytes; shorten it, or put "
                          "spaces between labels",
                          *label, LONGEST_LABEL);
    return labels;
}

void view_read(Catalog *catalog, const Section *section) {
    ViewSettings *view = &catalog_content(catalog)->view;
    section_assign(catalog, section, NULL,
                   "scale tile projection follow repeat any_actor sound turned column_labels "
                   "row_labels music select" SETTING_NAMES);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const SettingType *type = &setting_types[id];
        const char *spec =
            type->most == 1 ? "bool"
                            : arena_format(&catalog->arena, "int %d..%d", type->least, type->most);
        view->defaults[id] =
            (int32_t)section_value(catalog, section, type->name, spec, type->usual);
    }
    view->language = section_text(catalog, section, "language");
    view->scale = (tw_fixed)section_value(catalog, section, "scale", "fixed 0..4", 0);
    view->tile = section_size(catalog, section, "tile", 4, 256, 32);
    view->isometric = section_choice(catalog, section, "projection", "orthogonal isometric", 0);
    view->follow = (tw_name)section_value(catalog, section, "follow", "name", 0);
    view->select = filter_declare(catalog, section_text(catalog, section, "select"));
    view->repeat = section_names(catalog, section, "repeat", TW_SPACE_ABILITY);
    view->any_actor = section_names(catalog, section, "any_actor", TW_SPACE_ABILITY);
    view->turned = section_names(catalog, section, "turned", TW_SPACE_SEAT);
    view->column_labels = read_labels(catalog, section, "column_labels");
    view->row_labels = read_labels(catalog, section, "row_labels");
    view->sound = section_value(catalog, section, "sound", "bool", true);
    view->music = read_music(catalog, section);
}
