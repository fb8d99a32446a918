/* The one header that a plugin includes: its manifest, its entry point and the whole API.
 * Build with `turnwise build mod.c`, or with cc -shared -fPIC and these headers. */
#ifndef TURNWISE_PLUGIN_H
#define TURNWISE_PLUGIN_H

#include "ability.h"
#include "block.h"
#include "bot.h"
#include "command.h"
#include "content.h"
#include "core.h"
#include "cxx.h"
#include "event.h"
#include "grid.h"
#include "id.h"
#include "map.h"
#include "panel.h"
#include "processor.h"
#include "queue.h"
#include "schema.h"
#include "turn.h"
#include "view.h"
#include "visibility.h"
#include "world.h"

/* Every plugin defines this, and declares in it all that it exports. It runs again whenever any
 * plugin or INI file changes, and must declare the same things each time. */
__attribute__((visibility("default"))) void tw_setup(tw_ctx *tw);

#define TW_QUOTE_(x) #x
#define TW_STRING_(x) TW_QUOTE_(x)
#define TW_PASTE_(a, b) a##b
#define TW_UNIQUE_(prefix, n) TW_PASTE_(prefix, n)
#define TW_QUOTE_ALL_(...) #__VA_ARGS__
#if defined(__wasm__) /* where only the assembler can make a section that the host can find */
#define TW_ASSEMBLE_(where, code) __asm__(".section .custom_section." where ",\"\",@\n" code)
#define TW_IN_SECTION_(where, name, text) TW_ASSEMBLE_(where, ".ascii " TW_QUOTE_ALL_(text "\0"))
#else
#define TW_ASSEMBLE_(where, code) __asm__(".pushsection " where ",\"aR\"\n" code "\n.popsection")
/* When it optimises, gcc would lay a file's contents out backwards, and the later is to win. */
#if __has_attribute(no_reorder)
#define TW_IN_SECTION_(where, name, text)                                                          \
    __attribute__((used, retain, no_reorder, section(where))) static const char name[] = text
#else
#define TW_IN_SECTION_(where, name, text)                                                          \
    __attribute__((used, retain, section(where))) static const char name[] = text /* NOLINT */
#endif
#endif

/* The manifest, which the host reads without running the plugin. `more` is INI text, or "":
 *   "needs = life >= 1.2 < 2, space\n optional = slide\n conflicts = old_life" */
#define TW_PLUGIN(name, version, more)                                                             \
    TW_DEFINE_SETUP_IDS_                                                                           \
    TW_IN_SECTION_(".turnwise.manifest", tw_manifest_,                                             \
                   "name = " name "\nversion = " version                                           \
                   "\nabi = " TW_STRING_(TW_ABI_MAJOR) "." TW_STRING_(TW_ABI_MINOR) "\n" more)

/* Embeds INI content, which makes the .so a whole mod. turnwise_add_plugin does it from a file. */
#define TW_CONTENT(text)                                                                           \
    TW_IN_SECTION_(".turnwise.content", TW_UNIQUE_(tw_content_, __LINE__), text)

/* Embeds a file of art, which the plugin's content then gives as `file = NAME`. The path is as the
 * compiler's working directory sees it. Both are string literals. */
#define TW_EMBED(name, path)                                                                       \
    TW_ASSEMBLE_(".turnwise.files",                                                                \
                 ".asciz \"" name "\"\n.4byte 2f-1f\n1: .incbin \"" path "\"\n2:")

#endif
