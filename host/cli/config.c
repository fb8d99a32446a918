/* turnwise config */
#include "cli/subcommands.h"
#include "mods/provenance.h"

enum { PLACE_COLUMN = 48 };

static const char *default_place(Arena *arena, const Setting *setting) {
    return setting->declarer ? arena_format(arena, "default of the plugin '%s'", setting->declarer)
                             : "default";
}

static const char *line_place(Arena *arena, const Setting *setting, const SettingLine *line) {
    const char *place = origin_text(arena, line->entry->origin);
    return line->section == setting->section
               ? place
               : arena_format(arena, "%s, inherited from %s", place, line->section->name);
}

/* How many of the first lines a later `=` has discarded, counting the default as one. */
static size_t overridden_count(const Setting *setting) {
    size_t count = 0;
    for (size_t i = 0; i < setting->lines.count; i++)
        count = setting->lines.items[i].entry->op == INI_SET ? i + 1 : count;
    return count;
}

static void add_row(Text *out, const char *text, const char *place) {
    text_format(out, "%-*s  ; %s\n", PLACE_COLUMN, text, place);
}

/* The merged value, and under it what went into it, the latest first. */
static void add_text(Text *out, Arena *arena, const Setting *setting) {
    size_t count = setting->lines.count;
    size_t overridden = overridden_count(setting);
    bool whole = count && overridden == count;
    add_row(out,
            arena_format(arena, "%s = %s", setting->name, setting->value ? setting->value : ""),
            whole            ? line_place(arena, setting, &setting->lines.items[count - 1])
            : count          ? "merged"
            : setting->value ? default_place(arena, setting)
                             : "not set");
    for (size_t i = count - whole; i-- > 0;) {
        const IniEntry *entry = setting->lines.items[i].entry;
        add_row(out,
                arena_format(arena, "    %s %s %s", i + 1 < overridden ? "overrode" : "from",
                             ini_op_text(entry->op), entry->value),
                line_place(arena, setting, &setting->lines.items[i]));
    }
    if (count && setting->fallback)
        add_row(
            out,
            arena_format(arena, "    %s = %s", overridden ? "overrode" : "from", setting->fallback),
            default_place(arena, setting));
}

static void add_json(Text *json, const Setting *setting) {
    json_object(json, NULL);
    json_string(json, "key", setting->name);
    json_string(json, "value", setting->value);
    if (setting->fallback)
        json_string(json, "default", setting->fallback);
    json_array(json, "lines");
    for (size_t i = 0; i < setting->lines.count; i++) {
        const SettingLine *line = &setting->lines.items[i];
        json_object(json, NULL);
        json_string(json, "op", ini_op_text(line->entry->op));
        json_string(json, "value", line->entry->value);
        json_string(json, "file", line->entry->origin.file);
        if (line->section != setting->section)
            json_string(json, "inherited_from", line->section->name);
        json_integer(json, "line", line->entry->origin.line);
        json_bool(json, "overridden", i + 1 < overridden_count(setting));
        json_object_end(json);
    }
    json_array_end(json);
    json_object_end(json);
}

static Settings chosen_settings(Arena *arena, const Settings *all, Nearest *wanted) {
    Settings chosen = {0};
    EACH (setting, *all) {
        const char *rest = after_prefix(setting->name, wanted->wrong);
        if (rest && (!*rest || *rest == '.' || !*wanted->wrong))
            VEC_PUSH_IN(arena, chosen, *setting);
        nearest_offer(wanted, setting->name);
        for (const char *dot = setting->name; (dot = strchr(dot + 1, '.'));)
            nearest_offer(wanted, arena_slice(arena, setting->name, (size_t)(dot - setting->name)));
    }
    return chosen;
}

static int list_config(Options *options, Session *session) {
    Arena *arena = &options->arena;
    const Settings all = settings_list(session->match->state->catalog, arena);
    Nearest wanted = {.wrong = options->arguments.count > 1
                                   ? lower_case(arena_string(arena, options->arguments.items[1]))
                                   : ""};
    const Settings chosen = chosen_settings(arena, &all, &wanted);
    if (!chosen.count)
        return program_error("there is no key or section '%s'; %s", wanted.wrong,
                             nearest_hint(&wanted, arena, "leave it out to list them all"));
    Words warnings = {0};
    Text answer = {0};
    if (session->json)
        json_array(answer_begin(&answer), "value");
    EACH (setting, chosen) {
        setting_warnings(&session->game->reloader, setting, arena, &warnings);
        if (session->json)
            add_json(&answer, setting);
        else
            add_text(&answer, arena, setting);
    }
    if (session->json)
        json_array_end(&answer);
    return print_answer(session, &answer, &warnings);
}

int cli_config(Options *options, Report *report) {
    return with_match(options, list_config, report);
}
