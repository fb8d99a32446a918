"""Chess against Stockfish and the published perft counts; its FEN maps, its bot and the network."""

import json
import random
import shutil
import subprocess
import unittest

import harness
from harness import SOAK, Case, main
from network import Served

if SOAK:
    harness.PATIENCE = 1800

STOCKFISH = shutil.which("stockfish") or shutil.which("/usr/games/stockfish")
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
# The Chess Programming Wiki's "Perft Results": a depth and its count, and a deeper pair.
COUNTS = {
    START: ((4, 197281), (5, 4865609)),
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -":
        ((3, 97862), (5, 193690690)),
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1": ((4, 43238), (6, 11030083)),
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1": ((3, 9467), (5, 15833292)),
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8": ((3, 62379), (5, 89941194)),
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10":
        ((3, 89890), (4, 3894594)),
}


def branches(text):
    """The count under each first move, as both programs print them."""
    pairs = (line.split(": ") for line in text.splitlines())
    return {pair[0]: int(pair[1]) for pair in pairs if len(pair) == 2 and len(pair[0]) in (4, 5)
            and pair[0][1].isdigit()}


class Rules(Case):
    def test_perft_gives_the_published_counts(self):
        for fen, pairs in COUNTS.items():
            depth, count = pairs[SOAK]
            with self.subTest(fen):
                lines = self.turnwise("perft", "chess", depth, "--map", self.write("p.fen", fen))
                self.assertEqual(int(lines.stdout.split()[-1]), count)
                self.assertEqual(sum(branches(lines.stdout).values()), count)

    def random_game(self, fen, seed):
        """Each position as a line for Stockfish, with its legal moves. Only mate or stalemate ends
        the game early, since Stockfish goes on listing moves after any other draw."""
        dice, played, found = random.Random(seed), [], []
        game = self.game("chess", "--map", self.write("p.fen", fen), "--set", "chess.draws=no")
        for _ in range(300 if SOAK else 100):
            legal = game.do("legal notation")
            found.append((f"position fen {fen} moves {' '.join(played)}", sorted(legal)))
            if not legal:
                break
            played.append(dice.choice(legal))
            game.do(f"play {played[-1]}")
        game.close()
        return found

    @unittest.skipUnless(STOCKFISH, "stockfish is not installed")
    def test_stockfish_has_the_same_legal_moves_in_random_games(self):
        positions = [position for seed in range(30 if SOAK else 1) for fen in COUNTS
                     for position in self.random_game(fen, seed)]
        script = "".join(f"{line}\ngo perft 1\n" for line, _ in positions)
        answers = subprocess.run([STOCKFISH], input=script, capture_output=True, text=True,
                                 check=True).stdout.split("Nodes searched")[:-1]
        for (line, legal), answer in zip(positions, answers, strict=True):
            self.assertEqual(legal, sorted(branches(answer)), line)
        print(f"{len(positions)} positions ", end="", flush=True)


class Maps(Case):
    def test_a_position_is_written_as_it_was_read(self):
        fens = [START, "4k2r/8/8/8/3pP3/8/8/R3K3 b Qk e3 0 31", "4k3/8/8/8/8/8/8/R3K3 b - - 17 60"]
        game = self.game("chess", "--map", self.write("p.fen", "# Three.\n\n" + "\n".join(fens)))
        self.assertEqual([game.do(f"level {number}", "fen") for number in (1, 2, 3)], fens)

    def test_a_bad_position_is_an_error_with_its_line_and_cause(self):
        board = "4k3/8/8/8/8/8/8/4K3"
        for fen, cause in {
                board: "too few fields",
                f"{board} w - - 0 1 x": "too many fields",
                "4k3/8/8/8/8/8/4K3 w - -": "only 7 ranks",
                f"{board}/8 w - -": "goes on after its 8 ranks",
                "4k3/8/8/7/8/8/8/4K3 w - -": "rank 5 has too few squares",
                "4k3/8/8/8/8/8/8/4K3R w - -": "rank 1 has too many squares",
                "4k3/8/8/8/8/8/3X4/4K3 w - -": "rank 2 has a character",
                "8/8/8/8/8/8/8/4K3 w - -": "black has 0 kings",
                "P3k3/8/8/8/8/8/8/4K3 w - -": "a pawn on a8",
                f"{board} white - -": "give w or b",
                "4k3/8/8/8/8/8/4R3/4K3 w - -": "black is in check",
                f"{board} w X -": "give some of KQkq",
                f"{board} w q -": "needs the black king on e8 and its rook on a8",
                f"{board} w - e3": "from a6 to h6",
                f"{board} w - e6": "no black pawn can have just passed over e6",
                f"{board} w - - -1 1": "the halfmove clock cannot be '-1'",
                f"{board} w - - 0 99999999999999999999": "the move number cannot be"}.items():
            with self.subTest(fen):
                self.write("p.fen", f"# A comment.\n{fen}\n")
                said = self.turnwise("run", "chess", "--map", "p.fen", status=2).stderr
                self.assertIn("p.fen:2: ", said)
                self.assertIn(cause, said)


class Bot(Case):
    def test_it_finds_the_right_move(self):
        for why, fen, move in (
                ("mate in two", "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -", "e2e8"),
                ("a fork", "r3k3/7p/8/3N4/8/8/7P/4K3 w - -", "d5c7"),
                ("the pawn that is not guarded", "7k/6pp/2p5/3p4/p7/8/6PP/3Q3K w - -", "d1a4")):
            with self.subTest(why):
                said = self.turnwise("run", "chess", "--map", self.write("p.fen", fen), "--seats",
                                     "chess:150,local").stdout
                self.assertIn(f"): {move}\n", said)

    def test_it_mates_a_random_player(self):
        matches = 20 if SOAK else 2
        done = self.turnwise("arena", "chess", "--seats", f"chess:{1000 if SOAK else 80},random",
                             "--matches", matches, "--json")
        self.assertEqual(json.loads(done.stdout)["wins"], {"chess": matches, "random": 0})


class Network(Served):
    def test_notation_and_a_promotion_are_sent(self):
        server = self.serve("chess", "--map", self.write("p.fen", "4k3/P7/8/8/8/8/7p/K7 w - -"))
        white, black = server.seat("white"), server.seat("black")
        promote = white.last["turn"]["abilities"][1]
        self.assertEqual(promote["targets"], ["cell", "name"])
        self.assertEqual([use[-1] for use in promote["uses"]],
                         ["queen", "rook", "bishop", "knight"])
        self.assertEqual(black.do("legal notation"), [])
        self.assertIn("it is the move of 'white'", black.refusal("play a7a8q"))
        self.assertIn("for watching", server.seat("white", server.watch).refusal("play a7a8q"))
        white.do("play a7a8n")
        self.assertIn("h2h1q", black.do("legal notation"))
        self.assertEqual(black.do("use promote 7,7 rook", "fen"), "N3k3/8/8/8/8/8/8/K6r w - - 0 2")

    def test_a_move_is_typed_alone_at_the_prompt_of_a_client(self):
        server = self.serve("chess", "--seats", "remote,random")
        said = self.turnwise("join", server.address, "--token", server.play["white"],
                             stdin="e2e4\nquit\n").stdout
        self.assertIn("1. e2e4\n", said)
        self.assertRegex(said, r"4 ....P...\n(.*\n){3}  abcdefgh\n")


if __name__ == "__main__":
    main(supervised=False)
