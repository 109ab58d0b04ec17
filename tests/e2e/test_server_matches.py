"""What the protocol adds to its core: chat, draws, rematches, bots, queries and the lobby."""
import os
import signal

from harness import children_of, is_running, move, wait_until


def test_chat_reaches_players_and_watchers_during_and_after_a_match(server):
    first, second = server.match()
    watcher, stranger = server.client("cy"), server.client()
    watcher.ask("watch", "watching", match=first.code)
    watcher.until("state")
    said = watcher.ask("chat", "chat", text="<b>hé</b>")
    assert said == {"type": "chat", "name": "cy", "seat": None, "recorded": False,
                    "text": "<b>hé</b>", "match": first.code, "number": 1}
    assert first.expect("chat") == second.expect("chat") == said
    first.refused("chat", "bad_request", text="\x1b[2J")
    stranger.refused("chat", "bad_request", text="hi")
    first.ask("resign", "over")
    first.log_of(first.code)
    second.expect("over")
    second.ask("chat", "chat", text="gg")
    assert first.expect("chat")["seat"] == 1
    assert stranger.is_quiet()


def test_a_draw_is_declined_lapses_and_is_agreed(server):
    first, second = players = server.match()
    first.ask("offer_draw", "draw_offered")
    first.refused("answer_draw", "bad_request", accept=True)
    assert second.expect("draw_offered")["seat"] == 0
    second.ask("answer_draw", "draw_declined", accept=False)
    first.expect("draw_declined")
    second.ask("offer_draw", "draw_offered")
    first.expect("draw_offered")
    move(players)
    first.refused("answer_draw", "bad_request", accept=True)
    second.ask("offer_draw", "draw_offered")
    again = server.client()
    again.resume(first.seated)
    again.until("draw_offered")
    over = again.ask("answer_draw", "over", accept=True)
    assert over == second.expect("over") == {"type": "over", "winner": None, "reason": "agreed"}


def test_a_rematch_swaps_the_seats_and_is_for_those_two_only(server):
    first, second = server.match("laserwars", settings={"size": 9}, look="dart")
    old = [{key: client.seated[key] for key in ("match", "token")} for client in (first, second)]
    first.ask("resign", "over")
    second.expect("over")
    assert first.ask("rematch", "seated", **old[0])["seat"] == 1
    assert second.expect("rematch_offered") == {
        "type": "rematch_offered", "match": old[0]["match"], "seat": 0}
    stranger = server.client()
    assert stranger.ask("list_matches", "matches", status="open")["matches"] == []
    stranger.refused("rematch", "unauthorized", match=old[0]["match"], token="0" * 32)
    assert second.ask("rematch", "seated", **old[1])["match"] == first.code
    start = first.expect("start")
    assert start["settings"]["size"] == 9
    assert start["players"] == [{"name": "bob", "bot": False},
                                {"name": "ada", "bot": False, "look": "dart"}]


def test_a_creator_need_not_sit(server):
    host, guest = server.client("host"), server.client()
    opened = host.ask("create", "watching", game="blindsearch", sit=False)
    assert guest.ask("join", "seated", match=opened["match"])["seat"] == 0
    guest.refused("add_bot", "unauthorized")
    guest.ask("leave", "left")
    server.crash_and_restart()
    host = server.client("host")
    assert host.ask("resume", "watching", match=opened["match"], token=opened["token"]) == opened
    assert "greedy" in host.refused("add_bot", "bad_request", level="admiral")
    for seat in (0, 1):
        assert host.ask("add_bot", "bot_added", level="greedy", think_ms=5)["seat"] == seat
    stream = host.until("over")
    assert [player["level"] for player in stream[0]["players"]] == ["greedy", "greedy"]
    assert [player["name"] for player in stream[0]["players"]] == ["admiral", "captain"]
    assert not any("action" in state for state in stream)
    wait_until(lambda: not children_of(server.process.pid), "the bots to end")


def test_a_bot_comes_back_from_its_own_death_and_the_servers(start_server, tmp_path):
    (tmp_path / "password").write_text("open sesame")
    server = start_server("--password-file", tmp_path / "password")

    def exchange(player):
        player.ask("act", "state", action=player.state["legal"][0])
        assert player.expect("state")["legal"]
    player = server.client(password="open sesame")
    seated = player.ask("create", "seated", game="blindsearch", seat=0)
    player.ask("add_bot", "bot_added", level="random")
    player.until("state")
    exchange(player)
    [bot] = children_of(server.process.pid)
    with open(f"/proc/{bot}/cmdline") as arguments:
        assert "sesame" not in arguments.read()
    os.kill(bot, signal.SIGKILL)
    exchange(player)

    [bot] = children_of(server.process.pid)
    server.crash_and_restart()
    wait_until(lambda: not is_running(bot), "the orphan to end")
    player = server.client(password="open sesame")
    player.resume(seated)
    while "legal" not in player.receive():
        pass
    exchange(player)
    player.ask("resign", "over")
    player.ask("rematch", "seated", match=seated["match"], token=seated["token"])
    assert player.expect("start")["players"][0]["level"] == "random"
    assert [player.expect("state")["ply"] for _ in "ab"] == [0, 1]


