"""highwave-bot arena, with entrants that behave and entrants that do not."""
import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

from harness import (BOT, CLIENT, PATIENCE, ROOT, children_of, is_running, output_of, read_log, run,
                     wait_until)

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
    if vice == "babble":
        print("x" * 3_000_000, "and that is all", file=sys.stderr, flush=True)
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


def courses_in(logs):
    """By match: all that happened in it."""
    return [read_log(log)[1:] for log in sorted(logs.glob("*.jsonl"))]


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
    starts = [json.loads(path.read_text().splitlines()[0]) for path in logs.glob("*.jsonl")]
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
        *_, over = read_log(log)
        assert over["reason"] == "forfeit" and re.search(reason, over["cause"])
        assert over["cause"] in run(CLIENT, "replay", log, "--verify").stdout
        errors = log.with_suffix(f".stderr{1 - over['winner']}.txt")
        assert errors.read_text().startswith(f"I shall {vice}")
    listing = run(CLIENT, "replay", logs).stdout
    assert listing.count("(forfeit)") == 2 and listing.index("0001-") < listing.index("0002-")


def test_a_flood_of_standard_error_blocks_nothing_and_its_end_is_kept(logs, rogue):
    entrants, _ = arena(logs, "--games", 1, "--set", "max_moves=4", "random", rogue("babble"))
    (errors,) = (path.read_text() for path in logs.glob("*.stderr?.txt"))
    assert entrants["babble"]["draws"] == 1 and 1 << 20 <= len(errors) < (1 << 20) + 100
    assert errors.startswith("[what came before") and errors.endswith("and that is all\n")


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
    wait_until(lambda: len(children_of(process.pid)) == 5)  # the server, and two with guards
    children = children_of(process.pid)
    process.send_signal(signal.SIGINT)
    assert "interrupted after 0 of 10" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 1 and not any(map(is_running, children))


def test_matches_are_numbered_and_seated_as_in_0_1(logs):
    arena(logs, "--games", 3, "--set", "max_moves=2", "random", "easy", "greedy")
    pairs = [("random", "easy"), ("random", "greedy"), ("easy", "greedy")]
    order = pairs + [pair[::-1] for pair in pairs] + pairs
    assert [log.stem[:-7] for log in sorted(logs.glob("*.jsonl"))] == [
        f"{number:04}-{first}-vs-{second}" for number, (first, second) in enumerate(order, 1)]


def test_an_interrupt_keeps_half_a_round_and_continuing_plays_it_again(logs, tmp_path, start):
    gate = f"mkdir {tmp_path}/once || [ -e {tmp_path}/up ] || {{ >{tmp_path}/up; sleep 600; }}"
    plan = ["--jobs", 1, "--games", 2, "--think-ms", 2, "--set", "max_moves=2", "random",
            f"gated={gate}; {shlex.quote(BOT)} --level random"]
    process = start(BOT, "arena", "--json", "--logs", logs, *plan)
    wait_until((tmp_path / "up").exists)
    process.send_signal(signal.SIGINT)
    report, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1 and errors.endswith(": interrupted after 1 of 2 matches\n")
    assert json.loads(report)["pairs"][0]["draws"] == len(courses_in(logs)) == 1
    assert arena(logs, "--continue", logs, *plan)[1][0]["draws"] == len(courses_in(logs)) == 2


def test_runs_that_start_together_may_share_a_folder(logs, start):
    runs = [start(BOT, "arena", "--logs", logs, "--games", 1, "--set", "max_moves=2", "random",
                  "easy") for _ in range(4)]
    assert all("The logs are in" in output_of(each) for each in runs) and len(courses_in(logs)) == 4


def descendants_of(pid):
    return [each for child in children_of(pid) for each in (child, *descendants_of(child))]


def test_after_a_kill_nothing_is_left_however_stubborn(logs, tmp_path, start):
    stubborn = f"trap '' HUP INT TERM; (sleep 600 & sleep 600 & >{tmp_path}/up; wait) & wait; :"
    process = start(BOT, "arena", "--logs", logs, "--jobs", 1,
                    f"own-group=exec timeout 600 {shlex.quote(BOT)}", f"stubborn={stubborn}")
    wait_until((tmp_path / "up").exists)
    family = descendants_of(process.pid)
    assert len(family) >= 9
    process.kill()
    wait_until(lambda: not any(map(is_running, family)))


def test_a_seed_repeats_the_deals_and_hides_one_until_both_its_matches_are_over(logs, tmp_path):
    spy = f"spy=ls {logs} >&2; {shlex.quote(BOT)} --level random --seed 1"
    for folder, seed in (logs, 7), (tmp_path / "again", 7), (tmp_path / "other", 8):
        arena(folder, "--games", 4, "--jobs", 1, "--set", "max_moves=6", "--seed", seed,
              "random", spy)
    deals = [course[0]["view"] for course in courses_in(logs)]
    assert deals[0] == deals[1] != deals[2] == deals[3]
    assert courses_in(tmp_path / "again") == courses_in(logs)
    assert courses_in(tmp_path / "other")[0][0]["view"] not in deals
    seen = [set(re.findall(r"^\d+", path.read_text(), re.M))
            for path in sorted(logs.glob("*.stderr?.txt"))]
    assert seen == [set(), set(), {"0001", "0002"}, {"0001", "0002"}]


