"""Tournaments, challenges, the host's tools and the big screen, in the terminal client."""
import json
import signal
import subprocess

from harness import CLIENT, Client, output_of, run, wait_until
from plain import Plain, user_at
from terminal import Terminal


def get_ready(client, code):
    """The server knows the connection, so no token is needed the second time."""
    client.send("enter_tournament", tournament=code)
    client.until("entered")


def resign_when_paired(client):
    client.until("state")
    client.send("resign")
    client.until("over")


def test_an_organizer_who_plays_is_called_from_anywhere_and_comes_back_after_an_exit(site, home):
    ada, bob = site.client("ada"), site.client("bob")
    with Terminal([CLIENT, "join", site.address, "--name", "mo"]) as terminal:
        terminal.click("r Keep my record")
        terminal.wait("you are mo\n")
        terminal.click("5 Tournaments")
        terminal.click("c Create")
        terminal.match(r"Match clock.* 300")
        terminal.keys("Down", "Enter")
        terminal.type("Friday\rs")
        code = terminal.match(rf"http://127.0.0.1:{site.web_port}/#(\w+)")[1]
        assert "█▀▀▀▀▀█" in terminal.text()
        terminal.keys("Enter")
        terminal.wait("p Pause")  # ties are listed in the order of entry, so mo goes first
        for client in (ada, bob):
            get_ready(client, code)
        spam = site.client("spam")
        get_ready(spam, code)
        terminal.click("spam (guest)")
        terminal.keys("x")
        terminal.wait("remove spam (guest)")
        terminal.keys("y")
        assert spam.expect("error")["code"] == "removed"
        terminal.keys("p")
        terminal.wait("You are paused")
        terminal.keys("s")
        resign_when_paired(ada)
        bob.until("over")

        terminal.click("e Come back")
        terminal.wait("Waiting for bob (guest) [away],")
        terminal.click("2 Cross table")
        column, row = terminal.find("×   ·   1")
        terminal.click_at(column + 8, row)
        terminal.wait("replay")
        get_ready(ada, code)
        terminal.wait("You are called")
        terminal.keys("Enter")
        resign_when_paired(ada)
        assert "Rematch" not in terminal.wait("Back to the tournament")
        terminal.keys("Enter")
        terminal.wait("replay")
        terminal.keys("q")
        terminal.wait("Waiting for bob")
        terminal.keys("q")
        terminal.wait("5 You are called when")
        get_ready(bob, code)
        terminal.wait("Your next match in the tournament has begun")
        terminal.keys("Enter")
        get_ready(site.client("late"), code)
        resign_when_paired(bob)
        terminal.click("Back to the tournament")
        terminal.wait("late (guest) vs", "vs late (guest)")
        terminal.match(r"(you \d:\d\d\]? \[?\d:\d\d|\d:\d\d\]? \[?you \d:\d\d)")
        terminal.click("M Mute")
        terminal.wait("M Unmute")
        terminal.keys("C-e")
        terminal.wait("You stay entered")
        terminal.keys("y")
        assert terminal.exit_status() == 0

    assert f"{code}  BlindSearch, Friday (tournament)" in run(CLIENT, "continue", "--list").stdout
    with Terminal([CLIENT, "continue"]) as terminal:
        terminal.wait("M Unmute")
        for adds_computer in (True, False):
            terminal.wait("r Resign")
            terminal.type("ry")
            terminal.click("Back to the tournament")
            if adds_computer:
                terminal.click("b Add computer")
                terminal.click("random")
        terminal.click("f End")
        terminal.keys("y")
        terminal.wait("You win the tournament")
    assert json.loads((home / "state/highwave/seats.json").read_text())["tournaments"] == []


def test_a_plain_organizer_and_a_script_play_through_a_restart(site, start, tmp_path):
    with Plain("join", site.address, "--lobby", "--name", "mo") as mo:
        mo.expect("To have one, type /record")
        mo.type("/tournament create blindsearch minutes=5", "has no setting 'minutes'")
        mo.type("/tournament create blindsearch games=2 name=Late night")
        link = mo.expect(r"To enter it: .* or +(\S+)")[1]
        script = start(CLIENT, "join", link.replace("#", "#/tournament/"), "--name", "jo",
                       env=user_at(tmp_path / "jo"), stdin=subprocess.PIPE)
        script.stdin.write("resign\nresign\n")
        script.stdin.flush()
        mo.expect(r"jo \(guest\): ready")
        site.crash_and_restart()
        mo.expect("Connected again")
        mo.type("/tournament start")
        for _ in range(2):
            mo.expect("Your tournament match against jo has begun")
            mo.type("/tournament pause")
            if "Your move" in mo.expect(r"Your move|You win").group():
                mo.type(mo.type("legal", r"^move .*").group())
            mo.expect("The log is saved")
            mo.type("/tournament enter")
        mo.expect("You win the tournament")
        mo.type("/tournament table", r"^ +1 +x +2  mo \(guest\)\n +2 +0 +x  jo \(guest\)")
        mo.type("/tournament matches", r"^  \w{6}  mo \(guest\) beat jo \(guest\): resigned")
    assert "mo (guest) wins the tournament. Your rank is 2 of 2." in output_of(script)


