from __future__ import annotations

from dataclasses import dataclass

from . import _library as lib
from ._seat import Seat


@dataclass(frozen=True)
class Level:
    """A built-in player, as a `choose` function. It knows only what its seat knows.

    The options are those of highwave-bot, but thinking is counted in work, about a millisecond's
    worth for each of `think_ms`. So its moves follow from `seed`, or without one from the match's.
    """

    name: str = "best"
    think_ms: int | None = None
    lookahead: int | None = None
    skill: int | None = None
    seed: int | None = None

    def __call__(self, seat: Seat) -> str:
        if not isinstance(seat, Seat):
            raise TypeError("a Level takes a Seat, such as match.seat(match.turn)")
        options = {"level": self.name, "think_ms": self.think_ms, "lookahead": self.lookahead,
                   "skill": self.skill}
        return seat._ask_bot(lib.as_json(options), self.seed)
