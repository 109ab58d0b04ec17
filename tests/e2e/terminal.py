"""A real program in a real terminal: tmux on a socket of its own, driven by keys and clicks."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import unicodedata

PATIENCE = 30


def columns(text):
    """How wide the text is on the screen."""
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
               for c in text)


class Terminal:
    """Use it in a `with`. When the program ends, the screen stays, with "[exit N]" on it.

    `env` is added to the environment; point the XDG folders at scratch ones with it.
    """

    def __init__(self, command, env=None, width=80, height=24):
        self.folder = tempfile.mkdtemp(prefix="hw-tmux-")
        self.pid_file = os.path.join(self.folder, "pid")
        inherited = {name: value for name, value in os.environ.items()
                     if name not in ("TMUX", "NO_COLOR")}
        settings = {"TERM": "screen-256color", "LC_ALL": "C.UTF-8",
                    "SSH_CONNECTION": "keeps the speakers quiet", **(env or {})}
        program = shlex.join(["sh", "-c", 'echo $$ >"$0"; exec "$@"', self.pid_file, "env",
                              *(f"{name}={value}" for name, value in settings.items()),
                              *map(str, command)])
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", width, "-y", height,
                  "sh", "-c", f'trap : INT; {program}; echo "[exit $?]"; trap "" INT; exec cat',
                  env=inherited)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        """Hangs up, and waits for the program to go, so that its files can be removed."""
        pid = self.pid
        self.tmux("kill-server")
        self.until(lambda: not self.is_running(pid), "the program to end", show=False)
        shutil.rmtree(self.folder)

    @staticmethod
    def is_running(pid):
        try:
            with open(f"/proc/{pid}/stat") as stat:
                return stat.read().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False

    @property
    def pid(self):
        self.until(lambda: os.path.exists(self.pid_file) and os.path.getsize(self.pid_file),
                   "the program to start")
        with open(self.pid_file) as file:
            return int(file.read())

    def tmux(self, *words, env=None):
        command = ["tmux", "-u", "-S", os.path.join(self.folder, "socket"), *map(str, words)]
        return subprocess.run(command, env=env, check=True, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, encoding="utf-8").stdout

    def text(self, colours=False):
        return self.tmux("capture-pane", "-p", *(["-e", "-N"] if colours else []))

    def until(self, condition, what, show=True):
        """Polls until the condition gives something true, and returns that."""
        deadline, pause = time.monotonic() + PATIENCE, 0.005
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise AssertionError(f"waited in vain for {what}\n{self.text() if show else ''}")
            time.sleep(pause)
            pause = min(2 * pause, 0.1)
        return result

    def wait(self, *texts):
        """Waits for any of the texts, and returns the screen."""
        def shown():
            screen = self.text()
            return any(text in screen for text in texts) and screen
        return self.until(shown, " or ".join(map(repr, texts)))

    def match(self, pattern):
        """Waits for a regular expression, and returns its match."""
        return self.until(lambda: re.search(pattern, self.text(), re.M), repr(pattern))

    def wait_gone(self, text):
        self.until(lambda: text not in self.text(), f"{text!r} to go")

    def exit_status(self):
        return int(self.match(r"\[exit (\d+)\]")[1])

    def keys(self, *names):
        """As tmux names them: "a", "Enter", "Escape", "Up", "C-n", "PPage", "F1".

        Esc and a letter at machine speed would be Alt with that letter, so a NUL parts them.
        """
        parted = (part for name in names
                  for part in ([name, "C-Space"] if name == "Escape" else [name]))
        self.tmux("send-keys", "--", *parted)

    def type(self, text):
        self.tmux("send-keys", "-H", *(f"{byte:02x}" for byte in text.encode()))

    def find(self, text):
        """Waits for the text, and returns the column and row of its first character."""
        for row, line in enumerate(self.wait(text).split("\n")):
            if text in line:
                return columns(line[:line.index(text)]), row
        raise AssertionError(f"{text!r} is not on one row")

    def click_at(self, column, row):
        """A press and a release of the left button, as a terminal reports them."""
        place = [33 + column, 33 + row]
        report = [*b"\x1b[M", 32, *place, *b"\x1b[M", 35, *place]
        self.tmux("send-keys", "-H", *(f"{byte:02x}" for byte in report))

    def click(self, text):
        self.click_at(*self.find(text))

    def resize(self, width, height):
        self.tmux("resize-window", "-x", width, "-y", height)

    def is_restored(self):
        """Back on the ordinary screen, with a cursor, and with the mouse let go."""
        modes = "#{alternate_on}#{cursor_flag}#{mouse_any_flag}"
        return self.tmux("display-message", "-p", modes).strip() == "010"