def test_the_sonar_counts_fleets_live_and_in_a_finished_match(server):
    players = server.match()
    question = {"ask": "sonar", "seat": 0}
    assert players[1].ask("query", "answer", question=question)["answer"]["any"] == [1656] * 25
    move(players, next(a for a in players[0].state["legal"] if a.startswith("move")))
    live = players[1].ask("query", "answer", question=question)
    assert live["ply"] == 1 and live["answer"]["fleets"] in (20 * 23 * 22, 16 * 23 * 22)
    players[1].ask("resign", "over")
    assert server.client().ask("query", "answer", match=players[0].code, ply=1,
                               question=question) == live


def test_a_preview_is_the_move_but_changes_nothing(server):
    grid = {"size": 5, "ships": [{"at": "A1", "facing": "S"}, {"at": "E5", "facing": "N"}],
            "bombs": ["C1"]}
    first, second = server.match("laserwars", settings={"grid": grid, "start_energy": 2})
    first.refused("query", "illegal_action", question={"ask": "preview", "action": "move E4"})
    preview = first.ask("query", "answer", question={"ask": "preview", "action": "ROTATE left"})
    assert second.is_quiet()
    state = move((first, second), "rotate left")
    assert preview["answer"] == {key: state[key] for key in ("action", "events", "view")}
    assert [event["event"] for event in state["events"]] == ["blast", "destroyed"]


def test_threats_are_named_before_and_after_a_move(server):
    grid = {"size": 5, "ships": [{"at": "A1", "facing": "E"}, {"at": "C4", "facing": "W"}]}
    settings = {"grid": grid, "start_energy": 2, "mirror_energy": 2}
    first, second = server.match("laserwars", settings=settings)
    first.refused("query", "bad_request", question={"ask": "threats"})
    now = first.ask("query", "answer", question={"ask": "threats", "seat": 0})["answer"]
    assert now["actions"] == []
    question = {"ask": "preview", "action": "move A2", "threats": True}
    then = first.ask("query", "answer", question=question)["answer"]["threats"]
    assert then["actions"] == ["mirror A4 backslash"]
    assert then["paths"] == [["A1"], ["B2", "C2", "D2", "E2"], ["A3", "A4", "A5"], []]
    move((first, second), "move A2")
    assert second.ask("query", "answer", question={"ask": "threats", "seat": 0})["answer"] == then
    state = move((first, second), then["actions"][0])
    assert then["example"] == {key: state[key] for key in ("action", "events", "view")}


def test_the_lobby_comes_in_pages_and_says_when_it_changes(server):
    looker = server.client()
    assert looker.ask("list_matches", "matches", status="open", notify=True)["matches"] == []
    codes = [server.client().ask("create", "seated", game="blindsearch", seat=1)["match"]
             for _ in range(3)]
    looker.expect("lobby_changed")
    server.client().ask("create", "seated", game="blindsearch", private=True)
    page = looker.ask("list_matches", "matches", status="open", limit=2)
    rest = looker.ask("list_matches", "matches", status="open", limit=2, before=page["next"])
    assert [entry["match"] for entry in page["matches"] + rest["matches"]] == codes[::-1]
    assert rest["next"] is None and rest["matches"][0]["players"][0] is None

    players = server.match()
    move(players)
    assert looker.ask("list_matches", "matches", status="running")["matches"][0]["ply"] == 1
    assert looker.ask("status", "status") == {
        "type": "status", "connections": 7, "open": 4, "running": 1, "playing": 2}
    players[0].ask("resign", "over")
    [entry] = looker.ask("list_matches", "matches", status="finished")["matches"]
    assert (entry["winner"], entry["reason"], entry["ply"]) == (1, "resigned", 1)


def test_the_listed_defaults_are_those_that_a_match_gets(server):
    for game in server.client().ask("list_games", "games")["games"]:
        defaults = {s["name"]: s["default"] for s in game["settings"] if s["kind"] != "start"}
        assert server.client().ask("create", "seated", game=game["name"])["settings"] == defaults
