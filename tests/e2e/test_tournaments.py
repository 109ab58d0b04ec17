"""Tournaments on the real server. tests/unit/server/test_tournaments.c has those that need time."""
import csv
import io
import itertools
import json
import sys

from harness import BOT, CLIENT, ROOT, output_of, printed, run, wait_until

SHORT = {"max_moves": 6}


def create(client, **fields):
    made = client.ask("create_tournament", "tournament_created", game="blindsearch",
                      format="round_robin", settings=SHORT, **fields)
    return {"tournament": made["tournament"], "token": made["token"]}


def test_people_are_seated_and_ranked(server):
    organizer, ada, bob = (server.client(name) for name in ("org", "ada", 'b"o\\b'))
    own = create(organizer, name="Friday", games=2)
    code = own["tournament"]
    tokens = [client.ask("enter_tournament", "entered", tournament=code.lower())["token"]
              for client in (ada, bob)]
    listed, = organizer.ask("list_tournaments", "tournaments")["tournaments"]
    assert (listed["name"], listed["status"], listed["entrants"]) == ("Friday", "open", 2)
    organizer.send("watch", match=code)
    assert organizer.expect("error")["tournament"] is True
    organizer.refused("start_tournament", "unauthorized", tournament=code, token=tokens[0])
    assert organizer.ask("start_tournament", "tournament", **own)["status"] == "running"

    seats = []
    for _ in range(2):
        for client in (ada, bob):
            assert client.expect("seated")["tournament"] == code
            assert client.expect("start")["settings"]["life_wins"] is True
            client.expect("state")
        seats.append(ada.seated["seat"])
        bob.ask("resign", "over")
        ada.expect("over")
        ada.refused("rematch", "bad_request", match=ada.code, token=ada.seated["token"])
        for client, token in zip((ada, bob), tokens, strict=True):
            client.send("enter_tournament", tournament=code, token=token)
            answer = client.receive()
            if len(seats) == 2:
                assert (client.receive() if answer["type"] == "entered" else answer)["type"] == (
                    "tournament_over")
    assert sorted(seats) == [0, 1]

    server.crash_and_restart()
    final = server.client().ask("get_tournament", "tournament", tournament=code, token=tokens[1])
    assert [(row["name"], row["points"], row["rank"]) for row in final["standings"]] == [
        ("ada", 2, 1), ('b"o\\b', 0, 2)]
    assert [match["winner"] for match in final["matches"]] == seats
    assert (final["status"], final["you"]["state"]) == ("finished", "done")
    assert server.client().log_of(final["matches"][0]["match"])[0]["tournament"] == code


def test_bots_and_the_computer_play_through_a_kill(server, start):
    organizer = server.client("org")
    own = create(organizer, games=4)
    code = own["tournament"]
    bots = [start(BOT, "--connect", server.address, "--tournament", code, "--name", name,
                  "--level", "random") for name in ("one", "two")]
    organizer.ask("add_entrant", "tournament", **own, level="easy", think_ms=1)
    holdout = server.client("holdout")
    token = holdout.ask("enter_tournament", "entered", tournament=code)["token"]

    def look():
        return organizer.ask("get_tournament", "tournament", tournament=code)
    wait_until(lambda: len(look()["standings"]) == 4, "the bots to enter")
    organizer.ask("start_tournament", "tournament", **own)
    held = holdout.expect("seated")
    wait_until(lambda: len(look()["matches"]) > 2, "some results")

    server.crash_and_restart()
    organizer, holdout = server.client("org"), server.client("holdout")
    example = start(sys.executable, ROOT / "docs/examples/bot.py", "--connect", server.address,
                    "--tournament", code)
    wait_until(lambda: len(look()["standings"]) == 5, "the example to enter")
    holdout.ask("enter_tournament", "entered", tournament=code, token=token)
    assert holdout.expect("seated") == held
    holdout.until("state")
    holdout.send("withdraw_entry", tournament=code, token=token)
    holdout.until("entry_withdrawn")
    holdout.send("resign")
    for bot in bots:
        assert output_of(bot).endswith("the tournament is over\n")
    assert output_of(example).count("winner:") == 12

    final = look()
    assert final["status"] == "finished"
    assert sorted(tuple(sorted(match["entrants"])) for match in final["matches"]) == sorted(
        list(itertools.combinations(range(1, 6), 2)) * 4)
    assert sum(row["points"] for row in final["standings"]) == 40
    assert [final["standings"][-1][key] for key in ("name", "losses", "state")] == [
        "holdout", 16, "withdrawn"]


