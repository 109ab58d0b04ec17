class Error(Exception):
    """The base of this package's exceptions."""


class BadArgument(Error, ValueError):
    """An unknown game or level, a setting out of range, an impossible fleet, and the like."""


class IllegalAction(Error, ValueError):
    """The rules refuse the action. The match is as it was."""


class MatchOver(IllegalAction):
    """Nobody is to move any more."""


for _each in (Error, BadArgument, IllegalAction, MatchOver):
    _each.__module__ = "highwave"  # as a traceback names them
