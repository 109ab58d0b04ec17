"""BlindSearch and Laserwars for bots: matches in this process, and a client for a server.

    def choose(seat: highwave.Seat) -> str:
        return seat.random.choice(seat.legal())

    highwave.Match("laserwars", seed=1).play(choose, "easy")    # here
    highwave.run(choose)                                        # on a server
"""
import importlib
from typing import TYPE_CHECKING

from ._errors import BadArgument, Error, IllegalAction, MatchOver
from ._fleets import Fleet, Fleets, Ship
from ._level import Level
from ._library import VERSION as __version__
from ._match import Match, games
from ._net.run import run
from ._seat import Choose, Seat

__all__ = ["BadArgument", "Choose", "Error", "Fleet", "Fleets", "IllegalAction", "Level", "Match",
           "MatchOver", "Seat", "Ship", "__version__", "games", "run"]

if TYPE_CHECKING:
    from . import pettingzoo as pettingzoo  # noqa: F401
else:
    def __getattr__(name: str) -> object:
        """The extra is imported on first use, since its packages may be missing."""
        if name == "pettingzoo":
            return importlib.import_module(".pettingzoo", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
