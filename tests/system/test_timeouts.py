"""Waits on the network end. The program's clock is put forward, so no test sits through one."""

import socket
import subprocess

from harness import PATIENCE, TURNWISE, main
from network import Late, Peer


class Timeouts(Late):
    def join(self):
        """A client, and the socket that it calls."""
        listener = socket.create_server(("127.0.0.1", 0))
        listener.settimeout(PATIENCE)
        client = subprocess.Popen(
            [TURNWISE, "join", str(listener.getsockname()[1]), "--token", "ab", "--json",
             "--no-supervisor"], cwd=self.folder, env=self.env, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        for undo in (listener.close, client.communicate, client.kill):
            self.addCleanup(undo)
        return client, listener

    def test_a_stranger_is_dropped_and_a_player_is_not(self):
        server = self.serve("reversi", "--no-supervisor")
        stranger, black = server.connect(), server.seat("black")
        self.let_pass(11)
        self.assertIn("hello in time", stranger.next()["error"])
        self.let_pass(86400)
        black.do("use place 3,2")

    def test_a_client_gives_up_on_a_server_that_says_nothing(self):
        client, listener = self.join()
        Peer(self, listener.accept()[0]).lines.readline()
        self.let_pass(11)
        self.assertEqual(client.wait(PATIENCE), 2)
        self.assertIn("does not answer", client.stderr.read())

    def test_a_client_calls_again_for_five_minutes(self):
        client, listener = self.join()
        first = Peer(self, listener.accept()[0])
        first.send('{"type":"welcome","game":"reversi","seat":"black","plays":true}\n'
                   '{"type":"view","number":0,"view":"1","changes":[]}\n'
                   '{"type":"turn","number":0,"seat":"black"}')
        client.stdin.write("count\n")
        client.stdin.flush()
        self.assertEqual([first.lines.readline() for _ in range(4)],
                         [b"#packed\n", b"#players\n", b"hello 1 ab\n", b"count\n"])
        first.close()
        for seconds in (200, 0, 0, 101):
            again = Peer(self, listener.accept()[0])
            self.assertEqual(again.lines.readline(), b"#packed\n")
            self.assertEqual(again.lines.readline(), b"#players\n")
            self.assertEqual(again.lines.readline(), b"hello 1 ab 0 1\n")
            self.let_pass(seconds)
            again.close()
        self.assertIn("there is no connection to a server", client.stdout.readline())


if __name__ == "__main__":
    main()
