#!/usr/bin/python3
"""Make docs/images/terminal.png: the real client in tmux, in a match of each game.

`make pictures` runs it.
"""

import importlib
import re
import sys
import tempfile
import time
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests/e2e"))
sys.dont_write_bytecode = True

# None of these has type information.
Image, ImageDraw, ImageFont, harness, terminal = map(
    importlib.import_module, ("PIL.Image", "PIL.ImageDraw", "PIL.ImageFont", "harness", "terminal"))

Colour = tuple[int, int, int]

FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono{}.ttf"
FONT_SIZE, CELL_WIDTH, CELL_HEIGHT, MARGIN = 15, 9, 18, 10
DARK: tuple[Colour, Colour] = (222, 222, 222), (30, 30, 36)
BASIC: list[Colour] = [(0, 0, 0), (205, 49, 49), (13, 188, 121), (229, 229, 16),
                       (36, 80, 200), (188, 63, 188), (17, 168, 205), (229, 229, 229)]


@dataclass(frozen=True)
class Pen:
    ink: Colour | None = None
    paper: Colour | None = None
    modes: frozenset[int] = frozenset()  # 1 bold, 2 dim, 4 underline, 7 reverse


def palette(index: int) -> Colour:
    if index < 16:
        return BASIC[index % 8]
    if index >= 232:
        grey = 8 + 10 * (index - 232)
        return grey, grey, grey
    red, green, blue = (55 + 40 * step if step else 0
                        for step in ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6))
    return red, green, blue


def restyled(pen: Pen, parameters: str) -> Pen:
    """The pen after one SGR escape code."""
    codes = iter(int(code or 0) for code in parameters.split(";"))
    for code in codes:
        if code == 0:
            pen = Pen()
        elif code < 10:
            pen = replace(pen, modes=pen.modes | {code})
        elif 30 <= code < 50:
            which = code % 10
            index = [next(codes), next(codes)][1] if which == 8 else which
            colour = None if which == 9 else palette(index)
            pen = replace(pen, ink=colour) if code < 40 else replace(pen, paper=colour)
    return pen


def draw_cell(canvas: Any, font: Any, box: tuple[int, int, int], character: str, pen: Pen,
              theme: tuple[Colour, Colour]) -> None:
    left, top, width = box
    ink, paper = pen.ink or theme[0], pen.paper or theme[1]
    if 7 in pen.modes:
        ink, paper = paper, ink
    if 2 in pen.modes:
        ink = (ink[0] + paper[0]) // 2, (ink[1] + paper[1]) // 2, (ink[2] + paper[2]) // 2
    right, bottom = left + width - 1, top + CELL_HEIGHT - 1
    canvas.rectangle((left, top, right, bottom), paper)
    if "▁" <= character <= "█":  # as terminals draw them: to the cell's very edges
        height = CELL_HEIGHT * (ord(character) - ord("▁") + 1) // 8
        canvas.rectangle((left, bottom + 1 - height, right, bottom), ink)
    else:
        canvas.text((left, top), character, ink, font)
    if 4 in pen.modes:
        canvas.line((left, bottom, right, bottom), ink)


def render(capture: str, columns: int, theme: tuple[Colour, Colour] = DARK) -> Any:
    """A picture of what `tmux capture-pane -e` printed."""
    rows = capture.removesuffix("\n").split("\n")
    fonts = [ImageFont.truetype(FONT.format(weight), FONT_SIZE) for weight in ("", "-Bold")]
    size = columns * CELL_WIDTH + 2 * MARGIN, len(rows) * CELL_HEIGHT + 2 * MARGIN
    picture = Image.new("RGB", size, theme[1])
    canvas, pen = ImageDraw.Draw(picture), Pen()
    for number, row in enumerate(rows):
        left = MARGIN
        for parameters, character in re.findall(r"\x1b\[([\d;]*)m|([^\x0e\x0f])", row):
            if not character:
                pen = restyled(pen, parameters)
                continue
            width = CELL_WIDTH * (2 if unicodedata.east_asian_width(character) in "WF" else 1)
            draw_cell(canvas, fonts[1 in pen.modes], (left, MARGIN + number * CELL_HEIGHT, width),
                      character, pen, theme)
            left += width
    return picture


def play(home: str, arguments: list[str], moves: int) -> Any:
    """The screen some moves into a match, with the computer's hint lined up."""
    folders = {f"XDG_{kind}_HOME": home for kind in ("DATA", "CONFIG", "STATE")}
    command = [harness.CLIENT, "play", *arguments, "--name", "ada", "--level", "hard"]
    with terminal.Terminal(command, folders) as screen:
        for move in range(moves + 1):
            screen.wait(f"move {2 * move}/")
            screen.keys("Home", "h")
            screen.wait("Hint:")
            screen.keys("Enter" if move < moves else "Home")
        screen.wait_gone("Hint:")
        time.sleep(1)  # the last animation ends
        return render(screen.text(colours=True), 80)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        shots = [play(home, ["blindsearch"], 3),
                 play(home, ["laserwars", "--grid", "minefield"], 3)]
    width, height = shots[0].size
    picture = Image.new("RGBA", (2 * width + MARGIN, height))
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * (width + MARGIN), 0))
    target = ROOT / "docs/images/terminal.png"
    target.parent.mkdir(exist_ok=True)
    picture.quantize(128, Image.FASTOCTREE).save(target, optimize=True)
    print(f"wrote {target}")


if __name__ == "__main__":
    main()
