"""A walk through every screen of the page, for the checks that each of them must pass.

Each part is a generator that yields the name of the screen that the page is on."""
from browser import GRID
from web_club import Host, played_tournament
from web_learner import OPEN_GRID, make_move, open_from_lobby, play_the_computer

LONG_NAME = "Wilhelmina Wolfeschlegelsteinhau"


def outside_a_match(page, site):
    site.client(LONG_NAME).ask("create", "seated", game="laserwars",
                               settings={"move_seconds": 3, "max_moves": 4})
    site.match()[0].ask("resign", "over")
    page.visit(site)
    page.type("name", "ada")
    yield "welcome"
    page.press("Keep my record")
    page.press("Continue")
    page.wait_for("Save your key")
    yield "new key"
    page.press("Done")
    page.wait_for("Replay")
    yield "lobby"
    for name, selector, label in (("rules", "#bar button", "Rules"),
                                  ("profile", "#bar button", "Playing as"),
                                  ("new match", "[aria-label=Laserwars] button", "Set up"),
                                  ("who is waiting", "[aria-label=Laserwars] button", "someone")):
        page.tap(selector, label)
        page.spot("dialog button")
        yield name
        page.press("Close")
    page.press("Records")
    page.wait_for("ada", "table")
    yield "records"
    page.visit(site, "#NOSUCH")
    page.wait_for("No such match")
    yield "no such match"
    page.press("To the lobby")
    page.tap("[aria-label=BlindSearch] button", "Play someone")
    page.wait_for("Waiting for")
    yield "waiting"
    code = page.code()
    page.press("the lobby")
    page.wait_for("Stays open")
    yield "own matches"
    site.client(LONG_NAME).ask("join", "seated", match=code)
    page.wait_for("left to return", "dialog")
    yield "call"


def to_the_end(page, rival):
    rival.ask("offer_draw", "draw_offered")
    page.wait_for("offers a draw", ".notes")
    yield "draw offer"
    page.tap(".notes")
    yield "notes"
    page.press("Close")
    page.press("Menu")
    yield "menu"
    page.press("Resign")
    yield "resign"
    page.tap("dialog button", "Resign")
    rival.expect("over")
    page.wait_for("wins", ".status")
    yield "result"
    rival.ask("rematch", "seated", match=rival.code, token=rival.seated["token"])
    page.wait_for("rematch", ".notes")
    page.press("Back a move")
    yield "replay"
    page.press("Play from here")
    yield "play from here"


def blindsearch(page, site):
    rival = page.sit_down(site, LONG_NAME, game="blindsearch", settings={"move_seconds": 3000})
    yield "first move"
    [cruiser] = page.squares_with("your cruiser")
    page.press("Sonar off")
    page.pick(cruiser)
    page.press("Fire 2")
    yield "aiming"
    page.pick(page.squares_with("fire here")[0])
    rival.ask("act", "state", action=rival.expect("state")["legal"][0])
    page.wait_for("Move 3", ".status")
    yield from to_the_end(page, rival)


def laserwars(page, site):
    rival = page.sit_down(site, LONG_NAME, game="laserwars", settings={"grid": GRID | {"size": 26}})
    page.place_mirror("M10")
    rival.expect("state")
    rival.ask("act", "state", action="mirror W22 backslash")
    page.wait_for("Move 3", ".status")
    page.pick("M12")
    page.wait_for("your beam ends", ".hint")
    yield "proposal"
    page.press("Zoom in")
    yield "zoomed"
    page.press("Show the whole grid")
    rival.ask("chat", "chat", text="good luck, " * 20)
    page.tap(".notes", "good luck")
    yield "chat"
    page.press("Close")
    yield from to_the_end(page, rival)


def blindsearch_exercises(page, site):
    page.arrive(site, "ada", "#/lessons/blindsearch/quiet")
    page.spot(".cell[data-live]")
    yield "lesson"
    page.press("All the lessons")
    yield "course"
    page.press("Close")
    make_move(page, "fire cruiser C3 2")
    page.wait_for("Not quite", ".verdict")
    yield "mistake"
    page.visit(site, "#/puzzles/blindsearch/daily")
    page.press("Show the solution")
    page.wait_for("The solution", ".task")
    yield "solution"


def laserwars_exercises(page, site):
    page.arrive(site, "ada", "#/lessons/laserwars/threat")
    page.wait_for("can hit you", ".hint")
    yield "lesson"
    page.pick("G1")
    page.wait_for("After this", ".hint")
    yield "left open"
    page.visit(site, "#/editor/laserwars")
    page.wait_for("can be played", ".task")
    yield "editor"
    page.press("Open")
    yield "open a grid"


def against_the_computer(page, site):
    page.arrive(site, "ada")
    open_from_lobby(page, "blindsearch", "Computer")
    play_the_computer(page, "Easy")
    page.press("Hint")
    page.wait_for("Hint: ", ".status")
    yield "hint"


def review(page, site):
    rival = page.sit_down(site, LONG_NAME, game="laserwars", settings={"grid": OPEN_GRID})
    page.place_mirror("G1")
    rival.expect("state")
    rival.ask("act", "state", action="mirror A4 slash")
    page.press("Review")
    page.wait_for("The turning point", ".status")
    yield "turning point"


def tournament(page, site):
    code = played_tournament(site, [LONG_NAME, "bob", "cy", "di"], name=LONG_NAME)["tournament"]
    page.arrive(site, "ada", f"#{code}")
    page.press("Enter")
    page.wait_for("Waiting for")
    yield "standings"
    page.press("Cross table")
    yield "cross table"
    page.press("the lobby")
    page.press("New tournament")
    yield "new tournament"
    page.press("Create")
    page.wait_for("You are the organizer")
    yield "invitation"


def challenge_and_host(page, site):
    rival, _ = site.client(LONG_NAME), site.match()
    rival.ask("be_available", "available", games=["blindsearch", "laserwars"])
    page.arrive(site, "eve", Host(site).link())
    page.submit("text", "The last round begins at nine.")
    page.wait_for("nine", "#announcement")
    yield "host"
    page.press("Dismiss")
    page.tap("[aria-label=Connected] button", LONG_NAME)
    yield "a guest"
    page.press("Close")
    page.press("To the lobby")
    page.tap("[aria-label='Here now'] button", "Challenge")
    yield "new challenge"


def big_screen(page, site):
    page.visit(site, "#tv")
    page.wait_for("Come and play")
    yield "interlude"
    site.match()
    page.wait_for("to move")
    yield "live"


PARTS = [outside_a_match, blindsearch, laserwars, blindsearch_exercises, laserwars_exercises,
         against_the_computer, review, tournament, challenge_and_host]
