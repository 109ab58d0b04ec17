"""The page calls its player back, shows each deadline, and says what is rated."""
import re

import pytest

from browser import HOST
from harness import move, wait_until

pytestmark = pytest.mark.page_only

OWN = "[aria-label='Your matches']"
OPEN = "[aria-label='Waiting for a player']"


@pytest.fixture
def site(start_server):
    return start_server("--http-name", HOST, "--grace", 1800, web=True)


def open_a_match(page):
    page.tap("[aria-label=Laserwars] button", "Play someone")
    page.wait_for("Waiting for an opponent")
    return page.code()


def wait_to_match(page, pattern, selector):
    wait_until(lambda: re.search(pattern, page.text(selector)), pattern)


def test_the_lobby_marks_an_absent_creator_and_what_is_rated(page, site):
    bob = site.recorded("bob")
    bob.ask("create", "seated", game="laserwars", settings={"move_seconds": 60})
    site.recorded("cy").ask("create", "seated", game="laserwars", settings={"bombs": 1})
    site.client("di").ask("create", "seated", game="blindsearch")
    page.register(site, "ada")
    page.wait_for("Laserwars · rated · Seconds per move", OPEN)
    assert page.text(OPEN).count("not rated") == 2 and "away" not in page.text(OPEN)
    bob.close()
    page.wait_for("away", f"a[href='#{bob.code}']")


def test_the_creator_is_called_from_another_screen_in_a_hidden_tab(page, site):
    page.visit(site)
    page.intercept()
    page.submit("name", "ada")
    code = open_a_match(page)
    assert "stays open for 30 minutes" in page.text() and "as a guest" in page.text()
    page.press("the lobby")
    wait_to_match(page, r"Stays open for (29|30):", OWN)
    page.press("Records")
    page.script("""const {setTimeout} = window;  // a minute in the background passes at once
        window.setTimeout = (run, ms) => ms === 60000 ? run() : setTimeout(run, ms);
        Object.defineProperty(document, 'hidden', {value: true, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
        delete document.hidden;
        sounds = 0""")

    site.client("bob").ask("join", "seated", match=code)
    wait_to_match(page, r"bob is waiting for you\.\s+[01]:\d\d left to return", "dialog")
    assert "is waiting for you" in page.driver.title and page.script("return sounds") > 0
    page.press("Go to the match")
    page.wait_for("Not rated · Standard settings", ".notes")
    assert page.code() == code and "waiting" not in page.driver.title


def test_a_call_during_another_match_is_a_note_and_the_waiting_room_calls_too(page, site):
    page.arrive(site, "ada")
    first = open_a_match(page)
    page.press("the lobby")
    page.tap("[aria-label=BlindSearch] button", "Play someone")
    page.wait_for("Waiting for an opponent")
    page.intercept()
    site.client("cy").ask("join", "seated", match=page.code())
    wait_until(lambda: "is here" in page.driver.title and page.script("return sounds"))

    site.client("bob").ask("join", "seated", match=first)
    page.wait_for("bob is waiting for you", ".notes")
    assert not page.has("dialog[open]")
    page.tap(".notes")
    page.press("Go to that match")
    page.press("Leave")
    page.wait_for("bob", ".players")


def test_a_result_that_its_loser_never_saw_is_said_not_to_count(page, start_server):
    site = start_server("--http-name", HOST, "--grace", 4, web=True)
    page.arrive(site, "ada")
    page.wait_for("Games on")
    rival = site.client("bob")
    rival.ask("create", "seated", game="blindsearch")
    rival.close()
    page.script("location.hash = arguments[0]", rival.code)
    page.wait_for("The result does not count", ".notes")
    assert "You win" in page.text(".status")


def test_a_match_that_both_left_is_said_not_to_count(page, start_server):
    site = start_server("--http-name", HOST, "--grace", 1, web=True)
    players = site.match()
    for player in players:
        player.close()
    page.arrive(site, "eve", f"#{players[0].code}")
    page.wait_for("does not count, because nobody played on", ".notes")


