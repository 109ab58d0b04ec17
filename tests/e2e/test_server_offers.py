"""Draw offers, rematches and chat are state: they outlast a connection and a restart."""
import pytest

from harness import move

ONCE = "o" * 32


def seat_of(client):
    return {key: client.seated[key] for key in ("match", "token")}


def types_until_pong(client):
    client.send("ping")
    return [message["type"] for message in client.until("pong")[:-1]]


def resumed(server, seat, name="ada"):
    client = server.client(name)
    client.resume(seat)
    return client


@pytest.fixture
def ended(server):
    """Two players and a watcher who are still with a finished match, and its two seats."""
    first, second = server.match()
    watcher = server.client("cy")
    watcher.ask("watch", "watching", match=first.code)
    first.send("resign")
    for client in (first, second, watcher):
        client.until("over")
    return first, second, watcher, [seat_of(first), seat_of(second)]


def test_a_draw_offer_outlasts_a_restart_and_can_be_withdrawn(server):
    players = first, second = server.match()
    first.refused("withdraw_draw", "bad_request")
    first.ask("offer_draw", "draw_offered")
    second.expect("draw_offered")
    move(players)
    server.crash_and_restart()
    second = resumed(server, second.seated)
    assert second.until("draw_offered")[-1]["seat"] == 0
    second.refused("withdraw_draw", "bad_request")
    first = resumed(server, first.seated)
    first.until("draw_offered")
    assert first.ask("withdraw_draw", "draw_withdrawn") == second.expect("draw_withdrawn")
    second.refused("answer_draw", "bad_request", accept=True)

    first.ask("offer_draw", "draw_offered")
    second.expect("draw_offered")
    move((first, second))
    server.crash_and_restart()
    assert "draw_offered" not in types_until_pong(resumed(server, second.seated))


def test_a_rematch_waits_for_an_offerer_who_is_away(server, ended):
    first, second, watcher, old = ended
    offer = first.ask("rematch", "seated", **old[0])
    news = {"match": old[0]["match"], "seat": 0}
    assert watcher.expect("rematch_offered") == second.expect("rematch_offered")
    assert resumed(server, old[1]).until("rematch_offered")[-1].items() >= news.items()
    first.close()
    for client in (second, watcher):
        assert client.expect("rematch_withdrawn").items() >= news.items()
    assert "rematch_offered" not in types_until_pong(resumed(server, old[1]))
    accepted = second.ask("rematch", "seated", **old[1])
    assert second.ask("chat", "chat", text="well?").items() >= (news | {"seat": 1}).items()

    server.crash_and_restart()
    reader = resumed(server, old[1])
    reader.until("chat_history")
    first = resumed(server, offer)
    assert types_until_pong(first) == ["chat_history"]
    reader.expect("rematch_offered")
    second = server.client("bob")
    assert second.ask("rematch", "seated", **old[1]) == accepted
    assert first.expect("start") == second.expect("start")
    assert reader.expect("rematch_started")["next"] == offer["match"]
    assert server.client().ask("rematch", "seated", **old[0]) == offer


def test_a_rematch_is_withdrawn_declined_and_offered_again(server, ended):
    first, second, watcher, old = ended
    second.refused("decline_rematch", "bad_request", **old[1])
    first.ask("rematch", "seated", **old[0])
    first.ask("leave", "left")
    assert types_until_pong(second) == ["rematch_offered", "rematch_withdrawn"]
    second.ask("rematch", "seated", **old[1])
    assert first.expect("rematch_offered")["seat"] == 1
    second.refused("decline_rematch", "bad_request", **old[1])
    declined = server.client().ask("decline_rematch", "rematch_declined", **old[0])
    assert declined == {"type": "rematch_declined", "match": old[0]["match"], "seat": 0}
    assert first.expect("rematch_declined") == second.expect("rematch_declined") == declined
    gone = second.expect("error")
    assert (gone["code"], gone["match_gone"]) == ("not_found", True)
    assert "ada declined" in gone["message"]
    for client, seat in zip((first, second), old):
        client.send("rematch", **seat)
        client.until("seated")
    assert [kind.removeprefix("rematch_") for kind in types_until_pong(watcher)] == [
        "offered", "withdrawn", "offered", "declined", "offered", "started"]


def test_the_last_lines_of_chat_follow_a_catch_up_but_not_a_log(server):
    first, second = server.match()
    for number in range(1, 53):
        assert first.ask("chat", "chat", text=f"line {number}")["number"] == number
    server.crash_and_restart()
    second = resumed(server, second.seated)
    *stream, history = second.until("chat_history")
    assert "chat" not in [message["type"] for message in stream]
    assert [line["number"] for line in history["lines"]] == list(range(3, 53))
    assert history["lines"][-1] == {"number": 52, "name": "ada", "seat": 0, "recorded": False,
                                    "text": "line 52"}
    second.ask("resign", "over")
    assert second.ask("chat", "chat", text="gg")["number"] == 53
    assert types_until_pong(resumed(server, first.seated))[-2:] == ["over", "chat_history"]
    second.log_of(first.code)
    assert types_until_pong(second) == []


def test_a_line_sent_again_is_said_once(server):
    first, second = server.match()
    said = first.ask("chat", "chat", text="hi", once=ONCE)
    server.crash_and_restart()
    first, second = resumed(server, first.seated), resumed(server, second.seated)
    for client in (first, second):
        client.until("chat_history")
    assert first.ask("chat", "chat", text="hi", once=ONCE) == said
    assert types_until_pong(second) == []
