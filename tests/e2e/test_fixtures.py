"""What earlier programs stored, opened by today's. A folder of tests/fixtures is named for the
version of its database, and the user's files in it belong to that database's server. Those of v1
are opened in test_server_process.py and unit/client/test_app_files.c."""
import contextlib
import json
import shutil
import sqlite3
import time

import pytest

from browser import HOST
from harness import BOT, CLIENT, ROOT, Server, key_of, printed, read_log, run
from plain import user_at
from tls import certificate_at, fingerprint_of

FIXTURES = ROOT / "tests/fixtures"
V3 = FIXTURES / "v3"
PLACES = {"settings.json": "config", "preferences.json": "config", "seats.json": "state",
          "keys.json": "data", "pins.json": "data", "bot.key": "data"}


def read(path):
    return json.loads(path.read_text())


def query(database, sql):
    with contextlib.closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def version():
    return 3


@pytest.fixture
def known(version):
    """The codes and tokens of that database."""
    return read(FIXTURES / f"v{version}/database.json")


@pytest.fixture
def attic(tmp_path, version):
    """A server on a copy of the database, whose bans and temporary keys have an hour left."""
    server = Server(tmp_path / "attic", "--http-name", HOST, "--grace", 3600, web=True)
    server.data.mkdir()
    database = shutil.copyfile(FIXTURES / f"v{version}/highwave.db", server.data / "highwave.db")
    if version >= 3:
        shutil.copyfile(V3 / "host.key", server.data / "host.key")
        for table in ("sanctions", "host_keys"):
            query(database, f"UPDATE {table} SET expires = {int(time.time()) + 3600}")
    yield server.start()
    server.stop()


@pytest.fixture
def user_files(home, attic):
    """The terminal's files, with the address at which their server is now."""
    [address] = read(V3 / "pins.json")["pins"][0]["addresses"]
    for name, place in PLACES.items():
        (folder := home / place / "highwave").mkdir(parents=True, exist_ok=True)
        (folder / name).write_text((V3 / name).read_text().replace(address, attic.address))


def test_the_newest_fixture_has_the_tables_of_a_new_database_and_a_row_in_each(server, tmp_path):
    server.stop()
    [(version,)] = query(new := server.data / "highwave.db", "PRAGMA user_version")
    fixture = shutil.copyfile(FIXTURES / f"v{version}/highwave.db", tmp_path / "fixture.db")
    schema = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    assert query(fixture, schema) == query(new, schema), (
        f"the tables differ from those of tests/fixtures/v{version}: "
        "a change needs a new step in server/store/schema.c, and a new fixture")
    for kind, name, _ in query(fixture, schema):
        assert kind != "table" or query(fixture, f"SELECT 1 FROM {name}"), f"{name} is empty"


@pytest.mark.parametrize("version", [2, 3])
def test_matches_chat_and_players(attic, known, version):
    ada = attic.client()
    assert ada.welcome["server_id"] == known["server_id"]
    assert ada.ask("list_players", "players", game="laserwars")["players"] == known["players"]
    for path in (FIXTURES / f"v{version}/logs").iterdir():
        log = read_log(path)
        assert ada.log_of(log[0]["match"]) == log
        printed(CLIENT, "replay", path, "--verify")

    ada.ask("sign_in", "signed_in", name="ada", key=key_of("ada"))
    again = ada.ask("create", "seated", game="blindsearch", once="o" * 32)
    assert again["token"] == known["running"]["token"]
    ada.send("ping")
    told = {message["type"]: message for message in ada.until("pong")}
    assert (ada.state["ply"], ada.state["view"]) == (2, known["view"])
    assert version == 2 or 600_000 < ada.state["clocks"][1] <= 605_000
    assert told["draw_offered"]["seat"] == 1
    assert [(line["name"], line["text"]) for line in told["chat_history"]["lines"]] == [
        ("Zoë", "good luck ☺")]

    cy = attic.client("cy")
    cy.resume(known["against_bot"])
    assert cy.expect("start")["players"][1]["level"] == "medium"
    cy.expect("state")
    cy.ask("act", "state", action="rotate left")
    assert cy.expect("state")["ply"] == 2


def test_tournaments_the_hosts_decisions_and_the_key_for_tls(attic, known):
    assert fingerprint_of(certificate_at(attic.port)) == known["fingerprint"]
    cy = attic.client("cy")
    cup = cy.ask("get_tournament", "tournament", tournament=known["finished_tournament"])
    assert (cup["name"], cup["status"]) == ("Friday cup", "finished")
    assert [(row["name"], row["points"]) for row in cup["standings"]] == [("cy", 1), ("di", 0)]
    night = known["running_tournament"]
    shown = cy.ask("get_tournament", "tournament", tournament=night["tournament"],
                   token=night["token"])
    assert shown["organizer"] and 80 < shown["ms_left"] / 60_000 <= 90
    cy.ask("enter_tournament", "entered", tournament=night["tournament"],
           token=night["entrant_token"])
    assert cy.expect("seated")["match"] == night["match"]

    [ban] = attic.client().ask("list_bans", "bans",
                               host_key=(V3 / "host.key").read_text().strip())["bans"]
    assert ban["name"] == "pest"
    attic.client().refused("sign_in", "removed", name="pest", key=key_of("pest"))
    assert attic.client("spammer").welcome["name"] == known["replacement"]
    di = attic.client("di")
    di.ask("watch", "watching", match=night["match"])
    di.until("state")
    di.refused("chat", "unauthorized", text="muted")


