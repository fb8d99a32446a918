/* Asking the player before a command that would throw a game's progress away. */
#include "ui/player.h"

bool question_ask(Player *player, const char *line) {
    const Session *session = player->session;
    const char *question = session_question(session, line);
    /* The game that the title menu declines is kept, so there only an older one is asked about. */
    if (!question || session->tracker->in_command ||
        (player->at_title && view_line(line) && !session_new_game_loses(session)))
        return false;
    aim_end(&player->aim);
    player->aim_stale = true;
    player->debugger.typing = false;
    free(player->question.command);
    player->question =
        (Question){mem_string(line), question, .pointer_x = player->stage.scene.pointer_x,
                   .pointer_y = player->stage.scene.pointer_y};
    player->stage.opened = OPENED_BY_SEAT;
    player->stage.focus = 0;
    player->stage.playback.dirty = true;
    return true;
}

bool question_absorbs(Player *player, const Input *click) {
    Question *question = &player->question;
    int slip = span(&player->stage.scene, 3, 0);
    bool first = question->command && !question->clicked;
    question->clicked = true;
    return first && abs(click->x - question->pointer_x) <= slip &&
           abs(click->y - question->pointer_y) <= slip;
}

void question_show(Player *player, Overlay *overlay) {
    if (player->stage.opened != OPENED_BY_SEAT) {
        free(player->question.command);
        player->question.command = NULL;
        return;
    }
    const char *note =
        view_line(player->question.command) ? session_new_game_note(player->session) : NULL;
    /* The first button has the focus, so that a stray Return loses nothing. */
    const tw_widget widgets[QUESTION_WIDGETS] = {
        {.sort = TW_TITLE, .text = player->question.text},
        {.text = note ? note : "Undo cannot bring your progress back."},
        {.text = " "},
        {.sort = TW_BUTTON, .text = "No, keep playing", .key = "n", .command = "view close"},
        {.sort = TW_BUTTON, .text = "Yes", .key = "y", .command = "view confirm"}};
    memcpy(player->question.widgets, widgets, sizeof widgets);
    overlay->popup = (Widgets){player->question.widgets, QUESTION_WIDGETS, 0};
}
