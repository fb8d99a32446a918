"""An exported page's saves and mods, and what it does when they or the browser's storage fail."""

import os

from exported_page import NOTCH, Page, PageCase, harness

PITFALL = """#include <turnwise/plugin.h>
TW_PLUGIN("pitfall", "1.0.0", "needs = energy");
TW_CONTENT("[patch kind hero]\\nabilities += stumble\\n");
static tw_status stumble(tw_ctx *tw, const tw_use *use) {
    (void)tw, (void)use;
    %s;
    return TW_OK;
}
void tw_setup(tw_ctx *tw) { TW_ABILITY(tw, .name = "stumble", .use = stumble); }
"""


class Saves(PageCase):
    def download(self, page):
        self.browser.call("Browser.setDownloadBehavior", behavior="allow",
                          downloadPath=str(self.folder), browserContextId=page.profile)
        page.push("#show-files")
        page.says("#files", "Download the save")
        page.keep_picture("files")
        page.push("#download")
        return self.wait_for(lambda: next(self.folder.glob("reversi.save"), None))

    def test_a_save_goes_to_the_desktop_and_comes_back(self):
        page = self.page("reversi", query="")
        left = page.do("use place 3,2", "hash")
        save = self.download(page)
        desktop = self.game("reversi", "--save", save)
        self.assertEqual(desktop.do("hash"), left)
        brought = desktop.do("use place 2,2", "hash")
        desktop.close()
        self.game("chess", "--save", "chess.save").close()
        junk = self.write("junk.save", "x" * 999)
        for file, why in (self.folder / "chess.save", "'chess'"), (junk, "It is not a"), \
                (self.write("a.c", "int a;"), "build --target web"):
            page.drop(file)
            said = page.says("#message", f"{file.name}\nThat file cannot be used.")
            self.assertIn(why, said.splitlines()[-1])
            self.assertEqual(page.do("hash"), left)
        page.call("DOM.setFileInputFiles", files=[str(save)], objectId=page.call(
            "Runtime.evaluate", expression="picker")["result"]["objectId"])
        self.wait_for(lambda: page.do("hash") == brought)
        page.open(self.export("reversi"))
        self.assertEqual(page.do("hash"), brought)
        page.choose("Saved games", "Autosave")
        self.wait_for(lambda: page.do("hash") == left)

    def test_an_answer_comes_only_after_the_commit(self):
        page = self.page("reversi")
        self.assertEqual(page.evaluate("""(async () => {
            const order = [], real = IDBDatabase.prototype.transaction;
            IDBDatabase.prototype.transaction = function (...values) {
                const transaction = real.apply(this, values);
                transaction.addEventListener("complete", () => order.push("committed"));
                return transaction;
            };
            order.push((await turnwise.run("use place 3,2")).ok);
            return order;
        })()"""), ["committed", True])

    def test_two_tabs_do_not_spoil_a_save_and_two_games_do_not_share_one(self):
        first = self.page("reversi")
        played = first.do("use place 3,2", "hash")
        other = self.page("sokoban", profile=first.profile)
        self.assertEqual(other.do("hash"), self.game("sokoban", "--seed", 1).do("hash"))
        # It does not hear of the third, as if it had been frozen meanwhile.
        second = Page(self, profile=first.profile)
        second.before_each_page("Object.defineProperty(BroadcastChannel.prototype, 'onmessage', "
                                "{set() {}})")
        second.open(self.export("reversi") + "?seed=1")
        first.says("#cover", "open in another tab")
        self.assertEqual(second.do("hash"), played)
        third = self.page("reversi", profile=first.profile)
        played = third.do("use place 2,2", "hash")
        for page in first, second:
            self.assertIn("another tab", page.refusal("use place 4,2"))
        self.assertEqual(first.reload().do("hash"), played)
        other.do("use move right")

    def test_barred_storage_is_told(self):
        page = Page(self)
        page.before_each_page("Object.defineProperty(window, 'indexedDB', "
                              "{get() { throw new DOMException('denied', 'SecurityError'); }})")
        page.open(self.export("reversi") + "?seed=1")
        page.says("#unsaved", "lets the page store nothing")
        played = page.do("use place 3,2", "hash")
        self.assertIn("not being saved", page.notices[0])
        self.assertEqual(self.game("reversi", "--save", self.download(page)).do("hash"), played)

    def test_full_storage_is_told_and_caught_up_with(self):
        page = Page(self)
        (self.site / "games").mkdir(exist_ok=True)
        (self.site / "games/blank.html").write_text('<link rel="icon" href="data:,">')
        page.go(self.server.url + "games/blank.html")
        origin = self.server.url.rstrip("/")
        page.call("Storage.overrideQuotaForOrigin", origin=origin, quotaSize=20000)
        page.open(self.export("reversi") + "?seed=1").do("use place 3,2")
        page.says("#unsaved", "storage is full")
        page.keep_picture("full")
        page.call("Storage.overrideQuotaForOrigin", origin=origin)
        played = page.do("use place 2,2", "hash")
        self.wait_for(lambda: not page.shown("#unsaved"))
        self.assertEqual(page.reload().do("hash"), played)