def test_seats_keys_pins_and_the_secret_of_bots(attic, known, user_files, start, home, tmp_path):
    assert f"{known['terminal_tournament']}  BlindSearch, Late night" in printed(
        CLIENT, "continue", "--list")
    assert "resigned" in printed(CLIENT, "continue", known["terminal_match"], input="resign\n")
    assert known["fingerprint"][:4] in printed(CLIENT, "pins")
    bot = start(BOT, "serve", "--connect", attic.address, "--game", "laserwars", "easy", "--name",
                "Nelson")
    assert "is available" in bot.stdout.readline(), bot.stderr.read()

    laptop = user_at(tmp_path / "laptop")
    printed(CLIENT, "players", "import", V3 / "mo.keys", env=laptop)
    assert known["fingerprint"][:4] in printed(CLIENT, "pins", env=laptop)
    [entry] = read(V3 / "keys.json")["keys"]
    [imported] = read(tmp_path / "laptop/data/highwave/keys.json")["keys"]
    assert (imported["key"], imported["spares"]) == (entry["key"], entry["spares"])

    # The server goes back to the older key, as after a restore, so only the spare proves the name.
    host = attic.client()
    code = host.ask("issue_code", "code_issued", name="mo",
                    host_key=(V3 / "host.key").read_text().strip())["code"]
    host.ask("redeem_code", "key_changed", name="mo", code=code, key=entry["spares"][0])
    printed(CLIENT, "players", "delete", "mo", "--server", attic.address)


def test_settings_and_preferences(user_files, home):
    printed(CLIENT, "play", "blindsearch", input="resign\n")
    [log] = home.glob("data/highwave/logs/*.jsonl")
    start = read_log(log)[0]
    assert start["settings"] == read(V3 / "settings.json")["blindsearch"]["settings"]
    assert start["settings"]["clock_seconds"] == 300 and start["players"][0]["name"] == "mo"
    assert "Lesson 2 of" in run(CLIENT, "learn", "laserwars").stdout
    old, now = read(V3 / "preferences.json"), read(home / "config/highwave/preferences.json")
    assert now.pop("games")["laserwars"] == old.pop("games")["laserwars"]
    assert old.items() <= now.items()


def test_a_run_of_the_arena_is_not_played_again(tmp_path):
    (folder := tmp_path / "run").mkdir()
    shutil.copyfile(V3 / "journal.txt", folder / "journal.txt")
    result = json.loads(printed(
        BOT, "arena", "easy", "random", "--game", "laserwars", "--games", 2, "--seed", 1, "--set",
        "size=5", "--set", "mirrors=2", "--set", "max_moves=4", "--continue", folder, "--json"))
    winners = [match["winner"] for match in read_log(V3 / "journal.txt")[-1]["matches"]]
    [easy] = (entrant for entrant in result["entrants"] if entrant["name"] == "easy")
    assert (easy["wins"], easy["draws"]) == ((winners[0] == 0) + (winners[1] == 1),
                                             winners.count(None))
    assert [path.name for path in folder.iterdir()] == ["journal.txt"]


def test_a_saved_puzzle_is_solved(server):
    puzzle = read(V3 / "puzzle.json")
    assert server.client().ask("play_exercise", "exercise", exercise=puzzle["exercise"],
                               actions=[puzzle["solution"]])["verdict"] == "solved"


def test_a_browsers_storage(page, attic, known):
    page.visit(attic)
    for name, item in read(V3 / "browser.json").items():
        page.script("localStorage.setItem(...arguments)", name, json.dumps(item))
    page.driver.refresh()
    page.wait_for("Host")
    assert page.has("#bar [aria-pressed=false]")  # the sound
    page.press("Rules")
    page.wait_for(printed(CLIENT, "--version").strip(), "dialog")
    page.press("Close")
    page.press("Playing as eve")
    page.wait_for("A recorded player", "dialog")
    page.wait_for("Rocket", "dialog [aria-pressed=true]")
    page.press("Close")
    page.visit(attic, f"#{known['browser_tournament']}")
    page.wait_for("You have entered")
    page.wait_for("Start")
    page.visit(attic, f"#{known['browser_match']}")
    page.wait_for("Your move", ".status")
