"""The files that release 0.1's client wrote, and what its page stored, opened by today's."""
import json

import pytest

from browser import HOST
from harness import read_log, run, wait_until
from plain import Plain, user_at
from releases import GAMES, OLD, QUIET, TODAY, assert_kept, saved_logs, upgrade
from terminal import Terminal


def resign_today(home, *arguments):
    """Today's client enters a match and resigns. Returns the log that it saves."""
    before = saved_logs(home)
    TODAY.run(*arguments, input="resign\n")
    [path] = saved_logs(home) - before
    TODAY.run("replay", path, "--verify")
    log = read_log(path)
    assert log[-1]["reason"] == "resigned"
    return log


def stored(home, name):
    return json.loads((home / name).read_text())


@pytest.mark.parametrize("game", GAMES)
def test_logs_are_listed_shown_verified_and_reviewed(home, game):
    OLD.run("play", game, "--watch", "--think-ms", 2, "--set", "max_moves=12")
    [log] = saved_logs(home)
    assert log.name in TODAY.run("replay")
    assert TODAY.run("replay", log, "--plain")
    TODAY.run("replay", log, "--verify")
    review = run(TODAY.bot, "review", log, "--json", "--think-ms", 2).stdout.splitlines()
    assert len(review) - 1 == read_log(log)[-2]["ply"]


def test_a_solo_match_goes_on_and_counts_for_the_recorded_player(home):
    OLD.run("players", "add", "mo")
    left = run(OLD.client, "play", "laserwars", "--name", "mo", "--set", "mirrors=0", "--set",
               "start_energy=1", "--lookahead", 0, "--skill", 3, input="rotate left\n")
    assert "take this match up again" in left.stdout
    start, _, first_move, *_ = resign_today(home, "continue")
    assert first_move["action"] == "rotate left"
    assert_kept({"name": "mo", "recorded": True}, start["players"][0])
    assert start["match"] in TODAY.run("players", "matches", "mo")
    assert resign_today(home, "play", "--name", "mo")[0]["players"][0]["recorded"]


def test_a_hosted_match_goes_on(home):
    with Plain("host", "blindsearch", "--listen", "127.0.0.1:0", "--level", "easy",
               program=OLD.client) as host:
        host.expect("Your move")
    [seat] = stored(home, "state/highwave/seats.json")["matches"]
    with Plain("continue") as host:
        host.expect(seat["address"])
        host.expect("battleship")
        host.type("resign")
        [log] = wait_until(lambda: saved_logs(home), "the log")
    assert read_log(log)[0]["match"] == seat["match"]


def test_a_remote_seat_its_password_and_an_exported_key_are_kept(home, start_server, tmp_path):
    (password := tmp_path / "password").write_text("sesame\n")
    server = start_server("--password-file", password, program=OLD.server)
    there = ["--server", server.address, "--password-file", password]
    OLD.run("players", "add", "mo", *there)
    OLD.run("players", "export", "mo", tmp_path / "mo.keys", *there)
    rival = server.client("bob", password="sesame")
    rival.ask("create", "seated", game="laserwars", seat=1, settings=QUIET["laserwars"])
    run(OLD.client, "join", server.address, rival.code, "--name", "mo", "--password-file", password)

    upgrade(server)
    assert rival.code in TODAY.run("continue", "--list")
    assert resign_today(home, "continue")[0]["match"] == rival.code
    rival = server.client("bob", password="sesame")
    rival.ask("create", "seated", game="blindsearch", seat=1)
    log = resign_today(home, "join", server.address, "--name", "mo", "--password-file", password)
    assert log[0]["players"][0]["recorded"]

    laptop = user_at(tmp_path / "laptop")
    TODAY.run("players", "import", tmp_path / "mo.keys", env=laptop)
    TODAY.run("players", "delete", "mo", *there, env=laptop)


def test_a_grid_from_the_editor_is_played(home):
    with Terminal([OLD.client, "edit"]) as terminal:
        terminal.wait("Edit which grid?")
        terminal.keys("Enter", "7", "Enter", "2", "Enter", "k", "Left", "Left", "Enter", "p")
        terminal.type("my grid\r")
        terminal.match(r"Grid +‹ my grid")
    OLD.run("play", "--grid", "my grid", input="resign\n")
    [before] = map(read_log, saved_logs(home))
    assert_kept(before[1], resign_today(home, "play", "--grid", "my grid")[1])


def test_settings_and_preferences_are_used_and_kept(home):
    OLD.run("play", "laserwars", "--level", "medium", input="resign\n")
    with Terminal([OLD.client]) as terminal:
        terminal.wait("Settings")
        terminal.keys("s", "Right", "Down", "Right", "Right", "s")
        terminal.match(r"size +‹ 13")
        terminal.wait("Saved.")
        terminal.keys("p")
        terminal.click("Your name")
        terminal.wait("call you?")
        terminal.keys("C-u")
        terminal.type("Zoë\r")
        terminal.match(r"Your name +(‹ )?Zoë")
        terminal.click("Animation")
        terminal.match(r"Animation +‹ off")
    files = "config/highwave/settings.json", "config/highwave/preferences.json"
    settings, preferences = (stored(home, name) for name in files)

    start = resign_today(home, "play", "laserwars")[0]
    assert start["settings"]["size"] == 13
    assert_kept([{"name": "Zoë"}, {"level": "medium"}], start["players"])
    preferences["games"]["laserwars"]["finished"] += 1
    for old, name in zip((settings, preferences), files):
        del old["version"]
        assert_kept(old, stored(home, name))


def test_the_browsers_storage_is_kept(page, start_server):
    server = start_server("--http-name", HOST, web=True, program=OLD.server)
    page.visit(server)
    page.type("name", "ada")
    page.press("Keep my record")
    page.press("Continue")
    page.press("Playing as ada")
    page.press("Rocket")
    page.driver.refresh()
    page.wait_for("Games on")
    page.press("Sound")
    rival = server.client("bob")
    seated = rival.ask("create", "seated", game="blindsearch", seat=1)
    page.visit(server, f"#{rival.code}")
    page.wait_for("Your move", ".status")
    page.press("Off")
    before = page.script("return {...localStorage}")
    assert set(before) == {f"highwave.{item}" for item in ("identity", "keys", "seats",
                                                           "preferences")}

    def say(text):
        """Only the holder of the seat is heard as seat 0."""
        page.submit("chat", text)
        assert_kept({"seat": 0, "text": text}, rival.until("chat")[-1])

    upgrade(server)
    rival = server.client("bob")
    rival.resume(seated)
    while not (rival.until("presence")[-1]["present"]):
        pass
    say("from the old page, still open")

    page.script("sessionStorage.clear()")  # as in a new tab
    page.driver.refresh()
    wait_until(lambda: page.script("return document.querySelector('[role=gridcell]')"), "a board")
    page.press("Moves and chat")
    say("from today's page")
    sound = page.script("return document.querySelector('#bar [aria-pressed]').ariaPressed")
    assert sound == "false" and not page.squares_with("%")  # the sonar is off too

    rival = server.client("bob")
    rival.ask("create", "seated", game="blindsearch", seat=0)
    page.visit(server, f"#{rival.code}")
    page.press("Leave")
    rival.await_turn()
    assert_kept({"name": "ada", "recorded": True, "look": "rocket"}, rival.start["players"][1])
