#include "turn/rules.h"

#include "turn/ability.h"
#include "turn/event.h"
#include "turn/processor.h"
#include "turn/range.h"
#include "turn/refusal.h"
#include "world/schema_build.h"

static void host_part(Catalog *catalog, const char *name, Schema schema) {
    part_declare(catalog, name, PART_PLAIN, schema, 0);
}

static const Event *host_event(Catalog *catalog, const char *name, const char *fields) {
    Event *event = event_declare(catalog, name, schema_from_text(catalog, fields), 0);
    event->final = true;
    return event;
}

static void declare_parts(Catalog *catalog) {
    host_part(catalog, "turn",
              HOST_SCHEMA(catalog, TurnState, TW_FIELD(TurnState, actor, 0),
                          TW_FIELD_AS(TurnState, scores, "list of int64"),
                          TW_FIELD_AS(TurnState, seat, "name"),
                          TW_FIELD_AS(TurnState, winner, "name"),
                          TW_FIELD(TurnState, over, false)));
    host_part(catalog, "match",
              HOST_SCHEMA(catalog, MatchState, TW_FIELD(MatchState, seed, 0),
                          TW_FIELD(MatchState, level, 1), TW_FIELD(MatchState, levels, 1),
                          TW_FIELD_AS(MatchState, title, "text")));
    host_part(catalog, "vision",
              HOST_SCHEMA(catalog, VisionState, TW_FIELD_AS(VisionState, viewer, "name"),
                          TW_FIELD_AS(VisionState, reveals, "uint32")));
    host_part(catalog, "shared_win",
              HOST_SCHEMA(catalog, SharedWin, TW_FIELD_AS(SharedWin, seats, "list of name")));
    host_part(catalog, "abilities",
              HOST_SCHEMA(catalog, AbilityLists, TW_FIELD_AS(AbilityLists, own, "list of name"),
                          TW_FIELD_AS(AbilityLists, grants, "list of name")));
}

void rules_begin_bare(Catalog *catalog) {
    Rules *rules = catalog_rules(catalog);
    parts_declare_host(catalog);
    rules->turn = catalog_id(catalog, "turn");
    rules->match = catalog_id(catalog, "match");
    rules->abilities = catalog_id(catalog, "abilities");
    rules->vision = catalog_id(catalog, "vision");
    rules->shared_win = catalog_id(catalog, "shared_win");
    rules->by_sealing = catalog_id(catalog, "sealing");
    rules->by_seat = catalog_id(catalog, "seat");
    rules->by_mind = catalog_id(catalog, "mind");
    rules->trigger_row =
        HOST_SCHEMA(catalog, TriggerState, TW_FIELD_AS(TriggerState, raises, "uint32"),
                    TW_FIELD(TriggerState, up, false));
    rules->choice_args = HOST_SCHEMA(catalog, ChoiceArgs, TW_FIELD_AS(ChoiceArgs, seat, "name"),
                                     TW_FIELD_AS(ChoiceArgs, prompt, "text"),
                                     TW_FIELD_AS(ChoiceArgs, options, "list of name"));
    rules->turn_args =
        HOST_SCHEMA(catalog, TurnArgs, TW_FIELD(TurnArgs, actor, 0), TW_FIELD(TurnArgs, cost, 0));
}

void rules_begin(Catalog *catalog) {
    rules_begin_bare(catalog);
    declare_parts(catalog);
    Rules *rules = catalog_rules(catalog);
    rules->started = host_event(catalog, "started", NULL);
    host_event(catalog, "carried_in", NULL);
    rules->spawned = host_event(catalog, "spawned", NULL);
    rules->moved = host_event(catalog, "moved", "from: cell, to: cell");
    rules->deleted = host_event(catalog, "deleted", NULL);
    rules->used = host_event(catalog, "used", "ability: name");
    refusals_declare(catalog);
}

tw_name rules_need(Catalog *catalog, tw_space space, const char *name) {
    const tw_name id = catalog_need(catalog, space, name);
    if (space == TW_SPACE_PART)
        VEC_PUSH_IN(&catalog->arena, catalog_rules(catalog)->part_uses,
                    (PartUse){id, catalog->plugin});
    return id;
}

void rules_link(Catalog *catalog) {
    parts_link(catalog);
    abilities_link(catalog);
    processors_link(catalog);
    listeners_link(catalog);
    ranges_link(catalog);
    filters_link(catalog);
    catalog_check_needs(catalog);
}
