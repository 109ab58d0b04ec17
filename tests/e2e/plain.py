"""`highwave --plain` as a person uses it: on a terminal, a line at a time."""
import os
import pty
import re
import select
import subprocess
import termios
import time

from harness import CLIENT, PATIENCE


def user_at(folder):
    """The environment of another user, whose files go under that folder."""
    return os.environ | {f"XDG_{kind}_HOME": str(folder / kind.lower())
                         for kind in ("DATA", "CONFIG", "STATE")}


class Plain:
    """Use it in a `with`. `output` is all that it has written so far."""

    def __init__(self, *arguments, env=None, prefix=(), program=CLIENT):
        self.terminal, far_end = pty.openpty()
        modes = termios.tcgetattr(far_end)
        modes[1] &= ~termios.OPOST
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(far_end, termios.TCSANOW, modes)
        self.process = subprocess.Popen(
            [*prefix, program, *map(str, arguments), "--plain"], env=env, start_new_session=True,
            stdin=far_end, stdout=far_end, stderr=far_end)
        os.close(far_end)
        self.bytes, self.seen = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.exit_status()
        os.close(self.terminal)
        assert "Sanitizer" not in self.output and "runtime error" not in self.output, self.output

    @property
    def output(self):
        return self.bytes.decode(errors="ignore")

    def read(self, deadline):
        """False once the program has closed its end."""
        left = max(0, deadline - time.monotonic())
        assert select.select([self.terminal], [], [], left)[0], f"silence after:\n{self.output}"
        try:
            more = os.read(self.terminal, 65536)
        except OSError:
            return False
        self.bytes += more
        return bool(more)

    def expect(self, pattern):
        """Waits for a pattern in the whole lines that follow the last one found."""
        deadline, wanted = time.monotonic() + PATIENCE, re.compile(pattern, re.M)
        while not (found := wanted.search(self.output, self.seen, self.output.rfind("\n") + 1)):
            assert self.read(deadline), f"it ended without {pattern!r}:\n{self.output}"
        self.seen = found.end()
        return found

    def type(self, line, answer=None):
        os.write(self.terminal, line.encode() + b"\n")
        return answer and self.expect(answer)

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while self.read(deadline):
            pass
        return self.process.wait(PATIENCE)
