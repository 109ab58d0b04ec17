"""The server as a program: starting, refusing to start, its disk, and its descriptors."""
import contextlib
import json
import os
import resource
import shutil
import signal
import sqlite3
import stat
from pathlib import Path

import pytest

from harness import CLIENT, ROOT, SERVER, Server, move, read_log, run, wait_until

FIXTURES = ROOT / "tests/fixtures/v1"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def refusal(data, listen="127.0.0.1:0"):
    result = run(SERVER, "--listen", listen, "--data", data)
    assert (result.returncode, result.stdout) == (1, "")
    return result.stderr


def test_the_data_is_private(server):
    server.match()
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in server.data.iterdir()} == {0o600}


def test_a_second_server_is_refused_the_folder_and_the_port(server, tmp_path):
    assert "in use by another highwave-server" in refusal(server.data)
    assert f"port {server.port} is in use" in refusal(tmp_path / "other", server.address)
    assert not (tmp_path / "other").exists()
    assert server.client().is_quiet()


def edit(database, sql):
    with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.executescript(sql)


def scribble(database):
    data = database.read_bytes()
    database.write_bytes(data[:4096] + b"\xa5" * 4096 + data[8192:])


@pytest.mark.parametrize("harm, cause", [
    (lambda database: database.write_bytes(b"not a database" * 99), "damaged"),
    (lambda database: os.truncate(database, 3000), "damaged"),
    (scribble, "damaged"),
    (lambda database: edit(database, "PRAGMA user_version = 99"), "newer"),
    (lambda database: edit(database, "PRAGMA application_id = 1"), "not a highwave database"),
])
def test_a_damaged_or_newer_database_is_refused_and_left_alone(server, harm, cause):
    move(server.match())
    server.stop()
    harm(server.data / "highwave.db")
    before = contents(server.data)
    assert cause in refusal(server.data)
    assert contents(server.data) == before


@pytest.mark.parametrize("harm", [
    "UPDATE plies SET action = 'dance'", "DELETE FROM plies", "UPDATE matches SET setup = '{'",
    "UPDATE matches SET game = 'chess'"])
def test_a_damaged_finished_match_costs_only_itself(server, harm):
    first, second = server.match()
    move((first, second))
    first.ask("resign", "over")
    server.stop()
    edit(server.data / "highwave.db", harm)
    reader = server.start().client()
    reader.send("watch", match=first.code)
    assert reader.until("error")[-1]["code"] == "damaged"
    sound, _ = server.match(players=(reader, server.client()))
    sound.ask("resign", "over")
    assert sound.ask("list_matches", "matches", status="finished")["matches"][0]["ply"] == 0
    watched = run(CLIENT, "watch", server.address, first.code)
    assert watched.returncode == 1 and "damaged" in watched.stderr


def dump(database, match=1):
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return [connection.execute(f"SELECT * FROM {rows} = ?", [match]).fetchall()
                for rows in ("matches WHERE id", "seats WHERE match", "plies WHERE match")]


@pytest.mark.parametrize("harm, cause", [
    ("UPDATE plies SET action = 'dance' WHERE match = 1", "a stored move"),
    ("UPDATE plies SET ply = 3 WHERE match = 1 AND ply = 2", "a stored move"),
    ("UPDATE matches SET setup = '{' WHERE id = 1", "start"),
    ("UPDATE matches SET settings = '{' WHERE id = 1", "does not fit"),
    ("UPDATE matches SET rules_version = 2 WHERE id = 1", "another version of the rules"),
    ("UPDATE matches SET game = 'chess' WHERE id = 1", "a game that this server does not have"),
    ("UPDATE seats SET bot_options = '[' WHERE match = 1", "options"),
    ("DELETE FROM seats WHERE match = 1 AND seat = 1", "seats"),
])
def test_a_running_match_that_cannot_be_replayed_is_set_aside(server, harm, cause):
    broken, sound = server.match(), server.match()
    move(broken)
    move(broken)
    server.stop()
    database = server.data / "highwave.db"
    edit(database, harm)
    before = dump(database)
    player = server.start().client()
    code, token = broken[0].code, broken[0].seated["token"]
    assert "set it aside" in player.refused("resume", "damaged", match=code, token=token)
    player.refused("join", "damaged", match=code)
    listed = player.ask("list_matches", "matches", status="running")["matches"]
    assert [entry["match"] for entry in listed] == [sound[0].code]
    assert player.resume(sound[0].seated) == sound[0].seated
    server.match()
    server.stop()
    [report] = [line for line in server.log.read_text().splitlines() if "set aside" in line]
    assert code in report and cause in report
    assert dump(database) == before


def test_a_match_that_was_set_aside_goes_on_once_it_can(server):
    first, second = server.match()
    move((first, second))
    server.stop()
    edit(server.data / "highwave.db", "UPDATE matches SET rules_version = 2")
    log = server.data.parent / "child.log"
    run(SERVER, "--listen", "127.0.0.1:0", "--data", server.data, "--child", log, input="")
    assert f"{first.code}: set aside" in log.read_text()
    edit(server.data / "highwave.db", "UPDATE matches SET rules_version = 1")
    again = server.start().client()
    again.resume(second.seated)
    again.expect("start")
    assert [again.expect("state") for _ in range(2)][1] == second.state


def test_a_full_disk_and_a_long_path_are_not_called_damage(server, tmp_path):
    server.stop()
    full = run("sh", "-c", 'ulimit -f 1; exec "$@"', "sh", SERVER, "--listen", server.address,
               "--no-discovery", "--data", server.data)
    assert full.returncode == 1 and "check its disk" in full.stderr
    assert "too long" in refusal(tmp_path.joinpath(*["x" * 200] * 3))


