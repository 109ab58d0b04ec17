"""Addresses, codes, passwords, numbers and logs, as people and their tools really give them."""
import json
import shutil
import subprocess

import pytest

from harness import BOT, CLIENT, ROOT, read_log, run
from plain import Plain
from terminal import Terminal

LOGS = sorted((ROOT / "tests/fixtures/v1").glob("*.jsonl"))


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_a_reformatted_log_reads_the_same(log, home):
    (saved := home / "data/highwave/logs" / log.name).parent.mkdir(parents=True)

    def readings():
        results = [run(CLIENT, "replay", *more) for more in ([], [saved], [saved, "--verify"])]
        assert not any(result.returncode for result in results), results
        return [result.stdout for result in results]

    shutil.copyfile(log, saved)
    expected, messages = readings(), read_log(log)
    for text in ("\n".join(json.dumps(each, indent=2, sort_keys=True) for each in messages),
                 json.dumps(messages, indent="\t").replace("\n", "\r\n"),
                 "\n".join(map(json.dumps, read_log(log, parse_int=float)))):
        saved.write_text(text)
        assert readings() == expected


def test_a_fault_in_a_log_is_named_by_its_line_in_the_file(tmp_path):
    def complaint(lines):
        (log := tmp_path / "log.jsonl").write_text("\n".join(lines))
        return run(CLIENT, "replay", log, "--verify").stderr

    compact = LOGS[0].read_text().splitlines()
    assert "line 3: column" in complaint([*compact[:2], compact[2][:-9], *compact[3:]])
    pretty = "\n".join(json.dumps(each, indent=2) for each in read_log(LOGS[0])).splitlines()
    at = pretty.index('  "ply": 2,')
    assert f"line {at + 1}, column" in complaint([*pretty[:at], '"ply": ?,', *pretty[at + 1:]])
    assert f"line {at - 1}: expected the state of ply 2" in complaint(
        [*pretty[:at], '"ply": 3,', *pretty[at + 1:]])


def test_a_player_whose_name_was_cut_from_a_log_is_called_by_the_seat(tmp_path):
    (log := tmp_path / "log.jsonl").write_text(LOGS[1].read_text().replace('"ada"', '""'))
    assert "the red player has no ship left" in run(CLIENT, "replay", log, "--verify").stdout


def test_whole_numbers_on_the_wire_may_have_a_fraction_of_zero(server):
    ada = server.connect()
    ada.ask("hello", "welcome", protocol=1.0, name="ada")
    seated = ada.ask("create", "seated", id=7.0, game="laserwars", seat=0.0,
                     settings={"size": 9.0})
    server.client("bob").ask("join", "seated", match=ada.code)
    assert (seated["id"], ada.until("start")[-1]["settings"]["size"]) == (7, 9)
    assert ada.ask("act", "state", action=ada.expect("state")["legal"][0], ply=0.0)["ply"] == 1
    ada.refused("act", "bad_request", action="rotate left", ply=1.5)


@pytest.mark.parametrize("hosts, guests", [("sesame \n", "sesame"), ("sesame\n", "sesame \t\r\n")])
def test_spaces_after_a_password_do_not_matter(start_server, tmp_path, hosts, guests):
    (tmp_path / "host").write_text(hosts)
    (tmp_path / "guest").write_text(guests)
    server = start_server("--password-file", tmp_path / "host")
    flag = ["--password-file", tmp_path / "guest"]
    assert run(CLIENT, "players", "--server", server.address, *flag).returncode == 0
    server.connect().refused("hello", "unauthorized", protocol=1, name="eve", password="ses ame")

    ada = server.client(password=hosts.strip("\n"))
    ada.ask("create", "seated", game="blindsearch", seat=1,
            settings={"max_moves": 2, "move_seconds": 1})
    bot = run(BOT, "--connect", server.address, "--match", ada.code, "--level", "random", *flag)
    assert "after 2 moves" in bot.stdout


def test_options_that_a_games_computer_lacks_are_pointed_out():
    played = run(CLIENT, "play", "blindsearch", "--skill", "3.0", input="resign\n")
    assert played.returncode == 0 and "do nothing in BlindSearch" in played.stderr


def invitation(server, **hello):
    """A host who waits in seat 1, and the link to that match."""
    host = server.client("host", **hello)
    host.ask("create", "seated", game="blindsearch", seat=1)
    return host, f"http://127.0.0.1:{server.web_port}/#{host.code}"


@pytest.mark.parametrize("command", [
    [CLIENT, "join", "{link}"],
    [CLIENT, "join", " {address} ", " {code} "],
    [CLIENT, "join", "{address}", "{link} "],
    [BOT, "--level", "random", "--connect", "{link}"],
    [BOT, "--level", "random", "--match", "{link}"],
    [BOT, "--level", "random", "--connect", " {address}", "--match", "{code} "],
])
def test_a_link_or_stray_spaces_on_the_command_line(start_server, start, command):
    server = start_server(web=True)
    host, link = invitation(server)
    start(*(word.format(link=link, address=server.address, code=host.code) for word in command),
          stdin=subprocess.PIPE)
    host.expect("start")


def test_a_link_watches_lists_records_and_outlasts_a_restart(start_server):
    server = start_server(web=True)
    host, link = invitation(server)
    assert "records on" in run(CLIENT, "players", "--server", link).stdout
    with Plain("join", link + "/watch") as watcher, Plain("join", link) as guest:
        guest.expect("Your move")
        assert "Type an action" not in watcher.expect("'s move|host").string
        server.crash_and_restart()
        guest.expect("Connected again")
    assert run(CLIENT, "continue", link, input="resign\n").returncode == 0
    assert "resigned" in run(CLIENT, "watch", link).stdout


@pytest.mark.parametrize("command", ["/join", "/connect"])
def test_a_link_in_plain_mode_and_commands_without_their_slash(start_server, command):
    host, link = invitation(start_server(web=True))
    with Plain("play") as guest:
        guest.expect("Your move")
        guest.type("leave", "You leave")
        guest.type(f"{command}  {link} ", "vs host")
        guest.type("Quit", "again to leave")
        guest.type("exit")
        assert guest.exit_status() == 1


def test_a_link_at_the_full_screens_prompts(start_server, tmp_path):
    (password := tmp_path / "password").write_text("sesame\n")
    server = start_server("--password-file", password, web=True)
    host, link = invitation(server, password="sesame")
    with Terminal([CLIENT]) as terminal:
        terminal.click("LAN")
        terminal.click("Type an address")
        terminal.type(f" {link} \r")
        terminal.wait("wants a password")
        terminal.type("sesame \r")
        host.expect("start")
        host.send("resign")
        terminal.wait("Rematch")
        terminal.keys("q")
        terminal.wait("Nobody is waiting")
        host, link = invitation(server, password="sesame")
        terminal.type(f"k\r{link}\r")
        host.expect("start")
