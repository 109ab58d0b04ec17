"""The manual's links, and its commands, which are taken from the pages and run as written."""
import json
import os
import re
import shutil
import signal
import textwrap

import pytest

from harness import BIN, ROOT, SERVER, read_line, run, wait_until
from terminal import Terminal
from tls import make_certificate

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ADDRESS = "192.168.1.20"

# Indented, but no command: JSON, a diagram, the head of a file of weights, and what `feed` prints.
SAMPLES = r"""[{"]|.*──|highwave weights 1|shape: |origin: |move +played|\d+  """

# test_bots_manual.py follows the fenced examples of docs/bots.md, which build on each other.
FENCES_RUN_ELSEWHERE = {"bots.md"}

NOT_RUN_HERE = {
    r"(sudo )?make\b": "a build, a test or a benchmark; another test here checks the target's name",
    r"(sudo|systemctl|ufw|certbot) ": "it needs root, and changes the machine",
    r"ssh ": "it needs another machine's sshd",
}

# What a command that keeps running must show; the first match counts. All others must exit with 0.
KEEPS_RUNNING = {
    r".* --(help|list|verify|forget|backup|export)\b": None,
    r"highwave$": "New match",
    r"highwave host": "7456",
    r"highwave join$": r"7455 +\d+ open",
    r"highwave join .*--challenge": "You have challenged",
    r"highwave (play\b|continue|join .*(W4HN8C|CODE))": r"move \d+/",
    r"highwave join": "Lobby",
    r"highwave watch": r"move \d+/|No match",
    r"highwave (learn|puzzles) .": "Solution",
    r"highwave (learn|puzzles|replay)": "Laserwars|BlindSearch",
    r"highwave edit": "Grid editor",
    r"highwave-server": "listening on",
}


def text_of(page):
    """With fenced commands made into indented blocks, and without other fenced code."""
    def unfenced(fence):
        is_run = fence[1] in ("", "sh", "bash") and page.name not in FENCES_RUN_ELSEWHERE
        return textwrap.indent(fence[2], "    ") if is_run else ""
    return re.sub(r"(?ms)^```(\w*)\n(.*?)^```", unfenced, page.read_text())


def commands_of(page):
    """Each line of an indented block, and what in backticks starts with a program's name."""
    text = re.sub(r"\\\n +", "", text_of(page))
    programs = r"highwave(?:-bot|-server)?|make|sudo|systemctl|ufw|ssh|certbot|python3?|pip"
    for block, inline in re.findall(rf"(?m)^ {{4,}}(\S.*)|`((?:{programs})\s[^`]+)`", text):
        if block and not re.match(SAMPLES, block):
            yield re.sub(r" +# .*", "", block)
        elif inline:
            command = " ".join(inline.removesuffix(" …").split())
            only_named = re.fullmatch(r"highwave-bot \w+", command)  # it would need arguments
            yield f"{command} --help" if only_named else command


COMMANDS = list(dict.fromkeys(command for page in PAGES for command in commands_of(page)))


def look_up(table, command):
    return next((value for pattern, value in table.items() if re.match(pattern, command)), None)


