#include "save/profile.h"

#include "save/save_database.h"

#include <errno.h>

enum { LOCK_WAIT_MS = 2000 };

/* `item` is the index of a number, or a name in a list, whose `value` is then 1. */
static const char table[] = "CREATE TABLE IF NOT EXISTS best (field TEXT NOT NULL, item TEXT NOT "
                            "NULL, value INTEGER NOT NULL, PRIMARY KEY (field, item))";

static bool lowest_is_best(const Catalog *catalog, const Field *field) {
    return name_list_has(&catalog_content(catalog)->campaign.lowest, field->path);
}

static bool finish(sqlite3 *db, bool ok, const char *path, Report *report) {
    if (!ok)
        report_add(report, (Origin){path, 0},
                   "cannot be used: %s; it is left as it is, so check the disk or move it away",
                   sqlite3_errmsg(db));
    sqlite3_close(db);
    return ok;
}

/* In a transaction that holds the lock. */
static bool open_profile(const char *path, sqlite3 **db) {
    return database_open(path, DATABASE_WITH_LOG, db) &&
           sqlite3_busy_timeout(*db, LOCK_WAIT_MS) == SQLITE_OK &&
           database_run(*db, "BEGIN IMMEDIATE; %s", table);
}

/* A field's initial value stands for no result yet, so any other is better. */
static void improve(Engine *engine, const Part *part, const Field *field, const char *item,
                    tw_value value) {
    const Catalog *catalog = engine->world.catalog;
    Pool *pool = catalog->pool;
    int64_t index;
    if (field->type == TW_LIST) {
        void *row = engine_edit_game(engine, part->decl.id);
        const tw_list list = tw_to_list(field_load(field, row, 0));
        const tw_name name = names_intern(&pool->names, item);
        if (list_find(pool, list, name) < 0)
            field_store(field, row, 0, tw_from_list(list_push(pool, list, name)));
    } else if (parse_integer(item, &index) && index >= 0 && index < field->length &&
               field_holds(pool, field, value)) {
        void *row = engine_edit_game(engine, part->decl.id);
        const tw_value own = field_load(field, row, (uint32_t)index);
        if (own == field_load(field, part->schema.initial, (uint32_t)index) ||
            (lowest_is_best(catalog, field) ? value < own : value > own))
            field_store(field, row, (uint32_t)index, value);
    }
}

static bool read_field(sqlite3 *db, Engine *engine, const Part *part, const Field *field) {
    sqlite3_stmt *row = database_query(
        db, "SELECT item, value FROM best WHERE field IN (?1 || '.' || ?2, ?1 || '.' || ?3) "
            "ORDER BY rowid");
    sqlite3_bind_text(row, 1, part->decl.name, -1, SQLITE_STATIC);
    sqlite3_bind_text(row, 2, field->name, -1, SQLITE_STATIC);
    sqlite3_bind_text(row, 3, field->was, -1, SQLITE_STATIC);
    while (sqlite3_step(row) == SQLITE_ROW)
        if (is_utf8(column_text(row, 0)))
            improve(engine, part, field, column_text(row, 0), sqlite3_column_int64(row, 1));
    return row && sqlite3_finalize(row) == SQLITE_OK;
}

static bool put(sqlite3_stmt *statement, const char *item, tw_value value) {
    sqlite3_bind_text(statement, 2, item, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 3, value);
    sqlite3_step(statement);
    return sqlite3_reset(statement) == SQLITE_OK;
}

static bool write_field(sqlite3 *db, Engine *engine, const Part *part, const Field *field) {
    const Catalog *catalog = engine->world.catalog;
    const void *row = world_get(&engine->world, TW_GAME, part->decl.id);
    if (!row)
        return true;
    sqlite3_stmt *statement = database_query(
        db, "INSERT INTO best VALUES (?1, ?2, ?3) ON CONFLICT (field, item) DO UPDATE SET value = "
            "?3 WHERE CASE WHEN ?4 THEN ?3 < value ELSE ?3 > value END");
    if (!statement)
        return false;
    sqlite3_bind_text(statement, 1, catalog_text(catalog, field->path), -1, SQLITE_STATIC);
    sqlite3_bind_int(statement, 4, lowest_is_best(catalog, field));
    CLEANUP(arena_free) Arena arena = {0};
    const bool is_list = field->type == TW_LIST;
    const tw_list list = is_list ? tw_to_list(field_load(field, row, 0)) : (tw_list){0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < list.count; i++)
        ok = put(statement, catalog_text(catalog, (tw_name)list_items(catalog->pool, list)[i]), 1);
    for (uint32_t i = 0; ok && !is_list && i < field->length; i++)
        if (field_load(field, row, i) != field_load(field, part->schema.initial, i))
            ok = put(statement, arena_format(&arena, "%u", i), field_load(field, row, i));
    sqlite3_finalize(statement);
    return ok;
}

static bool each_field(const char *path, Engine *engine,
                       bool (*visit)(sqlite3 *db, Engine *engine, const Part *part,
                                     const Field *field),
                       Report *report) {
    const Catalog *catalog = engine->world.catalog;
    sqlite3 *db;
    bool ok = open_profile(path, &db);
    EACH (name, catalog_content(catalog)->campaign.profile) {
        const Part *part = catalog_get(catalog, TW_SPACE_PART, *name);
        EACH (field, part->schema.fields)
            ok = ok && (field->dormant || visit(db, engine, part, field));
    }
    return finish(db, ok && database_run(db, "COMMIT"), path, report);
}

bool profile_read(const char *path, Engine *engine, Report *report) {
    return !file_exists(path) || each_field(path, engine, read_field, report);
}

/* An empty file is an empty database. */
bool profile_write(const char *path, Engine *engine, Report *report) {
    const int cause = file_exists(path) ? 0 : file_put(path, "", 0, PUT_NEW);
    return cause && cause != EEXIST ? report_unwritten(path, cause, report)
                                    : each_field(path, engine, write_field, report);
}
