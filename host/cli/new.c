/* turnwise new plugin */
#include "base/file.h"
#include "cli/cli.h"

#include <errno.h>
#include <sys/stat.h>

/* Each @ is the plugin's name. */
static const char plugin_template[] =
    "/* cc -shared -fPIC -I plugin_api/include @/@.c -o mods/@.so */\n"
    "#include <turnwise/plugin.h>\n"
    "\n"
    "TW_PLUGIN(\"@\", \"0.1.0\", \"\");\n"
    "TW_CONTENT(\"[patch kind hero]\\n\"\n"
    "           \"optional = yes\\n\"\n"
    "           \"parts += @\\n\"\n"
    "           \"abilities += @\\n\");\n"
    "\n"
    "#define STEP 1\n"
    "\n"
    "typedef struct { int32_t uses; } Counter;\n"
    "\n"
    "static tw_part part;\n"
    "static tw_message message;\n"
    "\n"
    "static tw_status on_use(tw_ctx *tw, const tw_use *use) {\n"
    "    Counter *counter = tw_edit(tw, use->actor, part);\n"
    "    counter->uses += STEP;\n"
    "    TW_SAY(tw, 0, message, {\"uses\", counter->uses});\n"
    "    return TW_OK;\n"
    "}\n"
    "\n"
    "void tw_setup(tw_ctx *tw) {\n"
    "    part = TW_PART(tw, \"@\", Counter, TW_FIELD(Counter, uses, 0));\n"
    "    message = tw_declare_message(tw, \"@\", \"@! uses = {uses}\");\n"
    "    TW_ABILITY(tw, .name = \"@\", .actor = \"@\", .use = on_use);\n"
    "}\n";

static void print_next_steps(const Options *options, const char *name, const char *path) {
    if (!options->json) {
        printf("wrote %s; build it into a mods folder with:\n  cc -shared -fPIC -I "
               "plugin_api/include %s -o mods/%s.so\n",
               path, path, name);
        return;
    }
    Text json = {0};
    text_json(&json, path);
    printf("{\"ok\":true,\"value\":%s}\n", text_string(&json));
    VEC_FREE(json);
}

int cli_new(Options *options) {
    const char *name = options->arguments.items[1];
    if (!same(options->arguments.items[0], "plugin"))
        return usage_error("write: turnwise new plugin NAME");
    if (!is_identifier(name) || strlen(name) > 64)
        return usage_error("'%s' cannot name a plugin; use up to 64 letters, digits, '_' and '-', "
                           "starting with a letter",
                           name);
    const char *path = arena_format(&options->arena, "%s/%s.c", name, name);
    if (file_exists(path))
        return usage_error("%s exists, and was left alone; choose another name", path);
    if (mkdir(name, 0777) != 0 && !folder_exists(name))
        return usage_error("cannot make the folder %s: %s", name, strerror(errno));
    Text source = {0};
    for (const char *c = plugin_template; *c; c++)
        text_bytes(&source, *c == '@' ? name : c, *c == '@' ? strlen(name) : 1);
    Report report = {0};
    bool written = file_create(path, source.items, source.count, &report);
    VEC_FREE(source);
    if (!written)
        return fail_with(&report, EXIT_UNUSABLE);
    print_next_steps(options, name, path);
    return EXIT_FINE;
}
