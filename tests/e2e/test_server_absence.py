"""Lost answers, being away, a paused server, and finding one's matches again."""
import signal
import time

import pytest

from harness import children_of, move, wait_until

ONCE, OTHER = "o" * 32, "p" * 32


def mine(client, **fields):
    return client.ask("list_my_matches", "my_matches", **fields)["matches"]


@pytest.mark.parametrize("kind", ["create", "join"])
def test_a_request_sent_again_gets_the_same_seat(server, kind):
    def ask(once):
        client = server.client()
        client.ask(kind, "seated", game="blindsearch", once=once)
        return client
    given_up = ask(ONCE)
    given_up.ask("leave", "left")
    seated = ask(ONCE).seated
    assert seated["match"] != given_up.code
    join = {"match": seated["match"], "once": OTHER}
    joined = server.client().ask("join", "seated", **join)
    server.crash_and_restart()
    assert server.client().ask("join", "seated", **join) == joined
    again = ask(ONCE)
    assert again.seated == seated
    again.send("resign")
    again.until("over")
    assert ask(ONCE).until("over")[-1]["reason"] == "resigned"
    assert not any(ONCE.encode() in file.read_bytes() for file in server.data.iterdir())


def test_a_stopped_server_charges_nobody(start_server):
    server = start_server("--grace", 2)
    prompt, later, waiting = (server.match(settings={"move_seconds": 2}) for _ in range(3))
    waiting[0].close()
    waiting[1].expect("presence")
    server.process.send_signal(signal.SIGSTOP)
    prompt[0].send("act", action=prompt[0].state["legal"][0], ply=0)
    time.sleep(2.6)  # the pause itself
    server.process.send_signal(signal.SIGCONT)
    assert "action" in prompt[0].expect("state")
    assert "action" in later[0].ask("act", "state", action=later[0].state["legal"][0], ply=0)
    assert waiting[1].expect("presence")["grace_ms"] > 0


def test_bots_are_seated_with_the_creation(server):
    client = server.client()
    quick = {"level": "random"}
    client.refused("create", "match_full", game="blindsearch", bots=[quick, quick])
    client.refused("create", "match_full", game="blindsearch", seat=0, bots=[{"seat": 0}])
    client.refused("create", "bad_request", game="blindsearch", bots=[{"level": "nobody"}])
    assert client.ask("status", "status")["open"] == 0
    client.send("create", game="blindsearch", bots=[quick | {"seat": 0}])
    assert client.expect("seated")["seat"] == 1
    assert client.expect("start")["players"][0]["level"] == "random"

    create = {"game": "blindsearch", "sit": False, "once": ONCE,
              "bots": [quick, quick | {"seat": 0, "name": "zed"}]}
    host = server.client()
    opened = host.ask("create", "watching", **create)
    assert [player["name"] for player in host.until("over")[0]["players"]] == ["zed", "admiral"]
    assert server.client().ask("create", "watching", **create) == opened


def test_the_servers_bot_stops_and_waits_a_day_for_its_player(server):
    player = server.client()
    seated = player.ask("create", "seated", game="blindsearch", seat=1, bots=[{"level": "random"}])
    while "legal" not in player.receive():
        pass
    assert children_of(server.process.pid)
    player.close()
    wait_until(lambda: not children_of(server.process.pid), "the bot to stop")
    player = server.client()
    [entry] = mine(player, seats=[{key: seated[key] for key in ("match", "token")}])
    assert 23 * 3600_000 < entry["ms_left"] <= 24 * 3600_000
    player.resume(seated)
    while "legal" not in player.receive():
        pass
    player.ask("act", "state", action=player.state["legal"][0])
    assert player.expect("state")["legal"]


def test_a_players_matches_follow_the_key(server):
    assert server.client().welcome.items() >= {
        "revision": 2, "grace_seconds": 60, "max_wait_seconds": 1800}.items()
    players = first, second = server.match(players=(server.recorded("mo"), server.client()),
                                           private=True)
    move(players)
    creator = server.signed_in("mo")
    opened = creator.ask("create", "seated", game="laserwars", seat=1)
    phone = server.signed_in("mo")
    creator.close()
    wait_until(lambda: mine(phone)[0]["away"] == [1], "the creator to be away")
    assert phone.ask("list_matches", "matches", status="open")["matches"][0]["away"] == [1]
    waiting, running = mine(phone, notify=True)
    assert waiting.items() >= {"status": "open", "seat": 1, "turn": None,
                               "token": opened["token"]}.items()
    assert 0 < waiting["ms_left"] <= 60000
    assert running.items() >= {"status": "running", "seat": 0, "turn": 1, "ms_left": None,
                               "token": first.seated["token"], "away": []}.items()
    assert mine(server.client()) == []

    server.client().ask("join", "seated", match=opened["match"])
    phone.expect("my_matches_changed")
    guest = server.client()
    seat = {"match": second.code, "token": second.seated["token"]}
    bad = "b" * 32
    seats = [seat, seat, {"match": opened["match"], "token": bad}, {"match": "NO", "token": bad}]
    [entry] = mine(guest, seats=seats, notify=True)
    assert entry["seat"] == 1 and 0 < entry["ms_left"] <= 1800_000
    second.ask("resign", "over")
    guest.expect("my_matches_changed")
    assert mine(guest, seats=seats)[0].items() >= {"status": "finished", "winner": 0}.items()
    [entry] = mine(phone)
    assert phone.resume(entry) == opened
