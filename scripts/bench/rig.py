"""The servers that bench.py starts on loopback, and their clients."""
import contextlib
import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

BUILD = Path(sys.argv[1]).resolve()
SERVER = BUILD / "bin/highwave-server"
HARMLESS_GRID = {"size": 11, "ships": [{"at": "A1", "facing": "N"}, {"at": "K11", "facing": "S"}]}
Message = dict[str, Any]
ANY_KEY = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
ANY_KEY.check_hostname, ANY_KEY.verify_mode = False, ssl.CERT_NONE
ANY_KEY.set_ecdh_curve("prime256v1")  # one that the server takes, whatever the system prefers


class Process:
    """Starts a server or the relay, and waits until it listens."""

    def __init__(self, command: list[str | Path], env: dict[str, str] | None) -> None:
        began = time.perf_counter()
        self.child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                      env=env)
        self.port = self.read_port()
        self.start_ms = 1000 * (time.perf_counter() - began)

    def read_port(self) -> int:
        """From the next line that it prints. The web port's follows the game's."""
        assert self.child.stdout
        return int(self.child.stdout.readline().rpartition(b":")[2].strip(b"/\n"))

    def cpu_us(self) -> float:
        return int(Path(f"/proc/{self.child.pid}/schedstat").read_text().split()[0]) / 1000

    def exact_cpu_ms(self) -> float:
        """From the clock that clock_getcpuclockid() gives, which is right while it runs too."""
        return 1000 * time.clock_gettime(~self.child.pid << 3 | 2)

    def memory_kb(self) -> int:
        found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.child.pid}/status").read_text())
        assert found
        return int(found[1])

    def longest_pass_ms(self) -> float:
        """Since the last call. The server must be a timed one."""
        assert self.child.stdout
        self.child.send_signal(signal.SIGUSR1)
        while (line := self.child.stdout.readline()).startswith(b"fingerprint"):
            pass
        return float(line)

    def load(self, *options: str) -> int:
        return int(subprocess.check_output([BUILD / "bench/load", f"--port={self.port}", *options]))


@contextlib.contextmanager
def running(*command: str | Path, env: dict[str, str] | None = None) -> Iterator[Process]:
    process = Process(list(command), env)
    with process.child:
        try:
            yield process
        finally:
            process.child.terminate()


def scratch() -> tempfile.TemporaryDirectory[str]:
    """On the checkout's disk, since /tmp may be memory, where a commit costs nothing."""
    return tempfile.TemporaryDirectory(dir=BUILD)


def server_on(data: str, *options: str,
              timed: bool = False) -> contextlib.AbstractContextManager[Process]:
    """A timed one measures the passes of its loop."""
    env = os.environ | {"LD_PRELOAD": str(BUILD / "bench/passes.so")} if timed else None
    return running(SERVER, "--listen=127.0.0.1:0", "--max-connections=9000", "--data", data,
                   *options, env=env)


class Client:
    def __init__(self, server: Process, source: str = "127.0.0.1", tls: bool = False) -> None:
        self.socket = socket.create_connection(("127.0.0.1", server.port), None, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = ANY_KEY.wrap_socket(self.socket)
        self.lines = self.socket.makefile("rb")
        self.ask("welcome", type="hello", protocol=1, name="bench")

    def wait_for(self, kind: str) -> Message:
        while True:
            message: Message = json.loads(self.lines.readline())
            assert message["type"] != "error", message
            if message["type"] == kind:
                return message

    def ask(self, answer: str, **request: object) -> Message:
        self.socket.sendall(json.dumps(request).encode() + b"\n")
        return self.wait_for(answer)


class Match:
    def __init__(self, server: Process, game: str = "blindsearch") -> None:
        self.seats = Client(server), Client(server)
        code = self.seats[0].ask("seated", type="create", game=game, seat=0, private=True,
                                 settings={"max_moves": 5000})["match"]
        self.seats[1].ask("state", type="join", match=code)
        self.state = self.seats[0].wait_for("state")

    def move(self) -> None:
        """Makes a harmless move, and waits until both seats have its state."""
        turn = self.state["turn"]
        action = next(a for a in self.state["legal"] if a.startswith("move"))
        self.seats[turn].ask("state", type="act", action=action)
        self.state = self.seats[1 - turn].wait_for("state")


def line_of(**request: object) -> bytes:
    return json.dumps(request, separators=(",", ":")).encode() + b"\n"
