"""A game that the product has never heard of (tests/unit/server/third_game.c), on a real server."""
import shutil
import sys

import pytest

import harness
from harness import move

KEY = "k" * 32

# Stands in for highwave-bot, which has no strategy for this game. It never guesses, but resigns.
BOT = """
import json, socket
link = socket.socket(fileno=0)
link.setblocking(True)
link.sendall(b'{"type":"hello","protocol":1,"name":"bot","bot":true}\\n{"type":"join"}\\n')
for line in link.makefile():
    if "legal" in json.loads(line):
        link.sendall(b'{"type":"resign"}\\n')
"""


@pytest.fixture
def server(start_server, tmp_path, monkeypatch):
    program = shutil.copy(harness.BIN.parent / "tests/highwave-server", tmp_path)
    (tmp_path / "highwave-bot").write_text(f"#!{sys.executable}{BOT}")
    (tmp_path / "highwave-bot").chmod(0o700)
    monkeypatch.setattr(harness, "check_schema", lambda *_: None)  # it has the product's games
    return start_server(program=program)


def test_it_is_played_through_a_crash_to_its_own_ending(server):
    players = server.match("digits")
    digits = [player.state["view"]["digits"][seat] for seat, player in enumerate(players)]
    assert players[0].state["view"]["digits"] == [digits[0], None]
    assert "action" in move(players, f"guess {(digits[1] + 1) % 10}")
    assert "action" not in players[1].state
    server.crash_and_restart()
    second = server.client()
    second.resume(players[1].seated)
    second.expect("start")
    assert [second.expect("state") for _ in range(2)][1] == players[1].state
    second.ask("act", "state", action=f"guess {digits[0]}")
    over = {"type": "over", "winner": 1, "reason": "digit_was_guessed"}
    assert second.expect("over") == over
    log = server.client().log_of(second.code)
    assert log[1]["view"]["digits"] == digits and log[-1] == over


@pytest.mark.parametrize("options, level, rating", [
    ({}, "seer", 1229), ({"level": "novice"}, "novice", 1203),
    ({"level": "counter"}, "counter", 1200), ({"think_ms": 5}, "seer", 1200)])
def test_its_own_levels_are_offered_and_rated(server, options, level, rating):
    ada = server.client()
    listed = ada.ask("list_games", "games")["games"][-1]
    assert (listed["name"], listed["levels"]) == ("digits", ["novice", "counter", "seer"])
    ada.ask("add_player", "player_added", name="ada", key=KEY)
    ada.ask("sign_in", "signed_in", name="ada", key=KEY)
    ada.ask("create", "seated", game="digits", seat=1)
    ada.refused("add_bot", "bad_request", level="best")
    ada.ask("add_bot", "bot_added", **options)
    assert ada.until("over")[-1]["winner"] == 1
    assert ada.start["players"][0]["level"] == level
    [standing] = ada.ask("list_players", "players", game="digits")["players"]
    assert (standing["wins"], standing["rating"]) == (1, rating)
