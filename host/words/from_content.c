/* The words that are in a game's catalog, or that its maps put in the world. */
#include "content/behaviour.h"
#include "content/key_bindings.h"
#include "content/panel.h"
#include "mods/find/own_folders.h"
#include "os/file.h"
#include "turn/cue.h"
#include "words/template.h"

/* The line of INI whose value a text is, or else `declared`. */
static Origin origin_of(const Catalog *catalog, const char *text, Origin declared) {
    EACH_DECL (const SectionType, type, catalog, SPACE_SECTION)
        EACH (section, type->sections)
            EACH (entry, (*section)->entries)
                if (entry->origin.line && same(entry->value, text))
                    return entry->origin;
    return declared;
}

/* A plugin's file is "NAME.so", and one that is built into it is "NAME.so(...)". */
static bool is_bundled(Arena *arena, const char *file) {
    const char *suffix = strstr(file, ".so");
    return suffix && (!suffix[3] || suffix[3] == '(') &&
           file_exists(arena_format(arena, "%s/%.*s.so", own_folder(arena, OWN_PLUGINS),
                                    (int)(suffix - file), file));
}

/* The place has only a file's name, so that a template says nothing of the machine that made it. */
static void add_entry(Template *template, TemplateEntry entry, Origin origin) {
    Arena *arena = template->arena;
    entry.source = arena_string(arena, entry.source);
    if (origin.file) {
        origin.file = arena_string(arena, path_name(origin.file));
        entry.place = origin_text(arena, origin);
        entry.is_own = !is_bundled(arena, origin.file);
    }
    template_add(template, entry);
}

static void add_text(Template *template, const Catalog *catalog, const char *text, Origin origin) {
    if (text && *text)
        add_entry(template, (TemplateEntry){.source = text}, origin_of(catalog, text, origin));
}

static void add_name(Template *template, const char *name, Origin origin) {
    add_entry(template, (TemplateEntry){name, .is_name = true}, origin);
}

/* A name that stands for nothing declared, such as a type of damage, is shown as it is. */
static void add_row(Template *template, const Catalog *catalog, const Schema *schema,
                    const void *row, Origin origin) {
    EACH (field, schema->fields) {
        const bool is_word = field->type == TW_NAME && !field->refers && !field->section;
        for (uint32_t i = 0; row && (is_word || field->type == TW_TEXT) && i < field->length; i++) {
            const tw_name value = (tw_name)field_load(field, row, i);
            const Panel *panel = is_word ? catalog_get(catalog, SPACE_PANEL, value) : NULL;
            if (!is_word)
                add_text(template, catalog, catalog_text(catalog, value), origin);
            else if (!panel || panel->place != TW_SCREEN)
                add_name(template, catalog_text(catalog, value), origin);
        }
    }
}

static void add_kind(Template *template, const Catalog *catalog, const Kind *kind) {
    EACH (each, kind->parts)
        add_row(template, catalog, &each->part->schema, each->row, kind->decl.origin);
}

static void add_messages(Template *template, const Catalog *catalog) {
    EACH_DECL (const MessageType, message, catalog, TW_SPACE_MESSAGE) {
        bool has_number = false;
        EACH (argument, message->placeholders)
            has_number |= type_is_integer(message->args.fields.items[*argument].type);
        add_entry(template,
                  (TemplateEntry){message->wording, has_number ? message->wording : NULL,
                                  .comment = arena_format(template->arena, "the message '%s'",
                                                          message->decl.name)},
                  origin_of(catalog, message->wording, message->decl.origin));
    }
}

static void add_visuals(Template *template, const Catalog *catalog) {
    EACH_DECL (const Visual, visual, catalog, TW_SPACE_VISUAL)
        EACH (reaction, visual->reactions)
            EACH (play, reaction->plays)
                add_row(template, catalog, &play->behaviour->params, play->params,
                        visual->decl.origin);
    EACH_DECL (const Panel, panel, catalog, SPACE_PANEL)
        add_row(template, catalog, &panel->params, panel->params.initial, panel->decl.origin);
}

static void add_world(Template *template, const State *state) {
    const World *world = &state->engine.world;
    const Origin map = {state->setup.map_path, 0};
    const Catalog *catalog = world->catalog;
    EACH_SLOT (slot, &world->alive) {
        const tw_object object = handle_at(world, slot);
        Text title = {0};
        object_title(&title, world, object);
        add_name(template, arena_take_text(template->arena, &title), map);
        EACH_DECL (const Part, part, catalog, TW_SPACE_PART)
            if (part->sort == PART_PLAIN)
                add_row(template, catalog, &part->schema, world_get(world, object, part->decl.id),
                        map);
    }
}

/* Starts each level in turn, since a map may bring titles of its own. */
static void add_levels(Template *template, OpenGame *game) {
    enum { MOST_STARTED = 1000 };
    const int32_t levels = LESSER(engine_match(match_engine(&game->match))->levels, MOST_STARTED);
    add_world(template, game->match.state);
    for (int32_t level = 2; level <= levels; level++) {
        CLEANUP(report_free) Report report = {0};
        if (game_restart(game, level, 0, &report))
            add_world(template, game->match.state);
    }
}

void template_add_content(Template *template, OpenGame *game) {
    const Catalog *catalog = game->match.state->catalog;
    const Content *content = catalog_content(catalog);
    add_text(template, catalog, content->title ? content->title : game->match.game_name,
             (Origin){game->options.reloader.game_file, 0});
    EACH_DECL (const PluginDecl, plugin, catalog, SPACE_PLUGIN)
        add_row(template, catalog, &plugin->settings, plugin->settings.initial,
                plugin->decl.origin);
    EACH (words, content->words)
        add_entry(template, (TemplateEntry){.source = words->text}, words->origin);
    add_messages(template, catalog);
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        add_name(template, seat->name, seat->origin);
    EACH_DECL (const Kind, kind, catalog, TW_SPACE_KIND) {
        add_name(template, kind->title ? kind->title : kind->decl.name, kind->decl.origin);
        add_kind(template, catalog, kind);
    }
    EACH_DECL (const Kind, terrain, catalog, TW_SPACE_TERRAIN)
        add_kind(template, catalog, terrain);
    EACH_DECL (const Ability, ability, catalog, TW_SPACE_ABILITY) {
        const char *title = ability_title(template->arena, ability);
        add_name(template, title, origin_of(catalog, title, ability->decl.origin));
        add_text(template, catalog, ability->refusal, ability->decl.origin);
        add_text(template, catalog, ability->about, ability->decl.origin);
        add_row(template, catalog, &ability->params, ability->params.initial, ability->decl.origin);
        for (size_t i = 0; i < ability->target_count; i++)
            EACH (name, ability->targets[i].names)
                add_name(template, catalog_text(catalog, *name), ability->decl.origin);
    }
    EACH (binding, content->keys) {
        add_entry(template, (TemplateEntry){.source = binding->title},
                  after_word(binding->command, "use") ? binding->origin : NO_ORIGIN);
        /* A key that has a letter or a number on it is called that in any language. */
        if (binding->title && !key_is_pad(binding->key) && binding->key[1] &&
            !is_digit(binding->key[1]))
            add_entry(template, (TemplateEntry){.source = binding->key}, NO_ORIGIN);
    }
    add_visuals(template, catalog);
    add_levels(template, game);
}
