"""highwave-bot arena, with entrants that behave and entrants that do not."""
import json
import shlex
import signal
import subprocess
import sys

import pytest

from harness import BOT, PATIENCE, ROOT, children_of, is_running, run, wait_until

ROGUE = """
import json, os, socket, sys, time
vice, _, address, _, code, _, name = sys.argv[1:]
print("I shall", vice, file=sys.stderr, flush=True)
host, port = address.split(":")
server = socket.create_connection((host, int(port)))
send = lambda **message: server.sendall(json.dumps(message).encode() + b"\\n")
send(type="hello", protocol=1, name=name)
send(type="join", match=code)
slips = {"cheat": 3, "slip": 2}.get(vice, 0)
for message in map(json.loads, server.makefile()):
    if message["type"] == "over":
        break
    if "legal" not in message:
        continue
    if vice == "crash":
        os.kill(os.getpid(), 9)
    if vice == "flood":
        server.sendall(b"x" * 70000)
    if vice in ("dawdle", "flood"):
        time.sleep(600)
    for slips in reversed(range(slips)):
        send(type="act", action="dance")
    send(type="act", action=message["legal"][0])
"""


@pytest.fixture
def rogue(tmp_path):
    (tmp_path / "rogue.py").write_text(ROGUE)
    return lambda vice: f"{vice}={shlex.join([sys.executable, str(tmp_path / 'rogue.py'), vice])}"


@pytest.fixture
def logs(tmp_path):
    return tmp_path / "logs"


def arena(logs, *arguments):
    result = run(BOT, "arena", "--json", "--logs", logs, "--jobs", 2, "--think-ms", 2, *arguments)
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout, parse_constant=pytest.fail)
    return {entrant["name"]: entrant for entrant in report["entrants"]}, report["pairs"]


def test_a_round_robin_swaps_seats_on_the_same_grid(logs):
    example = shlex.join([sys.executable, str(ROOT / "docs/examples/bot.py")])
    entrants, pairs = arena(logs, "--game", "laserwars", "--games", 2, "--set", "max_moves=6",
                            "easy", "best", f"Zoë/x={example}")
    assert len(pairs) == 3 and all(2 <= pair["median_moves"] <= 6 for pair in pairs)
    for entrant in entrants.values():
        assert entrant["wins"] + entrant["draws"] + entrant["losses"] == 4
        assert entrant["elo_interval"][0] < entrant["elo"] < entrant["elo_interval"][1]
        assert entrant["forfeits"] == 0 and 0 < entrant["mean_ms"] <= entrant["most_ms"]
    starts = [json.loads(path.read_text().splitlines()[0]) for path in logs.iterdir()]
    assert len({tuple(player["name"] for player in start["players"]) for start in starts}) == 6
    assert all(start["settings"]["grid"] == starts[0]["settings"]["grid"] for start in starts)


@pytest.mark.parametrize("vice, reason", [
    ("crash", "crashed|exited with status"),
    ("cheat", "sent 3 illegal moves"),
    ("dawdle", "took over 2000 ms"),
    ("flood", "sent more than"),
])
def test_an_offender_forfeits_and_the_run_goes_on(logs, rogue, vice, reason):
    entrants, _ = arena(logs, "--games", 2, "--move-ms", 2000, "random", rogue(vice))
    assert entrants["random"]["wins"] == entrants[vice]["forfeits"] == 2
    for log in logs.glob("*.jsonl"):
        text = log.with_suffix(".forfeit.txt").read_text()
        assert any(part in text for part in reason.split("|")) and f"I shall {vice}" in text
    assert len(list(logs.iterdir())) == 4


def test_two_illegal_moves_are_forgiven(logs, rogue):
    entrants, _ = arena(logs, "--games", 1, "--set", "max_moves=4", "random", rogue("slip"))
    assert entrants["slip"]["draws"] == 1


def test_a_gauntlet_with_a_program_that_does_not_exist(home):
    result = run(BOT, "arena", "--gauntlet", "--games", 2, "gone=./no-such-bot", "easy", "random")
    assert result.returncode == 0 and "nan" not in result.stdout and "inf" not in result.stdout
    assert result.stderr.count("gone forfeits: it exited with status 127") == 4
    notes = list((home / "data/highwave/arena").glob("*/*.forfeit.txt"))
    assert len(notes) == 4 and "no-such-bot" in notes[0].read_text()


@pytest.mark.parametrize("grid", sorted((ROOT / "client/grids").iterdir()), ids=lambda g: g.stem)
def test_a_sample_grid_cannot_be_won_at_once(logs, grid):
    entrants, _ = arena(logs, "--game", "laserwars", "--grid", grid, "--set", "max_moves=3",
                        "--games", 1, "best", f"other={shlex.quote(BOT)} --lookahead 3")
    assert entrants["best"]["draws"] == 1


def test_an_interrupt_leaves_no_process(logs):
    process = subprocess.Popen([BOT, "arena", "--logs", logs, "--jobs", "1", "easy",
                                "asleep=sleep 600; :"], stderr=subprocess.PIPE, text=True)
    wait_until(lambda: len(children_of(process.pid)) == 3)
    children = children_of(process.pid)
    process.send_signal(signal.SIGINT)
    assert "interrupted after 0 of 10" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 1 and not any(map(is_running, children))
