"""The page in real headless Chromium, against the real server, TCP clients and bots."""
import contextlib
import json
import random
import shutil
import threading

from selenium.webdriver.common.keys import Keys

from browser import DESKTOP, GRID, HOST
from harness import CLIENT, Client, move, run, wait_until
from web_hunt import hunt

MARKUP = '<img src=x onerror="alert(1)">'


def join(server, code, name="bob"):
    client = server.client(name)
    client.ask("join", "seated", match=code)
    client.expect("start")
    client.expect("state")
    return client


def test_a_whole_match_of_blindsearch_against_a_tcp_client(page, site, tmp_path):
    page.arrive(site, MARKUP)
    page.tap("[aria-label=BlindSearch] button", "Set up a match")
    page.tap("[aria-label='First move'] button", "Me")
    page.press("Start")
    rival = join(site, page.code(), "<b>bob</b>")
    assert rival.start["players"][0]["name"] == MARKUP
    assert page.script("return isSecureContext") is False

    while rival.state["turn"] is not None:
        page.wait_for(f"Move {rival.state['ply'] + 1}", ".status[data-kind=yours]")
        if rival.state["ply"] == 4:
            ships = page.squares_with("life")
            page.driver.refresh()
            page.wait_for("Move 5", ".status[data-kind=yours]")
            assert page.squares_with("life") == ships and "Your move" in page.driver.title
            assert not page.squares_with("bob</b>\u2069’s battleship,") and page.fits_across()
            rival.ask("chat", "chat", text=MARKUP)
            page.wait_for(MARKUP, ".notes")
        hunt(page, rival)

    assert rival.expect("over") == {"type": "over", "winner": 0, "reason": "destroyed"}
    page.wait_for("You win", ".status")
    assert "<b>bob</b>" in page.text(".players") and MARKUP in page.text(".players")
    assert page.script("return document.querySelectorAll('main img[onerror], .name b').length") == 0
    assert "You fired the battleship" in page.text("#spoken")

    page.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page.from_menu("Download the log")
    [log] = wait_until(lambda: list(tmp_path.glob("*.jsonl")))
    assert list(map(json.loads, log.read_text().splitlines())) == rival.log_of(rival.code)
    assert run(CLIENT, "replay", "--verify", log).returncode == 0
    page.press("To the start")
    wait_until(lambda: len(page.squares_with("’s")) == 3, "the rival's fleet, shown")


def test_a_whole_match_of_laserwars_against_a_bot(page, site):
    dice = random.Random(1)
    page.arrive(site, MARKUP)
    page.tap("[aria-label=Laserwars] button", "Computer")
    page.tap("[aria-label='First move'] button", "Me")
    page.field("level").send_keys("Random")
    page.press("Settings")
    page.type("max_moves", "10")
    page.type("start_energy", "1")
    page.type("mirror_energy", "0")
    page.press("Start")

    for number in range(1, 10, 2):
        page.wait_for(f"Move {number}", ".status[data-kind=yours]")
        if number == 5:
            board = page.squares()
            page.driver.refresh()
            page.wait_for("Move 5", ".status[data-kind=yours]")
            assert page.squares() == board and page.fits_across()
        square = dice.choice(page.squares_with("empty"))
        page.pick(square)
        page.wait_for(f"mirror on {square}: your beam ends on", ".hint")
        page.pick(square)
        page.wait_for(f"You put a / mirror on {square}", "#spoken")
    page.wait_for("A draw", ".status")

    start, *_, over = site.client().log_of(first := page.code())
    assert start["players"][1]["level"] == "random" and over["reason"] == "move_limit"
    page.press("Rematch")
    page.wait_for("Move 2", ".status[data-kind=yours]")
    assert page.code() != first


def test_the_keyboard_plays_and_the_sonar_is_the_servers(page, site):
    page.resize(DESKTOP)
    rival = page.sit_down(site, game="blindsearch")
    [cruiser] = page.squares_with("your cruiser")
    page.pick(cruiser)
    page.keys("c", "c")
    page.wait_for("Fire the cruiser, power 1", ".hint")
    page.keys(Keys.ESCAPE)
    page.wait_for("Tap a ship once", ".hint")
    page.keys("c", "2")
    page.wait_for("Fire the cruiser, power 2", ".hint")
    target = page.squares_with("fire here")[0]  # Enter on a ship of one's own would choose it
    across, down = (ord(to) - ord(at) for to, at in zip(target, cruiser, strict=True))
    arrows = Keys.RIGHT * across + Keys.LEFT * -across + Keys.DOWN * down + Keys.UP * -down
    for key in arrows + Keys.ENTER:
        page.keys(key)
    [shot] = rival.expect("state")["events"]
    assert (shot["at"], shot["power"]) == (target, 2)

    page.wait_for("bob to move", ".status")
    assert "Your move" not in page.driver.title
    page.press("Sonar off")
    page.press("Sonar theirs")
    sonar = rival.ask("query", "answer", question={"ask": "sonar", "seat": 0})["answer"]
    expected = [f"sonar {int(100 * count / sonar['fleets'] + 0.5)}%" for count in sonar["any"]]
    wait_until(lambda: all(map(str.endswith, page.squares().values(), expected)), "the sonar")


