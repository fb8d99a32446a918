/* A list of strings in a JSON answer. */
#ifndef HOST_CLI_JSON_LIST_H
#define HOST_CLI_JSON_LIST_H

#include "base/text.h"

/* Adds "key":[...] to the object that is open, after a comma unless it is the first member. */
static inline void text_json_list(Text *json, const char *key, const Words *words) {
    text_format(json, "%s\"%s\":[", ends_with(text_string(json), "{") ? "" : ",", key);
    EACH (word, *words) {
        text_add(json, word == words->items ? "" : ",");
        text_json(json, *word);
    }
    text_add(json, "]");
}

#endif
