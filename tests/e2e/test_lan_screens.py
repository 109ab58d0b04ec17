"""The full-screen lobby, host's screens and records, on loopback."""
import os
import re
import signal

from harness import CLIENT, Client, children_of, run
from terminal import Terminal


def test_by_keys_from_the_menu_through_a_password_to_a_match_and_its_replay(start_server, tmp_path):
    (password := tmp_path / "password").write_text("sesame\n")
    server = start_server("--password-file", password, "--name", "attic")
    with Terminal([CLIENT]) as terminal:
        terminal.click("LAN")
        terminal.wait("Look for servers")
        terminal.keys("Down", "Enter")
        terminal.type(f"{server.address}\r")
        terminal.wait("wants a password")
        terminal.type("guess\r")
        terminal.wait("That is not it")
        terminal.type("sesame\r")
        terminal.wait("Nobody is waiting")
        terminal.type("nada\r")
        terminal.wait("you are ada (guest)")

        bob = server.client("bob", password="sesame")
        bob.ask("create", "seated", game="blindsearch", seat=0)
        terminal.wait("bob (guest) vs (open seat)")
        server.client("later", password="sesame").ask("create", "seated", game="laserwars")
        terminal.wait("later")
        terminal.keys("Enter")
        assert bob.expect("start")["players"][1]["name"] == "ada"

        terminal.wait("move 0/")
        terminal.type("qy")
        terminal.wait("Continue yours")
        terminal.keys("o")
        terminal.match(r"their move, \d:\d\d left +BlindSearch")
        terminal.keys("Enter")
        terminal.wait("move 0/")
        bob.send("resign")
        terminal.wait("Rematch")
        terminal.keys("q")
        terminal.wait("usual settings")  # and no complaint in its place
        terminal.keys("3")
        terminal.wait("ada won (resigned)")
        terminal.keys("Enter")
        terminal.wait_gone("3 Finished")
        terminal.wait("BlindSearch")


def test_by_mouse_through_pages_and_records(server):
    codes = [server.client(f"p{i}").ask("create", "seated", game="blindsearch")["match"]
             for i in range(16)]
    with Terminal([CLIENT, "join", server.address, "--name", "mo"]) as terminal:
        assert codes[0] not in terminal.wait(codes[-1])
        terminal.click("> Next")
        terminal.wait(codes[0])
        server.stop()
        terminal.wait("The connection is lost")
        server.start()
        terminal.wait_gone("The connection is lost")

        terminal.click("Players")
        terminal.wait("Nobody is recorded")
        terminal.click("a Add")
        terminal.click("Enter OK")
        terminal.wait("mo is a player")
        terminal.click("Enter OK")
        terminal.wait("mo (you)")
        terminal.click("Matches")
        terminal.wait("No match has finished")
        terminal.click("Back")
        terminal.click("Delete")
        terminal.click("Yes")
        terminal.wait("mo is deleted")
    assert "no players yet" in run(CLIENT, "players", "--server", server.address).stdout


def test_a_players_matches_are_listed_and_replayed(server):
    ada, bob = server.match(players=[server.recorded("ada"), server.client("bob")])
    bob.ask("resign", "over")
    server.match(players=[server.client("cy"), server.client("di")])[0].ask("resign", "over")
    with Terminal([CLIENT, "join", server.address, "--name", "mo"]) as terminal:
        terminal.click("Players")
        terminal.wait("ada")
        terminal.click("Matches")
        screen = terminal.wait("ada won (resigned)")
        assert "Matches of ada" in screen and ada.code in screen and "di won" not in screen
        terminal.keys("Enter")
        terminal.wait_gone("Matches of ada")
        terminal.wait("bob (guest)")


def start_hosting(*arguments):
    return Terminal([CLIENT, "host", *arguments, "--listen", "127.0.0.1:0"])


def test_the_host_sees_the_invitation_and_is_warned_before_leaving():
    with start_hosting() as terminal:
        port = int(terminal.match(r"join\s+127\.0\.0\.1:(\d+)")[1])
        assert terminal.wait("▀▀▀▀▀▀▀").count("█ ███ █") == 3
        players = [Client(port), Client(port)]
        for player in players:
            player.ask("hello", "welcome", protocol=1, name="bob")
            player.ask("join", "seated", game="laserwars")
        terminal.click("Done")
        terminal.click("Running")
        terminal.wait("Enter Watch")  # the buttons move until their match is listed
        terminal.click("Stop")
        terminal.wait("2 other people are still playing")
        terminal.click("Yes")
        assert terminal.exit_status() == 0
        for player in players:
            player.close()


def test_the_host_waits_beside_the_qr_code_and_is_brought_back_by_the_start():
    with start_hosting("laserwars") as terminal:
        port, code = terminal.match(r"join\s+127\.0\.0\.1:(\d+)\s+(\w+)").groups()
        screen = terminal.wait("▀▀▀▀▀▀▀")
        assert f"/#{code}" in screen and "Waiting for an opponent" in screen
        terminal.keys("?")
        terminal.wait("More keys")
        friend = Client(int(port))
        friend.ask("hello", "welcome", protocol=1, name="bob")
        friend.ask("join", "seated", match=code)
        terminal.wait("move 0/")
        friend.close()


def test_the_host_seats_two_computers_and_is_told_of_each():
    with start_hosting("blindsearch", "--watch") as terminal:
        for said in ("The computer takes a seat", "admiral is to move"):
            terminal.click("Seat the computer")
            terminal.click("random")
            terminal.wait(said)


def test_the_invitation_is_one_key_away_except_while_typing():
    with start_hosting() as terminal:
        terminal.click("Done")
        for key, text in (("c", "Start the match"), ("?", "More keys")):
            terminal.wait("Create", "Start the match")
            terminal.keys(key)
            terminal.wait(text)
            terminal.keys("i")
            terminal.wait("Invite friends")
            terminal.keys("i")
            terminal.wait(text)
        terminal.click("Close")
        terminal.click("Back")
        terminal.click("n Name")
        terminal.type("iris\r")
        terminal.wait("you are iris")


def test_a_server_that_does_not_answer_is_not_taken_for_an_empty_one():
    with start_hosting() as terminal:
        terminal.wait("Invite friends")
        (server,) = children_of(terminal.pid)
        os.kill(server, signal.SIGSTOP)
        try:
            terminal.keys("C-e")
            terminal.wait("does not say who is playing")
        finally:
            os.kill(server, signal.SIGCONT)
        terminal.keys("y")
        assert terminal.exit_status() == 0


def test_a_name_for_one_visit_is_not_saved(server, home):
    bob = server.client("bob")
    bob.ask("create", "seated", game="blindsearch", seat=0)
    with Terminal([CLIENT, "join", server.address, "--name", "visitor"]) as terminal:
        terminal.wait("bob (guest) vs (open seat)")
        terminal.keys("Enter")
        bob.until("state")
        bob.send("resign")
        terminal.wait("Rematch")
    saved = (home / "config/highwave/preferences.json").read_text()
    assert '"finished": 1' in saved and "visitor" not in saved


def test_a_lobby_offers_only_back_until_its_server_answers(server):
    server.process.send_signal(signal.SIGSTOP)
    with Terminal([CLIENT, "join", server.address, "--name", "mo"]) as terminal:
        try:
            waiting = terminal.wait("Esc Back")
        finally:
            server.process.send_signal(signal.SIGCONT)
        assert "Asking the server" in waiting and not re.search("Create|Open", waiting)
        terminal.click("c Create")
        terminal.wait("New match")
