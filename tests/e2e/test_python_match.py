"""The Python package with no server."""
import copy
import json
import pickle
import random
import sys

import pytest

from harness import CLIENT, ROOT, check_schema, run
from package import environment, highwave, tracker

Match, Ship = highwave.Match, highwave.Ship
SPAWNS = {"size": 7, "mirror_percent": 50, "bomb_percent": 20}
both_games = pytest.mark.parametrize("game, settings",
                                     [("blindsearch", {}), ("laserwars", SPAWNS)])


def at_random(seat):
    return seat.random.choice(seat.legal())


def advance(match, moves, seed=1):
    dice = random.Random(seed)
    while match.ply < moves and not match.over:
        match.act(dice.choice(match.legal()))
    return match


def fleet_in(view, seat):
    return tuple(Ship(ship["ship"], ship["at"], ship["life"])
                 for ship in view["fleets"][seat] if ship["afloat"])


@both_games
def test_a_match_is_told_as_the_server_tells_it(server, game, settings):
    """A live match is replayed here from its log, and each seat's stream compared."""
    players, dice = server.match(game, settings={**settings, "max_moves": 12}), random.Random(3)
    told = [[each.state] for each in players]
    while (turn := told[0][-1]["turn"]) is not None:
        players[turn].send("act", action=dice.choice(told[turn][-1]["legal"]))
        for seat, each in enumerate(players):
            told[seat].append(each.expect("state"))
    over = players[0].expect("over")
    log = "\n".join(map(json.dumps, players[0].log_of(players[0].code)))
    for ply in range(len(told[0])):
        match = Match.from_log(log, ply)
        assert [match.seat(0).state, match.seat(1).state] == [told[0][ply], told[1][ply]]
        assert [match.view(0), match.view(1)] == [told[0][ply]["view"], told[1][ply]["view"]]
        assert match.over or match.legal() == told[match.turn][ply]["legal"]
    assert (match.turn, match.winner, match.reason) == (None, over["winner"], over["reason"])
    assert match.legal() == [] and match.settings == players[0].start["settings"]


@both_games
def test_a_log_passes_the_clients_check(tmp_path, game, settings):
    match = Match(game, seed=2, **settings)
    assert match.play("easy", at_random) == match.winner == 0
    for line in match.log().splitlines():
        check_schema("reply", json.loads(line))
    (tmp_path / "log").write_text(match.log())
    assert run(CLIENT, "replay", tmp_path / "log", "--verify").returncode == 0
    indented = json.dumps([json.loads(line) for line in match.log().splitlines()], indent=1)
    assert Match.from_log("\ufeff" + indented.replace("\n", "\r\n")).log() == match.log()


@both_games
@pytest.mark.parametrize("clone", [Match.copy, copy.copy, copy.deepcopy,
                                   lambda match: pickle.loads(pickle.dumps(match))])
def test_a_copy_is_separate_and_has_the_same_future(game, settings, clone):
    match = advance(Match(game, seed=5, **settings), 4)
    twin, before = clone(match), match.log()
    advance(twin, 30)
    assert match.log() == before and twin.ply > 4
    assert advance(match, 30).log() == twin.log()


@pytest.mark.parametrize("game", highwave.games())
def test_every_level_repeats_itself_for_a_seed(game):
    def log(level, seed):
        match = Match(game, seed=seed, max_moves=10)
        match.play(level, level)
        return match.log()
    for name in highwave.games()[game]["levels"]:
        level = highwave.Level(name, think_ms=3)
        assert log(level, 1) == log(level, 1) != log(level, 2)


def test_keywords_are_the_servers_settings(server):
    for game in server.client().ask("list_games", "games")["games"]:
        for setting in game["settings"]:
            if setting["kind"] != "start":
                assert Match(game["name"]).settings[setting["name"]] == setting["default"]
    grid = json.loads((ROOT / "client/grids/duel.json").read_text())
    assert Match("LaserWars", grid=grid).view(None)["ships"][0]["at"] == grid["ships"][0]["at"]
    assert "at" not in json.dumps(Match("blindsearch").view(None)).replace("afloat", "").replace(
        "battleship", "")


