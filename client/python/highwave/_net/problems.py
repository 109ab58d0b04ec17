import sys


class Failed(Exception):
    """The bot cannot go on. The text is for its owner."""


class Lost(Exception):
    """The connection has gone, and another is worth a try."""


def printable(text: object) -> str:
    """Names and messages come from strangers, and must not steer the terminal."""
    return "".join(each if each.isprintable() else "?" for each in str(text))


def say(text: str) -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(f"highwave: {text}"), file=sys.stderr, flush=True)
