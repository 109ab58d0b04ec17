"""What the host can do about guests, matches and names."""
import json
import sqlite3

import pytest
from harness import CLIENT, key_of, move, run


class Host:
    """A connection that sends the host's key with each request."""

    def __init__(self, server, source=None):
        self.key = (server.data / "host.key").read_text().strip()
        self.client = server.client("host", source=source, host_key=self.key)

    def ask(self, kind, answer, **fields):
        return self.client.ask(kind, answer, host_key=self.key, **fields)

    def refused(self, kind, code, **fields):
        return self.client.refused(kind, code, host_key=self.key, **fields)

    def sees(self, name):
        listed = self.ask("list_connections", "connections")["connections"]
        return [each for each in listed if each["name"] == name]

    def do(self, kind, answer, name, **fields):
        return self.ask(kind, answer, connection=self.sees(name)[-1]["connection"], **fields)


def turned_away(client, kind, **fields):
    text = client.refused(kind, "removed", **fields)
    assert client.receive() is None
    return text


def let_time_run_out(server, table):
    server.stop()
    database = sqlite3.connect(server.data / "highwave.db")
    with database:
        database.execute(f"UPDATE {table} SET expires = 1")
    database.close()
    server.start()


def test_only_the_key_gives_the_host_s_powers(server):
    guest, fields = server.client(source="127.0.0.2"), {
        "connection": 1, "ban": 1, "match": "AAAAAA", "winner": None, "text": "hi", "name": "ada"}
    for kind in ("list_connections", "mute", "kick", "list_bans", "lift_ban", "end_match",
                 "announce", "clear_name", "issue_host_link"):
        guest.refused(kind, "bad_request", **fields)
        guest.refused(kind, "unauthorized", host_key="", **fields)
    host = Host(server)
    host.ask("announce", "announced", text="Pizza is here")
    assert guest.expect("announcement")["text"] == "Pizza is here"
    host.client.expect("announcement")
    host.refused("announce", "bad_request", text="\x1b[2J")
    assert "own" in host.refused("kick", "bad_request",
                                 connection=host.sees("host")[0]["connection"])
    host.refused("mute", "not_found", connection=999)


def test_a_mute_follows_the_person_and_spares_the_neighbours(server):
    ada, troll = server.match(players=(server.client("ada"), server.client("troll")))
    assert Host(server).do("mute", "muted", "troll")["muted"]
    troll.refused("chat", "unauthorized", text="boo")
    troll.refused("add_player", "unauthorized", name="boo", key=key_of("boo"))
    assert ada.is_quiet()
    ada.ask("chat", "chat", text="peace")

    server.crash_and_restart()
    disguised, reloaded = server.client("angel"), server.client("troll")
    elsewhere = server.client("troll", source="127.0.0.2")
    disguised.resume(troll.seated)
    for watcher in (reloaded, elsewhere):
        watcher.ask("watch", "watching", match=ada.code)
    for client in (disguised, reloaded, elsewhere):
        client.until("chat_history")
    disguised.refused("chat", "unauthorized", text="boo")
    reloaded.refused("chat", "unauthorized", text="boo")
    elsewhere.ask("chat", "chat", text="another troll")

    host = Host(server)
    assert [each["muted"] for each in host.sees("troll")] == [True, False]
    host.do("mute", "muted", "angel", muted=False)
    reloaded.expect("chat")
    assert reloaded.ask("chat", "chat", text="sorry")["text"] == "sorry"


def test_guests_with_one_name_behind_a_tunnel_do_not_pay_for_each_other(server):
    troll, *others = (client for _ in range(2) for client in server.match(
        players=(server.client("sam"), server.client("sam"))))
    host = Host(server)
    number = host.sees("sam")[0]["connection"]
    host.ask("mute", "muted", connection=number)
    troll.refused("chat", "unauthorized", text="boo")
    server.client("sam")
    assert [each["muted"] for each in host.sees("sam")] == [True, False, False, False, True]
    host.ask("kick", "kicked", connection=number, ban_minutes=5)
    assert others[0].expect("over")["winner"] == 1
    assert all(client.is_quiet() for client in others)


def test_a_kicked_player_may_return_and_a_banned_one_forfeits(server):
    troll = server.recorded("troll", "127.0.0.2")
    ada, _ = server.match(players=(server.client("ada"), troll))
    host = Host(server)
    assert host.do("kick", "kicked", "troll")["banned"] == {"address": False, "player": False}
    assert troll.expect("error")["code"] == "removed" and troll.receive() is None
    assert not ada.expect("presence")["present"]

    back, second_tab = (server.signed_in("troll", source="127.0.0.2"),
                        server.client("troll", "127.0.0.2"))
    back.resume(troll.seated)
    number = host.sees("troll")[0]["connection"]
    kicked = host.ask("kick", "kicked", connection=number, ban_minutes=90)
    assert kicked["banned"] == {"address": True, "player": True}
    for client in (back, second_tab):
        assert "90 minutes" in client.until("error")[-1]["message"] and client.receive() is None
    assert ada.expect("over") == {"type": "over", "winner": 0, "reason": "ruled"}

    server.crash_and_restart()
    assert "90 minutes" in turned_away(server.connect("127.0.0.2"), "hello", protocol=1, name="x")
    turned_away(server.client(source="127.0.0.3"), "sign_in", name="troll", key=key_of("troll"))
    host = Host(server, source="127.0.0.2")
    [ban] = host.ask("list_bans", "bans")["bans"]
    assert (ban["name"], ban["address"], ban["player"]) == ("troll", "127.0.0.2", True)
    host.ask("lift_ban", "ban_lifted", ban=ban["ban"])
    host.refused("lift_ban", "not_found", ban=ban["ban"])
    server.signed_in("troll", source="127.0.0.2")

    server.client("tunnelled")
    for name in ("troll", "tunnelled"):
        assert not host.do("kick", "kicked", name, ban_minutes=5)["banned"]["address"]
    let_time_run_out(server, "sanctions")
    server.signed_in("troll")
    log = server.log.read_text()
    assert "kicked troll (127.0.0.2), with a ban of 90 minutes" in log and host.key not in log


