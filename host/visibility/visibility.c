#include "visibility/visibility.h"

#include "visibility/mask.h"
#include "visibility/sampler.h"
#include "visibility/secret.h"
#include "world/known.h"

tw_name world_viewer(const World *world) {
    const VisionState *vision = world_get(world, TW_GAME, catalog_rules(world->catalog)->vision);
    return vision ? vision->viewer : 0;
}

tw_fog world_fog(const World *world, tw_cell cell) {
    const GridCell *found = world_cell(world, cell);
    tw_name seat = world_viewer(world);
    if (found && (!seat || world_known(world, seat, cell)->facts[KNOWN_IN_SIGHT]))
        return TW_IN_SIGHT;
    return found && found->terrain ? TW_REMEMBERED : TW_UNSEEN;
}

static void declare(tw_ctx *tw, const tw_visibility_desc *given) {
    tw_visibility_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_VISIBILITY");
    if (!catalog)
        return;
    Visibility *visibility = DECLARE(catalog, SPACE_VISIBILITY, desc.name, Visibility, desc.flags);
    visibility->look = desc.look;
    visibility->shows = desc.shows;
    visibility->user = desc.user;
    visibility->landmarks = filter_declare(catalog, desc.landmarks);
    visibility->hides = desc.hides ? catalog_need(catalog, TW_SPACE_PART, desc.hides) : 0;
    Words parts = split_list(&catalog->arena, desc.follows);
    EACH (part, parts)
        VEC_PUSH_IN(&catalog->arena, visibility->follows,
                    catalog_need(catalog, TW_SPACE_PART, *part));
    if (!desc.look && !desc.shows)
        catalog_error(catalog, "the visibility '%s' has neither `look` nor `shows`; give it one",
                      visibility->decl.name);
}

void visibility_link(Catalog *catalog) {
    secrets_link(catalog);
    EACH_DECL (Visibility, visibility, catalog, SPACE_VISIBILITY) {
        const NameList named = visibility->follows;
        visibility->follows = (NameList){0};
        EACH (id, named) {
            const Part *part = catalog_get(catalog, TW_SPACE_PART, *id);
            if (!part)
                continue;
            visibility->follows_all |= part->sort == PART_OBJECT;
            if (part_is_stored(part))
                VEC_PUSH_IN(&catalog->arena, visibility->follows, *id);
            VEC_APPEND_IN(&catalog->arena, visibility->follows, part->implementers);
        }
    }
}

NameList visibilities_of_match(const Catalog *catalog, Arena *arena) {
    NameList names = {0};
    EACH_DECL (const Decl, visibility, catalog, SPACE_VISIBILITY)
        VEC_PUSH_IN(arena, names, visibility->id);
    VEC_APPEND_IN(arena, names, catalog_rules(catalog)->lost_visibilities);
    return names;
}

static VisibleSet *set_to_reveal_in(Engine *engine, const char *function) {
    VisibleSet *visible_set = engine_detail(engine, IN_VISIBILITY, function);
    if (!visible_set)
        engine_fail(engine, "%s belongs in `look`, not in `shows` or a mask", function);
    return visible_set;
}

static void reveal_cell(tw_ctx *tw, tw_cell cell, tw_fog fog) {
    Engine *engine = engine_of(tw);
    VisibleSet *visible_set = set_to_reveal_in(engine, "tw_reveal_cell");
    if (fog < TW_UNSEEN || fog > TW_IN_SIGHT)
        engine_fail(engine, "tw_reveal_cell: %d is no tw_fog", fog);
    else if (visible_set && fog != TW_UNSEEN && world_cell(&engine->world, cell))
        cell_set_raise(&visible_set->cells, tw_from_cell(cell), fog);
}

static void reveal_object(tw_ctx *tw, tw_object object) {
    VisibleSet *visible_set = set_to_reveal_in(engine_of(tw), "tw_reveal_object");
    if (visible_set && world_alive(&engine_of(tw)->world, object))
        bitset_put(&visible_set->revealed, slot_of(object), true);
}

static void remember(tw_ctx *tw, tw_name seat, tw_cell cell) {
    Engine *engine = engine_of(tw);
    if (engine_may(engine, MAY_WRITE, "tw_remember") &&
        engine_find(engine, TW_SPACE_SEAT, seat, "tw_remember") && engine->world.has_fog &&
        visibility_remember(engine, seat, cell, TW_IN_SIGHT))
        visibility_count_reveal(engine, seat);
}

static tw_name recalled_terrain(const World *world, tw_name seat, tw_cell cell) {
    return seat && world->has_fog ? world_known(world, seat, cell)->facts[KNOWN_TERRAIN]
                                  : world_cell(world, cell)->terrain;
}

static tw_name recall(tw_ctx *tw, tw_name seat, tw_cell cell) {
    Engine *engine = engine_of(tw);
    const World *world = &engine->world;
    const GridCell *found =
        engine_may(engine, MAY_READ, "tw_recall") ? world_cell(world, cell) : NULL;
    if (!found || (seat && !engine_reach(engine, MAY_READ, TW_SPACE_SEAT, seat, "tw_recall")))
        return 0;
    return recalled_terrain(world, seat, cell);
}

static tw_cells recall_all(tw_ctx *tw, tw_name seat, int32_t level) {
    Engine *engine = engine_of(tw);
    const World *world = &engine->world;
    if (!engine_may(engine, MAY_READ, "tw_recall_all") || (size_t)level >= world->levels.count ||
        (seat && !engine_reach(engine, MAY_READ, TW_SPACE_SEAT, seat, "tw_recall_all")))
        return (tw_cells){0};
    CLEANUP(vec_free) Cells candidates = {0};
    if (seat && world->has_fog)
        world_list_known(world, seat, level, &candidates);
    else
        for (tw_cell cell = {0, 0, level}; world_cell(world, cell); cell.x = 0, cell.y++)
            for (; world_cell(world, cell); cell.x++)
                VEC_PUSH(candidates, tw_from_cell(cell));
    tw_cell *cells = arena_alloc(&engine->scratch, candidates.count * sizeof *cells);
    size_t count = 0;
    EACH (cell, candidates)
        if (recalled_terrain(world, seat, tw_to_cell(*cell)))
            cells[count++] = tw_to_cell(*cell);
    return (tw_cells){cells, count};
}

const tw_visibility_1 visibility_table = {declare,        reveal_cell, reveal_object,
                                          remember,       recall,      mask_declare,
                                          secret_declare, recall_all,  sampler_declare};
