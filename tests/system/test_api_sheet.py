"""The API sheet names all that a plugin can call, and each header says when it may be called."""

import re

from harness import ROOT, Case, main

HEADERS = sorted((ROOT / "plugin_api" / "include" / "turnwise").glob("*.h"))
# A name that ends in "_" is the headers' own.
CALL = re.compile(r"(?m)^(?:#define |(?:__attribute__.*)?static inline [^(]*?)\b"
                  r"((?:tw|TW)_\w*[^\W_])\(")
WHEN = re.compile(r"\[(setup|write|read|any)\]|^/\* In ")


def calls():
    """Each one's name and header, and the comment above it or above the group that it is in."""
    for header in HEADERS:
        text = header.read_text()
        for call in CALL.finditer(text):
            paragraph = text[:call.start()].rpartition("\n\n")[2]
            comments = re.findall(r"(?ms)^/\*.*?\*/", paragraph)
            if f"#undef {call[1]}\n" not in text:
                yield call[1], header.name, comments[-1] if comments else ""


class Api(Case):
    def test_the_sheet_names_every_call_and_nothing_that_is_gone(self):
        named = set(re.findall(r"\b(?:tw|TW)_\w+", (ROOT / "docs" / "api.md").read_text()))
        every = {name for name, _, _ in calls()}
        self.assertLessEqual({"tw_get", "tw_refuse", "tw_fail", "TW_SEND"}, every)
        self.assertEqual(every - named, set(), "add these to docs/api.md")
        known = set(re.findall(r"\w+", "".join(header.read_text() for header in HEADERS)))
        self.assertEqual(named - known, set(), "take these out of docs/api.md")

    def test_every_call_says_when_it_may_be_made(self):
        # These only build values and declarations, and never reach the host.
        pure = ("types.h", "schema.h", "plugin.h", "shape.h")
        silent = [name for name, header, comment in calls()
                  if header not in pure and name not in ("TW_REQUEST", "TW_WORDS", "TW_PLURAL")
                  and not WHEN.search(comment)]
        self.assertEqual(silent, [])


if __name__ == "__main__":
    main()
