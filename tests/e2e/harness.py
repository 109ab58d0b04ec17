"""The real programs, and a client that holds all its traffic to the JSON Schema."""
import functools
import json
import os
import random
import re
import select
import signal
import socket
import subprocess
import time
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("HIGHWAVE_BIN", ROOT / "build/bin"))
CLIENT, SERVER, BOT = (str(BIN / name) for name in ("highwave", "highwave-server", "highwave-bot"))
PATIENCE = 60  # seconds; only a failing test waits this long

# They come unasked.
NOTICES = {"presence", "lobby_changed", "my_matches_changed", "stall_warning", "chat_history",
           "rematch_withdrawn", "rematch_started", "available_changed"}


def closed(schema):
    """The schema allows later fields, but today's traffic must have none that it leaves out."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if "properties" in schema else {}
    return extra | {key: closed(value) for key, value in schema.items()}


DEFINITIONS = closed(json.loads((ROOT / "proto/schema/protocol.json").read_text())["$defs"])


def inlined(schema):
    """With each reference replaced by its target, which validates several times faster."""
    if isinstance(schema, list):
        return [inlined(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return inlined(DEFINITIONS[schema["$ref"].rpartition("/")[2]])
    return {key: inlined(value) for key, value in schema.items()}


@functools.cache
def validator(name):
    # The schema uses nothing newer than draft 7, which is the last that jsonschema 3.2 knows.
    return jsonschema.Draft7Validator(inlined(DEFINITIONS[name]))


def check_schema(direction, message):
    validator(f"{direction}.{message['type']}").validate(message)


def wait_until(condition, what="the condition"):
    """Poll until it gives something true, and return that."""
    end = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def run(*command, **options):
    """Run a program to its end, with no input unless `input` is given."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=PATIENCE,
                          **options)


def printed(*command, **options):
    """The standard output of a program that must succeed."""
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def read_log(path, **options):
    return [json.loads(line, **options) for line in path.read_text().splitlines()]


def key_of(name):
    """The key with which the tests record that name."""
    return name.ljust(32, "k")


def output_of(process):
    out, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, errors
    return out


def read_line(pipe):
    """One line from an unbuffered pipe, leaving the rest in it."""
    line = b""
    while not line.endswith(b"\n"):
        assert select.select([pipe], [], [], PATIENCE)[0], "no line came"
        if not (byte := pipe.read(1)):
            break
        line += byte
    return line.decode()


def children_of(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Server:
    """A highwave-server on loopback. It keeps its folder and ports across stop() and start()."""

    def __init__(self, folder, *options, web=False, prefix=(), program=SERVER):
        self.program = program
        self.data, self.log = Path(folder) / "data", Path(folder) / "server.log"
        self.options, self.prefix = [*map(str, options)], list(prefix)
        self.port, self.web_port = 0, 0 if web else None
        self.process, self.clients = None, []
        Path(folder).mkdir(exist_ok=True)

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def start(self):
        web = [] if self.web_port is None else ["--http", f"127.0.0.1:{self.web_port}"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.prefix, self.program, "--listen", self.address, "--no-discovery",
                 "--data", str(self.data), *web, *self.options],
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, bufsize=0)
        self.port = self.read_port(r"listening on 127\.0\.0\.1:(\d+)\n")
        if web:
            self.web_port = self.read_port(r"web on http://127\.0\.0\.1:(\d+)/\n")
        return self

    def read_port(self, pattern):
        found = re.fullmatch(pattern, read_line(self.process.stdout))
        assert found, self.log.read_text()
        return int(found[1])

    def stop(self, number=signal.SIGTERM):
        """Anything but a kill must end it cleanly, which under the sanitizers means no leak."""
        process, self.process = self.process, None
        if process:
            process.send_signal(number)
            status = process.wait(PATIENCE)
            process.stdout.close()
            assert number == signal.SIGKILL or status == 0, self.log.read_text()
        while self.clients:
            self.clients.pop().close()

    def crash_and_restart(self):
        self.stop(signal.SIGKILL)
        wait_until(self.port_is_free, "the port")
        self.start()

    def port_is_free(self):
        """A child that a killed server was just starting holds it for a moment longer."""
        try:
            socket.create_server(("127.0.0.1", self.port)).close()
        except OSError:
            return False
        return True

    def back_up(self, path):
        assert run(self.program, "--data", self.data, "--backup", path).returncode == 0

    def restore(self, path):
        self.stop()
        for file in self.data.glob("highwave.db*"):
            file.unlink()
        (self.data / "highwave.db").write_bytes(path.read_bytes())
        self.start()

    def connect(self, source=None):
        self.clients.append(Client(self.port, source=source))
        return self.clients[-1]

    def client(self, name="ada", source=None, **hello):
        client = self.connect(source)
        client.welcome = client.ask("hello", "welcome", protocol=1, name=name, **hello)
        return client

    def signed_in(self, name, key=None, source=None):
        client = self.client(name, source)
        client.ask("sign_in", "signed_in", name=name, key=key or key_of(name))
        return client

    def recorded(self, name, source=None):
        """A new recorded player, signed in."""
        client = self.client(name, source)
        client.ask("add_player", "player_added", name=name, key=key_of(name))
        client.ask("sign_in", "signed_in", name=name, key=key_of(name))
        return client

    def code_for(self, name):
        """The host's code for a recorded player's new key."""
        key = (self.data / "host.key").read_text().strip()
        return self.client().ask("issue_code", "code_issued", name=name, host_key=key)["code"]

    def listed(self, status):
        return self.client().ask("list_matches", "matches", status=status)["matches"]

    def open_match(self, game="blindsearch", name="bob", seat=1, **settings):
        """The client of the one who waits in it."""
        client = self.client(name)
        client.ask("create", "seated", game=game, seat=seat, settings=settings)
        return client

    def match(self, game="blindsearch", players=None, **create):
        """Two clients, by seat, in a match that has just started."""
        first, second = players or (self.client("ada"), self.client("bob"))
        code = first.ask("create", "seated", game=game, seat=0, **create)["match"]
        second.ask("join", "seated", match=code)
        for client in (first, second):
            client.expect("start")
            client.expect("state")
        return first, second