def test_chat_and_offers_through_a_restart_and_a_locked_phone(page, site):
    rival = page.sit_down(site, game="laserwars", settings={"move_seconds": 3000, "grid": GRID})
    assert page.text(".clock").startswith(("49:", "50:"))
    page.press("Moves and chat")
    page.submit("chat", "good luck")
    page.press("Close")
    assert rival.expect("chat")["text"] == "good luck"
    page.from_menu("Offer draw")
    rival.expect("draw_offered")
    rival.ask("answer_draw", "draw_declined", accept=False)
    page.wait_for("bob declines the draw", ".notes")

    seated = rival.seated
    site.crash_and_restart()
    page.wait_for("bob is away", ".notes")
    page.command("Page.setWebLifecycleState", state="frozen")
    site.crash_and_restart()
    rival = site.client("bob")
    rival.resume(seated)
    rival.until("state")
    rival.ask("offer_draw", "draw_offered")
    page.command("Page.setWebLifecycleState", state="active")
    page.command("Emulation.setFocusEmulationEnabled", enabled=True)
    page.answer("Accept")
    assert rival.expect("over")["reason"] == "agreed"

    page.wait_for("A draw", ".status")
    rival.ask("rematch", "seated", match=seated["match"], token=seated["token"])
    page.wait_for("bob asks for a rematch", ".notes")
    page.answer("Accept")
    rival.until("state")
    page.wait_for("bob to move", ".status")
    page.from_menu("Resign")
    page.tap("dialog button", "Resign")
    assert rival.expect("over") == {"type": "over", "winner": 0, "reason": "resigned"}


def test_the_page_follows_a_server_restored_from_a_backup(page, site, tmp_path):
    rival = page.sit_down(site, game="laserwars", settings={"grid": GRID})
    site.stop()
    shutil.copytree(site.data, tmp_path / "backup")
    site.start()
    page.wait_for("bob is away")
    page.place_mirror("A5")
    page.wait_for("bob to move", ".status")

    site.stop()
    shutil.rmtree(site.data)
    shutil.copytree(tmp_path / "backup", site.data)
    site.start()
    page.wait_for("The server has gone back to move 0", ".notes")
    assert page.squares()["A5"] == "empty"
    page.place_mirror("B5")
    page.wait_for("bob to move", ".status")
    again = site.client("bob")
    again.resume(rival.seated)
    again.until("state")
    assert again.expect("state")["action"] == "mirror B5 slash"


def test_a_seat_moves_between_tabs_and_a_closed_one_is_away(page, site):
    rival = page.sit_down(site, game="blindsearch")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.visit(site)
    page.press("Return")
    page.wait_for("Your move", ".status")
    page.driver.close()
    assert rival.expect("presence")["present"] is False
    page.driver.switch_to.window(first)
    page.press("Play here")
    assert rival.expect("presence")["present"] is True


def test_a_full_match_is_watched_and_then_replays(page, site):
    players = site.match()
    page.arrive(site, "eve", "#NOSUCH")
    page.wait_for("No such match")
    page.press("To the lobby")
    page.submit("code", f" {players[0].code.lower()} ")
    page.wait_for("You are watching")
    page.wait_for("ada to move", ".status")
    move(players)
    page.wait_for("ada moved the battleship", ".status")
    assert not page.squares_with("life")

    page.press("Lobby")
    page.wait_for("ada", "[aria-label='Being played']")
    players[1].ask("resign", "over")
    page.press("Replay")
    page.wait_for("0 of 1", ".status")
    assert "life 6 of 6" in page.squares()[players[1].state["view"]["fleets"][1][0]["at"]]
    page.driver.find_element("css selector", "[type=range]").send_keys(Keys.END)
    page.wait_for("ada wins", ".status")


