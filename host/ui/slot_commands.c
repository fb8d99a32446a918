/* `view load`, `view save` and `view delete`. As in view_commands.c, returning false with an empty
 * report has the command's usage told. */
#include "ui/player.h"

static bool find_listed(const SaveMenu *saves, const char *word, size_t *index, Report *report) {
    const size_t count = saves ? saves->loadable : 0;
    int64_t number;
    if (!parse_integer(word, &number))
        return false;
    *index = (size_t)number - 1;
    return (number >= 1 && (uint64_t)number <= count) ||
           report_add(report, NO_ORIGIN, "there is no saved game %lld; the list has %zu",
                      (long long)number, count);
}

bool slot_load(Player *player, const char *rest, Report *report) {
    SaveMenu *saves = player->session->saves;
    size_t index;
    if (!find_listed(saves, rest, &index, report))
        return false;
    saves->chosen = index;
    player->leaving = LOADING_GAME;
    return true;
}

bool slot_save(Player *player, const char *name, Report *report) {
    const SaveMenu *saves = player->session->saves;
    if (!saves)
        return report_add(report, NO_ORIGIN,
                          TW_WORDS("only the game's own host can save this match"));
    if (!*name || !saves->write_slot(saves->games, name, report))
        return false;
    report_add(report, NO_ORIGIN, TW_WORDS("Saved as %s"), as_typed(&player->scratch, name));
    return true;
}

bool slot_delete(Player *player, const char *rest, Report *report) {
    const SaveMenu *saves = player->session->saves;
    size_t index;
    return find_listed(saves, rest, &index, report) &&
           saves->delete_slot(saves->games, index, report);
}

const char *slot_question(const Session *session, const char *line, const char **name) {
    const SaveMenu *saves = session->saves;
    const char *rest = NULL;
    const ViewVerb verb = saves ? view_verb_of_line(line, &rest) : VIEW_VERB_COUNT;
    size_t index;
    *name = rest;
    if (verb == VIEW_SAVE && *rest && saves->has_slot(saves->games, rest))
        return TW_WORDS("Replace this saved game?");
    if (verb != VIEW_DELETE || !find_listed(saves, rest, &index, NULL))
        return NULL;
    EACH (widget, saves->once_played)
        if (widget->sort == TW_BUTTON && (size_t)widget->value == index + 1)
            *name = widget->text;
    return *name != rest ? TW_WORDS("Delete this saved game?") : NULL;
}
