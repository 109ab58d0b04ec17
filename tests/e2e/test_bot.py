"""highwave-bot as a player and a reviewer, and the example bot."""
import json
import socket
import subprocess
import sys

import pytest

from harness import BOT, PATIENCE, ROOT, move, output_of, run

EXAMPLE = ROOT / "docs/examples/bot.py"
GAMES = ["blindsearch", "laserwars"]


def test_two_bots_play_a_series_by_game(server, start):
    bots = [start(BOT, "--connect", server.address, "--game", "laserwars", "--games", 3,
                  "--level", level, "--name", level, "--seed", 1) for level in ("easy", "random")]
    easy, random = (output_of(bot).splitlines() for bot in bots)
    assert len(easy) == 3 and all("random after" in line for line in easy)
    assert [line.split(":")[0] for line in easy] == [line.split(":")[0] for line in random]


@pytest.mark.parametrize("game", GAMES)
def test_the_example_plays(server, start, game):
    human = server.open_match(game, "ada", seat=0, max_moves=10)
    example = start(sys.executable, EXAMPLE, "--connect", server.address, "--match", human.code)
    over = human.play_out()
    assert over["reason"] in ("move_limit", "destroyed")
    assert f"winner: {over['winner']}" in output_of(example)
    assert len(EXAMPLE.read_text().splitlines()) < 50


def test_it_comes_back_after_a_restart_with_its_password(start_server, start, tmp_path):
    password = tmp_path / "password"
    password.write_text("sesame\n")
    server = start_server("--password-file", password)
    human = server.client(password="sesame")
    seated = human.ask("create", "seated", game="blindsearch", seat=0, settings={"max_moves": 6})
    call = (BOT, "--connect", server.address, "--match", human.code.lower(), "--think-ms", 2)
    assert run(*call).returncode == 1
    bot = start(*call, "--password-file", password)
    assert human.expect("start")["players"][1]["bot"]
    human.ask("act", "state", action=human.until("state")[-1]["legal"][0])
    human.expect("state")  # it has moved, so it has read its token
    server.crash_and_restart()
    human = server.client(password="sesame")
    human.resume(seated)
    assert human.play_out()["reason"] == "move_limit"
    assert "drew with ada after 6 moves" in output_of(bot)


def test_the_clock_cuts_a_long_think_short(server, start):
    human = server.open_match("laserwars", "ada", move_seconds=2)
    start(BOT, "--connect", server.address, "--match", human.code, "--think-ms", 60000)
    human.until("state")
    assert "action" in human.expect("state")


@pytest.fixture
def tell_bot(server, start):
    """tell_bot(think_ms, *more) is the server of a --stdio bot that has the first move."""
    first, _ = server.match("laserwars")
    ours, its = socket.socketpair()
    ours.settimeout(PATIENCE)

    def tell(think_ms, *more):
        messages = ({"type": "welcome"}, first.seated, first.start, first.state, *more)
        ours.sendall(lines_of(messages).encode())
        bot = start(BOT, "--stdio", "--match", first.code, "--think-ms", think_ms, stdin=its)
        with ours, ours.makefile() as lines:
            return bot, [json.loads(next(lines))["type"] for _ in range(4 if more else 2)]
    with its:
        yield tell


def test_a_servers_bot_stops_thinking_when_the_server_goes(tell_bot):
    bot, said = tell_bot(60000)
    assert said == ["hello", "join"] and bot.wait(PATIENCE / 2) == 0
    assert bot.stderr.read() == ""


def test_an_offer_made_while_it_thinks_is_answered_before_its_move(tell_bot):
    _, said = tell_bot(2, {"type": "draw_offered", "seat": 1})
    assert said == ["hello", "join", "answer_draw", "act"]


