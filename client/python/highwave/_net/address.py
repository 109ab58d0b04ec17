"""Addresses, links, codes and fingerprints, as people type and paste them."""
from __future__ import annotations

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

GAME_PORT = 7455


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    is_web: bool = False  # the port is the page's, which has to be asked for the game's

    def __str__(self) -> str:
        text = f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
        return (f"http://{text}/" if self.is_web else text).lower()


def bare(text: str) -> str:
    """Without the quotes and punctuation that get copied along from a sentence."""
    return text.strip().rstrip("\"'>).,!").lstrip("\"'<(").strip()


def is_link(text: str) -> bool:
    return bool(re.match(r"[^/#]+[/#]", bare(text)) and re.search("[#.:]", bare(text)))


def parse_address(text: str) -> Address:
    plain = bare(text) if is_link(text) else text.strip()
    if not is_link(text) and plain.count(":") > 1 and not plain.startswith("["):
        plain = f"[{plain}]"
    try:
        url = urlsplit(plain if "://" in plain else "//" + plain)
        host, port = url.hostname or "", url.port
        host.encode("idna")
    except ValueError:
        host = ""
    if not host or " " in host:
        raise ValueError(f"'{text}' is not an address; write HOST or HOST:PORT")
    if url.scheme == "https":  # a proxy in front of the page cannot be asked for the port
        return Address(host, GAME_PORT)
    return Address(host, port or (80 if is_link(text) else GAME_PORT), is_link(text))


def parse_code(text: str) -> str:
    """A match's or a tournament's, which may be at the end of a link."""
    route = re.sub("^/tournament/", "", bare(text).rpartition("#")[2])
    code = re.sub(r"[-\s]", "", route.partition("/")[0])
    if (is_link(text) and "#" not in text) or not re.fullmatch("[A-Za-z0-9]{1,16}", code):
        raise ValueError(f"'{text}' is not a code, or a link that ends in #CODE")
    return code.upper()


def parse_fingerprint(text: str) -> str:
    digits = re.sub(r"[:\s]", "", text).lower()
    if not re.fullmatch("[0-9a-f]{32,64}", digits):
        raise ValueError(f"'{text}' is not a fingerprint, which is 32 to 64 digits from 0 to f")
    return digits


def fingerprint_in(link: str) -> str | None:
    query = bare(link).partition("#")[0].partition("?")[2]
    return dict(parse_qsl(query)).get("fingerprint")
