#include "options/options.h"

Text *answer_begin(Text *json) {
    json_object(json, NULL);
    json_bool(json, "ok", true);
    return json;
}

int print_written(const Options *options, const char *path, const char *next) {
    CLEANUP(vec_free) Text json = {0};
    json_string(answer_begin(&json), "value", path);
    json_object_end(&json);
    if (options->json)
        puts(text_string(&json));
    else
        printf("wrote %s\n%s", path, next);
    return EXIT_FINE;
}

int print_answer(const Session *session, Text *answer, const Words *warnings) {
    if (session->json) {
        json_strings(answer, "warnings", warnings);
        json_object_end(answer);
    } else if (answer->count) {
        text_cut(answer, answer->count - 1);
    }
    print_line(session->out, "%s", text_string(answer));
    fflush(session->out);
    for (size_t i = 0; !session->json && i < warnings->count; i++)
        print_line(stderr, "%s", warnings->items[i]);
    VEC_FREE(*answer);
    return EXIT_FINE;
}