@pytest.mark.parametrize("winner, counts", [(None, False), (1, False), (1, True)])
def test_a_ruling_counts_only_if_the_host_says_so(server, tmp_path, winner, counts):
    ada, bob = server.match(players=(server.recorded("ada"), server.recorded("bob")))
    move((ada, bob))
    host = Host(server)
    host.refused("end_match", "bad_request", match=ada.code)
    host.ask("end_match", "match_ended", match=ada.code.lower(), winner=winner, counts=counts)
    over = bob.expect("over")
    assert (over["winner"], over["reason"], over.get("counts", True)) == (winner, "ruled", counts)
    host.refused("end_match", "bad_request", match=ada.code, winner=None)
    players = bob.ask("list_players", "players", game="blindsearch")["players"]
    assert sum(each["wins"] + each["draws"] for each in players) == counts

    log = bob.log_of(ada.code)
    assert log[-1] == over
    (tmp_path / "log").write_text("".join(json.dumps(line) + "\n" for line in log))
    assert run(CLIENT, "replay", "--verify", tmp_path / "log").returncode == 0

    bob.ask("create", "seated", game="laserwars")
    host.ask("end_match", "match_ended", match=bob.code, winner=winner)
    assert bob.expect("error")["match_gone"]


def test_a_cleared_name_is_gone_everywhere_until_it_is_given_back(server):
    players = rude, bob = server.recorded("Rude"), server.client("bob")
    server.match(players=players)
    finished = rude.code
    rude.ask("resign", "over")
    bob.expect("over")
    server.match(players=players)
    rude.ask("chat", "chat", text="hello")
    bob.expect("chat")

    host = Host(server)
    host.refused("clear_name", "not_found", name="nobody")
    new = host.ask("clear_name", "name_cleared", name="rude")["replacement"]
    assert rude.expect("renamed")["name"] == new
    assert bob.expect("players_changed")["players"][0]["name"] == new
    assert host.ask("clear_name", "name_cleared", name="RUDE")["replacement"] == new

    server.crash_and_restart()
    back = server.client("Rude")
    seen = [back.welcome, back.ask("sign_in", "signed_in", name="Rude", key=key_of("Rude")),
            back.ask("list_players", "players", game="blindsearch"), back.log_of(finished)]
    back.resume(rude.seated)
    seen.append(back.until("chat_history"))
    for each in map(json.dumps, seen):
        assert new in each and "rude" not in each.lower()
    back.refused("add_player", "name_taken", name="rude", key=key_of("rude"))

    Host(server).ask("clear_name", "name_cleared", name=new, cleared=False)
    assert back.expect("renamed")["name"] == "Rude"
    assert server.client("Rude").welcome["name"] == "Rude"


def test_a_link_works_once_and_gives_a_key_for_the_evening(start_server, tmp_path):
    (tmp_path / "password").write_text("sesame\n")
    server = start_server("--password-file", tmp_path / "password")
    ticket = Host(server).ask("issue_host_link", "host_link_issued")["ticket"]
    phone = server.client(host_key=ticket)
    phone.refused("list_bans", "unauthorized", host_key=ticket)
    key = phone.ask("redeem_host_link", "host_access", ticket=ticket)["host_key"]
    for used in (ticket, key):
        phone.refused("redeem_host_link", "unauthorized", ticket=used)
    phone.refused("issue_host_link", "unauthorized", host_key=key)

    server.crash_and_restart()
    server.client(host_key=key).ask("list_bans", "bans", host_key=key)
    assert not {ticket, key} & set(server.log.read_text().split())
    let_time_run_out(server, "host_keys")
    server.connect().refused("hello", "unauthorized", protocol=1, name="x", host_key=key)
    server.client(password="sesame", host_key=key).refused("list_bans", "unauthorized",
                                                           host_key=key)


def test_the_featured_match_is_the_liveliest_public_one(server):
    screen = server.client("tv")

    def featured(**fields):
        return screen.ask("get_featured", "featured", **fields)["match"]
    server.match(private=True)
    assert featured(notify=True) is None
    bots, _ = server.match(players=[server.client(name, bot=True) for name in "ab"])
    screen.expect("lobby_changed")
    assert featured() == featured(**{"not": bots.code}) == bots.code
    watched, other = server.match()
    people, _ = server.match()
    server.client().ask("watch", "watching", match=watched.code)
    assert featured() == watched.code
    assert featured(**{"not": watched.code}) == people.code
    other.close()
    watched.expect("presence")
    assert featured() == people.code
