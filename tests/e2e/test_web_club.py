"""A club night on the page: a tournament, challenges, the host, and the big screen."""
import pytest

from browser import DESKTOP, GRID, HOST
from harness import move, wait_until
from web_club import HURRY, Host, enter, hurry, played_tournament

RETURN_MS = 12000
TV_INTERLUDE_MS, TV_RESULT_MS, TV_STALL_MS = 10000, 5000, 60000

# The most ships that the big screen has drawn at once, under each heading.
COUNT_SHIPS = """
window.shipsSeen = {Result: 0};
new MutationObserver(() => {
  const heading = document.querySelector('.kicker b')?.textContent;
  const count = document.querySelectorAll('.board .ship').length;
  if (heading) shipsSeen[heading] = Math.max(shipsSeen[heading] ?? 0, count);
}).observe(document.body, {subtree: true, childList: true});
"""


@pytest.fixture(autouse=True)
def hurried(page):
    script = page.command("Page.addScriptToEvaluateOnNewDocument", source=HURRY)
    yield
    page.command("Page.removeScriptToEvaluateOnNewDocument", **script)


def test_an_organizer_plays_a_tournament_through_a_pause_a_reload_and_a_restart(page, site):
    page.arrive(site, "ada")
    page.press("New tournament")
    page.tap("[aria-label=Game] button", "Laserwars")
    page.press("Create")
    page.press("Enter")
    page.wait_for("You have entered. Start the tournament")
    code, bob = page.text(".code"), site.client("bob")
    token = enter(bob, code)
    page.intercept()
    hurry(page, RETURN_MS)
    page.press("Start")
    bob.until("state")
    assert bob.start["game"] == "laserwars" and bob.start["settings"]["clock_seconds"] > 0
    wait_until(lambda: "match against" in page.driver.title and page.script("return sounds"))

    cy = site.client("cy")
    cy.send("pause_entry", tournament=code, token=(cy_token := enter(cy, code)))
    cy.until("entry_paused")
    bob.ask("resign", "over")
    page.wait_for("Waiting for cy")  # it has come back by itself
    page.press("Pause")
    page.wait_for("You are paused")
    page.driver.refresh()
    page.press("Come back")
    page.wait_for("Waiting for cy")
    page.press("Records")

    site.crash_and_restart()
    bob, cy = site.client("bob"), site.client("cy")
    enter(cy, code, cy_token)
    cy.until("state")
    page.wait_for("cy", ".players")
    page.from_menu("Resign")
    page.tap("dialog button", "Resign")
    page.tap(".after button", "Tournament")
    page.wait_for("You have played all your matches")

    cy.until("over")
    enter(cy, code, cy_token)
    enter(bob, code, token)
    page.press("Cross table")
    page.tap(".cross a", "being played")
    page.wait_for("You are watching")
    page.tap(".tools button", "Tournament")
    page.tap(".records button", "bob")
    page.press("Remove from the tournament")
    page.tap("dialog button", "Remove")
    page.wait_for("cy (guest) wins the tournament")
    page.wait_for("You finished number 2 of 3, with 1 point.")


def test_an_entrant_who_watches_a_match_is_still_paired(page, site):
    ada, _ = site.match()
    bob = site.client("bob")
    created = bob.ask("create_tournament", "tournament_created", game="blindsearch",
                      format="timed", minutes=5, private=True)
    code = created["tournament"]
    enter(bob, code)
    page.register(site, "eve")
    page.submit("code", code.lower())
    page.press("Enter")
    page.wait_for("You have entered")
    page.press("the lobby")
    page.wait_for("Return", "[aria-label='Tournaments now']")
    page.tap(f"a[href^='#{ada.code}']")
    page.wait_for("You are watching")
    bob.send("start_tournament", tournament=code, token=created["token"])
    bob.until("state")
    page.wait_for("eve", ".players")
    wait_until(lambda: "match against" in page.driver.title)
    assert page.code() == bob.code


