"""A data folder that release 0.1's server wrote, opened by today's."""
import json
import re
import signal
from pathlib import Path

import pytest

from harness import children_of, move, read_log, run, wait_until
from releases import GAMES, OLD, QUIET, TODAY, assert_kept, harmless, upgrade

KEYS = {"ada": "a" * 32, "Zoë": "z" * 32}
# Things appear by chance on most moves, so the stored dice matter.
SETTINGS = {"blindsearch": {"move_seconds": 3000},
            "laserwars": QUIET["laserwars"] | {"block_percent": 90}}


@pytest.fixture
def server(start_server):
    server = start_server(program=OLD.server)
    for name, key in KEYS.items():
        server.client().ask("add_player", "player_added", name=name, key=key)
    return server


def running_match(server, game, **create):
    players = server.match(game, [server.signed_in(*player) for player in KEYS.items()],
                           settings=SETTINGS[game], **create)
    for ply in range(4):
        move(players, harmless(players[ply % 2].state))
    return players


def finished_log(server, game, **create):
    first, _ = running_match(server, game, **create)
    first.ask("resign", "over")
    return first.log_of(first.code)


def all_that_is_listed(server):
    client = server.signed_in("ada", KEYS["ada"])
    return {
        "id": client.welcome["server_id"],
        "matches": [client.ask("list_matches", "matches", status=status)["matches"]
                    for status in ("open", "running", "finished")],
        "own": client.ask("list_matches", "matches", status="finished", player="ada")["matches"],
        "players": [client.ask("list_players", "players", game=game)["players"] for game in GAMES]}


@pytest.mark.parametrize("stop_with", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_matches_players_and_the_host_key_are_kept(server, stop_with):
    logs = [finished_log(server, game, private=hide) for game in GAMES for hide in (False, True)]
    running = [running_match(server, game) for game in GAMES]
    waiting = [server.client().ask("create", "seated", game=game, seat=0) for game in GAMES]
    listed = all_that_is_listed(server)
    assert [len(matches) for matches in listed["matches"]] == [2, 2, 2] and len(listed["own"]) == 4
    host_key = (server.data / "host.key").read_text().strip()
    code = server.client().ask("issue_code", "code_issued", name="Zoë", host_key=host_key)["code"]

    upgrade(server, stop_with)
    assert_kept(listed, all_that_is_listed(server))
    for log in logs:
        assert_kept(log, server.client().log_of(log[0]["match"]))
    for first, _ in running:
        again = server.client()
        assert_kept(first.seated, again.resume(first.seated))
        assert_kept(first.state["view"], again.await_turn()["view"])
        assert_kept(first.start, again.start)
        assert again.ask("act", "state", action=harmless(again.state))["ply"] == 5
        again.ask("resign", "over")
    assert [player["wins"] for players in all_that_is_listed(server)["players"]
            for player in players if player["name"] == "Zoë"] == [3, 3]
    for seated in waiting:
        creator = server.client()
        creator.resume(seated)
        server.client().ask("join", "seated", match=seated["match"])
        assert creator.await_turn()["ply"] == 0

    host = server.client()
    host.ask("redeem_code", "key_changed", name="Zoë", code=code, key="n" * 32)
    host.ask("delete_player", "player_deleted", name="ada", host_key=host_key)


def test_names_that_a_new_player_could_not_have_keep_working(server):
    names = ["mo", "mo ", "m\u043e", "\u200b", "admiral"]
    for number, name in enumerate(names):
        server.client().ask("add_player", "player_added", name=name, key=str(number) * 32)
    upgrade(server)
    for number, name in enumerate(names):
        assert server.client().ask("sign_in", "signed_in", name=name,
                                   key=str(number) * 32)["name"] == name


def test_a_running_match_is_rated_by_todays_rule(server):
    log = finished_log(server, "blindsearch")
    running = [running_match(server, game)[0] for game in GAMES]
    upgrade(server)
    assert "rated" not in server.client().log_of(log[0]["match"])[0]
    for first, rated in zip(running, (True, False)):
        again = server.client()
        again.resume(first.seated)
        again.send("resign")
        again.until("over")
        assert again.start["rated"] == again.log_of(first.code)[0]["rated"] == rated


@pytest.mark.parametrize("game, options", [
    ("blindsearch", {"think_ms": 7}), ("laserwars", {"think_ms": 7, "lookahead": 1, "skill": 0})])
def test_the_servers_bot_comes_back_with_its_options(server, game, options):
    player = server.client()
    seated = player.ask("create", "seated", game=game, seat=0, settings=QUIET[game])
    player.ask("add_bot", "bot_added", level="medium", name="rusty", **options)
    before = player.await_turn()

    upgrade(server)
    again = server.client()
    again.resume(seated)
    assert_kept(before, again.await_turn())
    assert_kept(player.start, again.start)
    again.ask("act", "state", action=harmless(before))
    assert again.expect("state")["ply"] == 2
    [bot] = wait_until(lambda: children_of(server.process.pid))
    arguments = Path(f"/proc/{bot}/cmdline").read_text().replace("-", "_")
    for name, value in (options | {"level": "medium"}).items():
        assert re.search(rf"{name}\W+{value}\b", arguments), arguments


@pytest.mark.parametrize("state", ["old server running", "stopped", "upgraded"])
def test_backup_and_export(server, start_server, tmp_path, state):
    logs = {log[0]["match"]: log for log in (finished_log(server, game) for game in GAMES)}
    first, _ = running_match(server, "laserwars")
    listed = all_that_is_listed(server)
    if state == "stopped":
        server.stop()
    elif state == "upgraded":
        upgrade(server)

    (copy := tmp_path / "copy").mkdir()
    result = run(TODAY.server, "--data", server.data, "--backup", copy / "highwave.db",
                 "--export", tmp_path / "logs")
    assert result.returncode == 0, result.stderr
    for path in (tmp_path / "logs").iterdir():
        exported = read_log(path)
        assert_kept(logs.pop(exported[0]["match"]), exported)
        for release in (OLD, TODAY):
            release.run("replay", path, "--verify")
    assert not logs

    server.data = copy
    upgrade(server)
    assert_kept(listed, all_that_is_listed(server))
    again = server.client()
    again.resume(first.seated)
    assert_kept(first.state, again.await_turn())


@pytest.mark.parametrize("game", GAMES)
def test_an_old_match_forks_into_a_log_that_both_releases_verify(server, tmp_path, game):
    code = finished_log(server, game)[0]["match"]
    upgrade(server)
    ada = server.client()
    ada.ask("fork", "seated", match=code, ply=3, seat=0, bots=[{"level": "random"}])
    assert ada.await_turn()["ply"] == 4
    ada.ask("resign", "over")
    log = tmp_path / "fork.jsonl"
    log.write_text("".join(json.dumps(message) + "\n" for message in ada.log_of(ada.code)))
    for release in (OLD, TODAY):
        release.run("replay", log, "--verify")