def test_a_win_is_claimed_in_two_steps_once_the_time_has_come(page, site):
    rival = page.sit_down(site, game="blindsearch")
    page.intercept()
    rival.close()
    wait_to_match(page, r"bob is away, and has (29|30):\d\d to come back", ".notes")
    page.tap(".notes")
    page.wait_for("You can claim the win in", "dialog")
    assert "Claim the win" not in page.text("dialog button")
    page.press("Close")

    page.inject(type="presence", seat=1, present=False, grace_ms=99000, claim_ms=300)
    page.tap(".notes", "Claim")
    page.script("holds.claim = new Promise(() => {})")  # the server's minute is not over
    page.press("Claim the win")
    assert page.script("return asked.filter(({type}) => type === 'claim')") == [{"type": "claim"}]
    page.inject(type="presence", seat=1, present=True)
    wait_until(lambda: "Claim" not in page.text(".notes"))


def test_a_warning_of_stalling_comes_ahead_of_offers_and_goes_with_the_move(page, site):
    rival = page.sit_down(site, game="laserwars")
    page.intercept()
    rival.ask("offer_draw", "draw_offered")
    page.wait_for("offers a draw", ".notes")
    page.inject(type="stall_warning", seat=0, ms_left=300000)
    wait_to_match(page, r"You lose the match unless you move within [45]:", ".notes")
    assert "Move soon" in page.driver.title
    page.press("Turn left")
    page.tap(".prompt button", "Play")
    page.wait_for("Standard settings", ".notes")
    page.inject(type="stall_warning", seat=1, ms_left=300000)
    page.wait_for("bob loses the match unless they move within", ".notes")


def test_a_cut_shows_the_time_to_get_back(page, relay):
    page.sit_down(relay, game="blindsearch")
    page.intercept()
    page.say("hello")
    wait_until(lambda: not page.has(".unsent"))
    relay.go_down()
    wait_to_match(page, r"The connection is lost\. [01]:\d\d to get back", ".notes")
    page.tap(".notes")
    page.wait_for("the other player may claim the win", "dialog")
    page.inject(type="stall_warning", seat=0, ms_left=20000)
    wait_to_match(page, r"The connection is lost\. 0:\d\d to move", ".notes")


@pytest.mark.parametrize("grace, cost", [(1800, "after a minute, the other player may claim"),
                                         (45, "unless you continue it within 45 seconds")])
def test_leaving_says_what_it_costs(page, start_server, grace, cost):
    page.sit_down(start_server("--http-name", HOST, "--grace", grace, web=True), game="laserwars")
    page.press("the lobby")
    page.wait_for(cost, "dialog")


def test_a_match_against_the_computer_is_one_request_says_if_it_is_rated_and_waits(page, site):
    page.register(site, "ada")
    page.intercept()
    page.tap("[aria-label=Laserwars] button", "Computer")
    page.tap("[aria-label='First move'] button", "Me")
    page.press("Settings")
    page.type("bombs", "1")
    page.wait_for("Not rated, because the rules", ".rating")
    page.script("document.querySelector('[name=bombs]').value = ''")
    page.type("move_seconds", "0")
    page.wait_for("This match is rated", ".rating")
    page.press("Start")
    page.wait_for("Rated · Standard settings", ".notes")
    [create] = page.script("return asked.filter(({type}) => /create|add_bot/.test(type))")
    assert create["bots"] == [{"level": "easy"}]
    page.press("the lobby")
    page.wait_for("The computer waits a day", "dialog")
    page.press("Leave")
    wait_to_match(page, r"admiral\s+Laserwars · your move\s+2[34]:\d\d:\d\d left to return", OWN)


def test_unfinished_matches_follow_the_key(page, site):
    key = page.register(site, "ada")
    elsewhere, bob = players = site.match(players=(site.signed_in("ada", key), site.client("bob")))
    move(players)
    elsewhere.close()
    wait_to_match(page, r"bob\s+guest\s+BlindSearch · their move\s+[01]:\d\d left to return", OWN)
    page.press("Return")
    page.wait_for("bob to move", ".status")
    page.press("the lobby")
    page.press("Leave")
    page.wait_for("Return", OWN)
    bob.ask("resign", "over")
    wait_until(lambda: page.has(f"{OWN}[hidden]"))

    # The link of an open match of one's own leads to one's seat, and not to the free one.
    opener = site.signed_in("ada", key)
    opener.ask("create", "seated", game="laserwars", private=True)
    page.driver.get("about:blank")
    page.visit(site, f"#{opener.code}")
    page.wait_for("Waiting for an opponent")
    assert opener.expect("error")["code"] == "replaced"