class Client:
    """`seated`, `start` and `state` are the last of those that it read."""

    def __init__(self, port, host="127.0.0.1", source=None):
        self.socket = socket.create_connection((host, port), PATIENCE, source and (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.socket.makefile("rb")
        self.seated = self.start = self.state = None

    @property
    def code(self):
        return self.seated["match"]

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, kind, **fields):
        self.socket.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def receive(self):
        """The next message, or None once the server has closed."""
        if not (line := self.lines.readline()):
            return None
        message = json.loads(line)
        check_schema("reply", message)
        if message["type"] in ("seated", "start", "state"):
            setattr(self, message["type"], message)
        return message

    def expect(self, kind):
        """The next message must be of this type, notices aside."""
        while (message := self.receive()) and message["type"] in NOTICES - {kind}:
            pass
        assert message and message["type"] == kind, message
        return message

    def until(self, kind):
        """All that comes, up to and including a message of this type."""
        messages = []
        while not messages or messages[-1]["type"] != kind:
            messages.append(self.receive())
            assert messages[-1], f"closed before {kind}"
        return messages

    def ask(self, kind, answer, /, **fields):
        check_schema("request", {"type": kind, **fields})
        self.send(kind, **fields)
        return self.expect(answer)

    def refused(self, kind, error_code, /, **fields):
        """Returns the error's text."""
        self.send(kind, **fields)
        error = self.expect("error")
        assert error["code"] == error_code, error
        return error["message"]

    def is_quiet(self):
        """Nothing is waiting, notices aside."""
        return self.ask("ping", "pong", id="quiet")["id"] == "quiet"

    def resume(self, seated):
        return self.ask("resume", "seated", match=seated["match"], token=seated["token"])

    def await_turn(self):
        """Reads on to the next state in which it is to move."""
        while "legal" not in self.until("state")[-1]:
            pass
        return self.state

    def log_of(self, code):
        self.ask("watch", "watching", match=code)
        return self.until("over")

    def play_out(self, choose=None):
        """Answer each `legal`, at random unless choose(state) is given. Returns `over`."""
        choose = choose or (lambda state, dice=random.Random(1): dice.choice(state["legal"]))
        message = self.state or self.receive()
        while message["type"] != "over":
            assert message["type"] != "error", message
            if "legal" in message:
                self.send("act", action=choose(message), ply=message["ply"])
            assert (message := self.receive()), "closed before the match was over"
        self.state = None
        return message


def move(players, action=None):
    """The seat to move plays the action, or else its first legal one. Returns its state."""
    mover = players[players[0].state["turn"]]
    mover.ask("act", "state", action=action or mover.state["legal"][0])
    for other in players:
        if other is not mover:
            other.expect("state")
    return mover.state
