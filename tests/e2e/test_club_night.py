"""A whole tournament: a browser, a terminal and two bots, with a kill of the server on the way."""
import re

from harness import BOT, CLIENT, output_of, wait_until
from terminal import Terminal


def play_on_page(page, done):
    """One step for the browser's player. `done` has the matches in which they have moved."""
    if page.has(".after"):
        page.script("[...document.querySelectorAll('.after button')]"
                    ".find((button) => button.innerText.includes('Tournament'))?.click()")
    elif page.has(".status[data-kind=yours]") and page.code() not in done:
        done.add(page.code())
        page.pick(*page.squares_with("your battleship"))
        page.wait_for("Move the battleship", ".hint")
        page.pick(page.squares_with("move here")[0])


def play_in_terminal(terminal):
    """One step for the terminal's player, who fires at their own square."""
    screen = terminal.text()
    header = screen.partition("\n")[0]
    if "Back to the tournament" in screen or "You are called ─" in screen:
        terminal.keys("Enter")
        terminal.until(lambda: terminal.text() != screen, "the next screen")
    elif "Your move" in screen:
        terminal.keys("f", "Enter", "End", "Enter")
        ply = re.search(r".*move \d+/", header)[0]
        terminal.wait_gone(ply)


def test_a_browser_a_terminal_and_bots_play_a_tournament_through_a_restart(page, site, start):
    # With one move each, no fleet can be sunk: every match is a draw, unless someone resigns.
    created = site.client("organizer").ask(
        "create_tournament", "tournament_created", game="blindsearch", format="round_robin",
        name="Friday", settings={"max_moves": 2, "life_wins": False})
    code = created["tournament"]
    page.arrive(site, "ada", f"#{code}")
    page.press("Enter")
    page.wait_for("You have entered")
    with Terminal([CLIENT, "join", f"http://127.0.0.1:{site.web_port}/#{code}", "--name", "mo"]) \
            as terminal:
        terminal.click("Keep my record")
        terminal.wait("You have entered")
        site.client("organizer").ask("start_tournament", "tournament", tournament=code,
                                     token=created["token"])
        terminal.wait("move 0/2")
        page.wait_for("mo", ".players")
        bots = [start(BOT, "--connect", site.address, "--tournament", code, "--name", name,
                      "--level", "random") for name in ("one", "two")]
        page_moved_in = {page.code()}

        def look():
            return onlooker.ask("get_tournament", "tournament", tournament=code)
        onlooker = site.client("onlooker")
        wait_until(lambda: len(look()["standings"]) == 4, "the bots to enter late")
        site.crash_and_restart()
        onlooker = site.client("onlooker")
        terminal.wait("Connected again")
        terminal.type("ry")
        terminal.wait("ada wins: you resigned")

        def play():
            play_on_page(page, page_moved_in)
            play_in_terminal(terminal)
            return look()["status"] == "finished"
        wait_until(play, "the tournament to end")
        wait_until(lambda: play() and "wins the tournament" in terminal.text()
                   and "You finished number 1 of 4" in page.text(), "both to show the result")
        assert "ada (guest) wins the tournament. Your rank is 4 of 4." in terminal.text()
        terminal.match(r"1 ada \(guest\) +2 +1 +2 +0 .*\n(.* 1\.5 .*\n){2}.*4 mo +1 +0 +2 +1 ")

    final = look()
    assert sorted((row["rank"], row["name"], row["points"], row["recorded"])
                  for row in final["standings"]) == \
        [(1, "ada", 2, False), (2, "one", 1.5, False), (2, "two", 1.5, False), (4, "mo", 1, True)]
    assert len({frozenset(match["players"]) for match in final["matches"]}) == 6
    reasons = sorted(match["reason"] for match in final["matches"])
    assert reasons == ["move_limit"] * 5 + ["resigned"]
    for bot in bots:
        output_of(bot)
