"""An exported page's keys, gestures, controller, sound, sizes and words."""

import re

from exported_page import Page, PageCase, harness
from browser import DESKTOP, PHONE, PHONE_SIDEWAYS

# A controller that the test can press, since DevTools has none.
PAD = """window.pad = {buttons: Array.from({length: 16}, () => ({pressed: false})), axes: [0, 0]};
navigator.getGamepads = () => [pad];"""
LISTENER = """window.heard = [];
for (const [sort, name] of [[AudioBufferSourceNode, "start"], [HTMLMediaElement, "play"]]) {
    const real = sort.prototype[name];
    sort.prototype[name] = function () { heard.push(this); return real.call(this); };
}"""


class Desktop(PageCase):
    def test_keys_lead_from_the_title_to_the_game_and_back_to_it(self):
        page = Page(self)
        page.before_each_page(LISTENER)
        page.open(self.export("sokoban"))
        page.find("New game")
        self.assertNotIn("Quit", page.texts())
        self.assertTrue(page.evaluate("icon.href").startswith("data:image/png"))
        page.keep_picture("title")
        page.press("Enter")
        page.changes(lambda: page.press("ArrowRight"))
        page.changes(lambda: page.press("г", "KeyU"))  # u, in a Russian layout
        page.changes(lambda: page.press("ArrowRight"))
        page.changes(lambda: page.press("ArrowRight"))
        self.wait_for(lambda: page.evaluate(
            "heard.some(sound => sound.context?.state === 'running' && sound.buffer.duration)"))
        page.settle()
        played = page.do("hash")
        page.reload().choose("Continue")
        self.assertEqual(page.do("hash"), played)

    def test_a_game_has_its_own_font_and_music(self):
        page = Page(self)
        page.before_each_page(LISTENER)
        page.open(self.export("warband")).find("New game")
        page.keep_picture("warband-title")
        self.assertIn(["PT Serif", "700"], page.evaluate(
            "[...fonts].map(face => [face.family.replaceAll('\"', ''), face.weight])",
            in_worker=True))
        page.press("ArrowDown")
        self.wait_for(lambda: page.evaluate("heard.some(music => music.loop && music.currentTime)"))

    def test_a_controller_plays(self):
        page = Page(self)
        page.before_each_page(PAD)
        page.open(self.export("sokoban") + "?seed=1")
        page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
        page.changes(lambda: page.evaluate("pad.buttons[13].pressed = true"))
        page.evaluate("pad.buttons[13].pressed = false")
        page.changes(lambda: page.evaluate("pad.axes[0] = 1"))

    def test_it_is_sharp_at_any_size_and_draws_nothing_while_nothing_changes(self):
        page = self.page("reversi")
        for width, ratio in (1001, 1.5), (1200, 2):
            page.resize({**DESKTOP, "width": width, "deviceScaleFactor": ratio})
            self.wait_for(lambda: page.evaluate("[canvas.width, canvas.height]")
                          == [round(width * ratio), 800 * ratio])
            self.assertAlmostEqual(page.evaluate("canvas.getBoundingClientRect().width") * ratio,
                                   round(width * ratio), delta=0.05)
        page.settle()
        frames = page.evaluate("frameTimes.length", in_worker=True)
        page.settle()
        self.assertEqual(page.evaluate("frameTimes.length", in_worker=True), frames)
        page.push("#fullscreen")
        self.wait_for(lambda: page.evaluate("!!document.fullscreenElement"))

    def test_a_setting_lasts_and_the_page_takes_the_language(self):
        page = self.page("reversi")
        page.choose("Menu", "Settings")
        page.keep_picture("settings")
        page.choose("Language", "Русский")
        page.reload().push("#show-files")
        page.says("#files", "Сохранения и моды")
        self.assertEqual(page.evaluate("document.documentElement.lang"), "ru")
        for title in "document.title", "document.getElementById('name').textContent":
            self.assertEqual(page.evaluate(title), "Реверси")

    def test_it_plays_in_a_frame(self):
        path = self.export("reversi")
        (self.site / "games/frame.html").write_text(
            '<link rel="icon" href="data:,"><body style="margin: 0">'
            f'<iframe src="/{path}index.html?seed=1" width="900" height="600" style="border: 0">')
        page = Page(self)
        page.game = "frames[0]"
        page.open("games/frame.html")
        self.assertEqual(page.evaluate("frames[0].progress.position"), 1)
        page.changes(lambda: page.click(*page.cell(3, 2)))
        played = page.do("hash")
        self.assertEqual(page.reload().do("hash"), played)

    def test_a_seed_that_is_no_number_is_refused(self):
        page = Page(self)
        for seed in "1%0A--dev", -1, 2 ** 64:
            page.go(self.server.url + self.export("reversi") + f"?seed={seed}")
            page.says("#cover", f"takes a whole number from 0 to {2 ** 64 - 1}")
            self.assertIn("takes a whole number", page.refusal("hash"))

    def test_hostile_words_stay_text(self):
        words = "</title>\"><img src=x onerror=window.owned=1>@ID@"
        self.turnwise("new", "game", "hostile")
        ini = self.folder / "hostile/game.ini"
        ini.write_text(ini.read_text().replace("title = ", f"title = {words} #", 1))
        page = self.page(self.folder / "hostile")
        self.assertIn(words, page.evaluate("document.title"))
        page.drop(self.write("shout.lua", 'error("<img src=y>")'))
        self.assertNotIn("/home", page.says("#message", "<img src=y>"))
        page.drop(self.write("<img src=x>.lua", "return"))
        page.says("#message", "<img src=x>.lua")
        page.drop(self.write("<img src=x>.ini", "[patch kind game]\n"))
        page.says("#message", "<img src=x>.ini\nThe mod is added.")
        page.push("#show-files")
        page.says("#mods", "<img src=x>.ini")
        self.assertEqual(page.evaluate("[document.images.length, 'owned' in window]"), [0, False])


