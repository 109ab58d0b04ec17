"""Whether the server that answered may be told secrets. docs/formats.md has the rules, under Pins,
and client/net/trust.c follows the same."""
from __future__ import annotations

import copy
import re

from .._seat import Json
from . import files
from .address import Address
from .channel import Channel, Identity
from .problems import Failed, warn

FIRST_REUSED_PORT = 32768
LIST_MAX = 32
ID_MAX, NAME_MAX = 32, 128  # bytes


def clean(value: object, most: int = ID_MAX) -> str:
    """A server's text as the C programs keep it, since they must be able to read the same file."""
    text = re.sub("[\0-\x1f\x7f-\x9f]", "?", value if isinstance(value, str) else "")
    return text.encode(errors="replace")[:most].decode(errors="ignore")


def pin_of(pins: list[Json], server_id: object) -> Json | None:
    return next((pin for pin in pins if pin["server_id"] == server_id), None)


def pin_at(pins: list[Json], address: Address) -> Json | None:
    return next((pin for pin in pins if str(address) in files.strings(pin, "addresses")), None)


def add(pin: Json, key: str, text: str) -> None:
    items = files.strings(pin, key)
    pin[key] = (items if text in items else [*items, text])[-LIST_MAX:]


class Trust:
    """For each connection: meet(), then hear(), and after a welcome remember()."""

    def __init__(self, address: Address, invited: str, has_password: bool) -> None:
        self.address, self.invited, self.has_password = address, invited, has_password
        self.server_id: str | None = None
        self.reached, self.seen = address, Identity()
        self.port_is_reused = False  # it is on loopback, and one that the system hands out
        self.accepted: Identity | None = None
        self.doubt: str | None = None  # set if `seen` is not who was expected
        self.admission: str | None = None

    def matches(self, pin: Json) -> bool:
        return bool(pin["fingerprint"] == self.seen.fingerprint) or (
            self.seen.is_certified and self.address.host in files.strings(pin, "names"))

    def take_admission(self, holder: Json) -> None:
        if "admission" in holder:
            self.admission = clean(holder["admission"]) or None

    def warning(self, claim: str, forget: str = "") -> str:
        shown = (f"has the fingerprint {self.seen.fingerprint[:32]}" if self.seen.fingerprint else
                 "does not encrypt")
        cure = (f". If its host confirms that, run `highwave pins forget {forget}`, or delete that "
                f"entry from {files.data_path('pins.json')}")
        return (f"{self.reached} {claim}: it {shown}. It may be an impostor, so nothing secret was "
                f"sent{cure if forget else ''}")

    def changed_key(self, pin: Json) -> str:
        return self.warning("lacks the key of the server that you know", pin["fingerprint"][:12])

    def meet(self, channel: Channel) -> bool:
        """Is it known? Only then may `hello` carry a secret."""
        self.reached, self.seen, self.doubt = channel.address, channel.identity, None
        self.port_is_reused = channel.is_loopback and self.reached.port >= FIRST_REUSED_PORT
        if self.accepted and (self.seen.fingerprint == self.accepted.fingerprint or
                              (self.seen.is_certified and self.accepted.is_certified)):
            return True
        if not self.seen.fingerprint.startswith(self.invited):
            raise Failed(self.warning("is not the server of the invitation") +
                         ". Check the address and the fingerprint with its host")
        pins = files.read_pins()["pins"]
        expected = pin_of(pins, self.server_id)
        place = self.reached if pin_at(pins, self.reached) else self.address
        pin = expected or pin_at(pins, place)
        if pin and self.matches(pin) and (expected or not self.server_id):
            self.take_admission(pin)
            return True
        if expected:
            self.doubt = self.changed_key(expected)
        elif self.accepted and self.accepted.fingerprint:
            self.doubt = self.warning("is not the server that was there just now")
        elif pin and not self.matches(pin) and not self.may_be_newcomer(pins):
            self.doubt = self.warning("is not the server that was there before", str(place))
        return False

    def expects_tls(self, plain: Channel) -> bool:
        """Would a server there that does not encrypt be taken for an impostor?"""
        trial = copy.copy(self)
        try:
            trial.meet(plain)
        except Failed:
            return True
        return trial.doubt is not None

    def may_be_newcomer(self, pins: list[Json]) -> bool:
        return bool(self.invited) or self.seen.is_certified or (
            not self.has_password and (self.port_is_reused or any(map(self.matches, pins))))

    def secrets(self, password: str | None) -> Json:
        """The fields of `hello` that only a known server gets."""
        return {"password": password, "admission": self.admission} if password else {}

    def hear(self, answer: Json) -> None:
        """The answer to `hello`, a welcome or a refusal. If this returns, the server is known."""
        is_welcome = answer["type"] == "welcome"
        server_id = clean(answer.get("server_id")) if is_welcome or "server_id" in answer else None
        if server_id is not None and self.server_id not in (None, server_id):
            raise Failed("another server answers at that address now")
        pin = pin_of(files.read_pins()["pins"], server_id)
        if pin and not self.matches(pin):
            self.doubt = self.changed_key(pin)
        if self.doubt:
            raise Failed(self.doubt)
        self.take_admission(answer if is_welcome else pin or {})
        is_temporary = self.port_is_reused and answer.get("temporary")  # as the arena's is
        if not (self.seen.fingerprint or self.accepted or is_temporary):
            warn(f"Not encrypted: {self.reached} has no TLS, like highwave 0.1, so others on the "
                 "network can read this connection.")
        self.accepted = self.seen
        if is_welcome:
            self.server_id = server_id

    def remember(self, welcome: Json) -> None:
        if not self.seen.fingerprint or welcome.get("temporary"):
            return
        try:
            with files.change_pins() as pins:
                self.update(pins, clean(welcome.get("server_name"), NAME_MAX))
        except Failed as error:
            warn(f"{error}; going on without a pin")

    def update(self, pins: list[Json], server_name: str) -> None:
        if not (pin := pin_of(pins, self.server_id)):
            pins.append(pin := {"server_id": self.server_id, "names": [self.address.host]})
        elif not self.matches(pin):
            return  # another program has just pinned it
        pin.update(server_name=server_name, fingerprint=self.seen.fingerprint)
        if self.seen.is_certified:
            add(pin, "names", self.address.host)
        for address in (self.address, self.reached):
            if (old := pin_at(pins, address)) and old is not pin:
                old["addresses"].remove(str(address))
            add(pin, "addresses", str(address))
        if self.admission:
            pin["admission"] = self.admission
