#!/usr/bin/python3
"""Make laserwars.gif, browser.png and big-screen.png in docs/images, for `make pictures`.

They show the real page in Chromium: a whole match, a desktop beside a phone, and /#tv.
"""

import importlib
import io
import json
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests/e2e"))
sys.dont_write_bytecode = True

# None of these has type information.
Image, browser, harness = map(importlib.import_module, ("PIL.Image", "browser", "harness"))

HEIGHT, GAP = 730, 16
GRID = """{"size": 11, "ships": [{"at": "B3", "facing": "E"}, {"at": "J9", "facing": "W"}],
  "mirrors": [{"at": "B1", "tilt": "slash"}, {"at": "C9", "tilt": "slash"},
              {"at": "J5", "tilt": "backslash"}, {"at": "B7", "tilt": "backslash"}],
  "bombs": ["K10", "K2"], "blocks": ["F1", "A5", "K7", "F11"]}"""
# Each turn is our mirror's tilt, its square, and the rival's mirror.
OPENING = [("Backslash", "E3", "G9 backslash"), ("Backslash", "E5", "G7 backslash")]
# The big screen shows this in place of the test server's address. Nothing connects to it.
SHOWN_URL = "http://192.168.1.20:7456/"


def capture(page: Any) -> Any:
    page.script("document.activeElement.blur(); scrollTo(0, 0)")
    return Image.open(io.BytesIO(page.driver.get_screenshot_as_png()))


def play_mirrors(page: Any, rival: Any, turns: list[tuple[str, str, str]],
                 show: Callable[[], None] = lambda: None) -> None:
    """Calls show() at each preview and after each answer."""
    for number, (tool, square, answer) in enumerate(turns):
        page.press(f"{tool} mirror")
        page.pick(square)
        page.wait_for(square, ".hint")
        show()
        page.tap(".prompt button", "Play")
        rival.expect("state")
        rival.ask("act", "state", action=f"mirror {answer}")
        page.wait_for(f"Move {2 * number + 3}", ".status")
        show()


def whole_match(page: Any, server: Any) -> list[Any]:
    """The frames of a win in four moves."""
    page.resize((960, 500))
    page.prefer("dark")
    rival = page.sit_down(server, "grace", None, game="laserwars", look="rocket",
                          settings={"grid": json.loads(GRID)})
    frames = [capture(page)]
    play_mirrors(page, rival, [*OPENING, ("Backslash", "H5", "D7 slash")],
                 lambda: frames.append(capture(page)))
    page.pick("H10")
    page.wait_for("H10", ".hint")
    frames.append(capture(page))
    page.tap(".prompt button", "Play")
    page.wait_for("You win")
    return [*frames, capture(page)]


def laserwars(page: Any, server: Any) -> Any:
    page.resize((1330, HEIGHT))
    page.prefer("dark")
    rival = page.sit_down(server, "grace", None, game="laserwars", look="rocket",
                          settings={"grid": json.loads(GRID), "move_seconds": 90})
    play_mirrors(page, rival, [*OPENING, ("Slash", "H5", "D7 slash")])
    rival.ask("chat", "chat", text="mind the bomb")
    page.pick("H2")
    page.wait_for("sets off", ".hint")
    return capture(page)


def blindsearch(page: Any, server: Any) -> Any:
    page.resize((360, HEIGHT))
    page.prefer("light")
    rival = page.sit_down(server, "mo", None, game="blindsearch", look="rocket")
    for number, ship in enumerate(("battleship", "cruiser")):
        [here] = page.squares_with(f"your {ship}")
        page.pick(here)
        page.pick(here)
        page.wait_for(f"Fire the {ship}", ".hint")
        targets = page.squares_with("fire here")
        page.pick(targets[len(targets) // 2])
        shots = [action for action in rival.expect("state")["legal"] if "fire" in action]
        rival.ask("act", "state", action=shots[-1 - 9 * number])
        page.wait_for(f"Move {2 * number + 3}", ".status")
    page.press("Sonar off")
    harness.wait_until(lambda: page.squares_with("sonar"))
    return capture(page)


def big_screen(page: Any, server: Any) -> Any:
    players = server.match(players=(server.recorded("noor"), server.recorded("felix")),
                           settings={"clock_seconds": 300, "increment_seconds": 3})
    dice = random.Random(3)
    for _ in range(9):
        harness.move(players, dice.choice(players[players[0].state["turn"]].state["legal"]))
    page.resize((1280, 720))
    page.driver.get("about:blank")
    page.visit(server, "#tv")
    page.wait_for("Move 10")
    harness.wait_until(lambda: page.has(".surface + .surface .heat") and page.has(".heat"))
    return capture(page)


def save(picture: Any, name: str, **options: Any) -> None:
    target = ROOT / "docs/images" / name
    picture.save(target, optimize=True, **options)
    print(f"wrote {target}")


def save_animation(frames: list[Any], name: str) -> None:
    """With one palette and no dithering, what does not move stays the same from frame to frame."""
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(frames)))
    for place, frame in enumerate(frames):
        sheet.paste(frame, (0, place * height))
    sheet = sheet.quantize(128, Image.FASTOCTREE, dither=Image.NONE)
    first, *rest = (sheet.crop((0, top, width, top + height))
                    for top in range(0, sheet.height, height))
    save(first, name, save_all=True, append_images=rest, loop=0,
         duration=[1000] * (len(rest) - 1) + [1800, 3000])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = harness.Server(folder, "--http-name", browser.HOST, "--public-url", SHOWN_URL,
                                web=True).start()
        page = browser.Chromium(folder)
        try:
            save(big_screen(page, server), "big-screen.png")
            page.driver.get("about:blank")
            page.arrive(server, "ada")
            page.wait_for("Games on")
            save_animation(whole_match(page, server), "laserwars.gif")
            desktop, phone = laserwars(page, server), blindsearch(page, server)
        finally:
            page.driver.quit()
            server.stop()
    picture = Image.new("RGBA", (desktop.width + GAP + phone.width, HEIGHT))
    picture.paste(desktop, (0, 0))
    picture.paste(phone, (desktop.width + GAP, 0))
    save(picture, "browser.png")


if __name__ == "__main__":
    main()
