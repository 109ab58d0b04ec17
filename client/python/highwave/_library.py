"""libhighwave through ctypes. highwave.h says what each function does."""
from __future__ import annotations

import ctypes
import json
import operator
import os
import secrets
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Callable

from ._errors import BadArgument, IllegalAction, MatchOver

SONAME = "libhighwave.so.0"
NO_SEAT, WATCHER, LOG = -1, 2, 3
FLEETS_MAX = 13800
EXCEPTIONS = {1: BadArgument, 2: IllegalAction, 3: MatchOver, 4: MemoryError}


class Failure(ctypes.Structure):
    _fields_ = [("code", c_int), ("message", ctypes.c_char * 512)]


class Status(ctypes.Structure):
    _fields_ = [("ply", c_int), ("turn", c_int), ("winner", c_int), ("reason", c_char_p)]


class Spaces(ctypes.Structure):
    _fields_ = [("actions", c_int), ("rows", c_int), ("columns", c_int), ("planes", c_int)]


def find() -> str:
    """A wheel has the library beside this file, and a checkout has it where make puts it.

    HIGHWAVE_LIBRARY names another build.
    """
    here = Path(__file__).resolve().parent
    places = (here / SONAME, here.parent.parent.parent / "build/lib" / SONAME)
    found = next((str(place) for place in places if place.exists()), SONAME)
    return os.environ.get("HIGHWAVE_LIBRARY") or found


def load() -> tuple[ctypes.PyDLL, ctypes.CDLL]:
    try:
        return ctypes.PyDLL(find()), ctypes.CDLL(find())
    except OSError as error:
        advice = ("It needs the C library jansson: install the package libjansson4 (Debian, "
                  "Ubuntu) or jansson (Fedora, Arch, Alpine)." if "jansson" in str(error) else
                  "Install highwave again with pip; or in a checkout, run `make library`.")
        raise ImportError(f"highwave cannot load its C library ({error}). {advice}") from None


# A quick call keeps Python's lock, so no two threads are ever in one match. Thinking gives it up.
QUICK, SLOW = load()


def declare(name: str, result: Any, *arguments: Any, library: ctypes.CDLL = QUICK) -> Any:
    function = library["highwave_" + name]
    function.restype, function.argtypes = result, arguments
    return function


def checked(name: str, result: Any, *arguments: Any,
            library: ctypes.CDLL = QUICK) -> Callable[..., Any]:
    """A function that fills in an error, as one that raises it."""
    function = declare(name, result, *arguments, ctypes.POINTER(Failure), library=library)

    def call(*values: Any) -> Any:
        failure = Failure()
        value = function(*values, failure)
        if failure.code:
            raise EXCEPTIONS[failure.code](failure.message.decode())
        return value
    return call


def textual(name: str, *arguments: Any, library: ctypes.CDLL = QUICK) -> Callable[..., str]:
    """The same for one that returns text to be freed."""
    function = checked(name, c_void_p, *arguments, library=library)

    def call(*values: Any) -> str:
        pointer = function(*values)
        try:
            return ctypes.string_at(pointer).decode()
        finally:
            free(pointer)
    return call


VERSION: str = declare("version", c_char_p)().decode()
free = declare("free", None, c_void_p)
games = textual("games")
match_new = checked("match_new", c_void_p, c_char_p, c_char_p, c_uint64)
match_copy = checked("match_copy", c_void_p, c_void_p)
match_free = declare("match_free", None, c_void_p)
match_status = checked("match_status", c_bool, c_void_p, ctypes.POINTER(Status))
match_settings = textual("match_settings", c_void_p)
match_legal = textual("match_legal", c_void_p)
match_act = checked("match_act", c_bool, c_void_p, c_char_p)
match_events = textual("match_events", c_void_p)
match_view = textual("match_view", c_void_p, c_int)
match_stream = textual("match_stream", c_void_p, c_int, c_int)
match_spaces = checked("match_spaces", c_bool, c_void_p, ctypes.POINTER(Spaces))
match_action_name = textual("match_action_name", c_void_p, c_int)
match_act_number = checked("match_act_number", c_bool, c_void_p, c_int)
match_observe = checked("match_observe", c_bool, c_void_p, c_int, c_void_p, c_size_t, c_void_p,
                        c_size_t)
stream_new = checked("stream_new", c_void_p)
stream_free = declare("stream_free", None, c_void_p)
stream_add = checked("stream_add", c_bool, c_void_p, c_char_p)
stream_query = textual("stream_query", c_void_p, c_char_p)
stream_fleets = checked("stream_fleets", c_int, c_void_p, c_int, c_void_p, c_size_t)
stream_imagine = checked("stream_imagine", c_void_p, c_void_p, c_char_p, c_uint64)
bot_new = checked("bot_new", c_void_p, c_char_p, c_int, c_char_p, c_uint64)
bot_free = declare("bot_free", None, c_void_p)
bot_choose = textual("bot_choose", c_void_p, c_void_p, library=SLOW)


class Handle:
    """Owns a C object. ctypes takes it wherever it takes a pointer."""

    def __init__(self, pointer: int, release: Callable[[c_void_p], None]) -> None:
        self._as_parameter_ = c_void_p(pointer)
        self._release = release

    def __del__(self) -> None:
        self._release(self._as_parameter_)


def as_text(text: str, what: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise BadArgument(f"{what} holds a NUL character")
    return text.encode(errors="replace")


def as_plain(value: object) -> object:
    """NumPy's numbers are as good as Python's."""
    if not hasattr(value, "item"):
        raise TypeError(f"{value!r} has no form in JSON")
    return value.item()


def as_json(value: object) -> bytes:
    return json.dumps(value, default=as_plain).encode()


def as_seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else operator.index(seed) % 2**64


def as_seat(seat: int) -> int:
    if seat not in (0, 1):
        raise BadArgument(f"a seat is 0 or 1, not {seat!r}")
    return int(seat)
