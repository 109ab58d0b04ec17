"""What the clients tell, and to whom."""
import contextlib
import hashlib
import json
import shlex
import socket
import threading

import pytest
from harness import BOT, CLIENT, output_of, read_line, run, wait_until
from plain import Plain, user_at
from tls import (certificate_at, fingerprint_of, make_certificate, pump, serving_context,
                 unwrapped)

PASSWORD = "open sesame"


class Door:
    """An address that leads to whatever `behind` is: a server, or a function that takes a socket.
    `heard` has all the bytes that passed on the way to a server."""

    def __init__(self, behind):
        self.behind, self.heard, self.sockets = behind, bytearray(), []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                self.sockets.append(self.listener.accept()[0])
                threading.Thread(target=self.serve, args=self.sockets[-1:], daemon=True).start()

    def serve(self, client):
        if callable(self.behind):
            self.behind(client)
            return
        with client, contextlib.suppress(ConnectionRefusedError):
            pump(client, socket.create_connection(("127.0.0.1", self.behind.port)), self.heard)

    def cut(self):
        for client in self.sockets[:]:
            with contextlib.suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()


class Impostor:
    """It welcomes anyone under a server's id, or with `asks_password` refuses them as 0.1 does."""

    def __init__(self, server_id, certificate=None, asks_password=False):
        self.context, self.heard = certificate and serving_context(certificate), []
        self.answer = {"type": "error", "code": "unauthorized", "message": "the password?"} \
            if asks_password else {"type": "welcome", "protocol": 1, "revision": 2, "games": [],
                                   "server_id": server_id, "server_name": "attic"}

    def __call__(self, accepted):
        with unwrapped(accepted, self.context) as client, contextlib.suppress(OSError):
            for line in client.makefile("rb"):
                self.heard.append(request := json.loads(line))
                refusal = {"type": "error", "code": "bad_request", "message": "no",
                           "id": request.get("id")}
                answer = self.answer if request["type"] == "hello" else refusal
                client.sendall(json.dumps(answer).encode() + b"\n")

    def heard_only_bare_hellos(self):
        return all(set(each) == {"type", "protocol", "name", "bot"} for each in self.heard)


@pytest.fixture
def door():
    with contextlib.ExitStack() as stack:
        yield lambda behind: stack.enter_context(contextlib.closing(Door(behind)))


@pytest.fixture
def password(tmp_path):
    (tmp_path / "password").write_text(PASSWORD + "\n")
    return "--password-file", tmp_path / "password"


def stored(home, path):
    return json.loads((home / path.replace("/", "/highwave/")).read_text())


def leave_a_match(server, address, *options):
    """Records mo, who leaves a running match. Returns mo's opponent."""
    assert run(CLIENT, "players", "add", "mo", "--server", address, *options).returncode == 0
    other = server.client("bob", password=PASSWORD)
    other.ask("create", "seated", game="blindsearch", seat=1)
    with Plain("join", address, other.code, "--name", "mo", *options) as mo:
        mo.expect("Your move")
    return other


def lose_to_a_bot(server, start, *options, **more):
    loser = server.client(password=PASSWORD)
    loser.ask("create", "seated", game="blindsearch", seat=1)
    bot = start(BOT, "--match", loser.code, "--level=random", *options, **more)
    while "legal" not in loser.until("state")[-1]:
        pass
    loser.ask("resign", "over")
    assert "beat" in output_of(bot)


def follow_advice(complaint):
    assert run(*shlex.split(complaint.rpartition("run: ")[2])).returncode == 0


def test_a_recording_of_all_traffic_has_no_secret(start_server, door, home, password, start):
    server = start_server(*password)
    tap = door(server)
    other = leave_a_match(server, tap.address, *password)
    token = stored(home, "state/seats.json")["matches"][0]["seats"][0]["token"]
    assert run(CLIENT, "continue", input="resign\n").returncode == 0
    assert other.until("over")[-1]["reason"] == "resigned"
    assert run(CLIENT, "players", "code", "mo", "--server", tap.address, *password, "--host-key",
               server.data / "host.key").returncode == 0
    lose_to_a_bot(server, start, "--connect", tap.address, *password)

    [pin], [key] = stored(home, "data/pins.json")["pins"], stored(home, "data/keys.json")["keys"]
    assert pin["fingerprint"] == fingerprint_of(certificate_at(server.port))
    assert pin["addresses"] == [tap.address] and len(tap.heard) > 10000
    for secret in (PASSWORD, key["key"], token, pin["admission"], "battleship", '"type"',
                   (server.data / "host.key").read_text().strip()):
        assert secret.encode() not in tap.heard


