"""The command line of a bot."""
from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._match import games
from . import files
from .address import (Address, fingerprint_in, is_link, parse_address, parse_code,
                      parse_fingerprint)


@dataclass
class Options:
    address: Address
    fingerprint: str
    password: str | None
    name: str
    record: bool
    seed: int | None
    game: str | None
    games: int | None  # None for no limit
    match: str | None
    tournament: str | None
    against: str | None
    available: bool

    @property
    def takes_any(self) -> bool:
        """Does it join whatever match is open?"""
        return not (self.match or self.tournament or self.against or self.available)


def make_parser(game: str | None, name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="A bot for highwave. It reconnects by itself.")
    add = parser.add_argument
    add("--connect", metavar="HOST[:PORT]", help="the server, or a link (default localhost)")
    add("--fingerprint", metavar="DIGITS", help="the server must have this key, as its host says")
    add("--password-file", metavar="FILE", help="the server's password is this file's first line")
    add("--name", default=name, help="what others see (default %(default)s)")
    add("--record", action="store_true",
        help="play as the recorded player of that name, with a rating; add it if it is new")
    add("--game", type=str.lower, choices=list(games()), default=game,
        help="with none of the next four, join the oldest open match of it, or open one")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--match", metavar="CODE", help="join this match")
    place("--against", metavar="LEVEL", help="play the server's own bot at this level")
    place("--tournament", metavar="CODE", help="enter this tournament, and play it to its end")
    place("--available", action="store_true", help="wait for challenges, and play each in turn")
    add("--games", type=int, metavar="N",
        help="stop after this many matches (default 1; no limit with the last two)")
    add("--seed", type=int, metavar="N", help="make seat.random repeatable")
    return parser


def interpret(given: argparse.Namespace) -> Options:
    link = next((each for each in (given.connect, given.match, given.tournament)
                 if each and is_link(each)), "")
    if re.search("#.", link) and not (given.match or given.against or given.tournament or
                                      given.available):
        setattr(given, "tournament" if "#/tournament/" in link else "match", link)
    if not (given.game or given.match or given.tournament or given.available):
        raise ValueError("give --game" + ("" if given.against else
                                          ", --match, --tournament or --available"))
    if given.games is not None and (given.games < 1 or (given.match and given.games > 1)):
        raise ValueError("--games must be at least 1, and a match's code stands for just one")
    if not re.fullmatch("[^\0-\x1f\x7f-\x9f\ud800-\udfff]{1,32}", given.name):
        raise ValueError("a name has 1 to 32 characters, and no control characters")
    fingerprint = fingerprint_in(link) if given.fingerprint is None else given.fingerprint
    return Options(
        address=parse_address(given.connect or link or "localhost"),
        fingerprint="" if fingerprint is None else parse_fingerprint(fingerprint),
        password=given.password_file and files.read_first_line(Path(given.password_file)),
        name=given.name, record=given.record, seed=given.seed, game=given.game,
        games=given.games or (None if given.tournament or given.available else 1),
        match=given.match and parse_code(given.match), against=given.against,
        tournament=given.tournament and parse_code(given.tournament), available=given.available)


def read_options(argv: Sequence[str] | None, game: str | None, name: str | None) -> Options:
    parser = make_parser(game, name or Path(sys.argv[0]).stem.lstrip("-")[:32] or "bot")
    try:
        return interpret(parser.parse_args(argv))
    except ValueError as error:
        parser.error(str(error))
