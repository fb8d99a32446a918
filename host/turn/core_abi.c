/* The `core` table: errors, names, look-ups and offered tables. */
#include "turn/engine.h"
#include "turn/tables.h"

typedef struct Offer {
    Decl decl;
    const void *table;
} Offer;

/* A plugin may have cut a long text in the middle of a character. */
static const char *as_utf8(Engine *engine, const char *given) {
    if (is_utf8(given))
        return given;
    Text mended = {0};
    text_printable(&mended, given);
    return arena_take_text(&engine->scratch, &mended);
}

static tw_status refuse_technically(tw_ctx *tw, const char *reason) {
    Engine *engine = engine_of(tw);
    return engine->building
               ? engine_fail(engine, "%s", reason ? as_utf8(engine, reason) : "it failed")
               : engine_refuse(engine, "%s", reason ? as_utf8(engine, reason) : "");
}

static tw_status report(tw_ctx *tw, tw_status status, const char *reason) {
    Engine *engine = engine_of(tw);
    if (status != TW_REFUSED || engine->building)
        return engine_fail(engine, "%s", reason ? as_utf8(engine, reason) : "it failed");
    if (engine->quiet && !engine->failed)
        return TW_REFUSED;
    status = refuse_technically(tw, reason);
    engine->reason_is_plain = true;
    return status;
}

/* What a plugin gets in its set-up, it may keep anywhere. */
static tw_name intern(tw_ctx *tw, const char *text) {
    Names *names = &engine_pool(engine_of(tw))->names;
    return engine_of(tw)->building ? names_intern(names, text)
                                   : names_intern_temporary(names, text);
}

static const char *text(tw_ctx *tw, tw_name name) {
    if (!names_has(&engine_pool(engine_of(tw))->names, name))
        engine_fail(engine_of(tw), "tw_text: %u is no name; get one from tw_intern", name);
    return catalog_text(engine_catalog(engine_of(tw)), name);
}

static tw_name need(tw_ctx *tw, tw_space space, const char *name) {
    Engine *engine = engine_of(tw);
    Catalog *catalog = engine_declaring(engine, NULL, 0, NULL, "tw_need");
    return catalog && check_space(engine, space, "tw_need") ? rules_need(catalog, space, name) : 0;
}

static bool declared(tw_ctx *tw, tw_space space, const char *name) {
    Engine *engine = engine_of(tw);
    return check_space(engine, space, "tw_declared") &&
           catalog_find(engine_catalog(engine), space, name);
}

static tw_name if_declared(tw_ctx *tw, tw_space space, tw_name name) {
    Engine *engine = engine_of(tw);
    return check_space(engine, space, "TW_OPTIONAL_ID") &&
                   catalog_get(engine_catalog(engine), space, name)
               ? name
               : 0;
}

/* Later errors start "bark.so: bark.c:17", or with no place, only with the plugin's file. That
 * stays in front because a bad mod is found by the file that its errors start with. */
static void set_source_place(tw_ctx *tw, const char *place) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "TW_ID");
    if (!catalog)
        return;
    catalog->origin = catalog->plugin->decl.origin;
    if (place)
        catalog->origin.file = arena_format(&catalog->arena, "%s: %s", catalog->origin.file,
                                            as_utf8(engine_of(tw), place));
}

static void *scratch(tw_ctx *tw, size_t size) { return arena_alloc(&engine_of(tw)->scratch, size); }

static void offer(tw_ctx *tw, const char *name, const void *table, uint32_t flags) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_offer");
    if (catalog && !table)
        catalog_error(catalog, "tw_offer was given no table");
    else if (catalog)
        DECLARE(catalog, TW_SPACE_TABLE, name, Offer, flags)->table = table;
}

static const void *table(tw_ctx *tw, tw_slot slot) {
    Engine *engine = engine_of(tw);
    if (!(engine->frame->rights & MAY_DECLARE) && !engine_may(engine, MAY_READ, "tw_table"))
        return NULL;
    const Offer *found = engine_find(engine, TW_SPACE_TABLE, slot.id, "tw_table");
    return found ? found->table : NULL;
}

static bool failed(tw_ctx *tw) { return engine_of(tw)->failed; }

static void add_to_failure(tw_ctx *tw, const char *more) {
    if (engine_of(tw)->failed && more)
        text_add(&engine_of(tw)->reason, as_utf8(engine_of(tw), more));
}

/* A check that no action runs, as for `legal`, belongs to no command. */
static tw_status spend(tw_ctx *tw, uint32_t actions) {
    Engine *engine = engine_of(tw);
    if ((engine->running || engine->frame->rights & MAY_WRITE) && (engine->budget -= actions) < 0)
        return engine_overspent(engine);
    return engine->failed ? TW_FAILED : TW_OK;
}

const tw_core_1 core_table = {
    report, intern, text,           need,  declared,           scratch,     offer,
    table,  failed, add_to_failure, spend, refuse_technically, if_declared, set_source_place};
