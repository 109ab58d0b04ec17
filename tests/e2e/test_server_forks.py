"""Forks, and what they and aid do to a record."""
import json
import random

import pytest
from test_server_learning import HARMLESS, against_bot
from test_server_players import standings

from harness import CLIENT, move, run

ONCE = "o" * 32
SPAWNING = HARMLESS | {"mirror_percent": 100}


def finish(players, plies, action=None):
    for _ in range(plies):
        move(players, action)
    players[0].ask("resign", "over")
    players[1].expect("over")
    return players[0].code


def catch_up(client, ply):
    """The states of a stream that is about to start, as far as that ply."""
    client.expect("start")
    return [client.expect("state") for _ in range(ply + 1)]


def play_round(client, action=None):
    client.ask("act", "state", action=action or client.state["legal"][0])
    client.expect("state")


def verified_log(server, code, folder):
    log, path = server.client().log_of(code), folder / f"{code}.jsonl"
    path.write_text("".join(json.dumps(message) + "\n" for message in log))
    checked = run(CLIENT, "replay", path, "--verify")
    assert checked.returncode == 0, checked.stderr
    return log


@pytest.mark.parametrize("game", ["blindsearch", "laserwars"])
@pytest.mark.parametrize("ply", [0, 3, 6])
def test_a_fork_begins_as_its_origin_did_and_outlives_restarts(server, tmp_path, game, ply):
    settings, action = (HARMLESS, "rotate left") if game == "laserwars" else ({}, None)
    old = finish(server.match(game, settings=settings), 6, action)
    seated = server.client("cy").ask("fork", "seated", match=old, ply=ply, seat=1)
    assert (seated["seat"], seated["fork_ply"]) == (1, ply)
    assert server.client().ask("list_matches", "matches", status="open")["matches"] == []

    joined = None
    for restart in range(2):
        server.crash_and_restart()
        players = server.client("dee"), server.client("cy")
        players[1].resume(seated)
        if restart:
            players[0].resume(joined)
        else:
            joined = players[0].ask("join", "seated", match=seated["match"])
        for seat, player in enumerate(players):
            states = catch_up(player, ply + restart)
            assert sum("legal" in state for state in states) == (player.state["turn"] == seat)
            if game == "blindsearch":
                assert not any("at" in ship for state in states
                               for ship in state["view"]["fleets"][1 - seat])
        move(players, action)
    finish(players, 0)

    log = verified_log(server, seated["match"], tmp_path)
    assert log[1:ply + 2] == verified_log(server, old, tmp_path)[1:ply + 2]
    assert len(log) == ply + 5 and log[-1]["counts"] is False


def test_things_go_on_appearing_in_a_fork_with_a_bot(server, tmp_path):
    old = finish(server.match("laserwars", settings=SPAWNING), 2, "rotate left")
    ada = server.client()
    ada.ask("fork", "seated", match=old, ply=2, seat=0, same_bot=True, bots=[{"level": "random"}])
    catch_up(ada, 2)
    assert ada.ask("act", "state", action="rotate right")["events"][0]["event"] == "spawn"
    ada.send("resign")
    ada.until("over")
    verified_log(server, ada.code, tmp_path)


def test_nothing_starts_appearing_in_a_fork_without_the_bot(server, tmp_path):
    players = server.client(), server.client("robot", bot=True)
    old = finish(server.match("laserwars", players, settings=SPAWNING), 2, "rotate left")
    players = server.client(), server.client("bob")
    code = players[0].ask("fork", "seated", match=old, ply=2, seat=0)["match"]
    players[1].ask("join", "seated", match=code)
    for player in players:
        catch_up(player, 2)
    assert move(players, "rotate right")["events"] == []
    verified_log(server, finish(players, 0), tmp_path)


