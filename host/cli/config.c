/* turnwise config */
#include "cli/cli.h"
#include "cli/json_list.h"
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

static void print_row(FILE *out, const char *text, const char *place) {
    print_line(out, "%-*s  ; %s", PLACE_COLUMN, text, place);
}

/* The merged value, and under it what went into it, the latest first. */
static void print_setting(FILE *out, Arena *arena, const Setting *setting) {
    size_t count = setting->lines.count;
    size_t overridden = overridden_count(setting);
    bool whole = count && overridden == count;
    print_row(out,
              arena_format(arena, "%s = %s", setting->name, setting->value ? setting->value : ""),
              whole            ? line_place(arena, setting, &setting->lines.items[count - 1])
              : count          ? "merged"
              : setting->value ? default_place(arena, setting)
                               : "not set");
    for (size_t i = count - whole; i-- > 0;) {
        const IniEntry *entry = setting->lines.items[i].entry;
        print_row(out,
                  arena_format(arena, "    %s %s %s", i + 1 < overridden ? "overrode" : "from",
                               ini_op_text(entry->op), entry->value),
                  line_place(arena, setting, &setting->lines.items[i]));
    }
    if (count && setting->fallback)
        print_row(
            out,
            arena_format(arena, "    %s = %s", overridden ? "overrode" : "from", setting->fallback),
            default_place(arena, setting));
}

static void add_json(Text *json, const Setting *setting) {
    text_add(json, ends_with(text_string(json), "[") ? "{" : ",{");
    text_json_member(json, "key", setting->name);
    if (setting->value)
        text_json_member(json, "value", setting->value);
    else
        text_add(json, ",\"value\":null");
    if (setting->fallback)
        text_json_member(json, "default", setting->fallback);
    text_add(json, ",\"lines\":[");
    for (size_t i = 0; i < setting->lines.count; i++) {
        const SettingLine *line = &setting->lines.items[i];
        text_add(json, i ? ",{" : "{");
        text_json_member(json, "op", ini_op_text(line->entry->op));
        text_json_member(json, "value", line->entry->value);
        text_json_member(json, "file", line->entry->origin.file);
        if (line->section != setting->section)
            text_json_member(json, "inherited_from", line->section->name);
        text_format(json, ",\"line\":%d,\"overridden\":%s}", line->entry->origin.line,
                    i + 1 < overridden_count(setting) ? "true" : "false");
    }
    text_add(json, "]}");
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
    Text json = {0};
    text_add(&json, "{\"ok\":true,\"value\":[");
    EACH (setting, chosen) {
        setting_warnings(&session->game->reloader, setting, arena, &warnings);
        if (session->json)
            add_json(&json, setting);
        else
            print_setting(session->out, arena, setting);
    }
    text_add(&json, "]");
    text_json_list(&json, "warnings", &warnings);
    if (session->json)
        print_line(session->out, "%s}", text_string(&json));
    fflush(session->out);
    for (size_t i = 0; !session->json && i < warnings.count; i++)
        print_line(stderr, "%s", warnings.items[i]);
    VEC_FREE(json);
    return EXIT_FINE;
}

int cli_config(Options *options) {
    return with_match(options, options->arguments.items[0], list_config);
}
