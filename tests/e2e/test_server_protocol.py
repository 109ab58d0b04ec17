"""The core of the protocol, over real sockets."""
import json
import re
import socket

import pytest

from harness import DEFINITIONS, ROOT, move


def test_lines_may_have_a_mark_crlf_and_any_split(server):
    client = server.connect()
    for byte in b'\xef\xbb\xbf{"type":"hello","protocol":1,"name":"Zo\xc3\xab"}\r\n\r\n':
        client.socket.sendall(bytes([byte]))
    assert client.expect("welcome")["name"] == "Zoë"


def test_pipelined_requests_are_answered_in_order_even_after_a_half_close(server):
    client = server.connect()
    client.send("hello", protocol=1, name="ada", id=1)
    client.send("create", game="blindsearch", id="two")
    client.send("create", game="blindsearch", id=3)
    client.socket.sendall(b'{"type":"leave","id":4}')
    client.socket.shutdown(socket.SHUT_WR)
    answers = [(m["type"], m["id"]) for m in iter(client.receive, None)]
    assert answers == [("welcome", 1), ("seated", "two"), ("error", 3), ("left", 4)]


def test_a_line_at_the_limit_passes_and_a_longer_one_closes(server):
    client = server.client()
    client.socket.sendall(b'{"type":"ping"'.ljust(65535) + b"}\r\n")
    client.expect("pong")
    client.socket.sendall(b"x" * 200000)
    assert client.expect("error")["code"] == "too_large"
    assert client.receive() is None


def test_bad_requests_name_their_cause_and_leave_the_connection_open(server):
    client = server.connect()
    assert "hello first" in client.refused("create", "bad_request", game="blindsearch")
    assert "control" in client.refused("hello", "bad_request", protocol=1, name="a\x1b[2J")
    client.ask("hello", "welcome", protocol=1, name="ada")
    for line in (b"[]", b"{", b'{"type":"ping"}\0', b"[" * 9999):
        client.socket.sendall(line + b"\n")
        assert client.expect("error")["code"] == "bad_json"
    assert "laserwars" in client.refused("create", "bad_request", game="chess")
    assert "max_moves" in client.refused("create", "bad_request", game="blindsearch",
                                         settings={"max_moves": 2 ** 32 + 9})
    assert "out of place" in client.refused("act", "bad_request", action="rotate left")
    client.refused("watch", "not_found", match="../x")
    client.refused("ping", "bad_request", id="x" * 65)
    assert client.is_quiet()


def test_another_protocol_is_refused(server):
    client = server.connect()
    client.refused("hello", "unsupported_protocol", protocol=2, name="ada")
    assert client.receive() is None


def test_a_browser_at_the_game_port_gets_a_hint(server):
    client = server.connect()
    client.socket.sendall(b'POST / HTTP/1.1\r\n\r\n{"type":"ping"}\n')
    answer = client.lines.read()
    assert answer.startswith(b"HTTP/1.0 400") and b"web link" in answer and b"pong" not in answer


def test_an_act_is_refused_in_order_and_tells_the_other_seat_nothing(server):
    first, second = server.match()
    second.refused("act", "stale_ply", action="dance", ply=3)
    second.refused("act", "not_your_turn", action="dance", ply=0)
    first.refused("act", "illegal_action", action="dance", ply=0)
    assert second.is_quiet()
    server.client().refused("join", "match_full", match=first.code.lower())
    assert "legal" not in move((first, second))
    assert "action" not in second.state and second.state["legal"]


def test_those_who_join_at_once_are_paired(server):
    clients = [server.client() for _ in range(10)]
    for client in clients:
        client.send("join", game="blindsearch")
    assert len({client.expect("seated")["match"] for client in clients}) == 5


def test_joining_by_game_skips_private_matches_and_saved_grids(server):
    grid = {"size": 5, "ships": [{"at": "a1", "facing": "N"}, {"at": "E-5", "facing": "S"}]}
    server.client().ask("create", "seated", game="laserwars", private=True)
    saved = server.client().ask("create", "seated", game="laserwars", settings={"grid": grid})
    oldest = server.client().ask("create", "seated", game="laserwars")
    server.client().ask("create", "seated", game="laserwars")
    assert saved["settings"]["size"] == 5
    assert server.client().ask("join", "seated", game="laserwars")["match"] == oldest["match"]


def test_resume_takes_the_seat_and_repeats_the_stream(server):
    first, second = server.match()
    move((first, second))
    move((first, second))
    again = server.client()
    again.refused("resume", "unauthorized", match=first.code, token="0" * 32)
    assert again.resume(first.seated) == first.seated
    assert first.expect("error")["code"] == "replaced" and first.receive() is None
    assert again.expect("start") == first.start
    assert ["legal" in again.expect("state") for _ in range(3)] == [False, False, True]
    assert again.state == first.state


def test_a_watcher_sees_no_ship_until_the_log(server):
    players = server.match()
    watcher = server.client()
    action = move(players)["action"]
    watcher.ask("watch", "watching", match=players[0].code)
    players[1].ask("resign", "over")
    live = watcher.until("over")
    assert live[-1] == {"type": "over", "winner": 0, "reason": "resigned"}
    assert '"life"' not in json.dumps(live) and action not in json.dumps(live)
    log = watcher.log_of(players[0].code)
    assert log[2]["action"] == action
    assert all("at" in ship for fleet in log[1]["view"]["fleets"] for ship in fleet)


def test_a_real_clock_loses_a_move_and_real_absence_a_match(start_server):
    server = start_server("--grace", 1)
    first, second = server.match("laserwars", settings={"move_seconds": 1, "mirror_percent": 100})
    assert [e["event"] for e in second.expect("state")["events"]] == ["timeout", "spawn"]
    first.close()
    assert second.until("over")[-1] == {"type": "over", "winner": 1, "reason": "abandoned"}


@pytest.mark.parametrize("guess", [{}, {"password": "open"}])
def test_a_wrong_password_closes_and_is_not_logged(start_server, tmp_path, guess):
    (tmp_path / "password").write_bytes(b"\xef\xbb\xbfopen sesame\r\n")
    server = start_server("--password-file", tmp_path / "password")
    client = server.connect()
    client.refused("hello", "unauthorized", protocol=1, name="ada", **guess)
    assert client.receive() is None
    players = server.match(players=[server.client(password="open sesame") for _ in "ab"])
    action = move(players)["action"]
    players[0].ask("resign", "over")
    log = server.log.read_text()
    assert "resigned" in log
    assert not any(secret in log for secret in ("sesame", players[0].seated["token"], action))


def test_the_schema_and_the_manual_have_every_request_of_the_server():
    table = (ROOT / "proto/request.h").read_text()
    served = set(re.findall(r"X\([A-Z_]+, (\w+)\)", table))
    assert served == {name[8:] for name in DEFINITIONS if name.startswith("request.")}
    manual = (ROOT / "docs/protocol.md").read_text()
    for name in DEFINITIONS:
        kind, _, word = name.partition(".")
        if kind in ("request", "reply", "event", "packet") and word:
            assert f"`{word}`" in manual or f'"{word}"' in manual, name
