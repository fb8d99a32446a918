#include "turn/message.h"

#include "language/wording.h"

void message_word(Message *message, const char *wording, const Words *values) {
    Text block = {0};
    wording_fill(&block, wording, values);
    text_bytes(&block, "", 1);
    text_bytes(&block, wording, strlen(wording) + 1);
    EACH (value, *values)
        text_bytes(&block, *value, strlen(*value) + 1);
    message->text = block.items;
    message->size = (uint32_t)block.count;
}

Message message_copy(Message message) {
    message.text = memcpy(mem_resize(NULL, message.size, 1), message.text, message.size);
    return message;
}

static const char *next_string(const char *string) { return string + strlen(string) + 1; }

const char *message_wording(const Message *message) { return next_string(message->text); }

Words message_values(const Message *message, Arena *arena) {
    Words values = {0};
    for (const char *value = next_string(message_wording(message));
         value < message->text + message->size; value = next_string(value))
        VEC_PUSH_IN(arena, values, value);
    return values;
}

const char *message_in(const Language *language, Arena *arena, const Message *message) {
    if (!language)
        return message->text;
    const Words values = message_values(message, arena);
    const char *text = translate_wording(language, arena, message_wording(message), &values);
    return text ? text : translate(language, arena, message->text);
}