@pytest.mark.parametrize("with_tls", [True, False])
def test_an_impostor_is_sent_no_secret(start_server, door, password, tmp_path, with_tls):
    server = start_server(*password)
    old = door(server)
    other = leave_a_match(server, old.address, *password)
    server_id = other.welcome["server_id"]
    certificate = with_tls and make_certificate(tmp_path / "k")
    impostor, asker = Impostor(server_id, certificate), Impostor("", certificate, True)
    longer = Impostor(server_id + "0", certificate)
    new = door(impostor)

    def refused(*command):
        ended = run(*command)
        assert ended.returncode == 1 and "nothing secret was sent" in ended.stderr, ended
        assert " pins forget " in ended.stderr

    with Plain("continue") as mo:
        mo.expect("Your move")
        old.behind = impostor
        old.cut()
        mo.expect("nothing secret was sent")
    for place in (old, new):
        refused(CLIENT, "continue", "--server", place.address)
        refused(CLIENT, "join", place.address, other.code, "--name=mo", *password)
        refused(CLIENT, "players", "code", "mo", "--server", place.address, *password,
                "--host-key", server.data / "host.key")
        refused(BOT, "--connect", place.address, "--game=blindsearch", *password)
    old.behind = new.behind = asker
    refused(CLIENT, "continue")
    refused(CLIENT, "continue", "--server", new.address)
    refused(CLIENT, "continue", other.code, "--server", new.address, *password)
    refused(CLIENT, "admin", "who", "--server", old.address, "--host-key", server.data / "host.key")
    refused(CLIENT, "join", old.address, *password)
    refused(CLIENT, "players", "delete", "mo", "--server", door(longer).address)
    for each in (impostor, asker, longer):
        assert each.heard and each.heard_only_bare_hellos()

    moved = run(CLIENT, "continue", "--server", server.address, input="resign\n")
    assert moved.returncode == 0 and other.until("over")[-1]["reason"] == "resigned"


def test_an_impostor_that_says_it_is_full_cannot_end_a_match(server, door, tmp_path):
    place = door(server)
    other = leave_a_match(server, place.address)
    impostor = Impostor("", make_certificate(tmp_path / "k"))
    impostor.answer = {"type": "error", "code": "server_full", "message": "no", "match_gone": True}
    with Plain("continue") as mo:
        mo.expect("Your move")
        place.behind = impostor
        place.cut()
        wait_until(lambda: len(impostor.heard) >= 2 or mo.process.poll() is not None)
        place.behind = server
        mo.expect("Connected again")
        other.send("resign")
        mo.expect("resigned")


def test_each_server_gets_another_secret_from_an_entry_file(door, tmp_path):
    secrets = []
    for server_id in ("one", "two", "one"):
        other = Impostor(server_id)
        run(BOT, "--connect", door(other).address, "--tournament=K7QX2M", "--entry-file",
            tmp_path / "entry")
        secrets.append(other.heard[1]["once"])
    assert secrets[0] == secrets[2] != secrets[1]
    once = (tmp_path / "entry").read_text().strip()
    for line in ("K7QX2M", "one"):  # as docs/formats.md says
        once = hashlib.blake2b(f"{once}\n{line}".encode(), digest_size=16).hexdigest()
    assert secrets[0] == once


def test_a_changed_key_is_taken_once_its_pin_is_forgotten(start_server, password, tmp_path):
    server = start_server(*password)
    leave_a_match(server, server.address, *password)
    both = make_certificate(tmp_path / "both.pem")
    server.stop()
    server.options += ["--tls-cert", str(both), "--tls-key", str(both)]
    server.start()
    fingerprint = fingerprint_of(both.read_text())
    refused = run(CLIENT, "continue")
    assert refused.returncode == 1 and fingerprint[:32] in refused.stderr
    follow_advice(refused.stderr)
    assert run(CLIENT, "continue", input="resign\n").returncode == 0
    assert run(CLIENT, "pins").stdout.startswith(fingerprint)


def test_another_server_at_a_known_address(start_server, door, password, home):
    first, second, third = start_server(), start_server(), start_server(*password)
    place = door(first)
    players = (CLIENT, "players", "list", "--server", place.address)
    assert run(*players).returncode == 0
    place.behind = second  # the system may well have given it the first one's port
    assert run(*players).returncode == 0
    place.behind = third
    refused = run(*players, *password)
    assert refused.returncode == 1 and "not the server that was there" in refused.stderr
    follow_advice(refused.stderr)
    assert run(*players, *password).returncode == 0
    assert [pin["addresses"] for pin in stored(home, "data/pins.json")["pins"]] == [
        [], [], [place.address]]


