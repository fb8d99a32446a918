"""The C reference is what the headers say, and they give each call a time and a contract."""

import re
import sys

from harness import ROOT, Case, main

sys.path.append(str(ROOT / "docs"))
import make_api  # noqa: E402

PAGE = make_api.PAGE.read_text()
HEADERS = sorted(make_api.HEADERS.glob("*.h"))
# Found in another way than the page's maker finds them. A name that ends in "_" is private.
CALL = re.compile(r"(?m)^(?:#define |(?:__attribute__.*)?static inline [^(]*?)\b"
                  r"((?:tw|TW)_\w*[^\W_])\(")
WHEN = re.compile(r"\[(setup|write|read|any)\]|^/\* In ")


def comments():
    """Each call's name and header, and the comment above it or above the group that it is in."""
    for header in HEADERS:
        for entry in make_api.entries(header.read_text()):
            if header.name != "cxx.h":
                yield from ((name, header.name, entry.comment) for name in entry.calls)


class Reference(Case):
    def test_the_page_is_up_to_date(self):
        self.assertTrue(PAGE == make_api.page(), "run python3 docs/make_api.py")

    def test_every_call_has_a_heading(self):
        every = {call for header in HEADERS for call in CALL.findall(header.read_text())}
        self.assertLessEqual({"tw_get", "tw_refuse", "tw_fail", "TW_SEND"}, every)
        headed = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^### (.*)", PAGE))))
        self.assertEqual(every - headed, set())

    def test_the_page_names_nothing_that_is_gone(self):
        code = re.sub(r"(?s)/\*.*?\*/", "", "".join(header.read_text() for header in HEADERS))
        named = set(re.findall(r"\b(?:tw|TW)_\w*[^\W_]\b", PAGE))
        self.assertEqual(named - set(re.findall(r"\w+", code)), set())

    def test_every_call_says_when_it_may_be_made(self):
        # These only build values and declarations, and never reach the host.
        pure = ("types.h", "schema.h", "plugin.h", "shape.h", "block.h")
        silent = [name for name, header, comment in comments()
                  if header not in pure and not WHEN.search(comment)
                  and name not in ("TW_REQUEST", "TW_WORDS", "TW_PLURAL", "TW_AS_TYPED",
                                   "tw_includes_cell", "tw_free_script")]
        self.assertEqual(silent, [])

    def test_every_call_has_a_contract_in_words(self):
        bare = [name for name, _, comment in comments()
                if len(re.findall(r"\b[a-z]+\b", re.sub(r"(?s)\[\w+\]|TW_\w+\(.*\)", "", comment)))
                < 3]
        self.assertEqual(bare, [])


if __name__ == "__main__":
    main()