def test_a_bot_that_is_started_again_keeps_its_entry_and_its_match(server, start, tmp_path):
    ada = server.client()
    own = create(ada)
    command = (BOT, "--connect", server.address, "--tournament", own["tournament"], "--level",
               "random", "--entry-file", tmp_path / "entry")
    first = start(*command)
    ada.ask("start_tournament", "tournament", **own)
    ada.ask("enter_tournament", "entered", tournament=own["tournament"])
    ada.expect("seated")
    first.kill()
    first.wait()
    second = start(*command)
    assert ada.play_out()["reason"] == "move_limit"
    assert output_of(second).endswith("the tournament is over\n")
    assert len(ada.ask("get_tournament", "tournament", **own)["standings"]) == 2
    for view in "show", "matches":
        assert "ada (guest)" in printed(CLIENT, "tournament", view, own["tournament"], "--server",
                                        server.address)


def test_the_computer_gives_no_favours_in_a_tournament(server):
    ada = server.client()
    own = create(ada, once="o" * 32)
    assert create(ada, once="o" * 32) == own
    for _ in range(2):
        added = ada.ask("add_entrant", "tournament", **own, level="random", once="c" * 32)
    assert [row["level"] for row in added["standings"]] == ["random"]
    ada.ask("start_tournament", "tournament", **own)
    ada.ask("enter_tournament", "entered", tournament=own["tournament"])
    while "legal" not in ada.receive():
        pass
    ada.refused("get_hint", "unauthorized")
    ada.refused("fork", "unauthorized", match=ada.code, token=ada.seated["token"], ply=0, seat=0)
    featured = ada.ask("get_featured", "featured")
    assert (featured["match"], featured["tournament"]) == (ada.code, own["tournament"])


AWKWARD = ["=SUM(A1)", "+1", "-2", "@x", " =y", 'a,"b";=c', "名前 é", "＝z"]


def as_text(name):
    return name if name in AWKWARD[5:7] else "'" + name


def test_results_are_printed_from_a_server_or_its_folder(server):
    here, there = ("--data", server.data), ("--server", server.address)
    code = printed(CLIENT, "tournament", "create", "laserwars", "--name", "=cup",
                   "--set", "max_moves=4", *here).strip()
    people = [server.client(name) for name in AWKWARD]
    for number, (client, name) in enumerate(zip(people, AWKWARD, strict=True)):
        client.ask("add_player", "player_added", name=name, key=str(number) * 32)
        client.ask("sign_in", "signed_in", name=name, key=str(number) * 32)
        client.ask("enter_tournament", "entered", tournament=code)
    assert "random admiral" in printed(CLIENT, "tournament", "add", code, "--level", "random",
                                       *here)
    assert "admiral" not in printed(CLIENT, "tournament", "remove", code, "random admiral", *here)
    printed(CLIENT, "tournament", "start", code, *there, "--host-key", server.data / "host.key")
    for client in people:
        client.until("state")
    winners = [client.start["players"][0]["name"] for client in people if client.seated["seat"]]
    for client in people:
        if client.seated["seat"]:
            client.ask("resign", "over")
    assert "; finished" in printed(CLIENT, "tournament", "end", code, *here)

    table = printed(CLIENT, "tournament", code, "--csv", *there)
    assert table == printed(CLIENT, "tournament", code, "--csv", *here)
    rows = list(csv.DictReader(io.StringIO(table)))
    assert sorted(row["name"] for row in rows) == sorted(map(as_text, AWKWARD))
    assert {row["name"] for row in rows[:4]} == set(map(as_text, winners))
    for row in rows:
        (key, points), = ((key, cell) for key, cell in row.items() if key[:3] == "vs_" and cell)
        assert points == row["points"] != rows[int(key[3:]) - 1][f"vs_{row['line']}"]
    whole = json.loads(printed(CLIENT, "tournament", code, "--json", *there))

    server.stop()
    assert json.loads(printed(CLIENT, "tournament", code, "--json", *here)) == whole
    assert "\"'=cup\"" in printed(CLIENT, "tournament", "--csv", *here)
    assert printed(CLIENT, "tournament", "matches", code, *here).count("resigned") == 4
    records = json.loads(printed(CLIENT, "players", "list", "--json", "--game", "laserwars", *here))
    assert {row["name"] for row in records if row["wins"]} == set(winners)
    assert ",-1," in printed(CLIENT, "players", "list", "--csv", *here)
    assert "no tournament with that code" in run(CLIENT, "tournament", "AAAAAA", *here).stderr


def test_the_hosted_records_are_listed_unasked(server, home):
    assert "no players yet" in printed(CLIENT, "players", "list")
    server.client().ask("add_player", "player_added", name="Zoë", key="k" * 32)
    (home / "data/highwave").mkdir(parents=True, exist_ok=True)
    (home / "data/highwave/server").symlink_to(server.data)
    assert printed(CLIENT, "players", "add", "mo")
    listed = printed(CLIENT, "players", "list", "--game", "laserwars").splitlines()
    assert " ".join(line.split()[-1] for line in listed) == "computer: Name mo host: Name Zoë"
