"""Learning in the terminal: lessons, puzzles, warnings, taking back, and playing on from a log."""
import json
import re
import shutil

import pytest
from harness import CLIENT, run
from plain import Plain
from terminal import Terminal

# Green's beam crosses red's northern path at E4.
EXPOSED = {"size": 7, "ships": [{"at": "B6", "facing": "S"}, {"at": "G4", "facing": "W"}],
           "mirrors": [{"at": "B2", "tilt": "slash"}, {"at": "E2", "tilt": "backslash"}]}
OVER = "r Rematch"


@pytest.fixture
def exposed(tmp_path):
    path = tmp_path / "exposed.json"
    path.write_text(json.dumps(EXPOSED))
    return path


def logs(home):
    return sorted(home.glob("data/highwave/logs/*.jsonl"), key=lambda path: path.stat().st_mtime)


def progress(home, game):
    return json.loads((home / "config/highwave/preferences.json").read_text())["games"][game]


def solve(terminal):
    """Asks for the solution at each step, and plays it."""
    while "h Solution" in terminal.text():
        terminal.keys("h")
        terminal.wait("The solution: ")
        terminal.keys("Enter")
        terminal.wait_gone("The solution: ")


def win_by_hints(terminal):
    """The best level's hints beat `easy` nearly always, and otherwise there is a rematch."""
    while True:
        if OVER not in terminal.wait(" Arrows ", OVER):
            terminal.keys("h")
            terminal.wait("Hint: ")
            terminal.keys("Enter")
            terminal.wait_gone("Hint: ")
            if "Make it?" in terminal.text():
                terminal.keys("y")
        elif "You win" in terminal.text():
            return
        else:
            terminal.keys("r")
            terminal.wait_gone(OVER)


@pytest.mark.parametrize(("key", "game"), [("1", "blindsearch"), ("2", "laserwars")])
def test_a_newcomer_goes_through_the_course_to_a_win_a_review_a_retry_and_puzzles(home, key, game):
    with Terminal([CLIENT]) as terminal:
        terminal.wait("New here? Press t for the lessons")
        terminal.keys("C-p")
        terminal.click("Animation")
        terminal.keys("C-p", "t", key)
        count = int(terminal.match(r"Lesson 1 of (\d+)")[1])
        for number in range(1, count + 1):
            terminal.wait(f"Lesson {number} of")
            solve(terminal)
            terminal.wait(f"{number} of {count} done")
            terminal.keys("Enter")

        terminal.wait("(computer, easy)")
        win_by_hints(terminal)
        terminal.click("Review the match")
        terminal.match(r"\d+% → \d+% for")
        terminal.wait_gone("reviewing")
        ply = terminal.match(r"move (\d+)/\d+  replay")[1]
        terminal.keys("u")
        terminal.wait("u Undo")
        terminal.wait(" Arrows ")
        assert f"move {ply}/" in terminal.text()

        terminal.keys("q", "y", "q", "q", "q")
        assert "New here?" not in terminal.wait("Play Laserwars")
        terminal.keys("z", key)
        for _ in range(3):
            terminal.wait("Your task")
            solve(terminal)
            terminal.click("Next puzzle")
    assert len(progress(home, game)["lessons"]) == count


def test_the_review_draws_the_better_move_and_one_key_tries_it_again(home, exposed):
    with Terminal([CLIENT, "play", "laserwars", "--grid", exposed, "--lookahead", "0",
                   "--skill", "0"]) as terminal:
        terminal.wait("green can hit you next move (mirror E4 backslash)")
        terminal.keys("<", "Enter")
        terminal.wait("How it ended")
        terminal.click("Review the match")
        terminal.wait("played rotate left: this left your ship open")
        assert re.search(r"\[.*\]", terminal.wait("u Try it again"))
        terminal.keys("u")
        terminal.wait("Play goes on from move 0")
        terminal.keys("r", "y")
        assert "does not count" not in terminal.wait("Log saved as")
    assert run(CLIENT, "replay", logs(home)[-1], "--verify").returncode == 0


