"""docs/bots.md, followed from top to bottom. The installs, the C example and PettingZoo are in
test_install.py and tests/pypi."""
import re
import shutil
import sys

from harness import BIN, BOT, ROOT, run
from package import environment

MANUAL = (ROOT / "docs/bots.md").read_text()
# The last of a repeated flag counts, so this keeps each run short and patient.
HASTY_BOT = f"""#!/bin/sh
case $1 in
arena) exec {BOT} "$@" --games 2 --set max_moves=4 --move-ms 60000 ;;
puzzles) exec {BOT} "$@" --count 1 --moves 1 ;;
*) exec {BOT} "$@" ;;
esac
"""


def blocks(language, leaving_out):
    return [block for block in re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)
            if not re.search(leaving_out, block)]


def test_every_example_works(server, start, tmp_path):
    programs, desk = tmp_path / "bin", tmp_path / "desk"
    programs.mkdir()
    for name in "python", "python3":
        (programs / name).symlink_to(sys.executable)
    (programs / "highwave-bot").write_text(HASTY_BOT)
    (programs / "highwave-bot").chmod(0o755)
    for student in "ada", "bob smith":
        (desk / student).mkdir(parents=True)
        shutil.copy(ROOT / "docs/examples/bot.py", desk / student)
    shutil.copy(ROOT / "docs/examples/tracker.py", desk)
    here = {"cwd": desk, "env": environment(PATH=f"{programs}:{BIN}:{environment()['PATH']}")}

    mine, *others = blocks("python", "pettingzoo")
    (desk / "mine.py").write_text(mine)
    result = run(sys.executable, "-c", "\n".join(["import highwave", *others]), **here)
    assert result.returncode == 0 and result.stdout.endswith(" of 10\n"), result.stderr

    printed = ""
    for block in blocks("sh", "sudo|pkg-config"):
        block = block.replace("localhost", server.address)
        if re.match("highwave-bot (serve|--connect)", block):  # these wait for an opponent
            waiting = [start("sh", "-c", "exec " + line, **here) for line in block.splitlines()]
            if "serve" in block:
                assert all("is available" in each.stdout.readline() for each in waiting)
            else:
                ada = server.client()
                ada.ask("join", "seated", game="laserwars")
                assert "admiral" in [each["name"] for each in ada.until("start")[-1]["players"]]
            continue
        result = run("sh", "-ec", block, input="resign\ny\n", **here)
        assert result.returncode == 0 and "forfeits:" not in result.stderr, block + result.stderr
        printed += result.stdout
    for words in "mine is rated", "bob smith", "LLR", "answers differed", '"solution"':
        assert words in printed
