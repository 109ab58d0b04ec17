"""Offers and chat on the page, through reloads, cuts and restarts."""
import pytest

from harness import wait_until

pytestmark = pytest.mark.page_only


def finished(page, site):
    """The rival, and what it needs to ask for a rematch."""
    rival = page.sit_down(site, game="blindsearch")
    rival.ask("resign", "over")
    page.wait_for("You win", ".status")
    return rival, {"match": rival.code, "token": rival.seated["token"]}


def chat_of(page):
    return page.script("return [...document.querySelectorAll('.chat p > bdi')]"
                       ".map((line) => line.textContent)")


def test_a_draw_offer_outlasts_a_reload_and_a_restart_and_can_be_withdrawn(page, site):
    rival = page.sit_down(site, game="blindsearch")
    page.from_menu("Offer draw")
    rival.expect("draw_offered")
    site.crash_and_restart()
    again = site.client("bob")
    again.resume(rival.seated)
    again.until("draw_offered")
    page.driver.refresh()
    page.tap(".notes", "You offer a draw")
    page.press("Withdraw")
    again.expect("draw_withdrawn")

    again.ask("offer_draw", "draw_offered")
    page.driver.refresh()
    page.wait_for("bob offers a draw", ".notes")
    again.ask("withdraw_draw", "draw_withdrawn")
    page.wait_for("bob withdraws the offer", ".notes")
    assert not page.has(".notes b")


def test_an_offer_of_a_rematch_outlasts_a_reload_goes_with_its_maker_and_is_declined(page, site):
    rival, old = finished(page, site)
    rival.ask("rematch", "seated", **old)
    page.driver.refresh()
    page.wait_for("bob asks for a rematch", ".notes")
    rival.close()
    page.wait_for("bob is no longer waiting", ".notes")
    assert not page.has(".notes b")

    again = site.client("bob")
    again.resume(rival.seated)
    page.answer("Decline")
    assert "ada" in again.until("error")[-1]["message"]
    wait_until(lambda: "rematch" not in page.text(".notes"))


def test_ones_own_offer_of_a_rematch_is_withdrawn_kept_and_declined(page, site):
    rival, old = finished(page, site)
    page.press("Rematch")
    rival.expect("rematch_offered")
    page.press("Withdraw the offer")
    rival.expect("rematch_withdrawn")
    page.press("Rematch")
    page.wait_for("Waiting for bob")

    site.crash_and_restart()
    page.driver.refresh()
    page.wait_for("Waiting for bob")
    rival = site.client("bob")
    rival.resume(old)
    rival.until("rematch_offered")
    rival.ask("decline_rematch", "rematch_declined", **old)
    page.wait_for("No rematch")
    assert "declined" in page.text()
    page.press("Back to the result")
    page.wait_for("You win", ".status")


def test_an_offerer_who_has_left_is_called_when_the_other_accepts(page, site):
    rival, old = finished(page, site)
    page.press("Rematch")
    page.wait_for("Waiting for bob")
    page.press("the lobby")
    rival.until("rematch_withdrawn")
    rival.ask("rematch", "seated", **old)
    page.press("Go to the match")
    page.wait_for("bob to move", ".status")


def test_a_watcher_hears_of_a_rematch_and_follows_it(page, site):
    ada, bob = site.match()
    old = ada.code
    page.arrive(site, "eve", f"#{old}")
    page.wait_for("You are watching")
    ada.ask("resign", "over")
    bob.expect("over")
    ada.ask("rematch", "seated", match=old, token=ada.seated["token"])
    page.wait_for("ada asks for a rematch", ".notes")
    bob.send("rematch", match=old, token=bob.seated["token"])
    page.tap(".notes", "Watch")
    page.press("Watch the rematch")
    page.wait_for("bob to move", ".status")
    assert page.code() == f"{ada.code}/watch"


def test_chat_outlasts_a_reload_and_each_line_of_a_cut_arrives_once(page, relay):
    rival = page.sit_down(relay, game="blindsearch")
    rival.ask("chat", "chat", text="hello")
    page.wait_for("hello", ".notes")
    page.press("Moves and chat")
    relay.go_down()
    page.submit("chat", "one")
    page.submit("chat", "two")
    page.wait_for("twosending", ".unsent")
    page.driver.refresh()
    relay.fatal = b'"type":"chat","match"'  # the answer to the first, and not the request
    relay.is_down = False
    wait_until(lambda: not relay.fatal)
    relay.is_down = False
    assert [rival.expect("chat")["text"] for _ in range(2)] == ["one", "two"]
    wait_until(lambda: page.has(".chat") and not page.has(".unsent"))
    assert chat_of(page) == ["hello", "one", "two"] and rival.is_quiet()