class Phone(PageCase):
    def slide(self, page, *fingers):
        """Each finger is where it starts and where it ends. All is sent at once, as for a tap."""
        def places(share):
            return [{"x": x + (to_x - x) * share, "y": y + (to_y - y) * share, "id": i}
                    for i, ((x, y), (to_x, to_y)) in enumerate(fingers)]
        for sort, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            self.browser.send("Input.dispatchTouchEvent", page.session, type=sort,
                              touchPoints=places(share))
        page.touch("touchEnd")
        page.settle()

    def test_gestures_stand_in_for_the_mouse_and_the_keys(self):
        page = self.page("dungeon", device=PHONE)
        start = page.do("hash")
        with page.finger_resting(*page.find("Dash")):
            self.wait_for(
                lambda: any(text.startswith("Run up to 3 steps") for text in page.texts()))
        page.choose("Dash")
        page.find("Dash: tap to choose; ← cancels")
        page.push("#back")
        self.wait_for(lambda: "Dash: tap to choose; ← cancels" not in page.texts())
        x, y = page.beside_hero()
        self.slide(page, ((x, y), (x + 40, y + 40)))
        self.wait_for(lambda: page.beside_hero() != (x, y))
        side = page.images()[0][2]
        self.slide(page, ((150, 200), (80, 200)), ((230, 200), (300, 200)))
        self.wait_for(lambda: page.images()[0][2] > side)
        self.assertEqual(page.do("hash"), start)
        page.refusal("undo")
        page.choose("Wait")
        self.wait_for(lambda: page.ask("undo")["ok"])
        page.choose("Help")
        page.keep_picture("help")

    def test_a_finger_scrolls_a_menu_and_drags_a_slider(self):
        page = self.page("reversi", device=PHONE_SIDEWAYS)
        page.do("use place 3,2")
        page.choose("Menu")
        page.find("Slide up for more")
        note = "A new game keeps this one"
        self.assertNotIn(note, "".join(page.texts()))
        self.slide(page, ((400, 250), (400, 180)))
        self.wait_for(lambda: note in "".join(page.texts()))
        page.choose("Settings")
        x, y = page.find("Music")
        self.slide(page, ((x + 300, y + 16), (x + 200, y + 16)))
        self.wait_for(lambda: re.search(r"^Music\n\d\d%$", "\n".join(page.texts()), re.M))

    def test_a_game_is_saved_by_name_and_loaded(self):
        page = self.page("reversi", device=PHONE)
        page.changes(lambda: page.click(*page.cell(3, 2)))
        saved = page.do("hash")
        page.choose("Menu")
        page.keep_picture("menu")
        page.choose("Save game", "Game 1")
        page.says("#entry", "Name")
        page.keep_picture("entry")
        page.call("Input.insertText", text="Ёж 2")
        page.push("#entry button")
        page.has_drawn("Saved as Ёж 2")
        page.do("use place 2,2")
        page.resize(PHONE_SIDEWAYS)
        page.reload().choose("Menu", "Saved games")
        page.keep_picture("saves")
        pictures = page.evaluate("shown.images", in_worker=True)
        self.assertIn(1.6, [round(w / h, 1) for _, _, w, h in pictures])
        page.choose("Ёж 2")
        self.wait_for(lambda: page.do("hash") == saved)


if __name__ == "__main__":
    harness.main()
