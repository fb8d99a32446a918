/* INI syntax, above all where inih alone would lose or misread text. */
#include "base/ini_syntax.h"

#include "support/rig.h"

/* Each block and entry with its line, then the errors. */
static const char *read_bytes(const char *bytes, size_t size) {
    static Text out;
    Arena arena = {0};
    Report report = {0};
    IniBlocks blocks = ini_read(&arena, bytes, size, "f", &report);
    text_cut(&out, 0);
    EACH (block, blocks) {
        EACH (word, block->header)
            text_format(&out, "[%s]", *word);
        EACH (entry, block->entries)
            text_format(&out, "%d:%s%s<%s>", entry->origin.line, entry->key, ini_op_text(entry->op),
                        entry->value);
    }
    text_add(&out, report_text(&report));
    report_free(&report);
    arena_free(&arena);
    return text_string(&out);
}

static const char *read_text(const char *text) { return read_bytes(text, strlen(text)); }

static void values_mean_what_they_look_like(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"glyph = ;", "1:glyph=<;>"},
        {"glyph = # ; a wall", "1:glyph=<#>"},
        {"colour = #ff0000 # red", "1:colour=<#ff0000>"},
        {"n = 5 # note", "1:n=<5>"},
        {"text = Room #5", "1:text=<Room #5>"},
        {"text = \"a ; b\" ; c", "1:text=<a ; b>"},
        {"text = \" \"", "1:text=< >"},
        {"text = \"say \\\"hi\\\"\\n\"", "1:text=<say \"hi\"\n>"},
        {"text = \"one\" or \"two\"", "1:text=<\"one\" or \"two\">"},
        {"glyph = \"", "1:glyph=<\">"},
        {"a = b = c: d", "1:a=<b = c: d>"},
        {"\u00a0k\u00a0=\u00a0v\u00a0", "1:k=<v>"},
        {"empty =", "1:empty=<>"},
        {"List+=a\nlist -= b", "1:list+=<a>2:list-=<b>"},
        {"[ Kind  Orc ] ; c\n  a = 1\n\tb = 2\n [empty]", "[kind][orc]2:a=<1>3:b=<2>[empty]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(read_text(cases[i][0]), cases[i][1]);
}

static void nothing_long_is_cut(void **state) {
    (void)state;
    char word[5001] = {0};
    memset(word, 'x', sizeof word - 1);
    Arena arena = {0};
    assert_string_equal(read_text(arena_format(&arena, "[%s]\nk = %s = y\nn = 1", word, word)),
                        arena_format(&arena, "[%s]2:k=<%s = y>3:n=<1>", word, word));
    assert_says(read_text(arena_format(&arena, "%s = 1", word)), "f:1: this key is over the limit");
    for (int length = 180; length < 220; length++) /* around the size of inih's buffer */
        assert_string_equal(read_text(arena_format(&arena, "k = %.*s\nn = 1 ; c", length, word)),
                            arena_format(&arena, "1:k=<%.*s>2:n=<1>", length, word));
    arena_free(&arena);
}

static void every_encoding_and_line_end_reads_alike(void **state) {
    (void)state;
    static const char wanted[] = "[s]3:k=<é>";
    assert_string_equal(read_text("\xef\xbb\xbf[s]\r\n\r\nk = é\r\n"), wanted);
    assert_string_equal(read_text("[s]\r\rk = é"), wanted);
    assert_string_equal(read_bytes("\xff\xfe[\0s\0]\0\n\0\n\0k\0=\0\xe9\0", 18), wanted);
    assert_string_equal(read_bytes("\xfe\xff\0[\0s\0]\0\n\0\n\0k\0=\0\xe9", 18), wanted);
    assert_string_equal(read_text("[s]\n\n\xef\xbb\xbfk = é"), wanted); /* two files joined */
    assert_string_equal(read_bytes("\xff\xfek\0=\0\x3c\xd8\xb2\xdf", 10), "1:k=<🎲>");
    assert_string_equal(read_bytes(NULL, 0), "");
}

static void any_other_encoding_is_refused_at_its_line(void **state) {
    (void)state;
    assert_string_equal(read_text("[s]\r\n\rk = \xe9\n"),
                        "f:3: is not UTF-8; save the file as UTF-8");
    assert_says(read_text("[s]\n; \xc3"), "f:2: is not UTF-8");
    assert_says(read_text("[s]\n; \xed\xa0\x80"), "f:2: is not UTF-8");
    assert_says(read_text("[s]\n; \xf4\x90\x80\x80"), "f:2: is not UTF-8");
    assert_says(read_bytes("\xff\xfe\n\0\x3c\xd8k\0", 8), "f:2: is not UTF-16");
    assert_says(read_bytes("\xff\xfe\n\0k", 5), "f:2: is not UTF-16");
    assert_says(read_bytes("\0[\0s\0]\0\n\0\n\0k\0=\0\xe9", 16),
                "f:1: holds a zero byte, so it is not text, or is UTF-16 with no byte order mark");
}

static void all_errors_are_reported_with_their_lines(void **state) {
    (void)state;
    const char *errors = read_text("[a\nstray\ncore:orc = 5\n[b] c\nk = 1\nk = 2\n= 3\nk: v\n");
    assert_says(errors, "f:1: this section header has no ']'");
    assert_says(errors, "f:2: cannot read 'stray'");
    assert_says(errors, "f:3: cannot read 'core:orc = 5'");
    assert_says(errors, "f:4: text follows the section header");
    assert_says(errors, "f:6: 'k' was already given on line 5");
    assert_says(errors, "f:7: cannot read '= 3'");
    assert_says(errors, "f:8: cannot read 'k: v'");
}

static void entries_hold_no_leftover_bytes(void **state) {
    (void)state;
    static const char text[] = "[a]\nk = 1\nl += 2\n";
    Arena arena = {0};
    Report report = {0};
    const IniBlocks blocks = ini_read(&arena, text, sizeof text - 1, "f", &report);
    assert_int_equal(blocks.items[0].entries.count, 2);
    EACH (entry, blocks.items[0].entries) {
        IniEntry *clean = ARENA_NEW(&arena, IniEntry);
        clean->key = entry->key;
        clean->value = entry->value;
        clean->op = entry->op;
        clean->origin.file = entry->origin.file;
        clean->origin.line = entry->origin.line;
        assert_memory_equal(entry, clean, sizeof *entry);
    }
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_mean_what_they_look_like),
        cmocka_unit_test(nothing_long_is_cut),
        cmocka_unit_test(every_encoding_and_line_end_reads_alike),
        cmocka_unit_test(any_other_encoding_is_refused_at_its_line),
        cmocka_unit_test(all_errors_are_reported_with_their_lines),
        cmocka_unit_test(entries_hold_no_leftover_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
