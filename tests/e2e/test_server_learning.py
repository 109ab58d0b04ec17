"""Presets, lessons, exercises and jobs, through a real server."""
import json
import os
import shutil
import signal

import pytest

from harness import BOT, CLIENT, SERVER, children_of, is_running, move, read_log, run, wait_until

GAMES = ("blindsearch", "laserwars")
HARMLESS = {"grid": {"size": 9,
                     "ships": [{"at": "A1", "facing": "N"}, {"at": "I9", "facing": "S"}]}}


def lesson(client, game, name):
    lessons = client.ask("list_lessons", "lessons", game=game)["lessons"]
    return next(each for each in lessons if each["name"] == name)


def play(client, exercise, *actions, **more):
    return client.ask("play_exercise", "exercise", exercise=exercise, actions=[*actions], **more)


def against_bot(client, game="blindsearch", **create):
    client.ask("create", "seated", game=game, seat=0, **create)
    client.ask("add_bot", "bot_added", level="easy")
    client.expect("start")
    client.expect("state")


def finished_match(server, plies):
    players = server.match("laserwars", settings=HARMLESS | {"max_moves": plies})
    for _ in range(plies):
        move(players, "rotate left")
    return players[0].code


def test_every_preset_makes_a_match(server):
    ada = server.client()
    for game in ada.ask("list_games", "games")["games"]:
        assert game["presets"][0]["settings"] == {} and len(game["presets"]) > 1
        for preset in game["presets"]:
            seated = ada.ask("create", "seated", game=game["name"], settings=preset["settings"])
            assert seated["settings"].items() >= preset["settings"].items()
            ada.ask("leave", "left")


@pytest.mark.parametrize("game", GAMES)
def test_the_solution_solves_each_lesson(server, game):
    ada = server.client()
    lessons = ada.ask("list_lessons", "lessons", game=game)["lessons"]
    assert len(lessons) >= 6
    for each in lessons:
        opening = play(ada, each, reveal=True)
        assert (opening["verdict"], opening["say"]) == ("open", each["text"])
        assert opening["solution"][0] in opening["stream"][-1]["legal"]
        solved = play(ada, each, *opening["solution"])
        assert solved["verdict"] == "solved" and "solution" not in solved
        assert not any("legal" in message for message in solved["stream"])


def test_an_exercise_goes_step_by_step(server, tmp_path):
    ada = server.client()
    double = lesson(ada, "laserwars", "double-threat")
    step = play(ada, double, "ROTATE  right")
    assert step["verdict"] == "right" and step["stream"][-1]["action"] == "mirror E2 slash"
    wrong = play(ada, double, "rotate right", "move A1", reveal=True)
    assert (wrong["verdict"], wrong["solution"]) == ("wrong", ["move B3"])
    assert play(ada, double, "rotate left")["say"] == double["mistakes"]["rotate left"]

    log = tmp_path / "lesson.jsonl"
    stream = play(ada, double, "rotate right", "move B3")["stream"]
    log.write_text("".join(json.dumps(message) + "\n" for message in stream))
    assert stream[-1]["winner"] == 0 and run(CLIENT, "replay", log, "--verify").returncode == 0


def test_a_wrong_move_is_shown_what_it_allows(server):
    ada = server.client()
    *_, own, reply, over = play(ada, lesson(ada, "laserwars", "threat"), "move A6")["stream"]
    assert (own["action"], reply["action"], over["winner"]) == ("move A6", "mirror A4 slash", 1)


def test_an_exercise_shows_one_seats_stream_and_answers_queries(server):
    ada = server.client()
    shots = lesson(ada, "blindsearch", "shots")
    opening = play(ada, shots)
    assert opening["seat"] == 1
    for state in opening["stream"][1:]:
        assert not any("at" in ship for ship in state["view"]["fleets"][0])
        assert ("action" in state) == (state["ply"] == 2)

    question = {"ask": "sonar", "seat": 0}
    sonar = ada.ask("query", "answer", exercise=shots, question=question)["answer"]
    assert sonar["battleship"][12] == sonar["fleets"]
    first = ada.ask("query", "answer", exercise=shots, question=question, ply=0)["answer"]
    assert first["fleets"] == 25 * 24 * 23
    ada.refused("query", "bad_request", exercise=shots, question=question, ply=4)


