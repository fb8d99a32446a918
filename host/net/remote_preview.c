/* What an aimed use would do, worked out by the server and shown by its client. */
#include "net/remote_preview.h"

#include "match/seat_views.h"

void remote_preview_write(Text *out, Match *match, const Guest *guest, const char *command) {
    const Catalog *catalog = match->state->catalog;
    Arena arena = {0};
    Widgets marks = {0};
    Text said = {0};
    Report ignored = {0};
    Move seen;
    Move real;
    if (command_read_move(match, guest, command, &seen) && seen.use.ability &&
        preview_admit(match, match_seat_view(match, guest), &seen, &real, &ignored) == TW_OK)
        preview_use(match, guest, seen.use, &arena, &marks, &said);
    text_add(out, "{\"type\":\"foresight\"");
    text_json_member(out, "text", text_string(&said));
    text_add(out, ",\"marks\":[");
    EACH (mark, marks) {
        text_add(out, mark == marks.items ? "{\"at\":" : ",{\"at\":");
        encode_value(out, catalog, TW_CELL, tw_from_cell(mark->cell));
        text_json_member(out, "text", mark->text ? mark->text : "");
        text_add(out, ",\"visual\":");
        encode_name(out, catalog, mark->visual);
        text_format(out, ",\"bad\":%s}",
                    mark->flags & TW_ALERT || mark->colour == ALERT ? "true" : "false");
    }
    text_add(out, "]}\n");
    report_free(&ignored);
    VEC_FREE(said);
    arena_free(&arena);
}

void remote_preview_show(Client *client, const Use *use, Arena *arena, Widgets *marks, Text *said) {
    Replica *replica = &client->replica;
    const char *command = replica_command(replica, use);
    const cJSON *remote_preview = command ? client_preview(client, command) : NULL;
    const cJSON *all = json_get(remote_preview, "marks");
    const cJSON *each;
    cJSON_ArrayForEach(each, all) {
        const char *text = json_get_text(arena, each, "text");
        bool bad = cJSON_IsTrue(json_get(each, "bad"));
        bool number = *text == '+' || *text == '-';
        tw_name visual = (tw_name)replica_as(replica, TW_NAME, json_get(each, "visual"));
        VEC_PUSH_IN(
            arena, *marks,
            (tw_widget){.sort = TW_MARK,
                        .cell = tw_to_cell(replica_as(replica, TW_CELL, json_get(each, "at"))),
                        .text = *text ? text : NULL,
                        .visual = visual,
                        .colour = !number ? 0
                                  : bad   ? ALERT
                                          : GOOD,
                        .flags = visual           ? TW_FAINT
                                 : bad && !number ? TW_ALERT
                                                  : 0});
    }
    if (*json_get_text(arena, remote_preview, "text"))
        text_add(said, json_get_text(arena, remote_preview, "text"));
}
