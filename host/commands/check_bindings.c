/* Checking the commands of a game's keys and buttons, as far as that can be done with no match. */
#include "commands/call.h"
#include "commands/view_syntax.h"

typedef struct Check {
    CommandCall call;
    bool debug;
    bool has_placeholder; /* a {word} that is filled in later; the words are cut off before it */
} Check;

static bool is_allowed(const Check *check) {
    const Command *command = check->call.command;
    return check->debug || !(command->flags & DEBUG_ONLY) ||
           call_fail(&check->call,
                     "'%s' is barred by [game] debug = off; remove it, or switch debug on",
                     command->name);
}

/* `form` is a word that stands for itself, or in capitals one that stands for a value. */
static bool word_fits(const char *word, const char *form) {
    int64_t number;
    if (same(form, "N") || same(form, "LEVEL"))
        return parse_integer(word, &number) && number >= 0;
    if (same(form, "PERCENT"))
        return parse_integer(word, &number) && number >= LEAST_SPEED && number <= INSTANT_SPEED;
    return (*form >= 'A' && *form <= 'Z') || strcasecmp(word, form) == 0;
}

/* If the usage has several words, or takes a filter, a text or a name, any words will do. */
static bool check_arguments(Check *check) {
    CommandCall *call = &check->call;
    const char *usage = call->command->usage;
    const Words forms = split(call->arena, usage, "[|]");
    const char *word = call_word(call);
    if (!word)
        return !*usage || *usage == '[' || check->has_placeholder || call_usage(call);
    if (strchr(usage, ' ') ||
        (forms.count && is_among(forms.items[0], " FILTER TEXT NAME FILE COMMAND QUERY ")))
        return true;
    if (same(usage, "PANEL") && !call_declared(call, SPACE_PANEL, word))
        return false;
    bool fits = false;
    EACH (form, forms)
        fits |= word_fits(word, *form);
    return (fits && !call_word(call)) || call_usage(call);
}

static bool check_setting(Check *check) {
    CommandCall *call = &check->call;
    const char *name = call_word(call);
    const char *value = call_word(call);
    if (!value || call_word(call))
        return check->has_placeholder || call_usage(call);
    return setting_check(name, value, NO_ORIGIN, &call->reply->error);
}

static bool check_view(Check *check) {
    const char *word = call_word(&check->call);
    if (!word && check->has_placeholder)
        return true;
    const char *line = word ? word : "";
    const ViewVerb verb = view_verb(&line);
    if (verb == VIEW_VERB_COUNT)
        return call_fail(&check->call, "%s", view_verb_unknown(check->call.arena, line));
    const char *name = arena_format(check->call.arena, "view %s", view_syntax[verb].name);
    const Command command = {name, view_syntax[verb].usage,
                             .flags = view_syntax[verb].debug ? DEBUG_ONLY : 0};
    check->call.command = arena_copy(check->call.arena, &command, sizeof command);
    return is_allowed(check) && (verb == VIEW_SET ? check_setting : check_arguments)(check);
}

/* Refuses only a near miss of a direction: another word may name an object in some match. */
static bool check_direction(const Check *check, const char *word) {
    Nearest nearest = {.wrong = word};
    if (compass_named(word) || !is_identifier(word) ||
        names_find(&check->call.catalog->pool->names, word))
        return true;
    for (Compass way = COMPASS_UP; way <= COMPASS_UP_LEFT; way++)
        nearest_offer(&nearest, compass_name(way));
    const char *hint = nearest_hint(&nearest, check->call.arena, NULL);
    return !hint || call_fail(&check->call, "'%s' is no direction; %s", word, hint);
}

/* Targets may be left out, since the player is then asked to aim. */
static bool check_use(Check *check) {
    CommandCall *call = &check->call;
    const char *name = call_word(call);
    if (!name)
        return check->has_placeholder || call_usage(call);
    const Ability *ability = call_declared(call, TW_SPACE_ABILITY, name);
    if (!ability)
        return false;
    for (size_t given = 0; call->next < call->words.count;) {
        bool names_object = call_take(call, "by") || call_take(call, "with");
        const char *word = call_word(call);
        if (!word)
            return check->has_placeholder || call_usage(call);
        if (names_object)
            continue;
        if (given == ability->target_count)
            return call_fail(call, "%s takes %zu target%s; leave out '%s'", name, given,
                             given == 1 ? "" : "s", word);
        const TargetSpec *spec = &ability->targets[given++];
        if (target_is_value(spec->type) ? !call_value_target(call, spec, word, &(tw_target){0})
                                        : spec->type != TW_OBJECT && !check_direction(check, word))
            return false;
    }
    return true;
}

/* The first argument is OBJECT.PART.FIELD, of which only the object needs a match. */
static bool check_field_ref(const Check *check) {
    const CommandCall *call = &check->call;
    const char *word = call->words.items[1].text;
    char *ref = arena_slice(call->arena, word, strcspn(word, "[="));
    const size_t length = strlen(ref);
    if (length && word[length] == '=' && strchr("+-", ref[length - 1]))
        ref[length - 1] = '\0';
    const char *dot = strchr(ref, '.');
    if (!dot || !strchr(dot + 1, '.'))
        return call_usage(call);
    return call_declared(call, TW_SPACE_FIELD, dot + 1);
}

static bool check_host_command(Check *check) {
    const CommandCall *call = &check->call;
    const Command *command = call->command;
    if (!is_allowed(check))
        return false;
    if (same(command->name, "use"))
        return check_use(check);
    if (same(command->name, "restart") && !check->has_placeholder)
        return call_restart_seed(&check->call, &(uint64_t){0});
    if (same(command->name, "spawn") && call->words.count > 1)
        return call_declared(call, TW_SPACE_KIND, call->words.items[1].text);
    if (strstr(command->usage, "OBJECT.PART.FIELD") && call->words.count > 1 &&
        !check_field_ref(check))
        return false;
    return check_arguments(check);
}

static bool check_line(Check *check, const char *line) {
    CommandCall *call = &check->call;
    if (!call_split(call, line))
        return false;
    for (size_t i = 0; i < call->words.count; i++) {
        if (strchr(call->words.items[i].text, '{')) {
            call->words.count = i;
            check->has_placeholder = true;
        }
    }
    if (call_take(call, "view"))
        return check_view(check);
    static const Command quit = {"quit", .usage = ""};
    call->command = &quit;
    if (call_take(call, "quit"))
        return check_arguments(check);
    const char *name = call_word(call);
    if (!name && check->has_placeholder)
        return true;
    Nearest nearest = {.wrong = name ? name : ""};
    nearest_offer(&nearest, "view");
    call->command = command_find(call->catalog, call->arena, &nearest);
    if (call->command)
        return call->command->flags & FROM_PLUGIN || check_host_command(check);
    return call_fail(call, "there is no command '%.60s'; %s", nearest.wrong,
                     nearest_hint(&nearest, call->arena,
                                  "give one that 'help' lists, or 'use' before an ability"));
}

bool command_check_needs(const Catalog *catalog, Report *report) {
    const Content *content = catalog_content(catalog);
    size_t errors = report->count;
    EACH (need, content->command_needs) {
        CLEANUP(arena_free) Arena arena = {0};
        CLEANUP(reply_free) Reply reply = {0};
        Check check = {{.arena = &arena, .catalog = catalog, .reply = &reply},
                       .debug = content->debug || content->debug_overridden};
        if (!check_line(&check, need->line))
            report_add(report, need->origin, "%s", report_text(&reply.error));
    }
    return report->count == errors;
}