def test_a_bad_exercise_is_refused_with_the_cause(server):
    ada = server.client()
    beam = lesson(ada, "laserwars", "beam")
    squares = [f"{column}{row}" for column in "CDEFGHIJKLMNOPQRSTUVWX" for row in range(1, 27)]
    crowded = {"size": 26, "blocks": squares,
               "ships": [{"at": "A1", "facing": "N"}, {"at": "Z26", "facing": "S"}]}
    for cause, changes, actions in [
        ("chess", {"game": "chess"}, []),
        ("setup", {"settings": {}}, []),
        ("answers", {"answers": {}}, []),
        ("history, entry 1", {"history": [None]}, []),
        ("at most 100", {"history": ["rotate left"] * 101}, []),
        ("match is over", {"history": ["move C4"]}, []),
        ("256 KiB", {"settings": {"grid": crowded}, "history": ["rotate left"] * 100}, []),
        ("control", {"text": "\x1b[2J"}, []),
        ("reply", {"answers": {"move A4": {"answers": {"move A3": {}}}}}, ["move A4"]),
        ("reply", {"answers": {"move A4": {"reply": "move A1"}}}, ["move A4"]),
        ("string", {}, [7]),
        ("no action can follow", {}, ["move A4", "move A3"]),
        ("at most 12", {}, ["rotate left"] * 13),
    ]:
        assert cause in ada.refused("play_exercise", "bad_request", exercise=beam | changes,
                                    actions=actions)
    ada.refused("play_exercise", "illegal_action", exercise=beam, actions=["move G1"])


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_a_legal_move_and_only_against_the_computer(server, game):
    ada = server.client()
    against_bot(ada, game)
    assert ada.ask("get_hint", "job_started")["job"] == "hint"
    hint = ada.expect("hint")
    assert (hint["match"], hint["ply"]) == (ada.code, 0) and hint["action"] in ada.state["legal"]

    for other in (server.client("bob"), server.client("robot", bot=True)):
        first, _ = server.match(game, players=(server.client(), other))
        first.refused("get_hint", "unauthorized")


def test_a_hints_child_is_given_only_that_seats_stream(start_server, tmp_path):
    given, spy = tmp_path / "given", tmp_path / "highwave-bot"
    spy.write_text(f'#!/bin/sh\n[ "$1" = review ] || exec "{BOT}" "$@"\ncat >"{given}"\n')
    spy.chmod(0o755)
    ada = start_server(program=shutil.copy(SERVER, tmp_path)).client()
    against_bot(ada)
    seen = [ada.start, ada.state]
    for _ in range(3):
        seen += [ada.ask("act", "state", action=ada.state["legal"][0]), ada.expect("state")]
    ada.ask("get_hint", "job_started")
    ada.expect("job_failed")
    for message in seen:
        message.pop("legal", None)
    assert read_log(given) == seen


def test_a_review_has_every_move_and_then_a_summary(server):
    code, reader = finished_match(server, 10), server.client()
    reader.ask("get_review", "job_started", match=code.lower())
    *moves, summary = reader.until("review_summary")
    assert [(each["type"], each["ply"]) for each in moves] == [("review_move", ply)
                                                               for ply in range(1, 11)]
    assert summary["match"] == code
    assert "not over" in reader.refused("get_review", "bad_request", match=server.match()[0].code)


def puzzle(client, game, **fields):
    assert client.ask("get_puzzle", "job_started", game=game, **fields)["job"] == "puzzle"
    return client.expect("puzzle")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("difficulty", [1, 2])
def test_a_new_puzzle_can_be_played(server, game, difficulty):
    ada = server.client()
    first, second = (puzzle(ada, game, difficulty=difficulty) for _ in range(2))
    assert first != second and first["difficulty"] == difficulty
    solution = play(ada, first["exercise"], reveal=True)["solution"]
    assert len(solution) == (difficulty if game == "laserwars" else 1)
    assert play(ada, first["exercise"], *solution)["verdict"] == "solved"


def test_the_puzzle_of_the_day_is_the_same_for_everyone_even_after_a_restart(server):
    daily = [puzzle(server.client(), "blindsearch", daily=True) for _ in range(2)]
    assert puzzle(server.client(), "laserwars", daily=True)["exercise"]["game"] == "laserwars"
    assert "day" not in puzzle(server.client(), "blindsearch", difficulty=2)
    server.crash_and_restart()
    daily.append(puzzle(server.client(), "blindsearch", daily=True))
    for before, after in zip(daily, daily[1:]):
        assert (before["day"] == after["day"]) == (before["exercise"] == after["exercise"])


def start_long_review(server, client, code):
    """Returns the child, which is stopped so that it never finishes."""
    before = set(children_of(server.process.pid))
    client.ask("get_review", "job_started", match=code)
    (child,) = set(children_of(server.process.pid)) - before
    os.kill(child, signal.SIGSTOP)
    return child


def test_a_job_runs_at_low_priority_and_ends_with_its_asker(server):
    code, ada = finished_match(server, 200), server.client()
    first = start_long_review(server, ada, code)
    assert os.getpriority(os.PRIO_PROCESS, first) > os.getpriority(os.PRIO_PROCESS, 0)
    ada.send("cancel_job")
    ada.until("job_cancelled")
    wait_until(lambda: not is_running(first))

    os.kill(start_long_review(server, ada, code), signal.SIGKILL)
    assert ada.until("job_failed")[-1]["job"] == "review"

    last = start_long_review(server, ada, code)
    ada.close()
    wait_until(lambda: not is_running(last))


def test_jobs_are_limited(start_server):
    server = start_server("--limit-loopback")
    code, readers = finished_match(server, 200), [server.client() for _ in range(4)]
    children = [start_long_review(server, reader, code) for reader in readers[:3]]
    readers[3].refused("get_review", "limit_reached", match=code)

    readers[0].send("get_review", match=code)  # replaces its own job, so there is room
    readers[0].until("job_started")
    wait_until(lambda: not is_running(children[0]))