def test_a_log_from_elsewhere_goes_on_from_its_position_or_says_why_not(home, tmp_path, exposed):
    run(CLIENT, "play", "laserwars", "--grid", exposed, "--opponent", "jo",
        input="mirror A1 slash\nresign\n")
    run(CLIENT, "play", "blindsearch", input="resign\n")
    lasers, sea = logs(home)
    shutil.rmtree(home / "data/highwave/solo")
    with Terminal([CLIENT, "replay", lasers]) as terminal:
        terminal.wait("Play from here")
        terminal.keys("Right", "p", "Enter")
        screen = terminal.wait("Your move")
        assert "colours swapped" in screen and "◀R" in screen and re.search(r"1 +╱g", screen)
    with Terminal([CLIENT, "replay", sea]) as terminal:
        terminal.click("Play from here")
        terminal.keys("Enter")
        terminal.wait("Only the server that ran this match")
        terminal.keys("Escape")
        terminal.wait("Play from here")


def test_taking_back_a_rated_match_asks_first_and_a_hint_is_reported(home):
    assert run(CLIENT, "players", "add", "mo").returncode == 0
    with Terminal([CLIENT, "play", "blindsearch", "--name", "mo"]) as terminal:
        assert "This match is rated." in terminal.wait("Your move")
        terminal.keys("h")
        terminal.wait("Take a hint?")
        terminal.keys("y")
        terminal.wait("╭ Hint ")
        terminal.wait("This match can no longer")
        terminal.keys("Enter")
        terminal.wait("move 2/")
        terminal.keys("u")
        terminal.wait("Taking back resigns this rated match")
        terminal.keys("y")
        assert "move 0/" in terminal.wait("Play goes on from move 0")
    assert re.search(r" L1 +2 +mo", run(CLIENT, "players", "--game", "blindsearch").stdout)
    assert len(json.loads((home / "state/highwave/seats.json").read_text())["matches"]) == 1


def test_between_people_there_is_no_hint_no_undo_and_no_warning_until_asked_for(exposed):
    with Terminal([CLIENT, "play", "laserwars", "--grid", exposed, "--opponent", "jo"]) as terminal:
        assert not re.search("Hint|Undo|can hit you|∙", terminal.wait("Your move"))
        terminal.keys("h", "u")
        terminal.wait("only against the computer")
        terminal.keys("w")
        assert "Hint" not in terminal.wait("green can hit you next move")


def test_plain_warns_takes_back_and_says_how_the_ship_was_lost(home, exposed):
    with Plain("play", "laserwars", "--grid", exposed, "--lookahead", "0", "--skill", "0") as user:
        user.expect(r"^Careful: green can hit you next move \(mirror E4 backslash\)\.\nYour move")
        user.type("/undo", "no move to take back")
        user.type("rotate left", "reached your ship via the mirrors on E4, E2, B2")
        user.expect("Type /undo")
        user.type("/threats off", "Warnings of threats are off")
        again = user.type("/undo", r"(?s)Play goes on from move 0.*?Your move \(1 ")
        assert "Careful" not in again[0]
        user.type("move A6", r"Your move \(3 ")
        user.type("/undo", r"Your move \(1 ")
        user.type("/threats", "Careful")


def test_a_script_can_take_back_and_use_a_preset(home):
    done = run(CLIENT, "play", "laserwars", "--preset", "gentle", "--set", "mirrors=0", "--level",
               "random", "--set", "start_energy=1",
               input="rotate left\n/undo\nrotate right\nresign\n")
    assert done.returncode == 0 and "energy per mirror 1" in done.stdout
    (log,) = logs(home)
    assert json.loads(log.read_text().split("\n")[2])["action"] == "rotate right"
    refused = run(CLIENT, "play", "laserwars", "--preset", "mild")
    assert refused.returncode == 2 and "it has Classic, Gentle" in refused.stderr