@pytest.mark.parametrize("arguments", [
    ["--grace", "-1"], ["--listen", "[::1"], ["--listen"], ["--lis", "x"], ["stray"]])
def test_a_wrong_call_exits_with_2(arguments):
    result = run(SERVER, *arguments)
    assert result.returncode == 2 and "--help" in result.stderr


def test_a_kill_loses_nothing_that_was_told(server):
    players = server.match("laserwars", settings={"block_percent": 100, "start_energy": 1})
    told = [move(players) for _ in range(3)]
    server.crash_and_restart()
    again = server.client()
    again.resume(players[0].seated)
    assert again.expect("start") == players[0].start
    assert [again.expect("state") for _ in range(4)][1:] == told


def test_play_goes_on_once_the_disk_has_room(server):
    first, second = server.match()
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, unlimited))
    first.refused("act", "storage_failed", action=first.state["legal"][0])
    server.client().refused("create", "storage_failed", game="blindsearch")
    assert second.is_quiet()
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert move((first, second))["ply"] == 1
    server.crash_and_restart()
    [running] = server.client().ask("list_matches", "matches", status="running")["matches"]
    assert running["ply"] == 1


def test_out_of_descriptors_it_sleeps_and_the_match_goes_on(server):
    players = server.match()
    process = Path(f"/proc/{server.process.pid}")
    before = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    in_use = len(list((process / "fd").iterdir()))
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (in_use, before[1]))
    late = [server.connect() for _ in range(5)]
    move(players)
    wait_until(lambda: (process / "stat").read_text().rpartition(")")[2].split()[0] == "S")
    move(players)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, before)
    assert all(client.is_quiet() for client in late)


def test_a_full_server_says_so(start_server):
    server = start_server("--max-connections", 2)
    players = server.match()
    assert server.connect().expect("error")["code"] == "server_full"
    move(players)


def test_backup_and_export_work_beside_a_running_server(server, tmp_path):
    players = server.match(private=True)
    move(players)
    players[0].ask("resign", "over")
    log = players[0].log_of(players[0].code)
    running = server.match()
    copy = Server(tmp_path / "copy")
    copy.data.mkdir()
    result = run(SERVER, "--data", server.data, "--backup", copy.data / "highwave.db",
                 "--export", tmp_path / "logs")
    assert result.returncode == 0, result.stderr
    [path] = (tmp_path / "logs").iterdir()
    assert read_log(path) == log
    assert run(CLIENT, "replay", path, "--verify").returncode == 0
    assert stat.S_IMODE((copy.data / "highwave.db").stat().st_mode) == 0o600
    move(running)
    try:
        assert copy.start().client().resume(running[0].seated) == running[0].seated
    finally:
        copy.stop(signal.SIGINT)
    assert run(SERVER, "--data", server.data, "--backup", server.data / "highwave.db").returncode
    assert run(SERVER, "--data", tmp_path / "none", "--backup", tmp_path / "x").returncode == 1


def format_1(folder):
    folder.mkdir()
    return Path(shutil.copyfile(FIXTURES / "highwave.db", folder / "highwave.db"))


def version_of(database):
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def test_backup_and_export_leave_a_database_of_format_1_as_it_is(tmp_path):
    database = format_1(tmp_path / "data")
    before = contents(database.parent)
    result = run(SERVER, "--data", database.parent, "--backup", tmp_path / "copy.db",
                 "--export", tmp_path / "logs")
    assert result.returncode == 0, result.stderr
    assert contents(database.parent) == before
    assert version_of(tmp_path / "copy.db") == 1 and dump(tmp_path / "copy.db") == dump(database)
    for game in ("blindsearch", "laserwars"):
        [log] = (tmp_path / "logs").glob(f"*{game}*")
        assert [*map(json.loads, log.open())] == [
            *map(json.loads, (FIXTURES / f"{game}.jsonl").open())]


def test_nothing_is_migrated_without_a_backup(tmp_path):
    database = format_1(tmp_path / "data")
    (database.parent / "highwave.db.v1").mkdir()
    assert "cannot write" in refusal(database.parent)
    assert database.read_bytes() == (FIXTURES / "highwave.db").read_bytes()


def test_a_database_of_format_1_opens_whole(tmp_path):
    known = json.loads((FIXTURES / "database.json").read_text())
    server = Server(tmp_path)
    database = format_1(server.data)
    try:
        client = server.start().client()
        for game in client.welcome["games"][:2]:
            log = [json.loads(line) for line in (FIXTURES / f"{game}.jsonl").open()]
            assert client.log_of(log[0]["match"]) == log
            assert client.ask("list_players", "players", game=game)["players"] == known[game]
        client.ask("sign_in", "signed_in", name="ada", key=known["key"])
        assert client.ask("join", "seated", match=known["open"])["seat"] == 1
        player = server.client()
        player.resume(known["running"])
        while "legal" not in player.receive():
            pass
        assert player.state == known["state"]
        player.ask("act", "state", action=player.state["legal"][0])
        player.expect("state")  # the bot's answer
    finally:
        server.stop()
    backup = server.data / "highwave.db.v1"
    assert (version_of(database), version_of(backup)) == (3, 1)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


@pytest.mark.parametrize("game", ["blindsearch", "laserwars"])
def test_a_log_of_format_1_verifies(game):
    assert run(CLIENT, "replay", FIXTURES / f"{game}.jsonl", "--verify").returncode == 0
