/* Checking the commands of a game's keys and buttons, as far as that can be done with no match. */
#include "commands/console.h"
#include "commands/view_syntax.h"
#include "turn/ability.h"

/* One command, whose words are read up to the first that is filled in later. */
typedef struct Check {
    const Catalog *catalog;
    Console console;
    bool debug, open_ended;
} Check;

static bool fail_usage(const Check *check, const char *name, const char *usage) {
    return console_fail(&check->console, "cannot read '%.200s'; write: %s%s%s", check->console.line,
                        name, *usage ? " " : "", usage);
}

static bool is_declared(const Check *check, tw_space space, const char *name) {
    return catalog_find(check->catalog, space, name) ||
           console_fail(&check->console, "%s",
                        catalog_unknown(check->catalog, check->console.arena, space, name));
}

static bool is_allowed(const Check *check, const char *name, bool debug_only) {
    return check->debug || !debug_only ||
           console_fail(&check->console,
                        "'%s' is barred by [game] debug = off; remove it, or switch debug on",
                        name);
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

/* Of a usage with several words, or a filter or a text, only the presence of words is checked. */
static bool check_arguments(Check *check, const char *name, const char *usage) {
    Console *console = &check->console;
    const Words forms = split(console->arena, usage, "[|]");
    const char *word = console_word(console);
    if (!word)
        return !*usage || *usage == '[' || check->open_ended || fail_usage(check, name, usage);
    if (strchr(usage, ' ') ||
        (forms.count && is_among(forms.items[0], " FILTER TEXT FILE COMMAND QUERY ")))
        return true;
    if (same(usage, "PANEL") && !is_declared(check, SPACE_PANEL, word))
        return false;
    bool fits = false;
    EACH (form, forms)
        fits |= word_fits(word, *form);
    return (fits && !console_word(console)) || fail_usage(check, name, usage);
}

static bool check_view(Check *check) {
    const char *word = console_word(&check->console);
    if (!word && check->open_ended)
        return true;
    const char *line = word ? word : "";
    const ViewVerb verb = view_verb(&line);
    if (verb == VIEW_VERB_COUNT)
        return console_fail(&check->console, "%s", view_verb_unknown(check->console.arena, line));
    const char *name = arena_format(check->console.arena, "view %s", view_syntax[verb].name);
    return is_allowed(check, name, view_syntax[verb].debug) &&
           check_arguments(check, name, view_syntax[verb].usage);
}

/* Any other name may be that of an object, which only a match has. */
static bool check_direction(const Check *check, const char *word) {
    Nearest nearest = {.wrong = word};
    if (direction_named(word) || !is_identifier(word) ||
        names_find(&check->catalog->pool->names, word))
        return true;
    for (tw_direction way = 1; way <= (tw_direction)SQUARE_8; way++)
        nearest_offer(&nearest, direction_name(way));
    const char *hint = nearest_hint(&nearest, check->console.arena, NULL);
    return !hint || console_fail(&check->console, "'%s' is no direction; %s", word, hint);
}

/* Targets that are left out are aimed. */
static bool check_use(Check *check, const Command *command) {
    Console *console = &check->console;
    const char *name = console_word(console);
    if (!name)
        return check->open_ended || fail_usage(check, command->name, command->usage);
    if (!is_declared(check, TW_SPACE_ABILITY, name))
        return false;
    const Ability *ability = catalog_find(check->catalog, TW_SPACE_ABILITY, name);
    for (size_t given = 0; console->next < console->words.count;) {
        bool names_object = console_take(console, "by") || console_take(console, "with");
        const char *word = console_word(console);
        if (!word)
            return check->open_ended || fail_usage(check, command->name, command->usage);
        if (names_object)
            continue;
        if (given == ability->target_count)
            return console_fail(console, "%s takes %zu target%s; leave out '%s'", name, given,
                                given == 1 ? "" : "s", word);
        if (ability->targets[given++].type != TW_OBJECT && !check_direction(check, word))
            return false;
    }
    return true;
}

/* The first argument is OBJECT.PART.FIELD, of which only the object needs a match. */
static bool check_place(const Check *check, const Command *command) {
    const Console *console = &check->console;
    const char *word = console->words.items[1].text;
    char *place = arena_slice(console->arena, word, strcspn(word, "[="));
    const size_t length = strlen(place);
    if (length && word[length] == '=' && strchr("+-", place[length - 1]))
        place[length - 1] = '\0';
    const char *dot = strchr(place, '.');
    if (!dot || !strchr(dot + 1, '.'))
        return fail_usage(check, command->name, command->usage);
    return is_declared(check, TW_SPACE_FIELD, dot + 1);
}

static bool check_own(Check *check, const Command *command) {
    const Console *console = &check->console;
    if (!is_allowed(check, command->name, command->flags & DEBUG_ONLY))
        return false;
    if (command->prepare == prepare_use)
        return check_use(check, command);
    if (command->prepare == prepare_spawn && console->words.count > 1)
        return is_declared(check, TW_SPACE_KIND, console->words.items[1].text);
    if (strstr(command->usage, "OBJECT.PART.FIELD") && console->words.count > 1 &&
        !check_place(check, command))
        return false;
    return check_arguments(check, command->name, command->usage);
}

static bool check_line(Check *check, const char *line) {
    Console *console = &check->console;
    if (!console_split(console, line))
        return false;
    for (size_t i = 0; i < console->words.count; i++) {
        if (strchr(console->words.items[i].text, '{')) {
            console->words.count = i;
            check->open_ended = true;
        }
    }
    if (console_take(console, "view"))
        return check_view(check);
    if (console_take(console, "quit"))
        return check_arguments(check, "quit", "");
    const char *name = console_word(console);
    if (!name && check->open_ended)
        return true;
    Nearest nearest = {.wrong = name ? name : ""};
    nearest_offer(&nearest, "view");
    for (size_t i = 0; host_command(i); i++) {
        if (strcasecmp(host_command(i)->name, nearest.wrong) == 0)
            return check_own(check, host_command(i));
        nearest_offer(&nearest, host_command(i)->name);
    }
    EACH_DECL (const Decl, decl, check->catalog, SPACE_COMMAND) {
        if (strcasecmp(decl->name, nearest.wrong) == 0)
            return true;
        nearest_offer(&nearest, decl->name);
    }
    return console_fail(console, "there is no command '%.60s'; %s", nearest.wrong,
                        nearest_hint(&nearest, console->arena,
                                     "give one that 'help' lists, or 'use' before an ability"));
}

bool command_check_needs(const Catalog *catalog, Report *report) {
    const Content *content = catalog->content;
    size_t errors = report->count;
    EACH (need, content->command_needs) {
        Arena arena = {0};
        Reply reply = {0};
        Check check = {catalog,
                       {.reply = &reply, .arena = &arena},
                       .debug = content->debug || content->debug_overridden};
        if (!check_line(&check, need->line))
            report_add(report, need->origin, "%s", report_text(&reply.error));
        reply_free(&reply);
        arena_free(&arena);
    }
    return report->count == errors;
}
