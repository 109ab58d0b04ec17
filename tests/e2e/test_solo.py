"""`highwave play`, `continue` and `replay`, in plain text."""
import json
import os
import re
import shutil
import signal
import stat
import subprocess

import pytest

from harness import CLIENT, SERVER, children_of, is_running, run, wait_until
from plain import Plain

# Red wins by turning right.
DUEL = {"size": 5, "ships": [{"at": "A3", "facing": "N"}, {"at": "D3", "facing": "N"}]}
SUBCOMMANDS = ["play", "host", "join", "watch", "continue", "replay", "edit", "players"]


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps(DUEL))
    return path


def saved_log(output):
    return re.search(r"The log is saved in (.*)", output)[1]


def test_a_piped_match_is_played_to_its_end_and_its_log_verifies(duel):
    lines = "\ufeffhelp\r\n\r\nlegal\r\nmove E5\r\n  ROTATE \t right"
    played = run(CLIENT, "play", "--grid", duel, "--name", "Zoë", input=lines)
    assert played.returncode == 0, played.stderr
    for said in ("Zoë (guest) vs admiral (computer, easy)", "mirror SQUARE TILT", "\nrotate left\n",
                 "Sorry: ", "1. You turn right to face east.", "You win"):
        assert said in played.stdout
    assert "\x1b" not in played.stdout

    log = saved_log(played.stdout)
    assert "Zoë wins" in run(CLIENT, "replay", log, "--verify").stdout
    assert "R> ------Gx" in run(CLIENT, "replay", log).stdout
    assert re.search(rf"Laserwars +Zoë .*; Zoë won \(destroyed\)\n +{log}",
                     run(CLIENT, "replay").stdout)
    assert "no unfinished match" in run(CLIENT, "continue", "--list").stdout


def test_input_from_a_file_and_no_command(tmp_path):
    (tmp_path / "moves").write_text("resign\n")
    with open(tmp_path / "moves") as moves:
        played = run(CLIENT, stdin=moves)
    assert played.returncode == 0
    before, after = played.stdout.split("you resigned")
    assert "battleship afloat" in before and "afloat" not in after


def test_a_match_is_continued_after_its_input_ends(home):
    first = run(CLIENT, "play", "laserwars", "--set", "start_energy=1", "--set", "mirrors=0",
                input="rotate left\n")
    assert first.returncode == 1 and "input ended" in first.stderr
    assert stat.S_IMODE((home / "state/highwave/seats.json").stat().st_mode) == 0o600

    command = re.search(r"resume this match: (.*)", first.stdout)[1]
    second = run("sh", "-c", command, input="rotate left\nresign\n")
    assert second.returncode == 0
    assert "3. You turn left to face west.\n4. admiral" in second.stdout
    assert run(CLIENT, "continue").returncode == 1


def test_children_end_with_a_killed_play_and_its_match_goes_on():
    with Plain("play") as play:
        play.expect("Your move")
        [server] = children_of(play.process.pid)
        [bot] = wait_until(lambda: children_of(server))
        play.process.kill()
        wait_until(lambda: not is_running(server) and not is_running(bot))
    assert "you resigned" in run(CLIENT, "continue", input="resign\n").stdout


def test_a_killed_private_server_is_named_and_started_again():
    with Plain("play") as play:
        play.expect("Your move")
        os.kill(*children_of(play.process.pid), signal.SIGKILL)
        play.expect("private server has stopped")
        play.expect("resume this match")
        play.type("/continue", "Your move")


def test_a_missing_bot_is_named(tmp_path):
    client, _ = (shutil.copy(program, tmp_path) for program in (CLIENT, SERVER))
    played = run(client, "play", input="resign\n")
    assert played.returncode == 1 and "highwave-bot is not beside" in played.stderr


def test_odd_lines_are_refused_whole_and_the_next_is_read(duel):
    lines = "x" * 100000 + "\nresign\0ed\rrotate right\r"
    played = run(CLIENT, "play", "--grid", duel, input=lines)
    assert played.stdout.count("Sorry") == 2 and "You win" in played.stdout


