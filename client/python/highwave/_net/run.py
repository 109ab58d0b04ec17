from __future__ import annotations

import sys
import threading
from collections.abc import Sequence

from .._seat import Choose
from .problems import Failed, printable


def run(choose: Choose, argv: Sequence[str] | None = None, *, game: str | None = None,
        name: str | None = None) -> None:
    """Plays on a server as the command line (or `argv`) says; --help lists the flags.

    `game` and `name` are the defaults of those flags. It returns when all is played, and raises
    SystemExit if anything failed. The script works as it is in the arena, `feed` and `serve`.

    It uses TLS, and shares its pins with the other programs. A second thread keeps the connection
    while `choose` thinks. After a loss it reconnects and resumes, for up to half an hour (with
    --available, for ever). An answer that comes too late is dropped, and draws are declined. With
    --record, a bot that is started again gets its place in a tournament back.

    If `choose` raises an exception or gives an illegal action, that is printed. The bot resigns and
    exits with status 1, but in a tournament and with --available it first plays the remaining
    matches. With --match it exits without resigning, so the arena sees a crash.
    """
    # With ssl and http.client, these take longer to import than all the rest of the package.
    from .options import read_options
    from .session import Session
    from .thinker import Thinker

    if not callable(choose):
        raise TypeError("run() takes a function from a Seat to an action")
    options = read_options(argv, game, name)
    thinker = Thinker(choose, options.seed)
    session = Session(options, thinker)
    failures: list[Exception] = []

    def keep_connection() -> None:
        try:
            session.run()
        except Exception as error:
            failures.append(error)
        finally:
            thinker.submit(None)
            thinker.bell.close()

    threading.Thread(target=keep_connection, name="highwave", daemon=True).start()
    try:
        thinker.serve()
    except KeyboardInterrupt:
        sys.exit(130)
    for error in failures:
        if isinstance(error, Failed):
            sys.exit(printable(f"highwave: {error}"))
        raise error
    if session.has_failed:
        sys.exit("highwave: choose() failed, so a match was resigned")
