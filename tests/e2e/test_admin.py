"""`highwave admin`, and the options of `highwave host`."""
import json
import re
import signal

from harness import BOT, CLIENT, PATIENCE, Client, run, wait_until
from plain import Plain


def admin(*words, status=0):
    done = run(CLIENT, "admin", *words)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def test_each_act_from_the_command_line(start_server, start):
    server = start_server(web=True)

    def do(*words, **options):
        return admin("--data", server.data, *words, **options)
    ada, troll = server.match(players=(server.client("ada"),
                                       server.client("big \u202etroll", "127.0.0.2")))
    lobby = server.client("big \u202etroll", "127.0.0.2")
    assert re.search(rf"2  127.0.0.2 +{ada.code} +guest +big \\u202[eE]troll", do("who"))
    do("mute", "big", "\u202eTROLL")
    assert [json.loads(line)["muted"] for line in do("who", "--json").splitlines()] == [
        False, True, True]
    do("unmute", "2")
    troll.ask("chat", "chat", text="thanks")
    ada.expect("chat")

    twin = server.client("ada", "127.0.0.3")
    assert re.search(r"more than one .* 1 \(127.0.0.1, in \w+\), \d+ \(127.0.0.3\)",
                     do("kick", "ada", status=1))
    assert "not connected" in do("kick", "eve", status=1)
    assert "nobody called eve" in do("end", ada.code, "--winner", "eve", status=1)
    do("end", ada.code, "--winner", "ada", "--counts")
    assert ada.expect("over") == {"type": "over", "winner": 0, "reason": "ruled"}

    replacement = re.search(r"player-\w+", do("clear-name", "2"))[0]
    assert lobby.expect("renamed")["name"] == replacement
    assert "anyone else at 127.0.0.2" in do("ban", replacement, "--minutes", "180")
    assert lobby.expect("error")["code"] == "removed"
    assert re.search(f"3 hours +guest +{replacement}", do("bans"))
    do("restore-name", replacement)
    do("unban", "big \u202etroll")
    assert "Nobody" in do("bans")

    do("announce", "last", "round")
    assert twin.expect("announcement")["text"] == "last round"
    link, ticket = do("link").strip().split("#/host/")
    assert link == f"http://127.0.0.1:{server.web_port}/"
    twin.ask("redeem_host_link", "host_access", ticket=ticket)

    bot = start(BOT, "--connect", server.address, "--game", "laserwars", "--name", "pest")
    wait_until(lambda: "pest" in admin("--server", server.address, "--host-key",
                                       server.data / "host.key"))
    assert "cannot be banned" in do("ban", "pest", status=1)
    errors = bot.communicate(timeout=PATIENCE)[1]
    assert bot.returncode == 1 and "removed" in errors and "trying again" not in errors
    server.stop(signal.SIGKILL)
    assert "no server is running" in do("who", status=1)


def test_continue_restarts_a_hosted_server_with_all_its_options(home):
    def grace_and_wait():
        served = json.loads((home / "data/highwave/server/serving.json").read_text())
        client = Client(int(served["listen"].rpartition(":")[2]))
        welcome = client.ask("hello", "welcome", protocol=1, name="guest")
        client.close()
        return welcome["grace_seconds"], welcome["max_wait_seconds"], welcome["server_name"]

    with Plain("host", "blindsearch", "--listen", "127.0.0.1:0", "--no-discovery", "--name", "mo",
               "--level", "easy", "--seat", "0", "--grace", "77", "--max-wait", "0",
               "--server-name", "attic", "--http-name", "a.example") as host:
        host.expect("Your move")
        assert grace_and_wait() == (77, 0, "attic")
        assert re.search(r"guest +mo\n", admin())
    with Plain("continue") as host:
        host.expect("Your move")
        assert grace_and_wait() == (77, 0, "attic")
