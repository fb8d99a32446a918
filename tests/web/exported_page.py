"""An exported game in a tab of Chromium, as a player meets it."""

import collections
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
import harness  # noqa: E402
from browser import DESKTOP, Browser, Server, Tab  # noqa: E402

NOTCH = """--[[ini
[patch kind game]
parts += notch
]]
tw.part("notch", { count = %d })
"""
SHOTS = os.environ.get("TURNWISE_SHOTS")  # a folder in which to leave screenshots


class Page(Tab):
    def __init__(self, case, device=DESKTOP, profile=None):
        self.profile = profile or case.browser.new_profile()
        super().__init__(case.browser, device, self.profile)
        self.case = case
        self.notices = []
        self.game = "window"  # the expression for the window that has the game
        case.pages.append(self)

    def open(self, path):
        self.go(self.case.server.url + path)
        self.evaluate(f"{self.game}.turnwise.ready")
        return self

    def reload(self):
        return self.open(self.evaluate("location.href").removeprefix(self.case.server.url))

    def press_reload(self):
        """As the browser's button does. Nothing can be asked of a page while it is replaced."""
        loads = self.loads
        self.call("Page.reload")
        self.case.wait_for(lambda: self.browser.call("Browser.getVersion") and self.loads > loads)
        self.evaluate("turnwise.ready")

    def ask(self, line):
        answer = self.evaluate(f"{self.game}.turnwise.run({json.dumps(line)})")
        self.notices += answer.get("notices", [])
        return answer

    do = harness.Game.do
    refusal = harness.Game.refusal

    def changes(self, act):
        """Waits until what the player does has changed the game."""
        before = self.do("hash", "hash")  # bots move after the first
        self.settle()
        act()
        self.settle()
        self.case.wait_for(lambda: self.do("hash") != before)

    def settle(self):
        """Waits until the game has had all input so far, and drawn what came of it."""
        for _ in range(2):
            steps = self.evaluate("steps", in_worker=True)
            self.evaluate(f"{self.game}.dispatchEvent(new Event('resize'))")  # ends a wait
            self.case.wait_for(lambda: self.evaluate("steps", in_worker=True) > steps)

    def on_canvas(self, x, y):
        left, top = self.evaluate(
            f"(({{x, y}}) => [x, y])({self.game}.canvas.getBoundingClientRect())")
        ratio = self.device["deviceScaleFactor"]
        return left + x / ratio, top + y / ratio

    def texts(self):
        return [each["text"] for each in self.evaluate("shown.texts", in_worker=True)]

    def find(self, text):
        """Waits for a line to be drawn, and gives the place of the topmost."""
        found = self.case.wait_for(lambda: [
            each for each in self.evaluate("shown.texts", in_worker=True) if each["text"] == text])
        return self.on_canvas(found[-1]["x"], found[-1]["y"])

    def has_drawn(self, text):
        """Waits for a line that goes by itself, and may have gone already."""
        self.case.wait_for(lambda: self.evaluate(f"seen.has({json.dumps(text)})", in_worker=True))

    def choose(self, *texts):
        for text in texts:
            self.click(*self.find(text))
            self.settle()

    def images(self):
        """The boxes of those of the commonest size, which are the cells or the cards."""
        boxes = self.case.wait_for(
            lambda: self.evaluate("isAtRest && shown.images", in_worker=True))
        size = collections.Counter((w, h) for _, _, w, h in boxes).most_common(1)[0][0]
        return [box for box in boxes if tuple(box[2:]) == size]

    def beside_hero(self):
        """The cell to the right of the last figure that was drawn on the grid."""
        boxes = self.images()
        x, y, w, h = [b for b in boxes
                      if (b[0] - boxes[0][0]) % b[2] == (b[1] - boxes[0][1]) % b[3] == 0][-1]
        return self.on_canvas(x + 1.5 * w, y + 0.5 * h)

    def cell(self, x, y):
        """Counted from the top left of the cells that are drawn."""
        boxes = self.images()
        left, top, side = min(b[0] for b in boxes), min(b[1] for b in boxes), boxes[0][2]
        return self.on_canvas(left + (x + 0.5) * side, top + (y + 0.5) * side)

    def shown(self, selector):
        """The text of one of the page's own elements, or "" while it cannot be seen."""
        return self.evaluate(f"(e => e?.checkVisibility() ? e.innerText : '')"
                             f"({self.game}.document.querySelector({json.dumps(selector)}))")

    def says(self, selector, words):
        self.case.wait_for(lambda: words in self.shown(selector))
        return self.shown(selector)

    def push(self, selector):
        """Clicks one of the page's own buttons."""
        self.click(*self.case.wait_for(lambda: self.evaluate(
            "(b => b?.width && [b.x + b.width / 2, b.y + b.height / 2])"
            f"(document.querySelector({json.dumps(selector)})?.getBoundingClientRect())")))

    def keep_picture(self, name):
        if SHOTS:
            self.settle()
            size = f"{self.device['width']}x{self.device['height']}"
            Path(SHOTS, f"{name}-{size}.png").write_bytes(self.screenshot())


class PageCase(harness.Case):
    """Each test ends by checking that no page had an error, or asked for what is not in its
    folder."""

    @classmethod
    def setUpClass(cls):
        cls.shared = Path(tempfile.mkdtemp(prefix="turnwise-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.shared, ignore_errors=True)
        cls.site = cls.shared / "site"
        cls.site.mkdir()
        cls.server = Server(cls.site)
        cls.addClassCleanup(cls.server.close)
        cls.browser = Browser(cls.shared)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        self.pages = []

    def tearDown(self):
        for page in self.pages:
            page.close()
        for page in self.pages:
            self.assertEqual(page.errors, [])
            own = (f"{self.server.url}games/", f"blob:{self.server.url}", "data:")
            self.assertEqual([url for url in page.requests if not url.startswith(own)], [])

    def said(self):
        return str([(page.warnings, page.errors, page.shown("aside"), page.shown("#cover"),
                     page.texts()) for page in self.pages[-1:]])

    def export(self, game):
        """Returns its path on the server."""
        path = f"games/{Path(game).name}/"
        if not (self.site / path).exists():
            self.turnwise("export", game, "--target", "web", "-o", self.site / path)
        return path

    def page(self, game, query="?seed=1", **options):
        return Page(self, **options).open(self.export(game) + query)
