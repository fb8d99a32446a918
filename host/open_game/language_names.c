/* What languages call themselves, so that a player can find theirs in a list. */
#include "open_game/languages.h"

const char *language_own_name(Arena *arena, const char *code) {
    static const char names[] =
        "|af Afrikaans|ar العربية|be Беларуская|bg Български|bn বাংলা|ca Català|cs Čeština"
        "|cy Cymraeg|da Dansk|de Deutsch|el Ελληνικά|en English|eo Esperanto|es Español|et Eesti"
        "|eu Euskara|fa فارسی|fi Suomi|fil Filipino|fr Français|ga Gaeilge|gl Galego|he עברית"
        "|hi हिन्दी|hr Hrvatski|hu Magyar|hy Հայերեն|id Bahasa Indonesia|is Íslenska|it Italiano"
        "|ja 日本語|ka ქართული|kk Қазақша|ko 한국어|lt Lietuvių|lv Latviešu|mk Македонски"
        "|ms Bahasa Melayu|nb Norsk bokmål|nl Nederlands|nn Norsk nynorsk|pl Polski|pt Português"
        "|pt_BR Português do Brasil|ro Română|ru Русский|sk Slovenčina|sl Slovenščina|sq Shqip"
        "|sr Српски|sv Svenska|sw Kiswahili|ta தமிழ்|th ไทย|tr Türkçe|uk Українська|ur اردو"
        "|vi Tiếng Việt|zh 中文|zh_CN 简体中文|zh_TW 繁體中文|";
    const char *found = strstr(names, arena_format(arena, "|%s ", code));
    if (found) {
        found += strlen(code) + 2;
        return arena_slice(arena, found, strcspn(found, "|"));
    }
    const size_t general = strcspn(code, "_-@");
    return code[general] ? arena_format(arena, "%s (%s)",
                                        language_own_name(arena, arena_slice(arena, code, general)),
                                        code + general + 1)
                         : code;
}
