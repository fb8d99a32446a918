"""The two ways in which a story's match is held, under `run` or `serve`, behind the same calls."""

import json
import re
from dataclasses import dataclass

import network
from harness import children


@dataclass
class State:
    """All that commands can tell of a match."""
    hash: str
    objects: dict  # by id: {part: {field: value}}
    map: list
    queue: list
    legal: list


def ask_all(game, lines):
    game.send(*lines)
    return [game.reply() for _ in lines]


def state_of(game):
    queries = ("find", "hash", "map", "queue", "legal")
    ids, digest, *rest = (reply.get("value") for reply in ask_all(game, queries))
    shown = ask_all(game, [f"show {each}" for each in ids])
    return State(digest, {each: reply["value"] for each, reply in zip(ids, shown)}, *rest)


class Local:
    """`turnwise run`. Every seat is at the one keyboard, and debugging commands are allowed."""

    def __init__(self, case, arguments):
        self.case = case
        self.game = case.game(*arguments, start_new_session=True)
        self.heard = []
        self.hash()

    def ask(self, line, seat=None):
        reply = self.game.ask(line)
        if line.split()[0] in ("use", "choose", "undo", "redo", "preview", "legal"):
            self.heard.append((line, {**reply, "notices": None}))
        return reply

    def mover(self):
        return self.game.do("get game.turn.seat")

    def hash(self):
        return self.game.do("hash")

    def reload(self):
        self.game.do("reload")

    def notices(self):
        """Those since the last call."""
        said, self.game.notices = self.game.notices, []
        return "\n".join(said)

    def told(self, insider):
        """What the seat to move was told since the last call, and what it can find out."""
        ids = self.game.do("seen find")
        lines = ["seen hash", "seen map", "seen queue", *(f"seen show {each}" for each in ids)]
        heard, self.heard = self.heard, []
        heard += zip(lines, (reply.get("value") for reply in ask_all(self.game, lines)))
        return [json.dumps(each).encode() for each in heard]

    def close(self):
        self.game.kill()

    def kill(self):
        self.case.kill_group(self.game.process)
        self.game.kill()

    def crash(self):
        self.case.kill_host(children(self.game.process.pid)[0])
        self.hash()


class Served:
    """`turnwise serve` on loopback, with a player and a watcher for each seat."""

    def __init__(self, case, arguments):
        self.case = case
        self.server = network.Server(case, *arguments)
        self.players = {seat: self.server.seat(seat) for seat in self.server.play}
        self.bots = set(self.server.watch) - set(self.players)
        self.peers = [*self.players.values(),
                      *(self.server.seat(seat, self.server.watch) for seat in self.server.watch)]
        self.noticed = 0  # bytes of the server's log

    def ask(self, line, seat=None):
        """Returns once any bot has made its moves too."""
        player = self.players[seat or self.mover()]
        reply = player.ask(line)
        while not player.last["turn"]["over"] and player.last["turn"]["seat"] in self.bots:
            player.until("turn")
        return reply

    def mover(self):
        seat = self.peers[0].do("get game.turn.seat")
        return seat if seat in self.players else next(iter(self.players))

    def hash(self):
        """A client is given only the hash of its view."""
        return [peer.do("hash") for peer in self.players.values()]

    def reload(self):
        """No client may give `reload`, so this waits for the server's notice."""
        self.case.wait_for(lambda: self.server.log.stat().st_size != self.noticed)
        self.hash()

    def notices(self):
        said = self.server.log.read_bytes()[self.noticed:]
        self.noticed += len(said)
        return said.decode()

    def told(self, insider):
        """The lines that the other seats were sent since the last call, less views' random ids."""
        lines = []
        for peer in self.peers:
            peer.do("hash")
            if peer.last["welcome"]["seat"] != insider:
                lines += [re.sub(rb'"view":"\w+"', b'"view":""', line) for line in peer.received]
            peer.received.clear()
        return lines

    def close(self):
        self.server.stop()
        self.server.process.stdout.close()
        for peer in self.peers:
            peer.close()

    def kill(self):
        self.server.kill()
        self.close()
