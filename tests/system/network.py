"""Servers that a test starts on free loopback ports, and clients that speak the protocol."""

import json
import os
import select
import socket
import subprocess

from harness import PATIENCE, Case, children, preloading


class Server:
    def __init__(self, case, *arguments, listen="127.0.0.1:0"):
        self.case = case
        self.log = case.folder / f"server-{id(self)}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                case.command("serve", *arguments, "--listen", listen, "--json"),
                cwd=case.folder, env=case.env, stdout=subprocess.PIPE, stderr=log,
                start_new_session=True)
        case.addCleanup(self.process.stdout.close)
        case.addCleanup(self.stop)
        told = self.line()
        self.address, self.play, self.watch = told["address"], told["play"], told["watch"]
        self.port = int(self.address.rpartition(":")[2])

    def line(self):
        ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
        line = self.process.stdout.readline() if ready else b""
        self.case.assertTrue(line, self.log.read_text())
        return json.loads(line)["value"]

    def host(self):
        host, = children(self.process.pid)
        return host

    def kill(self):
        self.case.kill_group(self.process)

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
            self.case.assertIn(self.process.wait(PATIENCE), (0, 143), self.log.read_text())

    def connect(self, hello=None):
        return Peer(self.case, socket.create_connection(("127.0.0.1", self.port)), hello)

    def seat(self, name, tokens=None):
        peer = self.connect(f"hello 1 {(tokens or self.play)[name]}")
        peer.until("turn")
        return peer


class Peer:
    """One end of a connection. `last` has the latest message of each type, and `received` the
    bytes of every line."""

    def __init__(self, case, link, hello=None):
        self.case, self.link = case, link
        link.settimeout(PATIENCE)
        self.lines = link.makefile("rb")
        self.heard, self.received, self.last = [], [], {}
        case.addCleanup(self.close)
        if hello:
            self.send(hello)

    def close(self):
        self.lines.close()
        self.link.close()

    def send(self, line):
        self.link.sendall(line.encode() + b"\n")

    def next(self):
        line = self.lines.readline()
        self.case.assertTrue(line, f"it was closed after {self.heard[-1:]}")
        self.received.append(line)
        self.heard.append(json.loads(line))
        self.last[self.heard[-1]["type"]] = self.heard[-1]
        return self.heard[-1]

    def until(self, wanted):
        while self.next()["type"] != wanted:
            pass
        return self.heard[-1]

    def ask(self, line):
        self.send(line)
        return self.until("reply")

    def do(self, *lines):
        for line in lines:
            reply = self.ask(line)
            self.case.assertTrue(reply["ok"], f"{line}: {reply}")
        return reply["value"]

    def refusal(self, line):
        reply = self.ask(line)
        self.case.assertFalse(reply["ok"], line)
        return reply["error"]


class Served(Case):
    def serve(self, *arguments, **options):
        return Server(self, *arguments, **options)


class Joining(Served):
    def join(self, server, seat, *flags, address=None, **popen):
        return self.game(address or server.address, "--token", server.play[seat], *flags,
                         verb="join", **popen)

    def listen(self):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.settimeout(PATIENCE)
        self.addCleanup(listener.close)
        return listener, f"127.0.0.1:{listener.getsockname()[1]}"


class Late(Served):
    """The programs that it starts have a clock that can be put forward."""

    def setUp(self):
        super().setUp()
        self.late = self.write("late", "")
        self.env.update(preloading(self.env, "late_clock"))

    def let_pass(self, seconds):
        os.truncate(self.late, self.late.stat().st_size + seconds)
