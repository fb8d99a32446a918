/* Whether a game can move to another catalog with nothing lost. */
#include "match/migrate.h"
#include "match/migration.h"
#include "world/schema_build.h"

static tw_status do_nothing(tw_ctx *tw, const tw_act *act) {
    (void)tw;
    (void)act;
    return TW_OK;
}

static void keep_dormant(const Catalog *from, Catalog *to) {
    to->origin = NO_ORIGIN;
    EACH_DECL (const Part, old, from, TW_SPACE_PART)
        if (part_is_stored(old) && !catalog_get(to, TW_SPACE_PART, old->decl.id))
            part_declare_dormant(to, old);
    for (size_t i = 0; i < COUNT_OF(action_spaces); i++) {
        EACH_DECL (const Decl, old, from, action_spaces[i].space) {
            const Action action = {.op = action_spaces[i].op & 0xfU, .type = old->id};
            if (action_schema(to, &action))
                continue;
            ActionType *type = catalog_insert(to, action_spaces[i].gone, old->name, sizeof *type);
            type->args = schema_copy(&to->arena, action_schema(from, &action));
            type->run = do_nothing;
        }
    }
}

static bool is_in_use(const World *world, const Column *column, const Field *field) {
    EACH_SLOT (slot, &column->has)
        for (uint32_t i = 0; i < field->length; i++)
            if (!field_same(world->catalog->pool, field,
                            field_load(field, column_row(column, slot), i),
                            field_load(field, column->part->schema.initial, i)))
                return true;
    return false;
}

bool migrate_is_lossless(const State *state, const Catalog *catalog, Report *report) {
    const World *world = &state->engine.world;
    EACH (column, world->columns) {
        const Part *old = (*column)->has.count ? (*column)->part : NULL;
        const Part *part = old ? catalog_get(catalog, TW_SPACE_PART, old->decl.id) : NULL;
        if (!part)
            continue;
        if (part->revision < old->revision)
            return report_add(report, part->decl.origin,
                              "the part '%s' would go back to revision %u; use a later build",
                              part->decl.name, part->revision);
        EACH (field, old->schema.fields)
            if (!field_heir(&old->schema, field, &part->schema) && is_in_use(world, *column, field))
                return report_add(report, part->decl.origin,
                                  "%s.%s would be lost; use a build that has it", part->decl.name,
                                  field->name);
    }
    return true;
}

bool migrate_check(const State *state, Catalog *catalog, Report *report) {
    size_t errors = report->count;
    keep_dormant(state->catalog, catalog);
    Migration m;
    migration_begin(&m, state, catalog, report);
    EACH (each, m.world->columns) {
        const Column *column = *each;
        const Part *part =
            column->has.count ? catalog_get(catalog, TW_SPACE_PART, column->part->decl.id) : NULL;
        if (part && !part_is_stored(part))
            report_add(
                report, part->decl.origin,
                "objects have the part '%s', which has become an interface; give that another name",
                part->decl.name);
        else if (part && migration_changed_part(&m, column))
            migration_convert_column(&m, column, part);
    }
    for (size_t i = 0; i < queue_count(&state->engine.queue); i++) {
        Action action = *queue_at(&state->engine.queue, i);
        const Decl *type = catalog_get(catalog, TW_SPACE_ACTION, action.type);
        Loss loss;
        if (!migration_convert_action(&m, &action, &loss))
            migration_report_loss(
                &m, type ? type : &(const Decl){0},
                arena_format(&m.arena, "the waiting action %s", catalog_text(catalog, action.type)),
                &loss);
    }
    migration_end(&m);
    return report->count == errors;
}
