"""Release 0.1's programs with today's server, and today's programs with its server."""
import json
import re
import subprocess
import sys

import pytest

from harness import PATIENCE, output_of, read_log, run, wait_until
from plain import Plain
from releases import GAMES, OLD, QUIET, TODAY, assert_kept, harmless, saved_logs, upgrade
from terminal import Terminal
from web_club import Host

each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(params=[OLD, TODAY], ids=["old-on-todays-server", "todays-on-old-server"])
def guest(request):
    """The release whose client and bots are under test."""
    return request.param


@pytest.fixture
def server(guest, start_server):
    return start_server(program=(TODAY if guest is OLD else OLD).server)


def open_match(server, game, **settings):
    return server.open_match(game, **QUIET[game] | settings)


def play_through_a_restart(server, rival):
    """The server is killed after the third move. Returns the finished match's log."""
    rival.ask("act", "state", action=harmless(rival.await_turn()))
    before, seated = rival.await_turn(), rival.seated
    server.crash_and_restart()
    rival = server.client("bob")
    rival.resume(seated)
    assert rival.await_turn() == before
    rival.play_out(harmless)
    return rival.log_of(rival.code)


def type_into(client, *lines):
    client.stdin.write("".join(line + "\n" for line in lines))
    client.stdin.flush()


def repeatable_action(client):
    """One from the client's list of legal actions that stays legal, as the ship does not move."""
    type_into(client, "legal")
    for line in client.stdout:
        if re.fullmatch(r"rotate left|fire battleship \w+ 1", line.strip()):
            return line.strip()
    pytest.fail(client.stderr.read())


@each_game
def test_the_client_plays_through_a_restart_and_saves_the_log(guest, server, start, home, game):
    rival = open_match(server, game, max_moves=6)
    client = start("timeout", PATIENCE, guest.client, "join", server.address, rival.code,
                   "--plain", stdin=subprocess.PIPE)
    action = repeatable_action(client)
    type_into(client, action, action, action)
    log = play_through_a_restart(server, rival)
    output_of(client)

    assert [state["action"] for state in log if "action" in state][::2] == [action] * 3
    assert log[-1]["reason"] == "move_limit"
    [saved] = saved_logs(home)
    assert_kept(read_log(saved), log)
    for release in (OLD, TODAY):
        release.run("replay", saved, "--verify")


@each_game
def test_the_bot_plays_through_a_restart(guest, server, start, game):
    # No first or second move can end a match on this grid.
    walled = {"size": 9, "ships": [{"at": "A1", "facing": "N"}, {"at": "I9", "facing": "S"}],
              "blocks": ["H9", "H8", "I8"]}
    rival = open_match(server, game, max_moves=8, **{"grid": walled} if game == "laserwars" else {})
    bot = start(guest.bot, "--connect", server.address, "--match", rival.code, "--level", "medium",
                "--think-ms", 5, "--seed", 1)
    log = play_through_a_restart(server, rival)
    output_of(bot)
    assert log[-1]["reason"] in ("move_limit", "destroyed") and log[-2]["ply"] > 4


@each_game
def test_the_example_bot_plays(guest, server, start, game):
    rival = open_match(server, game, max_moves=10)
    example = start(sys.executable, guest.example, "--connect", server.address, "--game", game)
    assert rival.play_out()["reason"] in ("move_limit", "destroyed")
    output_of(example)


def test_the_client_signs_in_chats_offers_a_draw_and_fetches_a_log(guest, server, start, home):
    guest.run("players", "add", "ada", "--server", server.address)
    rival = open_match(server, "laserwars")
    assert rival.code in guest.run("join", server.address, "--lobby")
    client = start(guest.client, "join", server.address, "--name", "ada", stdin=subprocess.PIPE)
    type_into(client, "/chat good luck", "/draw")
    assert rival.until("chat")[-1]["text"] == "good luck"
    assert_kept({"name": "ada", "recorded": True}, rival.start["players"][0])
    rival.until("draw_offered")
    rival.send("answer_draw", accept=True)
    assert rival.until("over")[-1]["reason"] == "agreed"
    [saved] = wait_until(lambda: saved_logs(home), "the log")
    output_of(client)

    assert "ada" in guest.run("players", "--server", server.address, "--game", "laserwars")
    saved.unlink()
    guest.run("watch", server.address, rival.code)
    [fetched] = saved_logs(home)
    assert_kept(read_log(fetched), rival.log_of(rival.code))


@each_game
def test_the_client_opens_a_match_against_the_servers_bot(guest, server, home, game):
    with Plain("join", server.address, "--game", game, program=guest.client) as client:
        watcher = server.client()
        [match] = wait_until(
            lambda: watcher.ask("list_matches", "matches", status="open")["matches"])
        client.expect(match["match"])
        watcher.ask("watch", "watching", match=match["match"])
        client.type("/bot random")
        players = watcher.until("start")[-1]["players"]
    assert {player.get("level") for player in players} == {None, "random"}


