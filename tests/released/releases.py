"""The two sets of programs, and what the tests of both promises share.

The tests may wait for a sentence of release 0.1, which cannot change. Of today's programs they
check only behaviour: messages, exit statuses and files.
"""
import os
import signal
from pathlib import Path

from harness import BIN, ROOT, run

GAMES = ["blindsearch", "laserwars"]
# With these settings and harmless() moves, a match goes on until its move limit.
QUIET = {"blindsearch": {}, "laserwars": {"mirrors": 0, "start_energy": 1}}


class Release:
    def __init__(self, source, programs):
        self.client, self.server, self.bot = (
            str(programs / name) for name in ("highwave", "highwave-server", "highwave-bot"))
        self.example = source / "docs/examples/bot.py"

    def run(self, *arguments, **options):
        """Runs the client, which must succeed, and returns its output."""
        result = run(self.client, *arguments, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout


OLD_SOURCE = Path(os.environ["HIGHWAVE_RELEASE"])
OLD, TODAY = Release(OLD_SOURCE, OLD_SOURCE / "build/bin"), Release(ROOT, BIN)


def upgrade(server, stop_with=signal.SIGTERM):
    """Today's server takes over the folder and the ports."""
    server.stop(stop_with)
    server.program = TODAY.server
    server.start()


def harmless(state):
    legal = state["legal"]
    return "rotate left" if "rotate left" in legal else next(a for a in legal if "move" in a)


def saved_logs(home):
    return set(home.glob("data/highwave/logs/*.jsonl"))


def cut_to(old, new):
    """`new` without the fields that `old` lacks, since a later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new)]
    return new


def assert_kept(old, new):
    assert cut_to(old, new) == old