@pytest.mark.parametrize("arguments, cause", [
    ("", "--connect"),
    ("--connect 127.0.0.1", "--match CODE or --game"),
    ("--connect 127.0.0.1 --game chess", "laserwars"),
    ("--connect 127.0.0.1 --game laserwars --level greedy", "random, easy"),
    ("--connect 127.0.0.1 --match ABCDEF --level grand", "no level 'grand'"),
    ("--connect 127.0.0.1 --match ABCDEF --games 2", "--games needs --game"),
    ("--connect 127.0.0.1 --game laserwars --seed x", "--seed"),
    ("review", "LOG"),
    ("puzzles", "--game"),
    ("puzzles --game chess", "chess"),
    ("puzzles --game laserwars --moves 4", "--moves"),
    ("puzzles --game laserwars --seed x", "--seed"),
    ("arena easy", "ENTRANT ENTRANT"),
    ("arena easy easy", "two entrants"),
    ("arena easy ./bot", "NAME=COMMAND"),
    ("arena easy x=", "no command"),
    ("arena easy best hard --sprt", "two entrants"),
    ("arena easy best --sprt --alpha 5", "--alpha"),
    ("arena easy best --elo1 5", "need --sprt"),
    ("serve --connect localhost easy", "--game"),
    ("arena easy best --set size=9", "size"),
])
def test_a_wrong_call_names_its_cause(arguments, cause):
    result = run(BOT, *arguments.split())
    assert result.returncode == 2 and cause in result.stderr


def test_an_unknown_match_is_a_failure(server):
    result = run(BOT, "--connect", server.address, "--match", "NOSUCH")
    assert result.returncode == 1 and "match" in result.stderr


def lines_of(messages):
    return "".join(json.dumps(message) + "\n" for message in messages)


@pytest.mark.parametrize("game", GAMES)
def test_review_and_hint(server, start, tmp_path, game):
    human = server.open_match(game, "ada", seat=0, max_moves=4)
    start(BOT, "--connect", server.address, "--match", human.code, "--level", "random")
    stream = human.until("state")
    hint = json.loads(run(BOT, "review", "-", "--hint", "--think-ms", 2,
                          input=lines_of(stream)).stdout)
    assert hint["action"] in human.state["legal"] and 0 <= hint["chance"] <= 1 and hint["reason"]

    human.play_out()
    log = human.log_of(human.code)
    actions = [state["action"] for state in log if "action" in state]
    result = run(BOT, "review", "-", "--json", "--think-ms", 2, input=lines_of(log))
    *moves, summary = map(json.loads, result.stdout.splitlines())
    assert [(line["ply"], line["seat"], line["action"]) for line in moves] == [
        (i + 1, i % 2, action) for i, action in enumerate(actions)]
    assert all(bool(line.get("reason")) == (line["best"] != line["action"]) for line in moves)
    assert summary["type"] == "summary" and "turning_point" in summary

    path = tmp_path / "log.jsonl"
    path.write_text("\ufeff" + lines_of(log), newline="\r\n")
    table = run(BOT, "review", path, "--think-ms", 2).stdout
    assert "ada (seat 0)" in table and all(action in table for action in actions)

    with open("/dev/full", "w") as full:
        unwritten = subprocess.run([BOT, "review", "-"], input=lines_of(log[:2]), text=True,
                                   stdout=full, stderr=subprocess.PIPE, timeout=PATIENCE)
    assert unwritten.returncode == 1 and "cannot write" in unwritten.stderr

    log[2]["action"] = "dance"
    result = run(BOT, "review", "-", "--think-ms", 2, input=lines_of(log))
    assert result.returncode == 1 and "line 3" in result.stderr


def test_a_printed_puzzle_can_be_played_to_its_win(server):
    command = (BOT, "puzzles", "--game", "laserwars", "--count", 3, "--seed", 1)
    lines = run(*command).stdout.splitlines()
    assert len(set(lines)) == 3 and lines == run(*command).stdout.splitlines()
    puzzle = json.loads(lines[0])
    seats = server.match("laserwars", settings=puzzle["settings"] | {"grid": puzzle["grid"]})
    step = puzzle["exercise"]["answers"][puzzle["solution"]]
    for action in (puzzle["solution"], step["reply"], *list(step["answers"])[:1]):
        move(seats, action)
    assert puzzle["moves"] == 2 and seats[0].until("over")[-1]["winner"] == 0


def test_it_follows_a_server_that_was_restored_from_a_backup(server, start, tmp_path):
    ada = server.client()
    code = ada.ask("create", "seated", game="blindsearch", seat=0)["match"]
    seated = ada.seated
    bot = start(BOT, "--connect", server.address, "--match", code, "--level", "medium",
                "--think-ms", 5)
    for ply in (0, 2, 4):
        while "legal" not in ada.until("state")[-1]:
            pass
        if ply == 2:
            server.back_up(tmp_path / "copy.db")
        ada.ask("act", "state", action=ada.state["legal"][0])
    server.restore(tmp_path / "copy.db")
    (ada := server.client()).resume(seated)
    assert ada.play_out()["reason"] in ("destroyed", "move_limit")
    assert code in output_of(bot)
