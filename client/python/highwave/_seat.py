"""One seat's knowledge, made from its stream alone, whether that comes from a Match or a server."""
from __future__ import annotations

import ctypes
import json
import random
import threading
import time
from typing import TYPE_CHECKING, Any, Callable

from . import _library as lib
from ._errors import BadArgument
from ._fleets import FLEET_SIZE, Fleet, Fleets, pack

if TYPE_CHECKING:
    from ._match import Match

Json = dict[str, Any]


class Seat:
    """All that one seat has been told of its match. It is the same object on each of its turns.

    `number`, `game`, `settings` and `players` say where it sits.
    `state` is the newest state as on the wire, and seat["legal"] is short for seat.state["legal"].
    `memory` is yours, for the length of the match, and `random` follows the match's seed.
    """

    def __init__(self, number: int, seed: str) -> None:
        self.number = number
        self.game = ""
        self.settings: Json = {}
        self.players: list[Json] = []
        self.state: Json = {}
        self.memory: dict[Any, Any] = {}
        self.random = random.Random(seed)
        self._events: list[Json] = []
        self._deadline: float | None = None
        self._unread: list[str] = []  # the library is told only once it is needed
        self._stream = lib.Handle(lib.stream_new(), lib.stream_free)
        self._bots: dict[object, lib.Handle] = {}
        self._lock = threading.Lock()

    def __getitem__(self, key: str) -> Any:
        return self.state[key]

    def __repr__(self) -> str:
        return f"<Seat {self.number} of {self.game} at ply {self.ply}>"

    @property
    def ply(self) -> int:
        """The moves that have been made."""
        return int(self.state["ply"])

    @property
    def ms_left(self) -> int | None:
        """The time that now remains for this move, or None with no clock."""
        if self._deadline is None:
            return None
        return max(0, round((self._deadline - time.monotonic()) * 1000))

    def legal(self) -> list[str]:
        """Every action that it may play now; none unless it is to move."""
        return list(self.state.get("legal", ()))

    def view(self) -> Json:
        view: Json = self.state["view"]
        return view

    def events(self) -> list[Json]:
        """Those of the whole match, oldest first."""
        return list(self._events)

    def fleets(self, seat: int | None = None) -> Fleets:
        """BlindSearch: every fleet that the enemy can still have, as a tuple of its Ships afloat.

        With this seat's own number, they are the fleets that the enemy must allow it.
        """
        whose = 1 - self.number if seat is None else lib.as_seat(seat)
        room = ctypes.create_string_buffer(lib.FLEETS_MAX * FLEET_SIZE)
        with self._lock:
            count = lib.stream_fleets(self._told(), whose, room, lib.FLEETS_MAX)
        return Fleets(ctypes.string_at(room, count * FLEET_SIZE))

    def sample_fleets(self, count: int) -> list[Fleet]:
        """That many of the enemy's possible fleets, at random; or all, if there are no more."""
        if count < 0:
            raise BadArgument("a count cannot be negative")
        fleets = self.fleets()
        return self.random.sample(fleets, min(count, len(fleets)))

    def sonar(self, seat: int | None = None) -> Json:
        """BlindSearch: how many of fleets(seat) have each ship on each square."""
        return self._query(ask="sonar", seat=1 - self.number if seat is None else seat)

    def preview(self, action: str, threats: bool = False) -> Json:
        """Laserwars: the `events` and `view` if the seat to move did that."""
        return self._query(ask="preview", action=action, threats=threats)

    def threats(self, seat: int | None = None) -> list[str]:
        """Laserwars: the actions with which the enemy, were it to move now, would win at once.

        With the enemy's number, they are this seat's own wins.
        """
        answer = self._query(ask="threats", seat=self.number if seat is None else seat)
        return list(answer["actions"])

    def imagine(self, fleet: Fleet | None = None, seed: int | None = None) -> Match:
        """A match of its own to search in, in which this seat would have been told the same.

        In BlindSearch the enemy has `fleet` there, or else one of its possible fleets at random; an
        impossible one is refused. In Laserwars it is the real position, with dice of its own.
        """
        from ._match import Match
        if fleet is None and self.game == "blindsearch":
            fleet = next(iter(self.sample_fleets(1)), ())
        dice = self.random.getrandbits(64) if seed is None else lib.as_seed(seed)
        with self._lock:
            pointer = lib.stream_imagine(self._told(), None if fleet is None else pack(fleet), dice)
        return Match._own(pointer, self.game, dice)

    def _query(self, **question: object) -> Json:
        with self._lock:
            answer: Json = json.loads(lib.stream_query(self._told(), lib.as_json(question)))
        return answer

    def _ask_bot(self, options: bytes, seed: int | None) -> str:
        with self._lock:
            if (options, seed) not in self._bots:
                dice = self.random.getrandbits(64) if seed is None else lib.as_seed(seed)
                self._bots[options, seed] = lib.Handle(
                    lib.bot_new(self.game.encode(), self.number, options, dice), lib.bot_free)
            return lib.bot_choose(self._bots[options, seed], self._told())

    def _told(self) -> lib.Handle:
        lines, self._unread = self._unread, []
        lib.stream_add(self._stream, "\n".join(lines).encode())
        return self._stream

    def _tell(self, line: str) -> None:
        """Takes the next message of its stream."""
        message = json.loads(line)
        self._unread.append(line)
        if message["type"] == "start":
            self.game, self.settings = message["game"], message["settings"]
            self.players = message["players"]
        elif message["type"] == "state":
            self._events += message["events"]
            self.state = message

    def _renew(self, state: Json, arrived: float) -> None:
        """Takes the newest state again, as a server sent it: with `legal` and the clocks."""
        ms_left = state.get("ms_left")
        self.state, self._deadline = state, None if ms_left is None else arrived + ms_left / 1000

    def __reduce__(self) -> Any:
        raise TypeError("a Seat cannot be copied or pickled; its imagine() gives a Match that can")


Choose = Callable[[Seat], str]
