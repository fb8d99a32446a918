#include "commands/reply.h"

void reply_string(Reply *reply, const char *text) {
    text_add(&reply->text, text);
    json_string(&reply->json, NULL, text);
}

void reply_list(Reply *reply) {
    text_cut(&reply->text, 0);
    text_cut(&reply->json, 0);
    json_array(&reply->json, NULL);
    json_array_end(&reply->json);
}

void reply_item(void *data, const char *text, const char *json) {
    Reply *reply = data;
    text_cut(&reply->json, reply->json.count - 1); /* opens the array again */
    text_format(&reply->text, "%s%s", reply->json.count == 1 ? "" : "\n", text);
    if (json)
        json_literal(&reply->json, NULL, "%s", json);
    else
        json_string(&reply->json, NULL, text);
    json_array_end(&reply->json);
}

void reply_lines(Reply *reply, Text *lines) {
    reply_list(reply);
    for (char *rest = lines->items; rest && *rest;)
        reply_item(reply, strsep(&rest, "\n"), NULL);
    VEC_FREE(*lines);
}

void reply_write(Text *json, const Reply *reply) {
    json_bool(json, "ok", reply->ok);
    if (reply->ok)
        json_literal(json, "value", "%s", reply->json.count ? text_string(&reply->json) : "null");
    else
        json_string(json, "error", report_text(&reply->error));
}

void reply_free(Reply *reply) {
    VEC_FREE(reply->text);
    VEC_FREE(reply->json);
    report_free(&reply->error);
}
