"""Both games as PettingZoo AEC environments.

The agents are player_0 and player_1, by seat. The only rewards are 1 for a win and -1 for a loss.
The move limit truncates an episode, unless `life_wins` makes it decide the match. An action that
the mask rules out ends the episode with -1 for that agent.

Actions come in blocks, each with a number for every square: A1, B1 and so on, row by row.

    BlindSearch  the battleship's move, and its shots of power 1, 2 and 3; the cruiser's move, 1
                 and 2; the destroyer's move and 1. That makes 225.
    Laserwars    mirror slash, mirror backslash, remove, move; and then just two more, rotate left
                 and right. That makes 4 * size * size + 2.

An observation is a dict of `action_mask` (int8, all 0 for an agent that is not to move) and
`observation` (float32 from 0 to 1, by row, column and plane). It is made from what the agent's seat
knows, and holds nothing hidden.

BlindSearch's planes come in threes, for the battleship, cruiser and destroyer:

    0-2    your ship's share of its full life, on its square
    3-5    the share of the possible fleets that have the enemy's ship on that square
    6-8    that ship's mean share of its full life, if it is there
    9-11   the same as 3-5 for your own ship, as the enemy can work it out
    12     everywhere, the share of `max_moves` that is left

Laserwars' planes have 1 on each square with:

    0-3, 4-7            your ship, and the enemy's, facing north, east, south and west
    8-9, 10-11, 12-13   your mirrors, the enemy's and the blue ones: slash, then backslash
    14, 15              a bomb, a block
    16, 17              your beam, the enemy's
    18                  (everywhere, the share of `max_moves` that is left)
"""
from __future__ import annotations

import ctypes
import json
import operator
import random
import warnings
from typing import Any, Callable

from . import _library as lib
from ._errors import BadArgument, Error, IllegalAction
from ._match import Match
from ._seat import Choose, Seat

try:
    import numpy as np
    from gymnasium.spaces import Box, Dict, Discrete
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError(f"highwave.pettingzoo needs PettingZoo ({error}). Install it with "
                      "`pip install pettingzoo`.") from None

__all__ = ["Env", "as_choose", "env"]

AGENTS = ("player_0", "player_1")
Observation = dict[str, Any]


def spaces_of(match: Match) -> tuple[tuple[int, int, int], int]:
    """The shape of an observation, and the number of actions."""
    spaces = lib.Spaces()
    lib.match_spaces(match._handle, spaces)
    return (spaces.rows, spaces.columns, spaces.planes), spaces.actions


def observe(match: Match, seat: int, shape: tuple[int, int, int], actions: int) -> Observation:
    count = shape[0] * shape[1] * shape[2]
    values, mask = (ctypes.c_float * count)(), (ctypes.c_int8 * actions)()
    lib.match_observe(match._handle, seat, values, count, mask, actions)
    return {"observation": np.ndarray(shape, np.float32, values),
            "action_mask": np.ndarray(actions, np.int8, mask)}


class Env(AECEnv):
    """`actions` has the text of each action, by number, and `match` is the episode's Match.

    So a Level's move is env.actions.index(level(env.match.seat(1))).
    """

    metadata = {"render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, game: str, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise BadArgument(f"render_mode is 'ansi' or 'human', not {render_mode!r}")
        self.match = Match(game, 0, **settings)
        self.metadata = {**self.metadata, "name": f"highwave_{self.match.game}_v0"}
        self.render_mode, self._settings, self._seeds = render_mode, settings, random.Random()
        self._shape, count = spaces_of(self.match)
        self.actions = [lib.match_action_name(self.match._handle, i) for i in range(count)]
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: Discrete(count) for agent in AGENTS}
        self.observation_spaces = {
            agent: Dict({"observation": Box(0, 1, self._shape, np.float32),
                         "action_mask": Box(0, 1, (count,), np.int8)}) for agent in AGENTS}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """A seed gives the same match as in Match(), and decides those of later resets too."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(operator.index(seed))
        self.match = Match(self.match.game, seed, **self._settings)
        self.agents, self.agent_selection = list(AGENTS), AGENTS[0]
        self.rewards = dict.fromkeys(AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> Observation:
        return observe(self.match, AGENTS.index(agent), self._shape, len(self.actions))

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise Error("no episode is running; call reset() first")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= (number := operator.index(action)) < len(self.actions):
            raise IllegalAction(f"an action is a number from 0 to {len(self.actions) - 1}, "
                                f"not {action!r}")
        self.agent_selection = AGENTS[agent == AGENTS[0]]
        try:
            lib.match_act_number(self.match._handle, number)
        except IllegalAction as error:
            warnings.warn(f"{agent} loses by an illegal action; use the action_mask", stacklevel=2)
            self.infos[agent] = {"illegal_action": f"{self.actions[number]}: {error}"}
            self._end({agent: -1}, self.terminations)
            return
        self.match._update()
        if self.match.over:
            winner = self.match.winner
            # With life_wins the limit decides the match, so nothing is cut short.
            is_cut = self.match.reason == "move_limit" and not self._settings.get("life_wins")
            self._end({} if winner is None else {AGENTS[winner]: 1, AGENTS[1 - winner]: -1},
                      self.truncations if is_cut else self.terminations)
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: dict[str, int], flags: dict[str, bool]) -> None:
        self.rewards.update(rewards)
        flags.update(dict.fromkeys(AGENTS, True))
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The newest state as a watcher is sent it. `highwave replay` draws a match's log()."""
        state = lib.match_stream(self.match._handle, lib.WATCHER, self.match.ply).splitlines()
        text = next(line for line in state if json.loads(line)["type"] == "state")
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def env(game: str, render_mode: str | None = None, **settings: Any) -> Env:
    """An environment for that game, with its settings as keywords."""
    return Env(game, render_mode, **settings)


def as_choose(policy: Callable[[Observation], int]) -> Choose:
    """Turns a function from an observation to an action's number into one for run() and play()."""
    def choose(seat: Seat) -> str:
        match = seat.imagine()  # an observation does not depend on the fleet that is guessed
        number = operator.index(policy(observe(match, seat.number, *spaces_of(match))))
        return lib.match_action_name(match._handle, number if abs(number) < 2**31 else -1)
    return choose