@pytest.mark.parametrize("call, kind, words", [
    (lambda: Match("chess"), highwave.BadArgument, "the games are blindsearch, laserwars"),
    (lambda: Match("laserwars", sise=7), highwave.BadArgument, "no setting 'sise'"),
    (lambda: Match("laserwars", size=2**70), highwave.BadArgument, "too large"),
    (lambda: Match("laserwars", size="7"), highwave.BadArgument, "from 5 to 26"),
    (lambda: Match("laserwars", seed="7"), TypeError, "integer"),
    (lambda: Match("blindsearch").view(3), highwave.BadArgument, "0 or 1"),
    (lambda: Match("blindsearch").seat(2**32), highwave.BadArgument, "0 or 1"),
    (lambda: Match("laserwars").act(None), TypeError, "must be a str"),
    (lambda: Match("laserwars").act("rotate left\0!"), highwave.BadArgument, "NUL"),
    (lambda: Match("laserwars").act("move \ud800"), highwave.IllegalAction, "not a square"),
    (lambda: advance(Match("blindsearch", max_moves=2), 2).act("x"), highwave.MatchOver, "over"),
    (lambda: Match("laserwars").play("greedy", "easy"), highwave.BadArgument, "no level"),
    (lambda: Match("laserwars").play(lambda _: "x", "easy"), highwave.IllegalAction, "chose 'x'"),
    (lambda: Match("laserwars").seat(0).fleets(), highwave.BadArgument, "no fleets"),
    (lambda: Match("blindsearch").seat(0).sample_fleets(-1), highwave.BadArgument, "negative"),
    (lambda: Match.from_log('{"a":' * 100000), highwave.BadArgument, "not the text of a log"),
    (lambda: Match.from_log(b"{}"), TypeError, "as a str"),
    (lambda: Match("laserwars").seat(0).preview("move Z9"), highwave.IllegalAction, "off the grid"),
    (lambda: Match("blindsearch").seat(0).imagine(["A1"]), highwave.BadArgument, "Ship"),
    (lambda: Match.from_log("match.jsonl"), highwave.BadArgument, "not the text of a log"),
    (lambda: Match.from_log(Match("laserwars").log(), 3), highwave.BadArgument, "ends at ply 0"),
])
def test_a_bad_call_says_what_is_wrong(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


@pytest.mark.parametrize("seed", range(3))
def test_each_possible_fleet_gives_a_match_that_the_seat_cannot_tell_from_the_real_one(seed):
    match, level = Match("blindsearch", seed=seed), highwave.Level("medium")
    assert len(match.seat(0).fleets()) == 25 * 24 * 23
    while not match.over:
        match.act(level(match.seat(match.turn)))
        seat, enemy = match.seat(seed % 2), 1 - seed % 2
        real, fleets = fleet_in(match.view(enemy), enemy), seat.fleets()
        assert real in fleets and len(set(fleets)) == len(fleets) == seat.sonar()["fleets"]
        for fleet in [real, *seat.sample_fleets(2)]:
            world = seat.imagine(fleet)
            twin = world.seat(seat.number)
            assert fleet_in(world.view(enemy), enemy) == fleet
            assert (twin.state, twin.events()) == (seat.state, seat.events())
    assert match.seat(enemy).fleets(enemy) == fleets
    with pytest.raises(highwave.BadArgument, match="rule that fleet out"):
        seat.imagine(Match("blindsearch").seat(0).fleets()[0])


def test_threats_and_previews_agree_with_playing():
    match, found = Match("laserwars", seed=4, size=6, bombs=2), 0
    while not match.over:
        seat, wins = match.seat(match.turn), set()
        imagined, other = seat.imagine(), 1 - seat.number
        for action in seat.legal():
            (world := imagined.copy()).act(action)
            wins |= {action} if world.winner == seat.number else set()
        assert wins == set(seat.threats(other)) == set(match.seat(other).threats())
        found += len(wins)
        preview = seat.preview(highwave.Level("easy")(seat))
        assert (match.act(preview["action"]), match.view(0)) == (preview["events"], preview["view"])
    assert found


def test_the_tracking_example_beats_greedy():
    wins = 0
    for seed in range(60):
        players = [tracker.choose, "greedy"][::-1 if seed % 2 else 1]
        wins += Match("blindsearch", seed=seed).play(*players) == seed % 2
    assert wins >= 36


def test_what_is_missing_at_import_is_named(tmp_path):
    library = (ROOT / environment()["HIGHWAVE_LIBRARY"]).read_bytes()
    (tmp_path / "needy.so").write_bytes(library.replace(b"libjansson.so.4", b"libjansson.so.X"))
    for name, advice in ("needy.so", "libjansson4"), ("absent.so", "make library"):
        env = environment(HIGHWAVE_LIBRARY=str(tmp_path / name))
        assert advice in run(sys.executable, "-c", "import highwave", env=env).stderr
    result = run(sys.executable, "-S", "-c", "import highwave; highwave.pettingzoo",
                 env=environment())
    assert "pip install pettingzoo" in result.stderr
