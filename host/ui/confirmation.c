/* Asking the player before a command that would throw a game's progress away. */
#include "ui/player.h"

bool confirmation_ask(Player *player, const char *line) {
    const Session *session = player->session;
    const char *slot;
    const char *about_slot = slot_question(session, line, &slot);
    const char *question = about_slot ? about_slot : session_question(session, line);
    /* The game that the title menu declines is kept, so there only an older one is asked about. */
    if (!question || session->tracker->in_command ||
        (!about_slot && player->at_title && view_line(line) && !session_new_game_loses(session)))
        return false;
    player_stop_aiming(player);
    player->debugger.typing = false;
    free(player->confirmation.command);
    player->confirmation =
        (Confirmation){mem_string(line), question, .pointer_x = player->view.canvas.pointer_x,
                       .pointer_y = player->view.canvas.pointer_y};
    view_open_popup(&player->view, OPENED_BY_OVERLAY);
    player->view.playback.dirty = true;
    return true;
}

bool confirmation_absorbs(Player *player, const Input *click) {
    Confirmation *question = &player->confirmation;
    int slip = span(&player->view.canvas, 3, 0);
    bool first = question->command && !question->clicked;
    question->clicked = true;
    return first && abs(click->x - question->pointer_x) <= slip &&
           abs(click->y - question->pointer_y) <= slip;
}

void confirmation_show(Player *player, Overlay *overlay) {
    if (player->view.opened != OPENED_BY_OVERLAY) {
        free(player->confirmation.command);
        if (player->confirmation.over && !player->view.opened)
            view_open_popup(&player->view, player->confirmation.over);
        player->confirmation = (Confirmation){0};
        return;
    }
    const char *command = player->confirmation.command;
    const char *note;
    const bool about_slot = slot_question(player->session, command, &note);
    if (about_slot)
        note = as_typed(&player->scratch, note);
    else
        note = view_line(command) ? session_new_game_note(player->session) : NULL;
    /* The first button has the focus, so that a stray Return loses nothing. */
    const tw_widget widgets[] = {
        {.sort = TW_TITLE, .text = player->confirmation.text},
        {.text = note ? note : TW_WORDS("Undo cannot bring your progress back.")},
        {.text = " "},
        {.sort = TW_BUTTON,
         .text = about_slot ? TW_WORDS("No, keep it") : TW_WORDS("No, keep playing"),
         .key = "n",
         .command = "view close"},
        {.sort = TW_BUTTON, .text = TW_WORDS("Yes"), .key = "y", .command = "view confirm"}};
    overlay->popup =
        (Widgets){arena_copy(&player->scratch, widgets, sizeof widgets), COUNT_OF(widgets), 0};
}
