"""The caps on the server's own bots."""
import os

from harness import children_of, wait_until

BOTS_MAX, BOTS_PER_ADDRESS = 32, 8
QUICK, SLOW = {"level": "random"}, {"level": "best", "think_ms": 60000}


def bots(server):
    return children_of(server.process.pid)


def play_bot(server, source="127.0.0.1", **create):
    """The person moves first, so the bot is idle."""
    client = server.client(source=source)
    client.ask("create", "seated", game="blindsearch", bots=[QUICK], **{"seat": 0} | create)
    client.until("state")
    return client


def resume(server, client):
    again = server.client()
    again.resume(client.seated)
    again.send("ping")
    again.until("pong")
    return again


def test_one_address_gets_only_so_many_and_they_run_at_low_priority(start_server):
    server = start_server("--limit-loopback")
    players = [play_bot(server) for _ in range(BOTS_PER_ADDRESS - 1)]
    late = server.client()
    assert "one address" in late.refused("create", "limit_reached", game="blindsearch", sit=False,
                                         bots=[QUICK, QUICK])
    play_bot(server)
    late.ask("create", "seated", game="blindsearch")
    late.refused("add_bot", "limit_reached")
    play_bot(server, "127.0.0.2")
    wait_until(lambda: len(bots(server)) == BOTS_PER_ADDRESS + 1)
    players[0].ask("resign", "over")
    late.ask("add_bot", "bot_added", **QUICK)

    lower = min(19, os.getpriority(os.PRIO_PROCESS, server.process.pid) + 10)
    wait_until(lambda: len(bots(server)) == BOTS_PER_ADDRESS + 1)
    wait_until(lambda: all(os.getpriority(os.PRIO_PROCESS, bot) == lower for bot in bots(server)))


def test_restarts_give_an_address_no_more_bots(start_server):
    server = start_server("--limit-loopback")
    for restarts in range(3):
        for _ in range(BOTS_PER_ADDRESS // 2):
            server.client().ask("create", "watching", game="laserwars", sit=False,
                                bots=[SLOW, SLOW])
        server.crash_and_restart()
        wait_until(lambda: len(bots(server)) >= BOTS_PER_ADDRESS)
        assert server.client().ask("status", "status")["running"] == 4 * (restarts + 1)
        assert len(bots(server)) == BOTS_PER_ADDRESS


def test_a_bot_waits_for_room_and_its_clock_does_not_run(start_server):
    server = start_server("--max-wait", 0)
    early = [play_bot(server) for _ in range(BOTS_MAX - 1)]
    timed = server.client()
    timed.ask("create", "seated", game="laserwars", seat=1, settings={"move_seconds": 1},
              bots=[SLOW])
    server.client().refused("create", "limit_reached", game="blindsearch", bots=[QUICK])
    server.crash_and_restart()
    players = [play_bot(server)] + [resume(server, client) for client in early]
    wait_until(lambda: len(bots(server)) == BOTS_MAX)

    timed = resume(server, timed)
    while timed.state["turn"] == timed.seated["seat"]:
        timed.expect("state")
    ply = timed.state["ply"]
    clock, _ = server.match(settings={"move_seconds": 1})
    for _ in range(2):
        assert clock.expect("state")["events"][0]["event"] == "timeout"
    assert timed.is_quiet() and len(bots(server)) == BOTS_MAX

    players[0].ask("resign", "over")
    assert timed.expect("state")["ply"] == ply + 1