class Reader:
    """Someone with the files that the manual speaks of, on a machine where a server runs."""

    def __init__(self, lan, folder):
        self.lan, self.folder, self.data = lan, folder, folder / "home/data/highwave"
        self.code = self.tournament = ""
        self.write_files()
        lan.add("home", "spare")
        cable = lan.cable("home", "spare", "10.1.0")
        lan.ip("home", f"address add {ADDRESS}/24 dev {cable}")
        lan.start(*lan.inside("home"), SERVER, "--http", "*:7456")
        wait_until((serving := self.data / "server/serving.json").exists)
        self.fingerprint = json.loads(serving.read_text())["fingerprint"]
        self.send("friend", type="be_available", games=["blindsearch", "laserwars"])
        self.tournament = self.do("highwave tournament create laserwars --set max_moves=2").strip()
        self.do("highwave tournament add K7QX2M --level random")
        self.do("highwave players add mo --server HOST")

    def write_files(self):
        for name in "logs", "grids":
            (self.data / name).mkdir(parents=True)
        for place in self.folder, self.data / "logs":
            shutil.copy(ROOT / "tests/fixtures/v1/laserwars.jsonl", place / "match.jsonl")
        shutil.copy(ROOT / "client/grids/duel.json", self.data / "grids/maze.json")
        shutil.copy(make_certificate(self.folder / "fullchain.pem"), self.folder / "privkey.pem")
        (self.folder / "docs").symlink_to(ROOT / "docs")

    def send(self, name, **request):
        """The answer to a request from someone else, who then stays connected."""
        lines = map(json.dumps, ({"type": "hello", "protocol": 1, "name": name}, request))
        relay = r'exec 3<>/dev/tcp/127.0.0.1/7455; printf "%s\n" "$@" >&3; exec cat <&3'
        process = self.lan.start(*self.lan.inside("home"), "bash", "-c", relay, "bash", *lines)
        return json.loads(read_line(process.stdout))

    def prepare(self, command):
        """Sets up any match that it needs, puts in real codes, and cuts an arena's run short."""
        if re.match(r"highwave join .*(W4HN8C|CODE)", command):
            self.code = self.send("other", type="create", game="laserwars", sit=False,
                                  bots=[{"seat": 1, "level": "random"}])["match"]
        elif command.startswith("highwave continue"):
            self.do("highwave join HOST CODE")
        elif command.startswith("highwave-bot arena"):
            command += " --games 2 --set max_moves=10 --move-ms 60000"
        for pattern, value in {
            r"\b(game\.)?example\.org|\bHOST\b": ADDRESS, ":7000": ":7455",
            r"W4HN8C|\bCODE\b": self.code, "K7QX2M": self.tournament,
            r"9f2c41d0\w+": self.fingerprint, r"\bNAME\b": "friend", r"\bFILE\b": "match.jsonl",
        }.items():
            command = re.sub(pattern, value, command)
        return command

    def do(self, command):
        """Gives what it printed. A second server gets a machine and a data folder of its own."""
        sign = look_up(KEEPS_RUNNING, command)
        serves = sign and re.match(r"highwave( host|-server)", command)
        spare = [f"XDG_{kind}_HOME={self.folder}/spare" for kind in ("DATA", "STATE") if serves]
        shell = [*self.lan.inside("spare" if serves else "home"), "env", "-C", self.folder, *spare,
                 f"PATH={BIN}:{os.environ['PATH']}", "bash", "-c", self.prepare(command)]
        if not sign:
            result = run(*shell)
            printed = f"{command}\n{result.stdout}{result.stderr}"
            assert result.returncode == 0 and "forfeits:" not in printed, printed
            return result.stdout
        with Terminal(shell) as screen:
            shown = screen.match(rf"{sign}|\[exit").string
            assert "[exit" not in shown, f"{command}\n{shown}"
            os.kill(screen.pid, signal.SIGTERM)  # a server survives a hang-up
            return shown


def test_every_command_works_as_written(lan, tmp_path):
    assert {"highwave host laserwars", "highwave pins"} <= set(COMMANDS)  # a block, and inline
    reader = Reader(lan, tmp_path)
    for command in COMMANDS:
        if not look_up(NOT_RUN_HERE, command):
            reader.do(command)


def test_every_make_target_exists():
    rules = "".join(file.read_text() for file in [ROOT / "Makefile", *ROOT.glob("scripts/make/*")])
    named = set(re.findall(r"(?m)^(?:sudo )?make ([a-z][\w-]+)", "\n".join(COMMANDS)))
    assert "play" in named and not named - set(re.findall(r"(?m)^([\w-]+):", rules))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target).lower())
            anchors = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
            assert anchor in anchors, path
