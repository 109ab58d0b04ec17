"""No tap or key ends a match by accident, and the keyboard always has somewhere to be."""
import pytest
from selenium.webdriver.common.keys import Keys

from browser import DESKTOP, GRID
from harness import wait_until

pytestmark = pytest.mark.page_only


@pytest.fixture
def rival(page, site):
    """The page loses by a slash mirror on C2, which sets off the bomb."""
    return page.sit_down(site, game="laserwars", settings={"grid": GRID | {"bombs": ["C1"]}})


def assert_nothing_was_sent(page, rival):
    """The page's requests are served in order, so a line of chat comes after any other."""
    page.say("still here")
    assert rival.expect("chat")["text"] == "still here"


def test_a_double_tap_plays_nothing_and_a_fatal_move_asks(page, rival):
    page.double_tap("[data-square=A5]", until=".planned, .faded > *")
    assert_nothing_was_sent(page, rival)

    page.double_tap("[data-square=C2]", until="[data-mood=bad]")
    assert not page.has("dialog[open]")
    page.pick("C2")
    page.press("Cancel")
    page.double_tap(".prompt button", "Play", until="dialog[open]")
    page.press("Cancel")
    assert_nothing_was_sent(page, rival)
    page.tap(".prompt button", "Play")
    page.press("Play it")
    assert rival.until("over")[-1]["winner"] == 1


def test_no_move_is_played_unasked_before_its_preview(page, rival):
    page.intercept()
    page.script("holds.query = new Promise((resolve) => (window.release = resolve))")
    page.pick("C2")
    page.wait_for("mirror on C2", ".hint")
    assert page.has(".prompt button:disabled")
    page.pick("C2")
    assert_nothing_was_sent(page, rival)
    page.script("release()")
    page.tap(".prompt button", "Play")
    page.wait_for("Destroy your own ship?", "dialog")
    page.press("Cancel")

    page.script("refusals.query = 99")
    page.pick("A5")
    page.tap(".prompt button", "Play")
    page.wait_for("Play without a preview?", "dialog")
    page.press("Play it")
    assert rival.expect("state")["action"] == "mirror A5 slash"


def test_a_double_tap_on_a_winning_move_stays_on_the_result(page, rival):
    page.press("Backslash mirror")
    page.pick("D2")
    page.script("addEventListener('click', () => (window.taps = (window.taps ?? 0) + 1))")
    page.double_tap(".prompt button", "Play", until=".status[data-kind=over]")
    assert page.script("return taps") == 1 and "You win" in page.text(".status")


def test_a_held_key_plays_nothing(page, rival):
    for key in ("r", "Enter"):
        for is_repeat in [key == "Enter"] + [True] * 5:
            page.command("Input.dispatchKeyEvent", type="keyDown", key=key, autoRepeat=is_repeat)
        page.wait_for("Turn right: ", ".hint")
    assert_nothing_was_sent(page, rival)
    page.keys("r")
    page.keys(Keys.ENTER)
    assert rival.expect("state")["action"] == "rotate right"


def test_the_logo_and_back_ask_before_leaving_a_running_match(page, rival):
    for leave in (page.driver.back, lambda: page.press("the lobby")):
        leave()
        page.wait_for("Leave the match?", "dialog")
        page.press("Cancel")
        assert page.code() == rival.code
    rival.send("ping")
    assert rival.receive()["type"] == "pong"
    page.driver.back()
    page.press("Leave")
    page.wait_for("Return")
    assert rival.expect("presence")["present"] is False


def test_the_end_of_a_match_closes_what_would_hide_the_result(page, rival):
    page.from_menu("Resign")
    rival.ask("resign", "over")
    page.wait_for("You win", ".status")
    assert not page.has("dialog[open]")


def test_in_fire_mode_a_tap_on_an_own_ship_chooses_it(page, site):
    def neighbours():
        ships = {name: page.squares_with(f"your {name}")[0]
                 for name in ("battleship", "cruiser", "destroyer")}
        return [(ships[one], other, ships[other]) for one in ships for other in ships
                if max(abs(ord(a) - ord(b)) for a, b in zip(ships[one], ships[other])) == 1]

    rival = page.sit_down(site, game="blindsearch")
    while not neighbours():  # about two fleets in three have some
        rival = page.sit_down(site, name=None, game="blindsearch")
    first, name, second = neighbours()[0]
    page.pick(first)
    page.press("Fire 1")
    page.pick(second)
    page.wait_for(f"Move the {name}", ".hint")
    page.press("Fire 1")
    page.press("Under")
    page.pick(first)
    assert rival.expect("state")["events"][0]["at"] == first


def test_play_someone_opens_one_match_however_often_it_is_tapped(page, site):
    page.arrive(site, "ada")
    page.double_tap("[aria-label=Laserwars] button", "Play someone")
    code = page.code()
    assert page.text("#toasts") == ""
    page.press("the lobby")
    page.tap("[aria-label=Laserwars] button", "Play someone")
    page.wait_for("Standard settings", ".waiting")
    listed = site.client().ask("list_matches", "matches", status="open")["matches"]
    assert [match["match"] for match in listed] == [code] == [page.code()]


def test_the_keys_work_wherever_the_focus_is(page, rival):
    page.resize(DESKTOP)
    page.keys("l")
    page.wait_for("Turn left", ".hint")
    page.type("chat", "r")
    page.keys(Keys.ESCAPE)
    page.wait_for("Tap a square", ".hint")

    page.press("Turn right")
    page.tap(".prompt button", "Play")
    page.wait_for("bob to move", ".status")
    wait_until(lambda: page.script("return document.activeElement.matches('main')"))