@pytest.mark.page_only
def test_challenges_are_declined_withdrawn_and_accepted_and_an_opponent_is_muted(page, site):
    site.recorded("bob").close()
    bob = site.client("bob")
    bob.ask("be_available", "available", games=["laserwars"])
    page.arrive(site, "ada")
    page.wait_for("guest", "[aria-label='Here now'] .name")
    page.tap("[aria-label='Here now'] button", "Challenge")
    page.press("Send")
    page.wait_for("Waiting for bob (guest)")
    bob.ask("decline", "declined", match=bob.until("challenged")[-1]["match"])
    page.wait_for("declined")
    page.press("To the lobby")

    def challenge():
        [ada] = wait_until(lambda: bob.ask("list_available", "available_players")["players"])
        bob.ask("challenge", "seated", player=ada["player"], game="blindsearch", seat=1)
        page.wait_for("bob (guest) challenges you to BlindSearch", "dialog")

    challenge()
    bob.ask("leave", "left")
    wait_until(lambda: not page.has("dialog"))
    page.press("Others can challenge me")
    wait_until(lambda: not bob.ask("list_available", "available_players")["players"])
    page.press("Others can challenge me")
    challenge()
    page.press("Accept")
    bob.until("state")
    bob.ask("chat", "chat", text="rude")
    page.wait_for("bob (guest): rude", ".notes")

    page.from_menu("Mute your opponent")
    page.driver.refresh()
    bob.ask("chat", "chat", text="ruder")
    page.say("quiet now")
    wait_until(lambda: page.has(".chat .seat0"))
    assert not page.has(".chat .seat1")
    page.from_menu("Unmute your opponent")
    assert page.script("return document.querySelectorAll('.chat .seat1').length") == 2


def test_the_host_keeps_order_from_the_page(page, site):
    link, (troll, bob) = Host(site).link(), site.match(players=(site.recorded("troll"),
                                                                site.client("bob")), private=True)
    page.resize(DESKTOP)
    page.arrive(site, "ada", link)
    page.wait_for("troll", "[aria-label=Connected]")
    assert page.driver.current_url.endswith("/#/host")

    page.submit("text", "pizza <b>now</b>")
    assert bob.expect("announcement")["text"] == "pizza <b>now</b>"
    page.wait_for("The host says: pizza <b>now</b>", "#announcement")
    page.tap("[aria-label=Connected] button", "troll")
    page.press("Mute")
    page.wait_for("muted", "[aria-label=Connected]")
    page.tap("[aria-label=Matches] button")
    page.press("bob")
    assert bob.expect("over").items() >= {"winner": 1, "reason": "ruled"}.items()
    wait_until(lambda: "bob" not in page.text("[aria-label=Matches]"))  # the lists are redrawn
    page.tap("[aria-label=Connected] button", "troll")
    page.tap("dialog button.danger", "Ban")
    assert troll.until("error")[-1]["code"] == "removed"
    page.driver.refresh()
    page.tap("[aria-label=Bans] button", "troll")
    page.wait_for("Nobody is banned")

    absent = site.match(private=True)
    for client in absent:
        client.close()
    page.submit("code", absent[0].seated["match"].lower())
    page.press("The second player wins")
    page.wait_for("The match is over", "#toasts")
    late = site.client("late")
    late.send("watch", match=absent[0].seated["match"])
    assert late.until("over")[-1].items() >= {"winner": 1, "reason": "ruled"}.items()

    windows = [site.client("cy")]
    page.wait_for("cy", "[aria-label=Connected]")
    windows += [site.client("cy"), site.client("dan")]  # after the row was drawn
    page.wait_for("dan", "[aria-label=Connected]")
    assert page.text("[aria-label=Connected]").count("cy") == 1
    page.tap("[aria-label=Connected] button", "cy")
    page.press("Kick")
    assert [window.expect("error")["code"] for window in windows[:2]] == ["removed"] * 2

    page.tap("[aria-label=Connected] button", "bob")
    site.crash_and_restart()  # which gives bob's number to someone else
    wait_until(lambda: not page.has("dialog"), "the dialog about bob to close")
    page.wait_for("ada", "[aria-label=Connected]")  # refilling the lists moves the buttons

    page.press("Stop being the host")
    wait_until(lambda: not page.has(".host"), "the panel to close")
    page.visit(site, link)
    page.wait_for("You need a new link")


