"""--export when memory or the disk runs out, and what users' text does to logs."""
import json
import resource

import pytest

from harness import CLIENT, SERVER, move, run

# Each state is about 20 kB.
GRID = {"size": 26, "ships": [{"at": "A1", "facing": "N"}, {"at": "Z26", "facing": "S"}],
        "mirrors": [{"at": f"{column}{row}", "tilt": "slash"}
                    for column in "CDEFGHIJKLMNOPQRSTUVWX" for row in range(3, 25)]}


def finish_match(server, plies):
    players = server.match("laserwars", settings={"grid": GRID, "max_moves": plies})
    for ply in range(plies):
        players[ply % 2].send("act", action="rotate left")
        for player in players:
            assert player.lines.readline().startswith(b'{"type":"state"')


def export(server, folder, limit=None, value=None):
    return run(SERVER, "--data", server.data, "--export", folder,
               preexec_fn=lambda: limit is None or resource.setrlimit(limit, (value, value)))


def test_a_full_disk_leaves_no_log_and_a_cut_one_is_written_again(server, tmp_path):
    finish_match(server, 20)
    logs = tmp_path / "logs"
    result = export(server, logs, resource.RLIMIT_FSIZE, 100 << 10)
    assert result.returncode == 1 and "File too large" in result.stderr
    assert not any(logs.iterdir())
    assert "wrote 1 " in export(server, logs).stdout
    [path] = logs.iterdir()
    whole = path.read_bytes()
    for length in (0, 100, whole.index(b"\n") + 1, whole.rindex(b"{"), len(whole) - 2):
        path.write_bytes(whole[:length])
        assert "wrote 1 " in export(server, logs).stdout
        assert path.read_bytes() == whole
    for kept in (whole, whole.rstrip(), whole.replace(b"\n", b"\r\n")):
        path.write_bytes(kept)
        assert "wrote 0 " in export(server, logs).stdout


def test_with_little_memory_a_log_is_whole_or_missing(server, tmp_path):
    if export(server, tmp_path / "none", resource.RLIMIT_DATA, 1 << 30).returncode:
        pytest.skip("a sanitizer needs more memory than any cap allows")
    finish_match(server, 200)
    failures = []
    for cap in range(128 << 10, 6 << 20, 32 << 10):
        result = export(server, tmp_path / "logs", resource.RLIMIT_DATA, cap)
        if result.returncode == 0:
            break
        failures.append(result)
        assert not any(tmp_path.glob("logs/*"))
    [path] = tmp_path.glob("logs/*")
    assert path.stat().st_size > cap and run(CLIENT, "replay", path, "--verify").returncode == 0
    ours = [each for each in failures if each.stderr.startswith("highwave-server: ")]
    assert ours and all(each.returncode == 1 and "out of memory" in each.stderr for each in ours)


def test_no_log_has_a_character_that_reorders_or_breaks_its_line(server, tmp_path):
    name = "a\u202eb\u2028c\u2066d\u200f"
    players = server.match(players=(server.client(name), server.client()))
    move(players)
    players[0].ask("resign", "over")
    assert export(server, tmp_path / "logs").returncode == 0
    [path] = (tmp_path / "logs").iterdir()
    assert path.read_text().isascii() and "a?b?c?d?" in server.log.read_text()
    assert json.loads(path.read_text().splitlines()[0])["players"][0]["name"] == name