def test_only_the_host_may_fix_a_deal_or_declare_a_forfeit(server):
    host_key = (server.data / "host.key").read_text().strip()
    ada, bob = players = server.client("ada"), server.client("bob")
    for client, name in zip(players, ("ada", "bob")):
        client.ask("add_player", "player_added", name=name, key=name * 12)
        client.ask("sign_in", "signed_in", name=name, key=name * 12)
    for key in {}, {"host_key": "0" * 32}:
        ada.refused("create", "unauthorized", game="blindsearch", seed="a tell-tale", **key)
    seated = ada.ask("create", "seated", game="blindsearch", seat=0, seed="a tell-tale",
                     host_key=host_key)
    server.crash_and_restart()
    bob = server.client("bob")
    bob.ask("sign_in", "signed_in", name="bob", key="bob" * 12)
    bob.ask("join", "seated", match=seated["match"])
    assert bob.expect("start")["rated"] is False

    host = server.client("host")
    ruling = {"match": seated["match"], "winner": 1, "forfeit": "fell asleep"}
    host.refused("end_match", "unauthorized", host_key="0" * 32, **ruling)
    host.refused("end_match", "bad_request", host_key=host_key, **ruling | {"winner": None})
    host.ask("end_match", "match_ended", host_key=host_key, **ruling)
    server.crash_and_restart()
    over = server.client().log_of(seated["match"])[-1]
    assert (over["winner"], over["reason"], over["cause"]) == (1, "forfeit", "fell asleep")
    for path in server.log, *server.data.iterdir():
        assert b"tell-tale" not in path.read_bytes()


def test_a_broken_run_goes_on_to_the_result_of_an_unbroken_one(logs, tmp_path, start):
    """The gate lets only the first two rounds through, until the test opens it."""
    gate = f"until [ -e {tmp_path}/open ] || [ ! -e {logs}/0004-*.jsonl ]; do sleep 0.05; done"
    plan = ["--games", 5, "--seed", 3, "--set", "max_moves=40", "--think-ms", 2, "greedy",
            f"gated={gate}; {shlex.quote(BOT)} --level random --seed 1"]
    journal = logs / "journal.txt"
    process = start(BOT, "arena", "--logs", logs, "--jobs", 1, *plan)
    wait_until(lambda: journal.exists() and journal.read_text().count("matches") == 2)
    assert "still running" in run(BOT, "arena", "--continue", logs, *plan).stderr
    process.kill()
    process.wait()
    os.truncate(journal, journal.stat().st_size - 9)
    (tmp_path / "open").touch()

    for change, named in (["--seed", 4], "--seed"), (["--set", "max_moves=41"], "max_moves"), \
            (["easy"], "entrants"), (["--games", 6], "games"):
        refusal = run(BOT, "arena", "--continue", logs, *plan, *change)
        assert refusal.returncode == 1 and named in refusal.stderr and not refusal.stdout
    _, unbroken = arena(tmp_path / "unbroken", *plan)
    for _ in range(2):  # a finished run only prints its result
        assert arena(logs, "--continue", logs, *plan)[1] == unbroken
        assert courses_in(logs) == courses_in(tmp_path / "unbroken")


def test_under_nohup_a_hangup_changes_nothing(logs, tmp_path, start):
    gate = f"touch {tmp_path}/up; until [ -e {tmp_path}/open ]; do sleep 0.05; done"
    process = start("nohup", BOT, "arena", "--logs", logs, "--games", 2, "--set", "max_moves=2",
                    "random", f"gated={gate}; {shlex.quote(BOT)} --level random", process_group=0)
    wait_until((tmp_path / "up").exists)
    os.killpg(process.pid, signal.SIGHUP)
    (tmp_path / "open").touch()
    assert re.search(r"gated +0 +2 +0", output_of(process))


def test_the_sprt_stops_once_the_stronger_is_clear(logs):
    plan = "--sprt", "--elo0", -200, "--elo1", 200, "--seed", 1, "random", "greedy"
    report = json.loads(run(BOT, "arena", "--json", "--logs", logs, *plan).stdout)["sprt"]
    assert report["accepted"] == "H0" and report["llr"] <= report["bounds"][0]
    assert report["pentanomial"] == [3, 0, 0, 0, 0] and len(courses_in(logs)) == 6
    assert "greedy is stronger" in run(BOT, "arena", "--continue", logs, *plan).stdout
