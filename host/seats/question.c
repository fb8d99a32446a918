/* Asking the player before a command that would throw a game's progress away. */
#include "seats/player.h"

bool question_ask(Player *player, const char *line) {
    const Session *session = player->session;
    const char *question = session_question(session, line);
    /* The game that the title menu declines is kept, so there only an older one is asked about. */
    if (!question || session->carry->in_command ||
        (player->at_title && view_line(line) && !session_new_game_loses(session)))
        return false;
    aim_end(&player->aim);
    player->aim_stale = true;
    player->debugger.typing = false;
    free(player->questioned);
    player->questioned = mem_string(line);
    player->question = question;
    player->stage.opened = OPENED_BY_SEAT;
    player->stage.focus = 0;
    player->stage.playback.dirty = true;
    return true;
}

void question_show(Player *player, Overlay *overlay) {
    if (player->stage.opened != OPENED_BY_SEAT) {
        free(player->questioned);
        player->questioned = NULL;
        return;
    }
    const char *note =
        view_line(player->questioned) ? session_new_game_note(player->session) : NULL;
    /* The first button has the focus, so that a stray Return loses nothing. */
    const tw_widget widgets[QUESTION_WIDGETS] = {
        {.sort = TW_TITLE, .text = player->question},
        {.text = note ? note : "Your progress will be lost, and this cannot be undone."},
        {.text = " "},
        {.sort = TW_BUTTON, .text = "No, keep playing", .key = "n", .command = "view close"},
        {.sort = TW_BUTTON, .text = "Yes", .key = "y", .command = "view confirm"}};
    memcpy(player->question_widgets, widgets, sizeof widgets);
    overlay->popup = (Widgets){player->question_widgets, QUESTION_WIDGETS, 0};
}
