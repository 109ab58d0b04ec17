"""A greeted connection that pings a silent server, and repeats what a busy one put off."""
from __future__ import annotations

import collections
import itertools
import selectors
import socket
import time
from typing import Callable

from .._seat import Json
from .channel import Channel
from .problems import Failed, Lost

# Silence is counted in ticks, so that time in which this thread could not run does not count.
TICK, TICKS_TO_PING, TICKS_TO_DROP = 5.0, 2, 5
RESEND_SECONDS = 1.0
BUSY = ("rate_limited", "storage_failed")
WOKEN: Json = {"type": None}


def cause(error: Json) -> str:
    return str(error.get("message") or error.get("code") or "the server gave no reason")


class Link:
    """`notice` sees every message. A byte on `bell` makes receive() return WOKEN."""

    def __init__(self, channel: Channel, bell: socket.socket,
                 notice: Callable[[Json], None]) -> None:
        self.channel, self._bell, self._notice = channel, bell, notice
        self.welcome: Json = {}
        self._inbox: collections.deque[Json] = collections.deque()
        self._ids = itertools.count(1)
        self._awaited: Json = {}
        self._resend_at: float | None = None
        self._silent_ticks = 0
        self._selector = selectors.DefaultSelector()
        for each in (channel.socket, bell):
            self._selector.register(each, selectors.EVENT_READ)

    def close(self) -> None:
        self._selector.close()
        self.channel.close()

    def send(self, kind: str, **fields: object) -> None:
        """For a request whose answer does not matter."""
        self.channel.send({"type": kind, **fields})

    def insist(self, kind: str, **fields: object) -> int:
        """Sends it until it is answered, or another takes its place. Returns its id."""
        number = next(self._ids)
        given = {key: value for key, value in fields.items() if value is not None}
        self._awaited, self._resend_at = {"type": kind, "id": number, **given}, None
        self.channel.send(self._awaited)
        return number

    def desist(self) -> None:
        self._awaited, self._resend_at = {}, None

    def ask(self, kind: str, **fields: object) -> Json:
        """The answer, which may be an error. Only `notice` sees what comes before it."""
        number = self.insist(kind, **fields)
        while (message := self.receive()).get("id") != number:
            pass
        return message

    def demand(self, kind: str, **fields: object) -> Json:
        if (answer := self.ask(kind, **fields))["type"] == "error":
            raise Failed(cause(answer))
        return answer

    def receive(self) -> Json:
        while True:
            while not self._inbox:
                self._wait()
            message = self._inbox.popleft()
            code = message.get("code") if message["type"] == "error" else None
            if code == "server_full" or (code in BUSY and not self.welcome):
                raise Lost(cause(message))
            if code in ("removed", "replaced", "too_large"):
                raise Failed(cause(message))
            if code in BUSY and "id" in message:
                if message["id"] == self._awaited.get("id"):
                    self._resend_at = time.monotonic() + RESEND_SECONDS
                continue
            self._notice(message)
            return message

    def _wait(self) -> None:
        due = self._resend_at
        if due is not None and due <= time.monotonic():
            self._resend_at = due = None
            self.channel.send(self._awaited)
        events = self._selector.select(TICK if due is None else due - time.monotonic())
        ready = [key.fileobj for key, _ in events]
        if self.channel.socket in ready:
            self._silent_ticks = 0
            self._inbox += self.channel.read()
        if self._bell in ready:
            self._bell.recv(4096)
            self._inbox.append(WOKEN)
        if not ready and due is None:
            self._silent_ticks += 1
            if self._silent_ticks == TICKS_TO_PING:
                self.send("ping")
            elif self._silent_ticks == TICKS_TO_DROP:
                raise Lost("the server has stopped answering")
