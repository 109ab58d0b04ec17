"""The page says what is true, in a player's words, and takes input as people give it."""
import ctypes
import json
import random

import pytest

from browser import GRID, HOST
from harness import move

pytestmark = pytest.mark.page_only


def test_unusual_settings_are_shown_before_a_seat_is_taken(page, site):
    rival = site.client("bob")
    rival.ask("create", "seated", game="laserwars",
              settings={"move_seconds": 300, "max_moves": 4, "spawn_with_bots": True})
    terms = "Chances vs computer: on · Seconds per move: 300 · Move limit: 4"
    page.arrive(site, "ada")
    page.tap("[aria-label=Laserwars] button", "Play someone")
    page.wait_for(terms, "dialog")
    assert rival.is_quiet()
    page.press("Join")
    page.wait_for(terms, ".notes")


def test_a_saved_grid_has_no_random_settings_and_a_changed_file_says_so(page, site, tmp_path):
    file = tmp_path / "arena.json"
    file.write_text("{")
    page.arrive(site, "ada")
    page.tap("[aria-label=Laserwars] button", "Computer")
    page.press("Settings")
    page.field("grid").send_keys(str(file))
    page.press("Start")
    page.wait_for("arena.json is not JSON", ".problem")
    file.write_text(json.dumps(GRID | {"size": 9.0}))
    page.press("Start")
    page.wait_for("arena.json has changed", ".problem")
    page.field("grid").clear()
    page.field("grid").send_keys(str(file))
    page.press("Start")
    page.from_menu("Details")
    page.wait_for("Saved grid", "dialog")
    assert "Grid size\n9" in page.text("dl") and "Bombs" not in page.text("dl")


def test_a_finished_matchs_link_is_a_replay_that_keeps_its_move(page, site):
    players = site.match()
    for _ in range(3):
        move(players)
    players[0].ask("resign", "over")
    page.arrive(site, "eve")
    page.submit("code", f" http://{HOST}:{site.web_port}/#{players[0].code} ")
    page.wait_for("0 of 3", ".status")
    page.press("On a move")
    page.press("On a move")
    page.driver.refresh()
    page.wait_for("2 of 3", ".status")


def test_a_new_name_neither_takes_the_other_seat_nor_makes_the_match_count(page, site):
    page.arrive(site, "ada")
    page.tap("[aria-label=Laserwars] button", "Play someone")
    code = page.code()
    page.press("Playing as")
    assert "Change player" not in page.text("dialog") and "Keep my" not in page.text("dialog")
    page.press("Close")
    page.press("the lobby")
    page.press("Playing as")
    page.press("Change player")
    page.press("Keep my record")
    page.submit("name", "eve")
    page.press("Done")
    page.submit("code", code)
    page.press("Play on as")
    page.wait_for("Waiting for")
    site.client("bob").ask("join", "seated", match=code)
    page.from_menu("Playing as")
    page.wait_for("it does not count", "dialog")


def test_the_sonar_starts_off_between_people_and_on_against_the_computer(page, site):
    page.sit_down(site, game="blindsearch")
    assert "off" in page.text("[data-key=sonar]") and not page.squares_with("sonar")
    page.press("the lobby")
    page.press("Leave")
    page.tap("[aria-label=BlindSearch] button", "Computer")
    page.press("Start")
    page.press("Sonar theirs")
    page.press("Sonar mine")
    page.driver.refresh()
    page.wait_for("off", "[data-key=sonar]")


def test_two_shots_at_one_square_both_show_and_say_whose_ship_sank(page, site):
    """Fleets are placed by chance, so the two moves are handed straight to the page."""
    page.visit(site)
    page.intercept()
    rival = site.client("bob")
    rival.ask("create", "seated", game="blindsearch", seat=1)
    page.submit("name", "ada")
    page.submit("code", rival.code)
    page.spot(".cell")
    view = rival.until("state")[-1]["view"]
    for ship in view["fleets"][1]:  # bob's, which the page is never shown, and which may be on C3
        del ship["at"], ship["life"]
    view["fleets"][0][0] |= {"at": "C3", "life": 4}
    shots = [{"result": "destroyed", "sunk": "cruiser"}, {"result": "hit", "damage": 2}]
    status, tags = page.script("""
        for (const state of arguments[0]) session.dispatch(state);
        return Promise.resolve().then(() => ['.status p', '.tag'].map((selector) =>
          [...document.querySelectorAll(selector)].map((e) => e.textContent)));
    """, [{"type": "state", "ply": seat + 1, "turn": 1 - seat, "view": view,
           "events": [{"event": "fire", "seat": seat, "at": "C3", "power": 2} | shot]}
          for seat, shot in enumerate(shots)])
    assert status == ["You fired 2 at C3: cruiser sunk.", "bob fired 2 at C3: hit, damage 2."]
    assert tags == ["enemy sunk", "hit"]


def test_the_qr_code_is_the_one_that_libqrencode_makes(page, site):
    class Code(ctypes.Structure):
        _fields_ = [("version", ctypes.c_int), ("width", ctypes.c_int),
                    ("data", ctypes.POINTER(ctypes.c_ubyte))]

    encode = ctypes.CDLL("libqrencode.so").QRcode_encodeString8bit
    encode.restype = ctypes.POINTER(Code)
    dice, compared = random.Random(1), 0
    keys = ["".join(dice.choices("0123456789abcdef", k=length)) for length in range(32, 129)]
    page.visit(site)
    drawn = page.script("return arguments[0].map(modules['ui/qr.js'].qrModules)", keys)
    for key, rows in zip(keys, drawn):
        data = encode(key.encode(), 6, 0).contents.data
        expected = [[bool(data[41 * y + x] & 1) for x in range(41)] for y in range(41)]
        if expected[8][:5] == rows[8][:5]:  # it chooses among eight masks, and the page has one
            assert rows == expected
            compared += 1
    assert compared >= 20


def test_an_old_browser_is_told_so(page, site):
    added = page.command("Page.addScriptToEvaluateOnNewDocument",
                         source="delete window.HTMLDialogElement")
    page.visit(site)
    page.command("Page.removeScriptToEvaluateOnNewDocument", **added)
    page.wait_for("This browser is too old")