class Loading(PageCase):
    def test_a_reload_takes_every_file_of_a_new_export(self):
        path = self.export("reversi")
        files = [each for each in (self.site / path).iterdir() if each.is_file()]
        for file in files:
            os.utime(file, (1e9, 1e9))  # the older a file is, the longer a browser trusts its copy
        page = self.page("reversi")
        scripts = [each for each in files if each.suffix == ".js" and each.name != "start.js"]
        for file in scripts:
            file.write_text(f"{file.read_text()}\n;self.renewed = (self.renewed || 0) + 1;")
        with open(self.site / path / "page.css", "a") as style:
            style.write("body { order: 7 }")
        pack = self.site / path / "game.pack"
        pack.write_bytes(pack.read_bytes().replace(b"title = Reversi", b"title = Renewed"))
        page.press_reload()
        self.assertEqual(page.evaluate("renewed") + page.evaluate("renewed", in_worker=True),
                         len(scripts))
        self.assertEqual(page.evaluate("getComputedStyle(document.body).order"), "7")
        self.assertEqual(page.evaluate("document.title"), "Renewed")

    def test_opened_as_a_file_it_asks_for_a_server(self):
        page = Page(self)
        self.addCleanup(self.pages.pop().close)  # its requests are not to the server
        page.go((self.site / self.export("reversi") / "index.html").as_uri())
        page.says("#cover", "needs a web server")


class Mods(PageCase):
    def test_mods_that_come_together_may_come_in_any_order(self):
        page = self.page("reversi")
        page.drop(self.write("more.ini", "[patch kind game]\nnotch.count = 9\n"),
                  self.write("notch.lua", NOTCH % 7))
        page.says("#message", "more.ini\nThe mod is added.")

    def test_a_mod_is_swapped_lasts_and_is_taken_out(self):
        page = self.page("reversi")
        page.do("use place 3,2")
        for count in 7, 8:
            page.drop(self.write("notch.lua", NOTCH % count))
            self.wait_for(lambda: page.ask("get game.notch.count").get("value") == count)
        self.assertEqual(page.reload().do("get game.notch.count"), 8)
        page.push("#show-files")
        page.says("#mods", "notch.lua")
        page.keep_picture("mods")
        page.push("#mods button")
        page.settle()
        self.assertIn("notch", str(page.reload().ask("dormant")))
        page.push("#show-files")
        self.assertNotIn("notch.lua", page.says("#files", "Saves and mods"))

    def test_mods_follow_the_id_to_another_name(self):
        pages = []
        for name in "before", "after":
            self.write(f"{name}/game.ini", f"[game]\nid = org.example.same\ntitle = {name}\n"
                       "plugins = phases, alternate\n")
            pages.append(self.export(name))
        page = Page(self).open(pages[0] + "?seed=1")
        page.drop(self.write("notch.lua", NOTCH % 7))
        self.wait_for(lambda: page.ask("get game.notch.count").get("value") == 7)
        self.assertEqual(page.open(pages[1] + "?seed=1").do("get game.notch.count"), 7)
        page.push("#show-files")
        page.says("#mods", "notch.lua")

    def with_pitfall(self, fault):
        self.turnwise("build", self.write("pitfall.c", PITFALL % fault), "--target", "web")
        page = self.page("dungeon")
        page.drop(self.folder / "pitfall.wasm")
        page.says("#message", "The mod is added.")
        page.do("use move right")
        return page, page.do("get hero.object.at")

    def test_a_trap_costs_one_click(self):
        page, place = self.with_pitfall("__builtin_trap()")
        first_worker = page.worker
        page.click(*page.find("Stumble"))
        self.wait_for(lambda: page.ask("hash") and page.worker != first_worker)
        self.assertEqual(page.do("get hero.object.at"), place)
        page.has_drawn("The game met a fault, and has recovered.")
        page.keep_picture("recovered")
        page.changes(lambda: page.press("ArrowLeft"))

    def test_a_hang_costs_one_command(self):
        page, place = self.with_pitfall("for (volatile int on = 1; on;) {}")
        self.assertRegex(page.refusal("use stumble"), "'pitfall' ended in a hang")
        self.assertEqual(page.do("get hero.object.at"), place)
        page.changes(lambda: page.press("ArrowLeft"))


if __name__ == "__main__":
    harness.main()
