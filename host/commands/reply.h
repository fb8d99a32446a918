/* A command's answer, as text for a person and as JSON for a program. */
#ifndef HOST_COMMANDS_REPLY_H
#define HOST_COMMANDS_REPLY_H

#include "base/json.h"
#include "base/report.h"

/* Zeroed is empty. */
typedef struct Reply {
    bool ok;
    bool broke; /* a rule failed in a move, an edit or a preview; it was not merely refused */
    Text text;  /* the value for a person, an item a line */
    Text json;  /* the value as JSON; empty for none */
    Report error;
} Reply;

void reply_string(Reply *reply, const char *text);
/* Makes the value an empty list, whatever it was. */
void reply_list(Reply *reply);
/* Adds to a list. With no JSON, an item is its text as a string. `data` is the reply, untyped so
 * that this can be a visitor. */
void reply_item(void *data, const char *text, const char *json);
void reply_lines(Reply *reply, Text *lines); /* a list with an item a line; frees them */
/* Adds "ok", and then "value" or "error", to a JSON object. */
void reply_write(Text *json, const Reply *reply);
void reply_free(Reply *reply);

#endif
