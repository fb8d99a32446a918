/* The command language, in which scripts, the console, clients and the log of a save all speak. */
#ifndef HOST_COMMANDS_COMMAND_H
#define HOST_COMMANDS_COMMAND_H

#include "commands/reply.h"
#include "match/match.h"

/* What a player is told in place of a rule's failure, or of an error that has a place. */
#define FAULT_WORDS TW_WORDS("That could not be done, because of a fault. Nothing has changed.")

/* Whether a line holds only spaces or a comment, and so gets no reply. */
bool command_is_blank(const char *line);
/* Whether it is one that a save's log can hold: a move, an edit, an undo or a redo. */
bool command_is_logged(const char *line);
/* Whether [game] debug = off bars it just now. */
bool command_is_barred(const Match *match, const char *line);
/* The level that it would start afresh, or 0 if it is another command or would be refused. */
int32_t command_level_started(Match *match, const char *line);
/* The name of every command, the plugins' included. */
Words command_names(const Match *match, Arena *arena);
/* For a line that a person typed: in a game with a notation, this puts `play` before one that is a
 * move. */
const char *command_from_typed(const Match *match, Arena *arena, const char *line);
/* Reports a plugin's command that has the name of one of the host's. */
bool command_check_names(const Catalog *catalog, Report *report);
/* Reports each command of a key or a button that could never be given. */
bool command_check_needs(const Catalog *catalog, Report *report);
/* `guest` is null for someone at this machine. If `fault` is not null, the command is not run and
 * fails with that message; an `expect` still runs, and sees its inner command fail so. */
void command_run(Match *match, const Guest *guest, const char *line, const char *fault,
                 Reply *reply);
/* Reads a `use` or a `choose`, with the objects of the guest's seat view, and runs nothing. */
bool command_read_move(Match *match, const Guest *guest, const char *line, Move *move);
/* For a line that was refused: the reason in a player's words, or null if it is in those already.
 */
const char *command_refusal_text(Match *match, const Guest *guest, const char *line,
                                 const Report *error, Arena *arena);
/* Gives `time_out` for these seats, whatever `[game] debug` says. In time_out.c. */
bool command_time_out(Match *match, NameList *late, Report *report);

/* describe.c */

/* A level as rows of glyphs. */
void map_print(Text *out, const World *world, int32_t level);
/* The level of the object that is to act, or else the first. */
int32_t level_in_play(const Engine *engine);
/* "black wins", "nobody wins", or "" while it goes on. */
void result_print(Text *out, const Engine *engine);
void winners_write(Text *json, const Engine *engine); /* the member `winners`, if several won */

#endif
