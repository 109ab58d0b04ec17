"""A lost answer, a busy server or a second tab costs the page no seat, log or key."""
import json

import pytest

from harness import wait_until

pytestmark = pytest.mark.page_only

OTHER_KEY = "k" * 32


def shown_key(page):
    page.press("Playing as")
    page.press("Show my key")
    return page.text(".copyable")


def come_as(page, site, name):
    page.visit(site)
    page.press("Keep my record")
    page.submit("name", name)


def recover(page, relay, reloads):
    if reloads:
        page.driver.refresh()
    relay.is_down = False


@pytest.mark.parametrize("reloads", [False, True])
def test_a_seat_whose_answer_was_lost_is_asked_for_again(page, site, relay, reloads):
    page.arrive(relay, "ada")
    page.tap("[aria-label=Laserwars] button", "Set up")
    with relay.losing("seated"):
        page.press("Start")
    recover(page, relay, reloads)
    page.wait_for("Waiting for an opponent")
    assert [match["match"] for match in site.listed("open")] == [page.code()]
    page.press("Cancel the match")

    rival = site.client("bob")
    rival.ask("create", "seated", game="blindsearch", seat=1)
    with relay.losing("seated"):
        page.submit("code", rival.code)
    recover(page, relay, reloads)
    page.wait_for("Your move", ".status")

    rival.send("resign")
    page.wait_for("You win", ".status")
    with relay.losing("seated"):
        page.press("Rematch")
    recover(page, relay, reloads)
    page.wait_for("Waiting for bob")
    assert page.script("return sessionStorage['highwave.request']") is None


def test_a_busy_server_costs_neither_a_seat_nor_a_log(page, site):
    rival = page.sit_down(site, game="blindsearch")
    page.intercept()
    page.script("refusals = {resume: 6, watch: 6, chat: 6, list_my_matches: 6}")
    page.say("still here")
    rival.expect("chat")
    page.script("session.lose()")
    assert [rival.expect("presence")["present"] for _ in range(2)] == [False, True]
    rival.ask("resign", "over")
    page.press("To the start")
    wait_until(lambda: page.squares_with("’s"), "the rival's fleet, from the log")
    assert page.script("return Math.max(refusals.resume, refusals.watch)") < 0


def test_a_key_whose_answer_was_lost_still_signs_in(page, site, relay):
    with relay.losing("player_added"):
        come_as(page, relay, "ada")
    recover(page, relay, reloads=True)
    page.press("Keep my record")
    page.submit("name", "ada")
    page.wait_for("Save your key")
    site.client().ask("sign_in", "signed_in", name="ada", key=page.text(".copyable"))


@pytest.mark.parametrize("lost", ["redeem_code", "key_changed"])
def test_an_unanswered_redeem_loses_neither_key(page, site, relay, tmp_path, lost):
    first = page.register(relay, "ada")
    site.back_up(tmp_path / "backup.db")
    site.client().ask("redeem_code", "key_changed", name="ada", code=site.code_for("ada"),
                      key=OTHER_KEY)
    page.wait_for("played as a guest")
    page.press("Playing as")
    assert "count on this server" not in page.text("dialog")
    page.press("Keep my record")
    with relay.losing(lost):
        page.submit("proof", site.code_for("ada"))
    relay.is_down = False
    page.press("Done")
    assert shown_key(page) != first

    site.restore(tmp_path / "backup.db")
    page.driver.refresh()
    assert shown_key(page) == first


def test_two_tabs_that_add_one_name_at_once_both_get_the_key(page, site):
    first = page.driver.current_window_handle
    page.visit(site)
    page.intercept()
    page.script("holds.add_player = new Promise((resolve) => (window.release = resolve))")
    page.press("Keep my record")
    page.submit("name", "ada")
    wait_until(lambda: page.script("return asked.at(-1)?.type") == "add_player")
    page.driver.switch_to.new_window("tab")
    key = page.register(site, "ada")
    page.driver.close()
    page.driver.switch_to.window(first)
    page.script("release()")
    page.press("Done")
    assert shown_key(page) == key
    site.client().ask("sign_in", "signed_in", name="ada", key=key)


def test_a_player_whose_record_is_deleted_during_a_cut_plays_on_as_a_guest(page, site, relay):
    key = page.register(relay, "ada")
    page.sit_down(relay, name=None, game="blindsearch")
    relay.go_down()
    site.client().ask("delete_player", "player_deleted", name="ada", key=key)
    relay.is_down = False
    page.wait_for("later matches are played as a guest", ".notes")
    page.from_menu("Resign")
    page.tap("dialog button", "Resign")
    page.wait_for("bob wins", ".status")
    assert key in json.dumps(page.script("return {...localStorage}"))


def test_a_server_for_which_there_is_no_key_asks_who_is_playing(page, site):
    page.register(site, "ada")
    page.script("for (const item of Object.keys(localStorage))"
                "  if (item.startsWith('highwave.key')) localStorage.removeItem(item)")
    page.driver.refresh()
    page.wait_for("has no key for ada", ".problem")


def test_what_release_0_1_stored_still_opens(page, site):
    ada = site.client("ada")
    ada.ask("add_player", "player_added", name="ada", key=OTHER_KEY)
    ada, _ = site.match(players=(ada, site.client("bob")))
    server = {"server": ada.welcome["server_id"], "name": "ada"}
    seat = server | {"match": ada.code, "token": ada.seated["token"], "game": "blindsearch"}
    stored = {"identity": {"name": "ada", "recorded": True},
              "keys": [server | {"key": OTHER_KEY}],
              "seats": [seat | {"over": False}, seat | {"token": "0" * 32, "over": False}]}
    page.visit(site)
    page.script("for (const [name, value] of Object.entries(arguments[0]))"
                "  localStorage[`highwave.${name}`] = JSON.stringify({version: 1, value})", stored)
    page.driver.refresh()
    page.wait_for("your move", "[aria-label='Your matches']")
    assert page.text().count("Return") == 1 and shown_key(page) == OTHER_KEY
    page.press("Close")
    page.press("Close")
    page.press("Return")
    page.wait_for("Your move", ".status")
