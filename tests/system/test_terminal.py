"""The real terminal, under tmux: the panels, the debugger and the menu, read as text."""

import os
import re
import signal
import subprocess

from harness import ROOT, main, plain_faults
from screens import SAVED, YARD, InTerminal


class Playing(InTerminal):
    def test_keys_aim_preview_and_give_the_same_hash_as_a_script(self):
        self.play(*SAVED)
        self.see("9 / 10", pattern=r"\. @ \. \. \. \. g \.")
        self.assertIn("38;5;", self.on_pane("capture-pane", "-pe"))
        self.keys("Right", "f")
        self.see("Fireball: hero hurls a fireball · goblin takes 4 damage", "-4")
        self.keys("Enter", "f")
        self.see("Fireball: ready in 2 turns", "Goblin takes 4 damage")
        self.see("Fireball (2)")
        self.see("5 / 10")
        self.keys("1", "1", "f", "f")
        self.see("1 / 10")
        self.quit()
        self.assert_saved_as("use move right", "use fireball 6,1", "use wait", "use wait",
                             "use fireball 6,1")

    def test_the_arrows_and_return_are_enough_for_a_move(self):
        for name, picks in ("reversi", 1), ("match3", 2), ("skirmish", 2):
            self.play(name, "--seed", 1, "--save", f"{name}.save")
            self.see("Undo")
            self.keys(*picks * ["Left", "Right", "Enter"])
            if name == "skirmish":
                self.keys("Escape")  # lets go of the unit
            self.quit()
            replayed = self.turnwise("replay", f"{name}.save").stdout
            self.assertTrue(replayed.startswith("1 command"), name)

    def test_a_dropped_in_ability_appears_with_a_notice(self):
        self.turnwise("new", "plugin", "zap")
        self.play(*SAVED, "--mods", "mods")
        self.assertNotIn("Zap", self.see("Fireball"))
        self.compile("zap/zap.c", "mods/zap.so")
        self.see("3 Zap", "loaded plugin zap")
        self.write("mods/bad.ini", "[visual x]\non.damge = flash")
        self.see("no event or cue is called 'damge'")

    def test_a_file_that_is_put_back_gets_the_all_clear(self):
        self.play(*SAVED)
        self.see("Fireball")
        self.write("yard/game.ini", YARD.replace("life.max}", "life.mx}"))
        self.see("refused game.ini")
        self.write("yard/game.ini", YARD)
        self.see("game.ini is as it was again")

    def test_the_manuals_behaviour_panel_and_sections(self):
        page = "".join((ROOT / "docs" / name).read_text().partition(end)[0] for name, end in (
            ("input.md", "## Settings"), ("view.md", "## Sound and music"),
            ("screens.md", "## Screens")))
        for index, source in enumerate(re.findall(r"(?ms)^```c\n(.*?)^```", page)):
            self.compile(self.write(f"{index}.c", source), f"mods/{index}.so")
        for index, text in enumerate(re.findall(r"(?ms)^```ini\n(.*?)^```", page)):
            self.write(f"mods/{index}.ini", text)
        self.write("mods/use.ini", "[patch visual hero]\non.slide += spin")
        self.play(*SAVED, "--mods", "mods", "--set", "game.plugins+=paths,wayfind")
        self.see("Vigour")
        self.keys("Down")
        self.click_on("Rest")
        self.quit()
        game = self.game("yard", "--save", "s")
        self.assertEqual(game.do("undo", "get hero.object.at"), "1,2")

    def test_a_small_plain_terminal_will_do(self):
        self.env.update(LANG="C", LC_ALL="C")
        self.play(*SAVED, size=(60, 13), term="vt220")
        self.see("9 / 10", pattern=r"@ \. \. \. \. g")
        self.keys("?")
        self.see("Page Down for more", without="Console")
        self.keys(*4 * ["NPage"])
        self.see("Console")
        self.keys("Enter")
        self.tmux("resize-window", "-t", "t1:", "-x", "100", "-y", "30")
        self.wait_for(lambda: re.search(r"(?m)^.{70,}Yard", self.said()))

    def test_eight_colours_will_do(self):
        self.play(*SAVED, term="xterm")
        self.see("9 / 10")
        coloured = self.on_pane("capture-pane", "-pe")
        self.assertRegex(coloured, r"\x1b\[46m ?@")  # the hero's ground is nearest to cyan
        self.assertNotIn("38;5;", coloured)

    def test_a_revealed_object_is_drawn_where_the_seat_has_never_looked(self):
        fog = ("--set", "game.plugins+=sight", "--set", "kind hero.sight.radius=1")
        self.play("yard", "--seed", 0, *fog)
        self.see(". @ .", without=r"@ \. +g")
        self.quit()
        self.play("yard", "--seed", 0, *fog, "--set", "kind goblin.parts+=revealed")
        self.see("9 / 10", pattern=r"@ \. {7}g")

    def test_clicks_that_come_together_all_count(self):
        self.play(*SAVED)
        column, row = self.place_of("@ . . . . g")
        self.click(*((column + 2 * step, row) for step in (1, 2, 3)))
        self.quit()
        self.assert_saved_as(*3 * ["use move right"])

    def test_a_key_that_was_kept_ends_a_journey_too(self):
        self.play(*SAVED, "--set", "view.repeat=move", "--set", "behaviour.slide.duration=4000",
                  "--set", "keys.x=set hero.life.hp = 3")
        self.see("Fireball")
        self.keys("Down", "Right", "x")
        self.quit()
        self.assert_saved_as("use move down", "use move right", "set hero.life.hp = 3")

    def test_a_journey_is_not_carried_on_for_another_seat(self):
        self.write("yard/game.ini", YARD.replace("[game]", "[game]\nseats = player, other").replace(
            "side = bad", "side = bad\nseat = other\nparts += energy\nabilities = move")
            + "[readout mover]\ntext = To move: {actor}\n[view]\nrepeat = move\nspeed = 1000")
        self.play(*SAVED)
        self.see("To move: hero")
        self.keys("Down")
        self.see("To move: goblin")
        self.quit()
        self.assert_saved_as("use move down")

    def test_a_repeat_stops_when_its_own_seat_is_hurt(self):
        self.write("yard/game.ini", YARD.replace("hud\n", "hud, rules\n")
                   + "[rule thorns]\non = moved\ndo = send @goblin damage\n"
                   "do += set life.hp -= 1 if object.at == cell(3, 1)\n"
                   "[readout where]\ntext = {{At}} {hero.object.at}\n"
                   "[view]\nrepeat = move\nspeed = 1000\n")
        self.play(*SAVED)
        self.see("{At} 1,1")
        self.keys("Right")
        self.see("{At} 3,1")
        self.keys("Down")
        self.see("{At} 3,3")
        self.quit()
        self.assert_saved_as(*2 * ["use move right"], *2 * ["use move down"])

    def test_a_bar_shows_its_icon_and_a_click_gives_its_command(self):
        self.write("yard/game.ini", YARD + "icon = goblin\ncommand = use move right\n")
        self.play(*SAVED)
        self.see("g Foe")
        self.click_on("Foe")
        self.quit()
        self.assert_saved_as("use move right")

    def test_a_popup_shows_its_hints(self):
        self.write("yard/game.ini", YARD + "[readout tip]\nplace = popup\ntext = Point here\n"
                   "hint = A word of advice\n")
        self.play(*SAVED)
        self.click_on("Point here")
        self.see("A word of advice")

    def test_a_popup_with_no_buttons_scrolls(self):
        self.write("yard/yard.txt", "@g......\n" + 2 * "gggggggg\n")
        self.write("yard/game.ini", YARD.replace("name = goblin\n", "") + "[readout all]\n"
                   "place = popup\neach = life\ntext = Is at {it.object.at}\n")
        self.play("yard", "--seed", 0, "--set", "keys.x=view open all", size=(80, 14))
        self.see("Page Down for more")
        self.keys("x", "NPage", "NPage")
        self.see("Is at 7,2")

    def test_input_that_is_no_terminal_is_commands(self):
        done = self.turnwise("play", "yard", stdin="use fireball 6,1\nright\n")
        self.assertRegex(done.stdout, r"\.\.@\.\.\.g\.\n(.*\n)*Foe 5/10")


