/* Prints the bindings: `definitions` for the Lua language server, or `reference` as Markdown. */
#include "bindings.h"

#include <stdlib.h>

static const char *const when_names[] = {[WHEN_ANY] = "any",
                                         [WHEN_LOADING] = "load",
                                         [WHEN_READING] = "read",
                                         [WHEN_WRITING] = "write",
                                         [WHEN_SPECIAL] = "special"};

static const char *const when_sentences[] = {[WHEN_ANY] = "",
                                             [WHEN_LOADING] = " Only while the mod loads.",
                                             [WHEN_READING] = "",
                                             [WHEN_WRITING] =
                                                 " Only in a callback that may change the world.",
                                             [WHEN_SPECIAL] = ""};

static const char *member_name(const Binding *row) { return strrchr(row->name, '.') + 1; }

static bool is_member_of(const Binding *row, const char *class) {
    const size_t length = strlen(class);
    return strchr(row->name, '.') && member_name(row) == row->name + length + 1 &&
           !strncmp(row->name, class, length);
}

static void define_member(const Binding *row) {
    const char *type = row->type ? row->type : row->name;
    const size_t length = strlen(type);
    const bool optional = type[length - 1] == '?' && !binding_is_function(row) && !row->function &&
                          *member_name(row) != '[';
    printf("---%s%s\n---@field %s%s %.*s\n", row->about, when_sentences[row->when],
           member_name(row), optional ? "?" : "", (int)(length - optional), type);
}

static void define_class(const char *class, const char *about) {
    printf("\n---%s\n---@class %s\n", about, class);
    for (const Topic *const *topic = topics; *topic; topic++)
        for (const Binding *row = (*topic)->rows; row->name; row++)
            if (is_member_of(row, class))
                define_member(row);
}

static void print_definitions(void) {
    puts("---@meta\n-- Turnwise's API, for the Lua language server. It is made from the bindings.");
    for (const Topic *const *topic = topics; *topic; topic++)
        for (const Binding *row = (*topic)->rows; row->name; row++)
            if (!row->type)
                define_class(row->name, row->about);
    define_class("tw", "All that a mod can reach of the game.");
    puts("tw = {}");
}

/* In a cell of a table. */
static void print_code(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        printf(text[i] == '|' ? "\\%c" : "%c", text[i]);
}

static void print_row(const Binding *row) {
    const char *name = member_name(row), *type = row->type;
    const int owner = (int)(name - 1 - row->name);
    if (row->function && binding_is_function(row)) {
        const bool method = !strncmp(type, "fun(self", strlen("fun(self"));
        type += method ? strcspn(type, ",)") : strlen("fun(");
        type += strspn(type, ", ");
        printf("| `%.*s%c%s(", owner, row->name, method ? ':' : '.', name);
    } else {
        printf("| `%.*s%s%s: ", owner, row->name, *name == '[' ? "" : ".", name);
    }
    print_code(type, strlen(type));
    printf("` | %s | %s |\n", row->function ? when_names[row->when] : "", row->about);
}

static void print_reference(void) {
    for (const Topic *const *topic = topics; *topic; topic++) {
        printf("## %s\n\n| Name | When | Meaning |\n|---|---|---|\n", (*topic)->title);
        for (const Binding *row = (*topic)->rows; row->name; row++) {
            if (row->type)
                print_row(row);
            else
                printf("| **%s** | | %s |\n", row->name, row->about);
        }
        puts("");
    }
}

int main(int count, char **words) {
    const bool definitions = count == 3 && !strcmp(words[1], "definitions");
    if (!definitions && (count != 2 || strcmp(words[1], "reference") != 0)) {
        fprintf(stderr, "usage: %s definitions FILE | reference\n", words[0]);
        return EXIT_FAILURE;
    }
    if (definitions && !freopen(words[2], "w", stdout)) {
        perror(words[2]);
        return EXIT_FAILURE;
    }
    (definitions ? print_definitions : print_reference)();
    return fclose(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