def test_taking_back_resigns_and_the_fork_never_counts(server, tmp_path):
    ada = server.recorded("ada")
    against_bot(ada)
    play_round(ada)
    before, bot = ada.state, ada.start["players"][1]
    play_round(ada)
    request = {"match": ada.code, "token": ada.seated["token"], "ply": 2, "seat": 0, "once": ONCE,
               "same_bot": True}
    assert ada.ask("fork", "over", id=7, **request) == {"type": "over", "winner": 1,
                                                        "reason": "resigned"}
    seated = ada.expect("seated")
    assert seated.pop("id") == 7 and catch_up(ada, 2)[-1] == before
    assert ada.start["players"][1] == bot and ada.start["rated"] is False
    record = standings(server)
    assert record["ada"]["losses"] == 1

    server.crash_and_restart()
    ada = server.client()
    assert ada.ask("fork", "seated", **request) == seated
    catch_up(ada, 2)
    play_round(ada)
    assert ada.ask("resign", "over")["counts"] is False
    assert standings(server) == record
    verified_log(server, seated["match"], tmp_path)


def test_what_may_not_be_forked(server):
    (ada, bob), solo, cy = server.match(), server.client("solo"), server.client("cy")
    against_bot(solo)
    here = {"ply": 0, "seat": 0}
    for asker in (ada, cy):
        asker.refused("fork", "unauthorized", match=ada.code, token=ada.seated["token"], **here)
    cy.refused("fork", "unauthorized", match=solo.code, **here)
    cy.refused("fork", "unauthorized", match=solo.code, token=ada.seated["token"], **here)
    cy.refused("fork", "not_found", match="NOSUCH", **here)
    mine = {"match": solo.code, "token": solo.seated["token"]}
    assert "out of place" in ada.refused("fork", "bad_request", **mine, **here)
    assert "0 to 0" in solo.refused("fork", "bad_request", **mine, ply=1, seat=0)
    assert "level" in solo.refused("fork", "bad_request", **mine, **here, bots=[{"level": "x"}])
    solo.refused("fork", "match_full", **mine, **here, bots=[{"seat": 0}])
    assert solo.is_quiet() and bob.is_quiet()

    short = server.match(settings={"max_moves": 2})
    move(short), move(short)
    assert "ended" in cy.refused("fork", "bad_request", match=short[0].code, ply=2, seat=0)


@pytest.mark.parametrize("aided, ratings", [(0, [1200, 1184]), (1, [1216, 1184])])
def test_aid_stops_a_gain_but_not_a_loss(server, aided, ratings):
    players = server.match(players=(server.recorded("ada"), server.recorded("bob")))
    move(players), move(players)
    players[aided].ask("note_aid", "aid_noted")
    players[aided].expect("aided")
    players[aided].ask("note_aid", "aid_noted")
    assert players[0].is_quiet() and players[1].is_quiet()

    server.crash_and_restart()
    back = server.client(), server.client()
    for seat in (0, 1):
        back[seat].resume(players[seat].seated)
        catch_up(back[seat], 2)
    back[aided].expect("aided")
    back[1].ask("resign", "over")
    record = standings(server)
    assert [record[name]["rating"] for name in ("ada", "bob")] == ratings
    assert record["ada"]["wins"] == 1


def test_a_hint_is_aid(server):
    ada = server.recorded("ada")
    against_bot(ada)
    ada.ask("get_hint", "job_started")
    ada.expect("aided")
    ada.expect("hint")


def test_a_threat_is_aid_but_its_absence_is_not(server):
    players, dice = (server.recorded("ada"), server.recorded("bob")), random.Random(1)
    question = {"ask": "threats", "seat": 0}
    server.match("laserwars", players)
    while not players[0].ask("query", "answer", question=question)["answer"]["actions"]:
        assert players[0].is_quiet()
        legal = players[players[0].state["turn"]].state["legal"]
        steps = [action for action in legal if not action.startswith("mirror")]
        if move(players, dice.choice(steps))["turn"] is None:
            for player in players:
                player.expect("over")
            server.match("laserwars", players)
    players[0].expect("aided")
    assert players[1].is_quiet()