def test_challenges_muting_and_a_guest_with_a_recorded_name(server, tmp_path):
    run(CLIENT, "players", "add", "ada", "--server", server.address, env=user_at(tmp_path / "ada"))
    fake = server.client("ada")
    with Terminal([CLIENT, "join", server.address, "--name", "mo"]) as terminal:
        terminal.click("g Stay a guest")
        mo = wait_until(lambda: fake.ask("list_available", "available_players")["players"])[0]
        for answer in ("leave", "d Decline", "a Accept"):
            fake.ask("challenge", "seated", player=mo["player"], game="blindsearch", seat=0)
            terminal.wait("ada (guest) challenges you to BlindSearch")
            if answer == "leave":
                fake.ask("leave", "left")
            else:
                terminal.click(answer)
            if answer == "d Decline":
                assert fake.expect("error")["declined"]
            terminal.wait_gone("challenges you")
        terminal.wait("ada (guest) is to move")
        other = server.client("other")
        wait_until(lambda: not other.ask("list_available", "available_players")["players"])
        fake.until("state")
        fake.ask("chat", "chat", text="rude")
        terminal.wait("ada (guest): rude")
        terminal.click("M Mute")
        terminal.wait_gone("rude")

    with Plain("continue") as again:
        again.expect("BlindSearch .*: ada .guest. vs mo")
        fake.ask("chat", "chat", text="ruder")
        fake.send("resign")
        again.expect(r"You win: ada \(guest\) resigned")
        again.expect("Type /rematch")
        assert "rude" not in again.output and "/record" not in again.output

    fake.until("over")
    fake.ask("be_available", "available", games=["laserwars"])
    assert "nobody called bob" in run(CLIENT, "join", server.address, "--challenge", "bob").stderr
    with Plain("join", server.address, "--challenge", "ADA") as challenger:
        fake.ask("join", "seated", match=fake.expect("challenged")["match"])
        challenger.expect("^Laserwars")


def test_the_host_keeps_order_while_a_big_screen_follows():
    command = [CLIENT, "host", "--listen", "127.0.0.1:0", "--no-discovery", "--name", "mo"]
    with Terminal(command) as host:
        port = int(host.match(r"join 127.0.0.1:(\d+)")[1])
        host.click("h Host's tools")
        host.wait("you, here")
        ada, pest = Client(port), Client(port, source="127.0.0.2")
        for client, name in ((ada, "ada"), (pest, "pest")):
            client.ask("hello", "welcome", protocol=1, name=name)
        code = ada.ask("create", "seated", game="blindsearch", seat=0)["match"]
        pest.ask("join", "seated", match=code)
        with Terminal([CLIENT, "watch", f"127.0.0.1:{port}"]) as screen, \
                Plain("watch", f"127.0.0.1:{port}") as lines:
            assert "Sonar on pest" in screen.wait("Sonar on ada")
            lines.expect("Sonar on pest")
            action = ada.until("state")[-1]["legal"][0]
            ada.ask("act", "state", action=action)
            assert " to " not in lines.expect(r"^1\. .*").group()
            assert "BAT" not in screen.wait("move 1/")

            host.type("aPizza is here\r")
            screen.wait("The host says: Pizza is here")
            host.click("pest (guest)")
            host.click("m Mute")
            host.wait("pest is muted")
            host.type("n\r")
            renamed = pest.until("renamed")[-1]["name"]
            assert "pest" not in screen.wait(f"Sonar on {renamed}")
            host.click(f"{renamed} (guest)")
            host.click("e End match")
            host.click("ada (guest) wins")
            assert ada.until("over")[-1] == {"type": "over", "winner": 0, "reason": "ruled"}
            assert "BAT" in screen.wait("ada wins: the host ended the match")
            lines.expect("everything revealed")
            lines.expect(rf"^1\. .* to {action[-2:]}")
            lines.process.send_signal(signal.SIGINT)
            assert lines.exit_status() == 0
            assert lines.output.count("Pizza") == 1

        host.keys("b", "Enter")
        assert pest.until("error")[-1]["code"] == "removed"
        host.keys("2")
        host.wait("127.0.0.2, for 60 minutes")
        host.keys("l")
        host.wait("Nobody is banned")

        windows = [Client(port) for _ in range(3)]
        for window, name in zip(windows, ("jo", "jo", "last")):
            window.ask("hello", "welcome", protocol=1, name=name)
        host.keys("1")
        assert host.wait("last (guest)").count("jo (guest)") == 1
        host.click("jo (guest)")
        host.type("ky")
        assert [window.expect("error")["code"] for window in windows[:2]] == ["removed"] * 2

        for is_private in (False, True):  # matches that everyone has left
            one, other = Client(port), Client(port)
            for client, name in ((one, "cy"), (other, "di")):
                client.ask("hello", "welcome", protocol=1, name=name)
            code = one.ask("create", "seated", game="laserwars", private=is_private)["match"]
            other.ask("join", "seated", match=code)
            for client in (one, other):
                client.close()
            host.keys("3")
            if is_private:
                host.type(f"c{code.lower()}\r")
            else:
                host.match(rf"{code}  Laserwars: .*away.*away")
                host.keys("e")
                host.wait("di (guest) wins")
            host.click("With no result")
            host.wait(f"Match {code} is ended")
        host.keys("p")
        host.wait("/#/host/")
        for client in (ada, pest, *windows):
            client.close()