def test_plain_lessons_answer_a_wrong_move_and_go_on_where_they_were_left(home):
    done = run(CLIENT, "learn", "laserwars", input="fly\nmove A4\nMove c4\r\n")
    assert done.returncode == 0
    assert re.search("Sorry: .*further from green.*A touch of the beam wins.*Lesson 2",
                     done.stdout, re.S)
    again = run(CLIENT, "learn", "laserwars", input="skip\n" * 9).stdout
    assert "Lesson 1" not in again and "Your path north: B5 B4" in again and "last lesson" in again
    assert "D2 100%" in run(CLIENT, "learn", input="skip\n" * 9).stdout


def test_a_streak_raises_the_difficulty_and_the_solution_ends_it(home, server):
    with Plain("puzzles", "laserwars") as user:
        for streak in range(3):
            user.expect(rf"level 1 of 3: Win in one \(streak {streak}, best {streak}\)")
            user.type(winning_move(user, server.client()), "Solved")
        user.expect(r"level 2 of 3: Win in two \(streak 3")
        user.type("solution", "The solution: ")
        user.type("skip", r"level 1 .*streak 0, best 3")
    assert progress(home, "laserwars")["best_streak"] == 3


def winning_move(user, adviser):
    """Reads the printed board, and asks a server what threatens green there."""
    board = user.expect(r"(?:^ +\d+ .*\n)+(?=You: red)")[0]
    grid = {"size": board.count("\n"), "ships": [None, None],
            "mirrors": [], "bombs": [], "blocks": []}
    for row, line in enumerate(board.splitlines(), 1):
        for column in range(grid["size"]):
            (mark, thing), at = line[4 + 3 * column:6 + 3 * column], f"{chr(65 + column)}{row}"
            if mark in "RG":
                grid["ships"]["RG".index(mark)] = {"at": at, "facing": "NESW"["^>v<".index(thing)]}
            elif thing in "/\\":
                owner = {"r": 0, "g": 1}.get(mark)
                grid["mirrors"].append({"at": at, "tilt": thing, "owner": owner})
            elif thing in "*#":
                grid["bombs" if thing == "*" else "blocks"].append(at)
    exercise = {"game": "laserwars", "settings": {"grid": grid}, "answers": {"rotate left": {}}}
    return adviser.ask("query", "answer", exercise=exercise,
                       question={"ask": "threats", "seat": 1})["answer"]["actions"][0]


def test_the_puzzle_of_the_day_in_a_lobby_is_the_servers(server):
    boards = []
    for name in "mo", "jo":
        with Terminal([CLIENT, "join", server.address, "--name", name]) as terminal:
            terminal.click("z Puzzles")
            terminal.click("Laserwars: the puzzle of the day")
            boards.append(terminal.wait("Your task"))
    assert boards[0] == boards[1] and "Puzzle of the day, 2" in boards[0]


def test_on_a_server_aid_outlasts_a_restart_and_a_fork_is_kept_and_played_from_its_lobby(server):
    assert run(CLIENT, "players", "add", "mo", "--server", server.address).returncode == 0
    with Terminal([CLIENT, "join", server.address, "--name", "mo"]) as terminal:
        terminal.click("Create")
        terminal.keys("s")
        terminal.click("Seat the computer")
        terminal.keys("Enter")
        terminal.wait("Your move")
        terminal.keys("h", "y")
        terminal.wait("Hint: ")
        terminal.wait("This match can no longer")
        terminal.keys("Enter")
        terminal.wait("move 2/")
        server.crash_and_restart()
        terminal.wait("Connected again")
        assert terminal.wait("Your move").count("This match can no longer") <= 1

        terminal.keys("u", "y", "u", "u")
        terminal.wait("Play goes on from move 0")
        terminal.keys("q", "y")
        terminal.click("Continue yours")
        terminal.keys("Enter")
        terminal.wait("Play goes on from move 0")
        terminal.keys("r", "y")
        terminal.wait("Review the match")
        terminal.keys("v", "p", "Down", "Enter")
        terminal.match(r"admiral \(computer, easy\) vs mo")
        terminal.wait("Your move")
