import copy
import random
import re
import warnings
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import highwave
from highwave.pettingzoo import as_choose, env

BUSY = {"size": 7, "bombs": 3, "blocks": 3, "mirror_percent": 30}
each_game = pytest.mark.parametrize("game, settings", [("blindsearch", {}), ("laserwars", {}),
                                                       ("laserwars", BUSY)])


def steps(game, seed, **settings):
    """Yields the environment before each random move, and at the end."""
    world, dice = env(game, **settings), random.Random(seed)
    world.reset(seed=seed)
    while not world.match.over:
        yield world
        world.step(dice.choice(np.flatnonzero(world.last()[0]["action_mask"])))
    yield world


def squares(plane):
    return {f"{chr(65 + x)}{y + 1}": plane[y, x] for y, x in np.argwhere(plane)}


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


@each_game
def test_pettingzoos_own_tests(game, settings):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", ".*all zeros \\(no legal actions")  # after the end
        api_test(env(game, **settings), num_cycles=300)
        seed_test(lambda: env(game, **settings))


@each_game
def test_the_mask_is_the_legal_actions(game, settings):
    for world in steps(game, 1, **settings):
        for seat, agent in enumerate(world.possible_agents):
            mask = world.observe(agent)["action_mask"]
            allowed = [world.actions[i] for i in np.flatnonzero(mask)]
            assert sorted(allowed) == sorted(world.match.seat(seat).legal())


def test_actions_are_numbered_as_the_manual_says():
    fleets, beams = env("blindsearch").actions, env("laserwars").actions
    assert (len(fleets), len(beams)) == (225, 486)
    assert [fleets[i] for i in (1, 30, 100, 174, 175, 224)] == [
        "move battleship B1", "fire battleship A2 1", "move cruiser A1", "fire cruiser E5 2",
        "move destroyer A1", "fire destroyer E5 1"]
    assert [beams[i] for i in (1, 132, 242, 483, 484, 485)] == [
        "mirror B1 slash", "mirror A2 backslash", "remove A1", "move K11", "rotate left",
        "rotate right"]


@pytest.mark.parametrize("seed", range(3))
def test_twins_that_differ_only_in_what_is_hidden_are_observed_alike(seed):
    differing = 0
    for world in steps("blindsearch", seed):
        for seat, agent in enumerate(world.possible_agents):
            twin = copy.copy(world)
            twin.match = world.match.seat(seat).imagine()
            differing += twin.match.view(1 - seat) != world.match.view(1 - seat)
            assert same(twin.observe(agent), world.observe(agent))
    assert differing > 10


def test_blindsearchs_planes():
    for world in steps("blindsearch", 2, max_moves=120):
        seat, planes = world.match.seat(1), world.observe("player_1")["observation"]
        for i, ship in enumerate(seat.view()["fleets"][1]):
            own = {ship["at"]: ship["life"] / ship["max_life"]} if ship["afloat"] else {}
            assert squares(planes[:, :, i]) == pytest.approx(own)
            for first, sonar in (3, seat.sonar()), (9, seat.sonar(1)):
                assert np.allclose(planes[:, :, first + i].ravel() * sonar["fleets"],
                                   sonar[ship["ship"]])
            lives = {}
            for each in (each for fleet in seat.fleets() for each in fleet):
                if each.name == ship["ship"]:
                    lives.setdefault(each.at, []).append(each.life / ship["max_life"])
            assert squares(planes[:, :, 6 + i]) == pytest.approx(
                {at: np.mean(life) for at, life in lives.items()})
        assert np.allclose(planes[:, :, 12], 1 - seat.ply / 120)


def test_laserwars_planes():
    for world in steps("laserwars", 3, **BUSY):
        view, expected = world.match.view(1), [set() for _ in range(18)]
        for whose, seat in enumerate((1, 0)):
            ship = view["ships"][seat]
            if ship["alive"]:
                expected[4 * whose + "NESW".index(ship["facing"])] = {ship["at"]}
            expected[16 + whose] = set(view["beams"][seat])
        for mirror in view["mirrors"]:
            first = 8 + 2 * (1, 0, None).index(mirror["owner"])
            expected[first + (mirror["tilt"] == "backslash")].add(mirror["at"])
        expected[14:16] = set(view["bombs"]), set(view["blocks"])
        planes = world.observe("player_1")["observation"]
        assert [set(squares(planes[:, :, i])) for i in range(18)] == expected
        assert np.allclose(planes[:, :, 18], 1 - world.match.ply / 400)


def endings(world):
    """Each agent's reward, termination and truncation."""
    found = {}
    for agent in world.agent_iter():
        found[agent] = world.last()[1:4]
        world.step(None)
    return [found[agent] for agent in world.possible_agents]


def test_the_move_limit_truncates_unless_it_decides():
    *_, world = steps("blindsearch", 1, max_moves=60)
    assert endings(world) == [(0, False, True)] * 2
    for settings in {"max_moves": 60, "life_wins": True}, {"max_moves": 5000}:
        *_, world = steps("blindsearch", 1, **settings)
        assert endings(world) == [(1 if seat == world.match.winner else -1, True, False)
                                  for seat in (0, 1)]


def test_an_illegal_action_loses_and_nonsense_is_refused():
    world = env("laserwars", size=np.int64(7))
    with pytest.raises(highwave.Error, match="reset"):
        world.step(0)
    world.reset(seed=np.int64(1))
    assert world.match.log() == highwave.Match("laserwars", seed=1, size=7).log()
    for action in None, -1, 2**32:
        with pytest.raises(highwave.IllegalAction, match="from 0 to 197"):
            world.step(action)
    with pytest.warns(UserWarning, match="illegal"):
        world.step(world.actions.index("remove A1"))
    assert endings(world) == [(-1, True, False), (0, True, False)]


@each_game
def test_a_policy_sees_the_same_as_a_choose_function(game, settings):
    seen = []
    choose = as_choose(lambda observation: seen.append(observation) or 7)
    for world in steps(game, 4, max_moves=20, **settings):
        assert choose(world.match.seat(0)) == world.actions[7]
        assert same(seen[-1], copy.deepcopy(world).observe("player_0"))


def test_the_manuals_example_runs():
    manual = (Path(__file__).resolve().parents[2] / "docs/bots.md").read_text()
    [block] = [each for each in re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
               if "pettingzoo" in each]
    names = {"highwave": highwave}
    exec(block, names)
    assert names["env"].match.over