def test_a_second_play_at_once_has_a_temporary_server(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with Plain("play") as first:
        first.expect("Your move")
        second = run(CLIENT, "play", input="resign\n")
        assert second.returncode == 0 and "cannot be continued" in second.stdout
        assert "another highwave" in run(CLIENT, "continue").stderr
    assert not list(scratch.iterdir())


def test_the_level_is_remembered_and_the_next_is_suggested(duel):
    outputs = [run(CLIENT, "play", "--grid", duel, *level, input="rotate right\n").stdout
               for level in (["--level", "medium"], [], [])]
    assert all("(computer, medium)" in output for output in outputs)
    assert ["--level hard" in output for output in outputs] == [False, False, True]


def test_two_people_share_a_terminal_without_seeing_each_other():
    with Plain("play", "--name", "ada", "--opponent", "bob") as play:
        play.expect("pass the keyboard to ada")
        play.type("", "ada: press Enter")
        square = play.type("", r"You \(B C D\): battleship (\w\d)")[1]
        play.type(f"fire battleship {square} 1", "1. ada's battleship fires")
        play.expect("pass the keyboard to bob")
        play.type("", r"\n{80}bob: press Enter")
        play.type("", f"1. ada fires at {square}")
        play.expect(r"ada \(b c d\): battleship afloat")
        play.type("/draw", "bob offers a draw")
        play.type("/draw", "A draw: both players agreed")
        play.type("/rematch", r"bob \(guest\) vs ada \(guest\)")
        play.type("/quit")
    both = run(CLIENT, "continue", input="resign\n")
    assert "ada wins: bob resigned" in both.stdout


def test_the_computer_plays_itself():
    watched = run(CLIENT, "play", "--watch", "--set", "max_moves=2")
    assert watched.returncode == 0 and "the move limit is reached" in watched.stdout


def test_solo_records(duel):
    assert run(CLIENT, "players", "add", "mo").returncode == 0
    for flags in (["--name", "MO"], ["--name", "mo", "--guest"]):
        run(CLIENT, "play", "--grid", duel, *flags, input="rotate right\n")
    listed = run(CLIENT, "players", "--game", "laserwars").stdout
    assert re.search(r"on this computer:\n.*\n +\d+ +1 +0 +0 +W1 +1  mo\n", listed)
    assert run(CLIENT, "players", "matches", "mo").stdout.count("mo won") == 1


def test_unreadable_settings_are_reported_and_kept(home):
    (folder := home / "config/highwave").mkdir(parents=True)
    (folder / "preferences.json").write_text('{\n"sound": tru\n}')
    (folder / "settings.json").write_text('{\n\n"laserwars": {"settings": {"size": 99}}}')
    played = run(CLIENT, "play", "--level", "hard", input="resign\n")
    assert played.returncode == 0
    assert "preferences.json: line 2" in played.stderr and "settings.json: line 3" in played.stderr
    assert (folder / "preferences.json").read_text() == '{\n"sound": tru\n}'


@pytest.mark.parametrize("arguments, status, said", [
    ("plya --level easy", 2, "not 'plya'"),
    ("--plain play", 2, "'play' is not an option, and a command comes first"),
    ("host --server-name= --listen 127.0.0.1:0", 2, "--server-name takes"),
    ("players --host-key key", 2, "need --server"),
    ("play chess", 2, "blindsearch"),
    ("play --set size=7", 2, "no setting 'size'"),
    ("play laserwars --set size=5 --set mirrors=20", 2, "room for 12"),
    ("play --level tough", 2, "no level 'tough'"),
    ("play blindsearch --grid duel", 2, "no grids"),
    ("play --grid nowhere", 1, "one of crossroads, duel"),
    ("host --level easy", 2, "need a GAME"),
    ("join 127.0.0.1:99999", 2, "port"),
    ("players add", 2, "add takes NAME"),
    ("replay --verify", 2, "FILE"),
    ("replay missing.jsonl", 1, "missing.jsonl"),
    ("edit", 1, "needs a terminal"),
])
def test_a_wrong_call_says_why(arguments, status, said):
    called = run(CLIENT, *arguments.split())
    assert (called.returncode, called.stdout) == (status, "") and said in called.stderr


def test_every_command_has_help_with_an_example():
    overview = run(CLIENT, "--help").stdout
    for name in SUBCOMMANDS:
        assert f"\n  {name} " in overview
        assert f"Example:\n  highwave {name}" in run(CLIENT, name, "--help").stdout


def test_endless_input_and_closed_output_end_it():
    with open("/dev/zero") as endless:
        assert "over 1 MiB" in run(CLIENT, "play", stdin=endless).stderr
    with open("/dev/full", "w") as full:
        assert subprocess.run([CLIENT, "play"], input=b"resign\n", stdout=full).returncode == 1


def test_a_child_server_says_by_its_status_what_is_in_use(server, tmp_path):
    def status(data, address):
        return run(server.program, "--child", tmp_path / "log", "--data", data, "--listen", address,
                   "--no-discovery").returncode
    assert status(server.data, "127.0.0.1:0") == 11
    assert status(tmp_path / "other", server.address) == 12
