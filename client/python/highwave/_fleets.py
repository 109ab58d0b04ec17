"""BlindSearch's fleets, as the library lays them out."""
from __future__ import annotations

import functools
import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, overload

from ._errors import BadArgument

NAMES = ("battleship", "cruiser", "destroyer")
SHIP = struct.Struct("3sb")
FLEET_SIZE = SHIP.size * len(NAMES)


class Ship(NamedTuple):
    name: str
    at: str
    life: int


Fleet = tuple[Ship, ...]  # the ships afloat


@functools.lru_cache(maxsize=2**15)
def unpack(raw: bytes) -> Fleet:
    return tuple(Ship(name, at.rstrip(b"\0").decode(), life)
                 for name, (at, life) in zip(NAMES, SHIP.iter_unpack(raw)) if life)


def pack(fleet: Iterable[Ship]) -> bytes:
    ships = {}
    try:
        for name, at, life in fleet:
            if name not in NAMES or name in ships or len(at) != 2:
                raise ValueError
            ships[name] = SHIP.pack(at.encode(), life)
    except (AttributeError, TypeError, ValueError, struct.error):
        raise BadArgument("a fleet lists each ship afloat once, as in "
                          "Ship('cruiser', 'C2', 5)") from None
    return b"".join(ships.get(name, bytes(SHIP.size)) for name in NAMES)


class Fleets(Sequence[Fleet]):
    """A list that makes a fleet only when it is asked for, so counting and sampling are quick."""

    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._starts = range(0, len(raw), FLEET_SIZE)

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, index: int) -> Fleet: ...

    @overload
    def __getitem__(self, index: slice) -> list[Fleet]: ...

    def __getitem__(self, index: int | slice) -> Fleet | list[Fleet]:
        if isinstance(index, slice):
            return [self._at(start) for start in self._starts[index]]
        return self._at(self._starts[index])

    def __iter__(self) -> Iterator[Fleet]:
        return map(self._at, self._starts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Fleets, list)) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Fleets: {len(self)} possible>"

    def _at(self, start: int) -> Fleet:
        return unpack(self._raw[start:start + FLEET_SIZE])
