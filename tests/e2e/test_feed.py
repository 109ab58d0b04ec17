"""highwave-bot feed: a log, as one seat saw it."""
import json
import random
import re
import shlex
import sys

import pytest

from harness import BOT, run

FIRST = """
import json, socket, sys
host, port = sys.argv[2].split(":")
server = socket.create_connection((host, int(port)))
send = lambda **message: server.sendall(json.dumps(message).encode() + b"\\n")
send(type="hello", protocol=1, name="ada")
send(type="join", match=sys.argv[4])
for message in map(json.loads, server.makefile()):
    if "legal" in message:
        assert message["ply"] < 6, "too deep for me"
        send(type="act", action="dance" if message["ply"] == 4 else message["legal"][0].upper())
"""
ASKER = FIRST.partition("for message")[0] + """
send(type="query", question={"ask": "preview", "action": "move Z9"})
send(type="query")
send(type="act", action="rotate left")
for message in map(json.loads, server.makefile()):
    print(message.get("code", ""), flush=True)
"""


def play(server, log, game, choose, **settings):
    """Gives the very lines of each seat's stream, and saves the log."""
    players = server.client("ada"), server.client("bob")
    code = players[0].ask("create", "seated", game=game, seat=0, settings=settings)["match"]
    players[1].ask("join", "seated", match=code)
    streams = [], []
    while not streams[0] or b'"over"' not in streams[0][-1]:
        for client, stream in zip(players, streams):
            stream.append(client.lines.readline())
            if "legal" in (state := json.loads(stream[-1])):
                client.send("act", action=choose(state))
    log.write_text("".join(json.dumps(message) + "\n" for message in players[0].log_of(code)))
    return streams


@pytest.mark.parametrize("game", ["blindsearch", "laserwars"])
def test_the_stream_is_what_the_seat_was_sent(server, tmp_path, game):
    dice = random.Random(1)
    streams = play(server, tmp_path / "log", game, lambda state: dice.choice(state["legal"]),
                   max_moves=30, move_seconds=600, clock_seconds=600)
    for seat, stream in zip(("0", "bob"), streams):
        sent = re.sub(rb',"ms_left":\d+|,"clocks":\[[\d,]+\]', b"", b"".join(stream)).decode()
        assert run(BOT, "feed", tmp_path / "log", "--seat", seat).stdout == sent


def test_a_query_is_refused_with_the_servers_code(server, tmp_path):
    play(server, tmp_path / "log", "laserwars", lambda state: "rotate left", max_moves=2)
    (tmp_path / "asker.py").write_text(ASKER)
    fed = run(BOT, "feed", tmp_path / "log", f"ada={sys.executable} {tmp_path}/asker.py")
    assert fed.stderr.split() == ["illegal_action", "bad_request"]


def test_a_bot_answers_again_beside_what_was_played(server, tmp_path):
    log = tmp_path / "log"
    stream, _ = play(server, log, "blindsearch", lambda state: state["legal"][state["ply"] == 2],
                     max_moves=8)
    [legal] = (state["legal"] for state in map(json.loads, stream) if state.get("ply") == 2)
    (tmp_path / "first.py").write_text(FIRST)
    feed = BOT, "feed", log, f"ada={shlex.join([sys.executable, str(tmp_path / 'first.py')])}"

    _, first, third, fifth, summary = run(*feed, "--to", 5).stdout.splitlines()
    assert first.endswith("the same")
    assert re.fullmatch(f" +3  {legal[1]} +{legal[0].upper()}", third)
    assert "dance (illegal: " in fifth and summary == "2 of 3 answers differed."
    assert run(*feed, "--from", 3, "--to", 3).stdout.splitlines()[1:-1] == [third]
    crash = run(*feed)
    assert crash.returncode == 1 and "too deep for me" in crash.stderr
    assert "at move 7, ada exited with status 1" in crash.stderr
    assert "of 4 answers" in run(BOT, "feed", log, "greedy", "--seat", 1).stdout
    assert "--seat 1 (bob)" in run(BOT, "feed", log, "greedy").stderr
