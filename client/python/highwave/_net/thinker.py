"""The hand-over between the thread that keeps the connection and the one that calls `choose`."""
from __future__ import annotations

import contextlib
import json
import queue
import random
import socket
import traceback
from dataclasses import dataclass

from .._seat import Choose, Json, Seat


@dataclass
class Turn:
    seat: int
    stream: list[Json]  # from `start` on, less the fields that a catch-up would not repeat
    newest: Json        # the last state as it came
    arrived: float
    action: str | None = None
    has_failed: bool = False


class Thinker:
    """`choose` runs on the caller's thread, where Ctrl+C and a debugger reach it."""

    def __init__(self, choose: Choose, seed: int | None) -> None:
        self._choose, self._seeds = choose, random.Random(seed)
        self._turns: queue.SimpleQueue[Turn | None] = queue.SimpleQueue()
        self.bell, self._ringer = socket.socketpair()
        self.is_stopped = False
        self._seat: Seat | None = None
        self._told: list[Json] = []

    def submit(self, turn: Turn | None) -> None:
        """The bell rings when the turn is filled in. None ends serve()."""
        self._turns.put(turn)

    def serve(self) -> None:
        try:
            while turn := self._turns.get():
                if self._turns.empty():  # or else its time has passed
                    self._think(turn)
                    with contextlib.suppress(OSError):  # the session may have ended meanwhile
                        self._ringer.send(b"!")
        finally:
            self.is_stopped = True
            self._ringer.close()

    def _think(self, turn: Turn) -> None:
        try:
            action = self._choose(self._seat_for(turn))
            if not isinstance(action, str):
                raise TypeError(f"choose() must return one of seat.legal(), not {action!r}")
            turn.action = action
        except Exception:
            traceback.print_exc()
            turn.has_failed = True

    def _seat_for(self, turn: Turn) -> Seat:
        """The same one, with its memory, for as long as the stream only grows."""
        if not self._seat or turn.stream[:len(self._told)] != self._told:
            self._seat, self._told = Seat(turn.seat, str(self._seeds.getrandbits(64))), []
        for message in turn.stream[len(self._told):]:
            self._seat._tell(json.dumps(message))
        self._told = turn.stream
        self._seat._renew(json.loads(json.dumps(turn.newest)), turn.arrived)
        return self._seat