def test_a_grid_file_is_read_however_it_was_saved(page, site, tmp_path):
    text = json.dumps(GRID, indent=2).replace("\n", "\r\n")
    page.arrive(site, "ada")

    def start_with(content):
        file = tmp_path / f"grid{len(list(tmp_path.iterdir()))}.json"
        file.write_bytes(content)
        page.field("grid").send_keys(str(file))
        page.press("Start")

    for mark, encoding in (("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("", "utf-16-be")):
        page.tap("[aria-label=Laserwars] button", "Set up a match")
        start_with((mark + text).encode(encoding))
        page.press("Cancel the match")
    page.tap("[aria-label=Laserwars] button", "Set up a match")
    for content, complaint in ((b"", "is empty"), (b'{"size": 5,}', "is not JSON"),
                               (b"[]", "one JSON object"), (b" " * (5 << 20), "over 4 MiB"),
                               (b'{"bombs": ["A1"], "bombs": []}', "a field twice"),
                               (text.replace("bombs", "bomb").encode(), 'unknown key "bomb"'),
                               (b'{"version": 2}', "not of version 1"),
                               (text.replace("E5", "D3").encode(), "D3 already holds")):
        start_with(content)
        page.wait_for(complaint, "dialog .problem")
        assert f"file grid{len(list(tmp_path.iterdir())) - 1}.json" in page.text("dialog .problem")

    page.tap("[aria-label='First move'] button", "Me")
    start_with(text.encode("utf-16"))
    rival = join(site, page.code())
    assert rival.state["view"]["bombs"] == ["E5"]
    page.press("Move the ship")
    page.pick("C3")
    page.wait_for("Step to C3: you would win", ".hint")
    page.press("Backslash mirror")
    page.pick("D2")
    page.wait_for("mirror on D2: you would win", ".hint")
    page.tap(".prompt button", "Play")
    assert rival.until("over")[-1]["winner"] == 0


def test_a_refusal_is_heard_even_if_the_close_comes_with_it(page, start_server, tmp_path):
    (tmp_path / "password").write_text("sesame\n")
    server = start_server("--http-name", HOST, "--password-file", tmp_path / "password", web=True)
    for _ in range(6):  # the two arrive together only some of the time
        page.driver.get("about:blank")
        page.visit(server)
        page.script("""window.losses = 0;
            new MutationObserver(() => (losses += document.body.innerText.includes('Trying again')))
              .observe(document.body, {subtree: true, childList: true});""")
        page.submit("name", "ada")
        page.wait_for("needs a password")
        assert page.script("return losses") == 0


def test_a_neighbours_wrong_passwords_do_not_keep_the_page_out(page, start_server, tmp_path):
    (tmp_path / "password").write_text("sesame\n")
    server = start_server("--http-name", HOST, "--password-file", tmp_path / "password",
                          "--limit-loopback", web=True)
    page.visit(server)
    page.submit("name", "ada")
    page.submit("password", "sesame")
    page.wait_for("Games on")
    done = threading.Event()

    def guess():
        with contextlib.closing(Client(server.port)) as pest:
            pest.send("hello", protocol=1, name="pest", password="wrong")
            return pest.expect("error")["code"] == "rate_limited"

    def keep_guessing():
        while not done.wait(0.02):
            guess()
    wait_until(guess)
    (neighbour := threading.Thread(target=keep_guessing)).start()
    try:
        page.driver.refresh()
        page.wait_for("Games on")
    finally:
        done.set()
        neighbour.join()


def test_a_recorded_player_moves_between_devices(page, start_server, tmp_path):
    (tmp_path / "password").write_text("sesame\n")
    server = start_server("--http-name", HOST, "--password-file", tmp_path / "password", web=True)

    def come_as_ada():
        page.visit(server)
        page.type("name", "ada")
        page.press("Keep my record")
        page.press("Continue")
        page.submit("password", "sesame")

    def show_key():
        page.press("Playing as ada")
        page.press("Show my key")
        return page.text(".copyable")

    come_as_ada()
    page.wait_for("Save your key")
    key = page.text(".copyable")
    page.press("Done")
    assert show_key() == key
    host = server.client(password="sesame")
    host.ask("sign_in", "signed_in", name="ada", key=key)
    stored = page.script("return [{...localStorage}, {...sessionStorage}]")
    assert all(json.loads(item)["version"] == 1 for area in stored for item in area.values())
    page.script("sessionStorage.clear()")  # as in a new tab
    page.driver.refresh()
    page.wait_for("Games on")

    page.forget_everything()
    come_as_ada()
    page.submit("proof", "0" * 32)
    page.wait_for("not this player's key", ".problem")
    page.submit("proof", f" {key} ")
    assert show_key() == key

    page.forget_everything()
    host_key = (server.data / "host.key").read_text().strip()
    code = host.ask("issue_code", "code_issued", name="ada", host_key=host_key)["code"]
    come_as_ada()
    page.submit("proof", f" {code.lower()} ")
    page.press("Done")
    page.press("Records")
    page.wait_for("ada", "table")
    page.driver.refresh()
    host.expect("signed_out")
    host.ask("sign_in", "signed_in", name="ada", key=show_key())
    host.refused("sign_in", "unauthorized", name="ada", key=key)


def test_what_a_later_release_stored_is_left_alone(page, site):
    later = json.dumps({"version": 2, "value": "keys in a later form"})
    page.visit(site)
    page.script("localStorage['highwave.keys'] = arguments[0];"
                "localStorage['highwave.seats'] = '{broken'", later)
    page.driver.refresh()
    page.press("Keep my record")
    page.submit("name", "ada")
    page.wait_for("only as a guest", ".problem")
    page.press("Keep my record")
    page.press("Continue")
    page.wait_for("Games on")
    assert page.script("return localStorage['highwave.keys']") == later


def test_a_game_with_no_board_is_played_as_text_and_buttons(page, site):
    rival = site.client("bob")
    rival.ask("create", "seated", game="blindsearch", seat=1)
    page.visit(site, f"#{rival.code}")
    page.script("modules['games/games.js'].GAMES.clear()")
    page.submit("name", "ada")
    page.wait_for("ship battleship", ".surface")
    page.press("move cruiser")
    rival.until("state")
    assert rival.expect("state")["events"][0]["ship"] == "cruiser" and page.fits_across()