class Debugging(InTerminal):
    def test_step_mode_shows_what_runs_and_what_waits(self):
        self.play(*SAVED)
        self.see("Fireball")
        self.keys("F4", "f", "Enter")
        self.see("1. use fireball 6,1 by hero", pattern="(?s)next step.*2. next turn")
        self.keys("F5")
        self.see("life on damage for goblin", pattern="1. next turn")
        self.keys("F4")
        self.see("Waiting (0)")
        self.click_on("Plugins")
        self.see("over 1", pattern=r"fireball 1\.0\.0 +[1-9.0]+ +[1-9.0]+")

    def test_a_lua_mod_is_named_and_timed_in_place_of_its_loader(self):
        self.write("mods/ward.lua", "tw.listen('damage', { hear = function() end })\n")
        self.play(*SAVED, "--mods", "mods")
        self.see("Fireball")
        self.keys("F4", "f", "Enter", "F5")
        self.see("ward on damage for goblin")
        self.keys("F4")
        self.see("Waiting (0)")
        self.click_on("Plugins")
        self.see("over 1", pattern=r"(?s)ward 0\.0\.0 +(?!0\.0 )\d.*lua [\d.]+ +0\.0 ")

    def test_the_inspector_edits_a_field_and_sends_an_event(self):
        self.play(*SAVED)
        self.see("Fireball")
        self.keys("F3")
        self.see("Step mode")
        self.click_on("g .")
        self.click_on("life.hp")
        self.see("> set goblin.life.hp = 9")
        self.keys("BSpace", "7", "Enter")
        self.click_on(" damage")
        self.see("> send goblin damage amount=1")
        self.keys("Enter", "Escape")
        self.wait_for(lambda: re.search(r"life\.hp +6", self.said()))
        self.quit()
        self.assert_saved_as("set goblin.life.hp = 6")

    def test_the_console_completes_and_recalls(self):
        self.play(*SAVED)
        self.see("Fireball")
        self.type(":ge\tgo\tli\t")
        self.see("goblin.life.hp  goblin.life.max")
        self.keys("h", "Tab", "Enter")
        self.type("use mo\tri\t\n")
        self.see("History: use move right")
        self.keys("Up", "Up")
        self.see("> get goblin.life.hp ▏")

    def test_the_console_edits_in_the_middle_of_a_line(self):
        self.play(*SAVED, term="screen-256color")  # whose Home and End are those that tmux sends
        self.see("Fireball")
        self.type(":xuse mve dow")
        self.keys("Home", "DC", *5 * ["Right"], "o", "End", "n", "Left")
        self.see("> use move dow▏n")
        self.keys("Enter")
        self.see("History: use move down")

    def test_the_console_completes_events_and_view_commands(self):
        self.play(*SAVED)
        self.see("Fireball")
        self.type(":sen\tgo\tdamage am\t2\n")
        self.see("History: send goblin damage amount=2")
        self.type("vi\tspe\t200\n")
        self.see("Speed 200%")
        self.type("view sped\nview screenshot\n")
        self.see("only a window can be photographed", "there is no 'view sped'")

    def test_the_inspector_leads_to_what_is_held_and_back(self):
        self.write("mods/bag.ini", "[kind gem]\nname = ruby\n[patch kind hero]\ncarries = gem\n")
        self.play(*SAVED, "--mods", "mods", "--set", "keys.x=view inspect hero", size=(120, 70))
        self.see("Fireball")
        self.keys("x")
        self.see("Holds")
        self.click_on("ruby")
        self.see("Is held by")
        self.type(":delete ruby\n")
        self.see("It no longer exists")

    def test_a_view_command_with_a_word_too_many_does_nothing(self):
        self.play(*SAVED)
        self.see("Fireball")
        self.type(":view stepping off\nuse move down\n")
        self.see("History: use move down", "write: view stepping")

    def test_it_closes_when_debug_is_switched_off(self):
        self.play(*SAVED)
        self.see("Fireball")
        self.keys("F3")
        self.see("Step mode")
        self.write("yard/game.ini", YARD.replace("[game]", "[game]\ndebug = off"))
        self.wait_for(lambda: "Step mode" not in self.said())

    def test_an_aim_is_shown_beside_the_inspector(self):
        self.play(*SAVED, "--set", "keys.x=view inspect hero")
        self.see("Fireball")
        self.keys("x", "f")
        self.see("hero hurls a fireball", "-4")

    def test_it_is_barred_with_debug_off(self):
        self.play(*SAVED, "--set", "game.debug=off", "--set", "keys.x=view console")
        self.see("Fireball")
        self.keys("F3", "x")
        self.see("That cannot be done now", without="Step mode|console")