@pytest.mark.page_only
def test_a_player_is_told_what_the_host_does_and_stays_out_when_removed(page, site):
    host = Host(site)
    rival = page.sit_down(site, game="blindsearch")
    host.ask("announce", "announced", text="last round")
    page.wait_for("The host says: last round", ".notes")
    host.ask("mute", "muted", connection=host.number_of("ada"))
    page.say("hello")
    page.wait_for("was not sent", ".notes")
    name = host.ask("clear_name", "name_cleared", name="ada")["replacement"]
    page.wait_for(name, ".players")
    page.driver.refresh()
    page.wait_for("Your move", ".status")

    page.intercept()
    host.ask("kick", "kicked", connection=host.number_of(name))
    page.wait_for("Removed by the host")
    page.script("dispatchEvent(new Event('online')); dispatchEvent(new Event('focus'))")
    assert "hello" not in [request["type"] for request in page.script("return asked")]
    page.press("Try again")
    page.wait_for("Your move", ".status")
    host.ask("end_match", "match_ended", match=rival.code, winner=None)
    page.wait_for("The host ended the match", ".status")


@pytest.mark.page_only
def test_a_large_cross_table_shows_a_part_at_a_time_and_opens_its_replays(page, site):
    code = played_tournament(site, [f"p{number}" for number in range(24)])["tournament"]
    page.arrive(site, "eve", f"#{code}")
    page.press("Cross table")
    page.field("columns").send_keys("21")
    wait_until(lambda: page.script("return document.querySelectorAll('.cross td').length") == 80)
    assert page.fits_across()
    page.tap(".cross a", "won (resigned)")
    page.wait_for("wins", ".status")
    page.tap(".after > button", "Back")
    page.wait_for("Head to head")


def test_the_big_screen_follows_matches_and_shows_a_fleet_only_after_the_end(
        page, start_server, tmp_path):
    (tmp_path / "password").write_text("sesame\n")
    site = start_server("--http-name", HOST, "--password-file", tmp_path / "password", web=True)

    def match(game, *names, **create):
        return site.match(game, [site.client(name, password="sesame") for name in names], **create)

    players = match("blindsearch", "ada", "bob")
    page.resize((1920, 1080))
    page.visit(site, "#tv")
    hurry(page, TV_INTERLUDE_MS)
    page.script(COUNT_SHIPS)
    page.submit("password", "sesame")
    page.wait_for("ada to move")
    site.crash_and_restart()
    seats, players = players, [site.client(name, password="sesame") for name in ("ada", "bob")]
    for old, player in zip(seats, players):
        player.resume(old.seated)
        player.until("state")
    move(players)
    page.wait_for("bob to move")
    wait_until(lambda: page.script("return [...document.querySelectorAll('.board')]"
                                   ".filter((board) => board.querySelector('.heat')).length") == 2)

    hurry(page, TV_INTERLUDE_MS, TV_STALL_MS)
    move(players)
    page.wait_for(f"{HOST}:{site.web_port}", ".interlude")
    hurry(page, TV_INTERLUDE_MS, TV_RESULT_MS)
    move(players)
    page.wait_for("Move 4")
    players[0].ask("resign", "over")
    page.wait_for("Come and play", ".interlude")
    assert page.script("return shipsSeen") == {"Live": 0, "Result": 0, "Revealed": 6}

    page.driver.refresh()  # the password is not asked for again
    page.wait_for("Come and play", ".interlude")
    match("laserwars", "cy", "di", settings={"grid": GRID})
    page.wait_for("cy to move")
    assert page.script("return document.documentElement.scrollHeight") <= 1080
