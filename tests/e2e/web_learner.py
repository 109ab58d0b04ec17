"""What a learner does on the page, by taps."""
import json

from harness import ROOT, wait_until

TITLES = {"blindsearch": "BlindSearch", "laserwars": "Laserwars"}
# Green threatens a slash mirror on A4.
OPEN_GRID = {"size": 7, "ships": [{"at": "A7", "facing": "E"}, {"at": "E4", "facing": "W"}],
             "blocks": ["B6", "B7"]}

# Keeps the exercise that the page last sent, which has its answers.
OVERHEAR = """
const send = fetch;
window.fetch = (url, options) => {
  const request = options?.body && JSON.parse(new TextDecoder().decode(options.body));
  if (request?.type === 'play_exercise') window.exercise = request.exercise;
  return send(url, options);
};
"""


def course_of(game):
    return json.loads((ROOT / f"common/games/{game}/lessons.json").read_text())


def open_from_lobby(page, game, label):
    page.tap(f"[aria-label={TITLES[game]}] button", label)


def play_the_computer(page, level):
    """From the dialog for a new match."""
    page.tap("[aria-label='First move'] button", "Me")
    page.field("level").send_keys(level)
    page.press("Start")
    page.wait_for("Move 1", ".status[data-kind=yours]")


def make_move(page, action):
    verb, *words = action.split()
    if words[0] in ("battleship", "cruiser", "destroyer"):
        ship, square, *power = words
        page.spot(".cell[data-live]")
        page.pick(page.squares_with(f"your {ship},")[0])
        if power:
            page.tap(".tools button", f"Fire {power[0]}")
            if page.squares()[square].startswith("your") and "life" in page.squares()[square]:
                page.press("Under")
        page.pick(square)
        return
    tools = {"mirror": f"{words[-1].capitalize()} mirror", "rotate": f"Turn {words[0]}",
             "move": "Move the ship", "remove": "Remove a mirror"}
    page.tap(".tools button", tools[verb])
    if verb != "rotate":
        page.pick(words[0])
    page.tap(".prompt button", "Play")


def solve(page, step):
    while step.get("answers"):
        action, step = next(iter(step["answers"].items()))
        make_move(page, action)
    page.wait_for("Solved", ".verdict")


def puzzle_on_show(page):
    """Needs OVERHEAR."""
    page.spot(".cell[data-live]")
    return page.script("return exercise")


def follow_hint(page):
    page.press("Hint")
    wait_until(lambda: page.has(".advised"), "a hint")
    if page.has(".board.laserwars"):
        return page.tap(".prompt button", "Play")
    spoken = page.text("#spoken").split("Hint: ")[-1]
    verb, _, ship, _, square, *power = spoken.split(":")[0].split()
    return make_move(page, " ".join([verb.lower(), ship, square.rstrip(","), *power[1:]]))


def win_by_hints(page):
    """Against the computer, having had the first move."""
    number = 1
    while True:
        wait_until(lambda: page.has(".status[data-kind=over]") or
                   f"Move {number}\n" in page.text(".status[data-kind=yours]"), "a turn")
        if page.has(".status[data-kind=over]"):
            return page.wait_for("You win", ".status")
        follow_hint(page)
        number += 2