class Restoring(InTerminal):
    supervised = True

    def child_of(self, pid):
        return int(subprocess.check_output(["ps", "-o", "pid=", "--ppid", str(pid)]).split()[0])

    def end_by(self, number, *flags, depth=1):
        self.play("yard", "--seed", 0, *flags)
        self.see("Fireball")
        self.assertEqual(self.on_pane("display-message", "-p", "#{alternate_on}"), "1\n")
        pid = int(self.on_pane("display-message", "-p", "#{pane_pid}"))
        for _ in range(depth):
            pid = self.child_of(pid)
        os.kill(pid, number)

    def assert_restored(self):
        self.see("ended with")
        modes = "#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{keypad_cursor_flag}"
        self.assertEqual(self.on_pane("display-message", "-p", modes), "0 1 0 0\n")
        self.assertEqual((self.folder / "before").read_text(), (self.folder / "after").read_text())

    def test_after_a_signal_to_stop(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT):
            self.end_by(number)
            self.assert_restored()

    def test_after_a_crash_or_a_kill(self):
        self.tmux("set-environment", "-g", "ASAN_OPTIONS", plain_faults(self.env)["ASAN_OPTIONS"])
        self.end_by(signal.SIGSEGV, "--no-supervisor")
        self.assert_restored()
        self.end_by(signal.SIGKILL)
        self.assert_restored()
        self.end_by(signal.SIGKILL, depth=2)
        self.see("recovered")
        self.quit()
        self.assert_restored()


class Ending(InTerminal):
    def test_the_result_offers_a_new_game(self):
        self.write("mods/end.ini", "[rule end]\non = died\ndo = win player")
        self.play("yard", "--seed", 0, "--mods", "mods", "--set", "game.plugins+=rules",
                  "--set", "ability.fireball.damage=9", "--set", "behaviour.fade.duration=4000")
        self.see("Fireball")
        self.keys("f", "Enter", "Enter", "Space", "f")
        self.see("Fireball: the game is over", "Player wins")
        self.keys("Enter")
        self.see("9 / 10", without="Player wins")


if __name__ == "__main__":
    main(supervised=False)