@pytest.mark.parametrize("program, command", [
    *(("client", name) for name in
      ("", "play", "host", "join", "watch", "continue", "replay", "edit", "players")),
    ("server", ""), ("bot", ""), ("bot", "arena"), ("bot", "review")])
def test_every_released_flag_is_still_there(program, command):
    def flags(release):
        usage = run(getattr(release, program), *command.split(), "--help").stdout
        return set(re.findall(r"^  (--[\w-]+)", usage, re.M))
    assert flags(OLD) and flags(OLD) <= flags(TODAY)


def test_an_old_server_is_called_plain_and_is_refused_once_it_has_had_tls(start_server, tmp_path):
    server = start_server(program=OLD.server)
    added = run(TODAY.client, "players", "add", "mo", "--server", server.address)
    assert added.returncode == 0 and "Not encrypted" in added.stderr
    with Plain("join", server.address, "--game", "laserwars", program=TODAY.client) as client:
        client.expect("is waiting for its seats")
    assert client.output.count("Not encrypted") == 1
    server.back_up(tmp_path / "old.db")
    upgrade(server)
    matches = (TODAY.client, "players", "matches", "mo", "--server", server.address)
    assert (upgraded := run(*matches)).returncode == 0 and not upgraded.stderr
    server.program = OLD.server
    server.restore(tmp_path / "old.db")
    assert (refused := run(*matches)).returncode == 1 and "pins forget" in refused.stderr


def test_a_password_file_with_a_trailing_space_still_lets_its_owner_in(guest, start_server,
                                                                       tmp_path):
    (password := tmp_path / "password").write_text("sesame \n")
    server = start_server("--password-file", password,
                          program=(TODAY if guest is OLD else OLD).server)
    guest.run("players", "--server", server.address, "--password-file", password)


@pytest.mark.parametrize("program", ["client", "bot", "example"])
def test_old_programs_play_by_new_settings_and_pass_over_new_messages(start_server, start, program):
    server = start_server()
    rival = open_match(server, "blindsearch", max_moves=4, life_wins=True, clock_seconds=600,
                       increment_seconds=5)
    there = ["--connect", server.address, "--match", rival.code, "--name", "old"]
    old = start(*{"client": [OLD.client, "join", server.address, rival.code, "--name", "old"],
                  "bot": [OLD.bot, *there, "--level", "random"],
                  "example": [sys.executable, OLD.example, *there]}[program], stdin=subprocess.PIPE)
    if program == "client":
        type_into(old, *[repeatable_action(old)] * 2)
    rival.await_turn()
    host = Host(server)
    host.ask("announce", "announced", text="ten minutes more")
    host.ask("clear_name", "name_cleared", name="old")
    rival.send("offer_draw")
    rival.send("withdraw_draw")
    rival.until("players_changed")
    for _ in range(2):
        rival.send("act", action=harmless(rival.state))
        while (told := rival.receive())["type"] != "over" and "legal" not in told:
            pass
    assert told["reason"] == "move_limit"
    output_of(old)


@pytest.mark.parametrize("arena, entrants", [(OLD, TODAY), (TODAY, OLD)], ids=["old", "todays"])
def test_an_arena_runs_the_other_releases_bots(arena, entrants, tmp_path):
    result = run(arena.bot, "arena", "--games", 2, "--set", "max_moves=6", "--json", "--move-ms",
                 30_000, "--logs", tmp_path / "run", f"bot={entrants.bot} --level random",
                 f"example={sys.executable} {entrants.example}")
    assert [(each["wins"] + each["draws"] + each["losses"], each["forfeits"])
            for each in json.loads(result.stdout)["entrants"]] == [(2, 0)] * 2


def test_settings_that_today_saves_at_their_defaults_suit_an_old_server(start_server):
    server = start_server(program=OLD.server)
    with Terminal([TODAY.client]) as terminal:
        terminal.wait("Settings")
        terminal.keys("s", "s")
        terminal.wait("Saved.")
    with Terminal([TODAY.client, "join", server.address]) as terminal:
        terminal.click("c Create")
        terminal.click("Start the match")
        watcher = server.client()
        wait_until(lambda: watcher.ask("list_matches", "matches", status="open")["matches"])


def test_commands_that_an_old_server_lacks_say_that_it_is_too_old(start_server):
    server = start_server(program=OLD.server)
    for command in ("tournament", "tournament create laserwars", "admin who"):
        result = run(TODAY.client, *command.split(), "--server", server.address, "--host-key",
                     server.data / "host.key")
        assert result.returncode == 1 and "server is too old" in result.stderr


def test_the_old_client_opens_the_log_of_a_forfeit(tmp_path):
    arena = run(TODAY.bot, "arena", "--games", 1, "--move-ms", 20, "--logs", tmp_path / "run",
                "--game", "laserwars", f"slow={OLD.bot} --think-ms 60000", "random")
    (log,) = (tmp_path / "run").glob("*.jsonl")
    assert "took over" in arena.stderr
    assert "wins: forfeit" in run(OLD.client, "replay", log, "--verify").stdout
