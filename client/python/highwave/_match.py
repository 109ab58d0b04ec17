from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from . import _library as lib
from ._errors import BadArgument, IllegalAction
from ._level import Level
from ._seat import Choose, Json, Seat


def games() -> dict[str, Json]:
    """For each game's name, its `levels` (weakest first) and default `settings`."""
    return dict(json.loads(lib.games()))


class Match:
    """A match in this process, with nothing hidden from whoever holds it. No clock runs.

    The keywords are the game's settings. The seed decides all chance; `seed` tells which was used.
    """

    def __init__(self, game: str, seed: int | None = None, **settings: Any) -> None:
        dice = lib.as_seed(seed)
        self._take(lib.match_new(lib.as_text(game, "the game"), lib.as_json(settings), dice),
                   game.lower(), dice)

    def _take(self, pointer: int, game: str, seed: int) -> None:
        self._handle = lib.Handle(pointer, lib.match_free)
        self.game, self.seed = game, seed
        self._seats: dict[int, Seat] = {}
        self._status = lib.Status()
        self._update()

    @classmethod
    def _own(cls, pointer: int, game: str, seed: int) -> Match:
        match = cls.__new__(cls)
        match._take(pointer, game, seed)
        return match

    @classmethod
    def from_log(cls, log: str, ply: int | None = None, seed: int | None = None) -> Match:
        """The match that a log's text records, after `ply` moves or all of them.

        To debug a loss, call `choose` on its seat().
        """
        if not isinstance(log, str):
            raise TypeError(f"a log must be its text, as a str, not {type(log).__name__}")
        messages = [each for each in read_messages(log) if each.get("type") == "start" or (
            each.get("type") == "state" and (ply is None or each.get("ply") in range(ply + 1)))]
        if len(messages) < 2:
            raise BadArgument("the log has no first state" if ply is None or ply >= 0 else
                              "a ply cannot be negative")
        stream, dice = lib.Handle(lib.stream_new(), lib.stream_free), lib.as_seed(seed)
        lib.stream_add(stream, b"\n".join(map(lib.as_json, messages)))
        match = cls._own(lib.stream_imagine(stream, None, dice), messages[0]["game"], dice)
        if ply is not None and match.ply < ply:
            raise BadArgument(f"the log ends at ply {match.ply}")
        return match

    @property
    def ply(self) -> int:
        """The moves that have been made."""
        return int(self._status.ply)

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the match is over."""
        turn: int = self._status.turn
        return None if turn == lib.NO_SEAT else turn

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def winner(self) -> int | None:
        """A seat; or None for a draw, and until the match is over."""
        winner: int = self._status.winner
        return None if winner == lib.NO_SEAT else winner

    @property
    def reason(self) -> str | None:
        """Why it ended, as in the protocol's `over`."""
        reason: bytes | None = self._status.reason
        return reason.decode() if reason else None

    @property
    def settings(self) -> Json:
        return dict(json.loads(lib.match_settings(self._handle)))

    def legal(self) -> list[str]:
        """Every action of the seat to move."""
        return lib.match_legal(self._handle).splitlines()

    def act(self, action: str) -> list[Json]:
        """Plays for the seat to move, and returns the events. Raises IllegalAction."""
        lib.match_act(self._handle, lib.as_text(action, "an action"))
        self._update()
        events: list[Json] = json.loads(lib.match_events(self._handle))
        return events

    def view(self, seat: int | None) -> Json:
        """The board as that seat sees it on the wire, or for None as a watcher does."""
        viewer = lib.WATCHER if seat is None else lib.as_seat(seat)
        view: Json = json.loads(lib.match_view(self._handle, viewer))
        return view

    def seat(self, number: int) -> Seat:
        """What that seat knows, which is what a `choose` function takes. It follows the match."""
        number = lib.as_seat(number)
        if number not in self._seats:
            self._seats[number] = Seat(number, f"{self.seed} {number}")
            self._tell(self._seats[number], 0)
        return self._seats[number]

    def play(self, first: Choose | str, second: Choose | str) -> int | None:
        """Plays to the end, and returns the winner. Each seat has a function or a level's name."""
        while (turn := self.turn) is not None:
            player, seat = second if turn else first, self.seat(turn)
            action = Level(player)(seat) if isinstance(player, str) else player(seat)
            try:
                self.act(action)
            except IllegalAction as error:
                raise IllegalAction(f"seat {turn} chose {action!r}: {error}") from None
        return self.winner

    def log(self) -> str:
        """The match so far in the format of a log, with nothing hidden.

        Save a finished one, and `highwave replay` shows it.
        """
        return lib.match_stream(self._handle, lib.LOG, 0)

    def copy(self) -> Match:
        """A separate match, in which the same actions have the same effects."""
        return self._own(lib.match_copy(self._handle), self.game, self.seed)

    def __copy__(self) -> Match:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Match:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_log, (self.log(), None, self.seed)

    def __repr__(self) -> str:
        standing = (f"seat {self.turn} to move" if not self.over else
                    "drawn" if self.winner is None else f"won by seat {self.winner}")
        return f"<Match of {self.game} at ply {self.ply}, {standing}>"

    def _update(self) -> None:
        lib.match_status(self._handle, self._status)
        for seat in self._seats.values():
            self._tell(seat, self.ply)

    def _tell(self, seat: Seat, from_ply: int) -> None:
        for line in lib.match_stream(self._handle, seat.number, from_ply).split("\n")[:-1]:
            seat._tell(line)


def read_messages(text: str) -> Iterator[Json]:
    """One a line, or as jq has indented or listed them."""
    decoder, at = json.JSONDecoder(), 0
    try:
        while at < len(text):
            if text[at] in "\ufeff \t\r\n[,]":
                at += 1
                continue
            message, at = decoder.raw_decode(text, at)
            if isinstance(message, dict):
                yield message
    except (ValueError, RecursionError) as error:
        raise BadArgument(f"this is not the text of a log: {error}") from None
