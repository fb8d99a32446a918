/* Asking the server what an aimed use would do, and turning its answer into marks on the board. */
#include "net/client.h"
#include "view/board.h"

static tw_widget read_mark(Replica *replica, const cJSON *item, Arena *arena) {
    const char *text = json_get_text(arena, item, "text");
    bool bad = cJSON_IsTrue(json_get(item, "bad"));
    tw_widget mark = {.sort = TW_MARK,
                      .cell = tw_to_cell(replica_get(replica, item, "at", TW_CELL)),
                      .text = *text ? text : NULL,
                      .visual = replica_name(replica, item, "visual")};
    if (cJSON_IsTrue(json_get(item, "path")))
        return path_mark(mark.cell);
    if (*text == '+' || *text == '-')
        mark.colour = bad ? LOSS_COLOUR : GAIN_COLOUR;
    mark.flags = mark.visual ? TW_FAINT : bad && !mark.colour ? TW_ALERT : 0;
    return mark;
}

void client_preview(Client *client, const Use *use, Arena *arena, Widgets *marks, Text *said) {
    const char *command = replica_command(&client->replica, use);
    if (!command || client->preview_pending || !client->current ||
        strlen(command) > LONGEST_COMMAND / 2)
        return;
    if (same(text_string(&client->previewed), command)) {
        EACH_JSON (item, json_get(client->preview, "marks"))
            VEC_PUSH_IN(arena, *marks, read_mark(&client->replica, item, arena));
        text_add(said, json_get_text(arena, client->preview, "text"));
        return;
    }
    text_cut(&client->previewed, 0);
    text_add(&client->previewed, command);
    text_format(&client->connection.out, ASK_FOR_PREVIEW "%s\n", command);
    connection_flush(&client->connection);
    client->preview_pending = true;
}