def test_a_trusted_certificate_counts_only_for_the_servers_own_name(start_server, door, tmp_path,
                                                                    monkeypatch):
    authority = make_certificate(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    both = make_certificate(tmp_path / "both.pem", "localhost", authority)
    server = start_server("--tls-cert", both, "--tls-key", both)
    mo = (CLIENT, "players", "matches", "mo", "--server")
    by_name = f"localhost:{server.port}"
    assert run(CLIENT, "players", "add", "mo", "--server", by_name).returncode == 0

    # Passing the real server through does not make an address one of its names.
    place = door(server)
    assert run(*mo, place.address).returncode == 0
    place.behind = impostor = Impostor(server.client().welcome["server_id"],
                                       make_certificate(tmp_path / "k", "127.0.0.1", authority))
    assert "nothing secret" in run(*mo, place.address).stderr and impostor.heard_only_bare_hellos()

    for issuer, status in ((None, 1), (authority, 0)):
        make_certificate(both, "localhost", issuer)
        server.crash_and_restart()
        assert run(*mo, by_name).returncode == status


def test_an_invitation_is_enforced(start_server, door, password, tmp_path):
    with Plain("host", "--listen=127.0.0.1:0", "--no-discovery", *password) as host:
        fingerprint = host.expect(r"Fingerprint: +(\w{64})")[1]
        link = host.expect(r"Link that has it: +(\S+)")[1]
        guest = {"env": user_at(tmp_path / "guest")}
        players = (CLIENT, "players", "list", *password, "--server")
        wrong = run(*players, link.replace(fingerprint[:32], "0" * 32), **guest)
        assert "not the server of the invitation" in wrong.stderr
        assert run(*players, link, **guest).returncode == 0
    for impostor in (Impostor("new"), Impostor("new", make_certificate(tmp_path / "k"))):
        for command in ((CLIENT, "join"), (BOT, "--game=blindsearch", "--connect")):
            ended = run(*command, door(impostor).address, "--fingerprint", fingerprint.upper())
            assert "not the server of the invitation" in ended.stderr and not impostor.heard
    assert "not a fingerprint" in run(CLIENT, "join", "127.0.0.1:0", "--fingerprint=12ab").stderr


def test_an_unbound_seat_is_not_shown_to_a_server_elsewhere(server, door, home, tmp_path):
    other = leave_a_match(server, server.address)
    for name in ("pins.json", "keys.json"):  # as release 0.1 leaves a guest
        (home / "data/highwave" / name).unlink()
    impostor = Impostor(other.welcome["server_id"], make_certificate(tmp_path / "k"))
    run(CLIENT, "continue", "--list", "--server", door(impostor).address)
    assert [each["seats"] for each in impostor.heard if each["type"] != "hello"] == [[]]
    follow_advice(run(CLIENT, "continue").stderr)
    assert run(CLIENT, "continue", input="resign\n").returncode == 0


def test_an_exported_key_stays_bound(server, door, tmp_path):
    assert run(CLIENT, "players", "add", "mo", "--server", server.address).returncode == 0
    assert run(CLIENT, "players", "export", "mo", tmp_path / "mo.keys").returncode == 0
    there = {"env": user_at(tmp_path / "there")}
    assert run(CLIENT, "players", "import", tmp_path / "mo.keys", **there).returncode == 0
    impostor = Impostor(server.client().welcome["server_id"])
    delete = (CLIENT, "players", "delete", "mo", "--server")
    assert run(*delete, door(impostor).address, **there).returncode == 1
    assert impostor.heard_only_bare_hellos()
    assert run(*delete, server.address, **there).returncode == 0


def test_temporary_servers_leave_no_pin_and_a_bot_needs_no_home(start, server, home, tmp_path):
    assert run(CLIENT, "play", "blindsearch", input="resign\n").returncode == 0
    temporary = start(server.program, "--listen=127.0.0.1:0", "--no-discovery", "--temporary")
    address = read_line(temporary.stdout.buffer.raw).split()[-1]
    assert run(CLIENT, "players", "list", "--server", address).returncode == 0
    temporary.terminate()
    assert not (home / "data/highwave/pins.json").exists()

    (tmp_path / "file").touch()
    lose_to_a_bot(server, start, "--connect", server.address, env={"HOME": str(tmp_path / "file")})


def test_a_neighbours_wrong_passwords_do_not_keep_a_seat_out(start_server, password):
    server = start_server("--limit-loopback", *password)
    other = leave_a_match(server, server.address, *password)
    server.crash_and_restart()
    hello = {"protocol": 1, "name": "pest", "password": "wrong"}

    def is_locked_out():
        (pest := server.connect()).send("hello", **hello)
        return pest.expect("error")["code"] == "rate_limited"
    wait_until(is_locked_out)
    assert "resigned" in run(CLIENT, "continue", input="resign\n").stdout

    server.stop()
    password[1].write_text("another\n")
    changed = server.start().client(password="another").welcome["admission"]
    assert changed != other.welcome["admission"]
