"""highwave-bot serve, and `highwave play --against`, which uses it."""
import shlex
import signal
import sys

import pytest

from harness import BOT, CLIENT, PATIENCE, children_of, run, wait_until

# A bot of ten lines. While its file `vice` exists it misbehaves, and it notes all that it is told.
SIMPLE = """
import json, os, pathlib, socket, sys, time
here = pathlib.Path(sys.argv[0]).parent
told = open(here / "told", "a", buffering=1)
print(sys.argv, os.environ, file=told)
host, port = sys.argv[2].split(":")
server = socket.create_connection((host, int(port)))
send = lambda **message: server.sendall(json.dumps(message).encode() + b"\\n")
send(type="hello", protocol=1, name=sys.argv[6])
send(type="join", match=sys.argv[4])
for message in map(json.loads, server.makefile()):
    print(message, file=told)
    if message["type"] in ("over", "error"):
        break
    if "legal" in message:
        if (here / "vice").exists():
            exec((here / "vice").read_text())
        send(type="act", action=message["legal"][0])
"""
ONCE = "(here / 'vice').unlink(); "


@pytest.fixture
def simple(tmp_path):
    (tmp_path / "simple.py").write_text(SIMPLE)
    return f"mine={shlex.join([sys.executable, str(tmp_path / 'simple.py')])}"


@pytest.fixture
def serve(start):
    def serve(server, *arguments):
        process = start(BOT, "serve", "--connect", server.address, "--game", "blindsearch",
                        *arguments)
        assert "is available" in process.stdout.readline(), process.stderr.read()
        return process
    return serve


def challenge(client):
    (bot,) = wait_until(lambda: client.ask("list_available", "available_players")["players"])
    assert bot["recorded"] and bot["bot"]
    return client.ask("challenge", "seated", player=bot["player"], game="blindsearch", seat=0)


def exchange(client):
    """A move of each."""
    ply = client.state["ply"]
    client.send("act", action=client.state["legal"][0])
    client.await_turn()
    assert client.state["ply"] == ply + 2


def test_a_match_outlives_the_server_the_resident_and_the_command(start_server, serve, simple,
                                                                  tmp_path):
    (tmp_path / "password").write_text("open sesame\n")
    locked = "--password-file", tmp_path / "password"
    server = start_server(*locked)
    resident = serve(server, simple, *locked)
    ada = server.client(password="open sesame")
    ada.ask("add_player", "player_added", name="ada", key="k" * 32)
    ada.ask("sign_in", "signed_in", name="ada", key="k" * 32)
    seated = challenge(ada)
    ada.await_turn()
    assert ada.start["rated"]
    exchange(ada)

    server.crash_and_restart()
    ada = server.client(password="open sesame")
    ada.resume(seated)
    ada.await_turn()
    exchange(ada)
    for number in signal.SIGKILL, signal.SIGTERM:
        resident.send_signal(number)
        assert resident.wait(PATIENCE) == (0 if number == signal.SIGTERM else -number)
        resident = serve(server, simple, *locked)
        exchange(ada)
    for _ in range(4):  # more than would make it resign, had it not moved in between
        (tmp_path / "vice").write_text(ONCE + "1 / 0")
        exchange(ada)

    ada.send("resign")
    ada.until("over")
    players = ada.ask("list_players", "players", game="blindsearch")["players"]
    assert [each["name"] for each in players] == ["mine", "ada"]
    assert players[0]["rating"] > players[1]["rating"]
    assert "beat ada" in resident.stdout.readline()
    assert "sesame" not in (tmp_path / "told").read_text()

    ada.ask("rematch", "seated", match=seated["match"], token=seated["token"])
    ada.await_turn()
    exchange(ada)


def test_it_takes_no_seat_from_a_program_of_the_same_name_until_that_has_gone(server, serve):
    first = serve(server, "random")
    ada = server.client()
    challenge(ada)
    ada.await_turn()
    second = serve(server, "random")
    for _ in range(3):
        exchange(ada)
    assert not children_of(second.pid)
    first.terminate()
    assert first.communicate(timeout=PATIENCE)[1] == ""
    exchange(ada)


def test_a_command_that_keeps_failing_resigns(server, serve, simple, tmp_path):
    (tmp_path / "vice").write_text(
        "n = len(list(here.glob('try*'))); (here / f'try{n}').touch(); "
        "time.sleep(600) if n == 0 else send(type='act', action='dance') if n == 1 else 1 / 0;"
        "sys.exit(3)")
    resident = serve(server, simple, "--move-ms", 1000)
    ada = server.client()
    challenge(ada)
    ada.await_turn()
    ada.send("act", action=ada.state["legal"][0])
    *_, chat, over = ada.until("over")
    assert (over["winner"], over["reason"]) == (0, "resigned") and "Division" not in chat["text"]
    wait_until(lambda: not children_of(resident.pid))
    resident.terminate()
    errors = resident.communicate(timeout=PATIENCE)[1]
    assert errors.count("Starting it again") == 3 and "took over 1000 ms" in errors
    assert "ZeroDivisionError" in errors


def test_a_level_plays_several_at_once_up_to_a_limit(server, serve, monkeypatch, tmp_path):
    serve(server, "random", "--matches", 2)
    ada, bob, eve = (server.client(name) for name in ("ada", "bob", "eve"))
    for client in ada, bob:
        challenge(client)
        client.await_turn()
    challenge(eve)
    assert eve.expect("error")["declined"]
    exchange(bob)
    ada.play_out()
    challenge(eve)
    eve.await_turn()

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another user"))
    impostor = run(BOT, "serve", "--connect", server.address, "--game", "laserwars", "random")
    assert impostor.returncode == 1 and "someone else's" in impostor.stderr


def test_its_author_faces_it_and_is_told_why_it_crashed(simple, tmp_path, home):
    (tmp_path / "vice").write_text("1 / 0")
    result = run(CLIENT, "play", "--against", simple, "--seat", 1, "--plain", input="")
    assert result.returncode == 0, result.stderr
    assert "exited with status 1: ZeroDivisionError" in result.stdout
    assert "mine resigned" in result.stdout
    log = home / "state/highwave/against.log"
    assert str(log) in result.stderr and "Traceback" in log.read_text()
